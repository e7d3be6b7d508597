"""Infers headings from font size and weight, in a document that marks none."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

from inspector.formats.docx.context import StoryItem, WordDocument
from inspector.formats.docx.formatting.properties import paragraph_properties
from inspector.formats.docx.formatting.styles import heading_level
from inspector.formats.ooxml.markup import W
from inspector.model import Block, BlockKind, Layer
from inspector.model.reasons.word import WordBlock, WordText
from inspector.text.sentences import FULL_STOPS, PAUSES, ends_sentence

# This many items are some twenty pages. They settle the body font, so a long document can be shown before its end.
_SAMPLED_ITEMS = 400
# In characters. A heading fits on about one line.
_LONGEST_HEADING = 100
# One step up from 12 points in Word's list of sizes. A smaller difference does not read as a heading.
_LARGER = 1.15
# A bold line that ends with one of these is an emphasised sentence. A heading may end with a question mark or a colon.
_SENTENCE_ENDS = FULL_STOPS + PAUSES + "!"


class _SizeAndWeight(NamedTuple):
    size: float  # In points.
    bold: bool


class _Prominence(NamedTuple):
    """How much a line stands out. Of two, the greater gets the higher heading level."""

    size: float
    bold: bool
    negated_list_depth: int


_TITLE = _Prominence(float("inf"), bold=True, negated_list_depth=0)


def marks_headings(document: WordDocument) -> bool:
    """Whether any paragraph with text has an outline level."""
    for element in document.main.root.iter(W + "pStyle", W + "outlineLvl"):
        paragraph = next(element.iterancestors(W + "p"), None)
        if paragraph is not None:
            properties = paragraph_properties(paragraph, document.theme)
            level = heading_level(properties, document.styles.of_paragraph(properties.get("style")))
            if level and next(paragraph.iter(W + "t"), None) is not None:
                return True
    return False


def _length(block: Block) -> int:
    return sum(len(run.text) for run in block.runs)


def _texts_with_fonts(block: Block) -> Iterator[tuple[_SizeAndWeight, str]]:
    """The block's visible text, without its list marker and its notes' marks."""
    for run in block.runs[1:] if block.marker else block.runs:
        if run.layer is Layer.BODY and run.style and run.style.size and run.reason is not WordText.NOTE_MARK:
            yield _SizeAndWeight(run.style.size, run.style.bold), run.text


def _body_font(items: list[StoryItem]) -> _SizeAndWeight:
    """The commonest font of running text. Tables are often set smaller, so they count only if there is no prose."""
    blocks = [item for item in items if isinstance(item, Block)]
    prose = [block for block in blocks if not block.cells and _length(block) > _LONGEST_HEADING]
    amounts: Counter[_SizeAndWeight] = Counter()
    for block in prose or blocks:
        for font, text in _texts_with_fonts(block):
            amounts[font] += len(text)
    return max(amounts, key=lambda font: amounts[font], default=_SizeAndWeight(0, bold=False))


def _prominence(block: Block, body: _SizeAndWeight) -> _Prominence | None:
    """None unless the whole block stands out from the body text and reads like a title."""
    numbered = block.kind is BlockKind.LIST_ITEM and any(map(str.isalnum, block.marker or ""))
    if (block.kind is not BlockKind.PARAGRAPH and not numbered) or _length(block) > _LONGEST_HEADING:
        return None
    texts = list(_texts_with_fonts(block))
    fonts = [font for font, text in texts if any(map(str.isalpha, text))]
    if not fonts:
        return None
    size, bold = min(font.size for font in fonts), all(font.bold for font in fonts)
    text = "".join(text for _, text in texts).strip()
    is_sentence = ends_sentence(text, _SENTENCE_ENDS) and not numbered
    bolder = bold and not body.bold and size >= body.size and not is_sentence and "\n" not in text
    return _Prominence(size, bold, -(block.level or 0)) if bolder or size >= body.size * _LARGER else None


def _as_heading(block: Block, level: int, prominence: _Prominence, body: _SizeAndWeight) -> Block:
    detail = f"{prominence.size:g} pt{' bold' * prominence.bold} against {body.size:g} pt"
    return block._replace(
        kind=BlockKind.HEADING, level=level, inferred=True, reason=WordBlock.PROMINENT_LINE, detail=detail
    )


def _with_body_font(items: Iterable[StoryItem]) -> Iterator[tuple[StoryItem, _SizeAndWeight]]:
    """Each item with the body font. A long table is not held up: the sample is taken up to it, and goes on after it."""
    sample: list[StoryItem] = []
    body, passed, in_table = _body_font(sample), 0, False
    for item in items:
        in_table = bool(item.continues) if isinstance(item, Block) else in_table
        if not in_table and len(sample) < _SAMPLED_ITEMS:
            sample.append(item)
            continue
        if passed < len(sample):
            body = _body_font(sample)
            yield from zip(sample[passed:], repeat(body))
            passed = len(sample)
        yield item, body
    yield from zip(sample[passed:], repeat(_body_font(sample)))


def infer_headings(items: Iterable[StoryItem]) -> Iterator[StoryItem]:
    """A line is a heading if it stands out, and the blocks before and after it do not stand out in the same way."""
    open_headings: list[_Prominence] = []  # Outermost first.
    held: list[StoryItem] = []  # A candidate that waits for the next block, then the warnings and notes after it.
    candidate: _Prominence | None = None
    previous: _Prominence | None = None
    for item, body in _with_body_font(items):
        if not isinstance(item, Block):
            if held:
                held.append(item)
            else:
                yield item
            continue
        prominence = _prominence(item, body)
        if held and candidate and isinstance(first := held[0], Block):
            if prominence != candidate:
                open_headings = [*(outer for outer in open_headings if outer > candidate), candidate]
                held[0] = _as_heading(first, len(open_headings), candidate, body)
            yield from held
        candidate = prominence if prominence != previous else None
        held = [item] if candidate else []
        previous = prominence
        if not held:
            if item.kind is BlockKind.HEADING:  # Only a paragraph in the Title style is a heading already.
                open_headings = [_TITLE]
            yield item
    yield from held
