"""Compares a Word copy with its original: their visible text and, if LibreOffice is installed, their rendering.

Accepting a change moves the text after it, and so may a blank. Pages are therefore not compared pixel by pixel.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pymupdf

from inspector.formats import docx
from inspector.formats.libreoffice.printing import as_pdf, can_print
from inspector.formats.ooxml.encryption import decrypted
from inspector.formats.ooxml.package import UnpackBudget
from inspector.intake import Source
from inspector.model import DOCUMENT, Block, BlockKind, DocumentReadError, Ocr, Options, Reference
from inspector.model.blocks import REDACTION_MARK
from inspector.model.joining import join_blocks
from inspector.repairs.results import Change
from inspector.repairs.word.package import EditedPackage
from inspector.repairs.word.revisions import accept_changes

_DOTS_PER_INCH = 36
# The share of its ink that a copy may lose. The blanks of a bar are not exactly as wide as its words were.
_LOST_INK = 0.25


def _visible_letters(source: Source, options: Options) -> str:
    items = docx.read(source, replace(options, ocr=Ocr.NEVER))
    blocks = (item for item in items if isinstance(item, Block) and item.kind is not BlockKind.COMMENT)
    return "".join(join_blocks(blocks).replace(REDACTION_MARK, "").split())


def _with_changes_accepted(source: Source, options: Options, path: Path) -> Source:
    """LibreOffice prints deleted text."""
    file = decrypted(source.path, options.password) or source.path
    with closing(EditedPackage(file, UnpackBudget(options.limits), path.parent)) as package:
        for part in package.xml_parts():
            accept_changes(part.root, kept=frozenset())
        path.write_bytes(package.saved().getbuffer())
    return replace(source, path=path)


def _ink(source: Source, options: Options) -> int:
    """How much all pages together differ from white paper."""
    with pymupdf.open(as_pdf(source, options).path) as printed:
        pages = (page.get_pixmap(dpi=_DOTS_PER_INCH, colorspace="gray").samples for page in printed)
        return sum(255 * len(samples) - sum(samples) for samples in pages)


def _loses_ink(source: Source, options: Options, copy: Source) -> bool:
    try:
        before = _ink(_with_changes_accepted(source, options, copy.path.with_stem("original")), options)
    except DocumentReadError:
        return False  # LibreOffice cannot show the original, so it is no judge of the copy.
    return _ink(copy, options) < (1 - _LOST_INK) * before


def changed_looks(source: Source, options: Options, copy: Path, changes: Sequence[Change]) -> Iterator[Reference]:
    repaired = replace(source, path=copy)
    reads_the_same = _visible_letters(source, options) == _visible_letters(repaired, options)
    if not reads_the_same or (changes and can_print(source.kind) and _loses_ink(source, options, repaired)):
        yield DOCUMENT
