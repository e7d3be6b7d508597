"""Gives layout what it needs from the open file, in a worker."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pymupdf

from inspector.formats.pdf.reading.annotations import read_annotations
from inspector.formats.pdf.reading.outline import read_outline
from inspector.model import Block, Layer
from inspector.page.judged_page import JudgedPage
from inspector.page.layout import annotated, plain
from inspector.page.layout.concealed import is_visible
from inspector.page.layout.notes import OUTLINE, PAGE_NOTES
from inspector.page.layout.opinion import Region
from inspector.text.word_lists import rarities

# Pages. In a longer file the model would take most of the time if it were asked about every doubtful heading.
_SHORT_DOCUMENT = 4
# The model's time and memory grow faster than a page does. Past these, the rules decide alone.
_MOST_SPANS, _MOST_SHAPES, _LARGEST_AREA = 1500, 5000, 4e6
# Characters: a hidden page number or printer's mark is too little to sway the model.
_MOST_UNSEEN = 40
_ENGLISH = re.compile(r"\b(?:the|and|of|is|with)\b")


def document_notes(document: pymupdf.Document) -> Mapping[str, Any]:
    """What the last pass needs of the whole file."""
    return {OUTLINE: read_outline(document)}


def plain_blocks(page: pymupdf.Page, sheet: JudgedPage) -> list[Block]:
    """The page's text in the order of the file, without layout analysis."""
    annotations = read_annotations(page)
    return plain.paragraphs(annotated.with_values(sheet, annotations)) + annotated.comments(sheet, annotations)


def _is_english_word(word: str) -> bool:
    return word in rarities("en")


def _suits_model(page: pymupdf.Page, sheet: JudgedPage) -> bool:
    """The model reads the file itself, so it misses recognised text and sees what a reader does not."""
    unseen = sum(len(span.text) for span in sheet.spans if span.layer in (Layer.HIDDEN, Layer.REDACTED))
    return (
        not page.rotation
        and len(sheet.spans) <= _MOST_SPANS
        and sheet.width * sheet.height <= _LARGEST_AREA
        and unseen <= _MOST_UNSEEN
        and all(span.confidence is None for span in sheet.spans)
        and len(sheet.shapes()) <= _MOST_SHAPES
    )


def _regions(page: pymupdf.Page, sheet: JudgedPage) -> list[Region]:
    from inspector.formats.pdf.reading.regions import read_regions

    return read_regions(page) if _suits_model(page, sheet) else []


def laid_out_blocks(page: pymupdf.Page, sheet: JudgedPage) -> tuple[list[Block], Mapping[str, Any]]:
    """The page's blocks in reading order, and what the last pass needs of this page."""
    # A check needs none of this, and its start-up time counts.
    from inspector.page.layout.page import Help, lay_out

    annotations = read_annotations(page)
    is_english = sum(bool(_ENGLISH.search(span.text)) for span in sheet.spans[:100] if is_visible(span)) > 1
    help_ = Help(
        functools.partial(_regions, page, sheet),
        page.parent.page_count <= _SHORT_DOCUMENT,
        _is_english_word if is_english else None,
    )
    blocks, notes = lay_out(replace(sheet, spans=annotated.with_values(sheet, annotations)), help_)
    return blocks + annotated.comments(sheet, annotations), {PAGE_NOTES: notes}
