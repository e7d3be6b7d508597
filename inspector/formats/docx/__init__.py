"""Word files, read by walking their XML. docs/word.md says where to start."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache

from inspector.formats.docx.content.alt_chunks import embedded_package
from inspector.formats.docx.metadata import read_metadata
from inspector.formats.docx.postprocessing.block_sequence import order_blocks
from inspector.formats.docx.reader import WordReader
from inspector.formats.ooxml.drawing.pictures import KEY_SEPARATOR, VIEW_SEPARATOR, PictureReader, stored_picture
from inspector.formats.ooxml.embedded import embedded_files
from inspector.formats.ooxml.encryption import decrypted
from inspector.formats.ooxml.findings import with_findings
from inspector.formats.ooxml.hidden_copies import excuse_hidden_copies
from inspector.formats.ooxml.package import Package, UnpackBudget
from inspector.formats.protocols import Item
from inspector.intake import Source
from inspector.model import Options


def read(source: Source, options: Options) -> Iterator[Item]:
    file = decrypted(source.path, options.password) or source.path
    with closing(Package(file, UnpackBudget(options.limits), source.path.parent)) as package:
        pictures = PictureReader(options)
        reader = WordReader(package, options, pictures)
        yield read_metadata(reader.document.main, reader.document.styles)
        yield from excuse_hidden_copies(with_findings(order_blocks(reader.read())))
        yield from pictures.warnings()
        yield from embedded_files(package)


@lru_cache(maxsize=1)
def _open_package(source: Source, options: Options, route: tuple[str, ...]) -> Package:
    """Pictures are asked for one by one, so the package stays open. It is in memory, so the file can be deleted."""
    file = decrypted(source.path, options.password) or io.BytesIO(source.path.read_bytes())
    package = Package(file, UnpackBudget(options.limits), source.path.parent)
    for step in route:
        package = embedded_package(package, step, package.read(step))
    return package


def picture(source: Source, options: Options, key: str) -> tuple[bytes, str]:
    names, _, view = key.partition(VIEW_SEPARATOR)
    *route, name = names.split(KEY_SEPARATOR)
    return stored_picture(_open_package(source, options, tuple(route)), name, view)
