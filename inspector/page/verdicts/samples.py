"""Short lines of a font, to compare with the page."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.formats.pdf.reading.direction import RIGHT_TO_LEFT
from inspector.formats.pdf.reading.passages import Passage, text_of
from inspector.model import Box

_SAMPLES = 4  # Lines for a font: enough for a majority when one is a formula or a logo.
_SAMPLE_LENGTH = 32  # Characters: enough to compare, and recognition costs by the character.
_SLANT = 5  # Degrees: a recogniser still reads a short line that is this far from level.


class Sample(NamedTuple):
    page: int
    text: str
    box: Box
    angle: int
    size: float


def _continues(passage: Passage, last: Passage) -> bool:
    """Whether it is the next word of a line, as in an OCR layer or a file that places each letter."""
    span, before, size = passage.span, last.span, passage.size
    # Right-to-left text with a wrong map steps leftwards, one letter at a time.
    room = max(span.box.x0 - before.box.x1, before.box.x0 - span.box.x1)
    return not span.angle and abs(span.origin[1] - before.origin[1]) < size / 3 and -size / 2 < room < size * 0.6


def samples(passages: Sequence[Passage], number: int) -> Iterator[Sample]:
    lines: list[list[Passage]] = []
    for passage in passages:
        if lines and _continues(passage, lines[-1][-1]):
            lines[-1].append(passage)
        elif (passage.span.angle + _SLANT) % 90 <= 2 * _SLANT:
            lines.append([passage])
    lines.sort(key=lambda line: -len(set(text_of(line)[:_SAMPLE_LENGTH])))
    for line in lines[:_SAMPLES]:
        if not RIGHT_TO_LEFT.search(text_of(line)):
            line.sort(key=lambda passage: passage.span.box.x0)
        words = [word for passage in line[:_SAMPLE_LENGTH] for word in passage.words()]
        lengths = itertools.accumulate((len(word.span.text) for word in words), initial=0)
        words = [word for word, before in zip(words, lengths, strict=False) if before < _SAMPLE_LENGTH]
        if len(words[-1].span.text) > _SAMPLE_LENGTH:
            words[-1] = words[-1].made_of(words[-1].glyphs()[: _SAMPLE_LENGTH // len(words) + 1])
        box = Box.around(word.span.box for word in words)
        yield Sample(number, text_of(words), box, words[0].span.angle, words[0].size)


def best(found: Sequence[Sample]) -> list[Sample]:
    """The lines that have the most different characters."""
    distinct = {sample.text: sample for sample in reversed(found)}.values()
    return sorted(distinct, key=lambda one: (-len(set(one.text)), one))[:_SAMPLES]
