"""Older Office files and OpenDocument files, which an installed LibreOffice turns into DOCX, XLSX or PPTX."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from inspector.formats import REGISTRY
from inspector.formats.libreoffice.conversion import CONVERSIONS, convert
from inspector.formats.libreoffice.opendocument import ConversionInput, prepare_opendocument
from inspector.formats.ooxml.encryption import decrypted
from inspector.formats.protocols import FlowExtractor, Item, PictureSource
from inspector.formats.signing import container_signatures
from inspector.intake import Source
from inspector.intake.file_types import Probe
from inspector.model import Options, Properties

_RTF_LANGUAGE = re.compile(rb"\\(?:def)?lang(?:fe)?[0-9]")


class _ConvertedFile(NamedTuple):
    source: Source
    names_language: bool  # Whether the original does. The converted file always names one.


def _conversion_input(source: Source, options: Options) -> ConversionInput:
    if source.kind in ("odt", "ods", "odp"):
        return prepare_opendocument(source, options)
    # The library that decrypts knows only the workbooks of Excel 97 and later.
    is_old_workbook = source.kind == "xls" and "workbook" not in Probe(source.path, "").members
    plain = None if is_old_workbook else decrypted(source.path, options.password)
    data = plain.getvalue() if plain else source.path.read_bytes()
    return ConversionInput(data, source.kind == "doc" or bool(_RTF_LANGUAGE.search(data)))


@lru_cache(maxsize=1)
def _converted(source: Source, options: Options) -> _ConvertedFile:
    original = _conversion_input(source, options)
    path = convert(original.data, source.kind, source.path.parent, options.limits)
    return _ConvertedFile(replace(source, path=path), original.names_language)


def converted_source(source: Source, options: Options) -> Source:
    """The DOCX, XLSX or PPTX file that is read in place of this one."""
    return replace(_converted(source, options).source, kind=CONVERSIONS[source.kind].component.target)


def read(source: Source, options: Options) -> Iterator[Item]:
    converted = _converted(source, options)
    extractor: FlowExtractor = REGISTRY[CONVERSIONS[source.kind].component.target].extractor
    for item in extractor.read(converted.source, options):
        if isinstance(item, Properties):
            # The converter names itself as the producer, and its own language where the file names none.
            language = item.language if converted.names_language else None
            signatures = container_signatures(Probe(source.path, "").members)  # The conversion drops them.
            yield replace(item, producer=None, language=language, extra=item.extra + signatures)
        else:
            yield item


def picture(source: Source, options: Options, key: str) -> tuple[bytes, str]:
    converted = _converted(source, options).source
    extractor: PictureSource = REGISTRY[CONVERSIONS[source.kind].component.target].extractor
    return extractor.picture(converted, options, key)
