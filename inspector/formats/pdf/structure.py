"""Gives layout what it needs from the open file, in a worker."""

from __future__ import annotations

import functools
import re
from dataclasses import replace

import pymupdf

from inspector.formats.pdf.reading.annotations import read_annotations
from inspector.model import Block, Box, Layer
from inspector.page import annotations as annotated
from inspector.page.judged_page import JudgedPage
from inspector.page.layout import file_order
from inspector.page.layout.lines.invisible_text import is_visible
from inspector.page.layout.page_summary import PageLayoutSummary
from inspector.text.word_lists import rarities

# The model's time and memory grow faster than a page does. Past these, the rules decide alone.
_MOST_SPANS, _MOST_SHAPES, _LARGEST_AREA = 1500, 5000, 4e6
# Characters: a hidden page number or printer's mark is too little to sway the model.
_MOST_UNSEEN = 40
_ENGLISH = re.compile(r"\b(?:the|and|of|is|with)\b")


def plain_blocks(page: pymupdf.Page, sheet: JudgedPage) -> list[Block]:
    """The page's text in the order of the file, without layout analysis."""
    annotations = read_annotations(page)
    return file_order.paragraphs(annotated.with_values(sheet, annotations)) + annotated.comments(sheet, annotations)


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


def _detect_tables(page: pymupdf.Page, sheet: JudgedPage) -> list[Box]:
    from inspector.formats.pdf.reading.regions import detect_tables

    return detect_tables(page) if _suits_model(page, sheet) else []


def laid_out_blocks(page: pymupdf.Page, sheet: JudgedPage) -> tuple[list[Block], PageLayoutSummary]:
    """The page's blocks in reading order, and what the last pass needs of this page."""
    # A check needs none of this, and its start-up time counts.
    from inspector.page.layout.analysis import lay_out

    annotations = read_annotations(page)
    is_english = sum(bool(_ENGLISH.search(span.text)) for span in sheet.spans[:100] if is_visible(span)) > 1
    blocks, notes = lay_out(
        replace(sheet, spans=annotated.with_values(sheet, annotations)),
        functools.partial(_detect_tables, page, sheet),
        _is_english_word if is_english else None,
    )
    return blocks + annotated.comments(sheet, annotations), notes
