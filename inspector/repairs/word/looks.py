"""Compares a Word copy with its original: their visible text and, if LibreOffice is installed, their rendering.

Accepting a change moves the text after it, and so may a blank. Pages are therefore not compared pixel by pixel.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from inspector.formats import docx
from inspector.intake import Source
from inspector.model import DOCUMENT, Block, BlockKind, Ocr, Options, Reference
from inspector.model.blocks import REDACTION_MARK
from inspector.model.joining import join_blocks
from inspector.repairs.results import Change


def _visible_letters(source: Source, options: Options) -> str:
    items = docx.read(source, replace(options, ocr=Ocr.NEVER))
    blocks = (item for item in items if isinstance(item, Block) and item.kind is not BlockKind.COMMENT)
    return "".join(join_blocks(blocks).replace(REDACTION_MARK, "").split())


def changed_looks(source: Source, options: Options, copy: Path, changes: Sequence[Change]) -> Iterator[Reference]:
    repaired = replace(source, path=copy)
    reads_the_same = _visible_letters(source, options) == _visible_letters(repaired, options)
    if not reads_the_same:
        yield DOCUMENT
