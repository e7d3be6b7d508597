"""Picks short lines of a font, to compare with the page."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.model import Box
from inspector.page.glyphs.runs import GlyphRun, text_of
from inspector.text.scripts import RIGHT_TO_LEFT

_SAMPLES = 4  # Lines for each font. That is enough for a majority when one is a formula or a logo.
_SAMPLE_LENGTH = 32  # Characters: enough to compare, and recognition takes longer with each one.
_SLANT = 5  # Degrees: a recogniser still reads a short line that is this far from level.
_SAME_LINE = 1 / 3  # In ems. The baselines of an OCR layer's words differ by less.
_OVERLAP, _WORD_GAP = 0.5, 0.6  # In ems: how far the next word of a line may overlap the last, or stand from it.


class LineSample(NamedTuple):
    page: int
    text: str
    box: Box
    angle: int
    size: float


def _continues(run: GlyphRun, last: GlyphRun) -> bool:
    """Whether it is the next word of a line, as in an OCR layer or a file that places each letter."""
    span, before, size = run.span, last.span, run.size
    # Right-to-left text with a wrong map steps leftwards, one letter at a time.
    room = max(span.box.x0 - before.box.x1, before.box.x0 - span.box.x1)
    return (
        not span.angle
        and abs(span.origin[1] - before.origin[1]) < _SAME_LINE * size
        and -_OVERLAP * size < room < _WORD_GAP * size
    )


def line_samples(runs: Sequence[GlyphRun], number: int) -> Iterator[LineSample]:
    lines: list[list[GlyphRun]] = []
    for run in runs:
        if lines and _continues(run, lines[-1][-1]):
            lines[-1].append(run)
        elif (run.span.angle + _SLANT) % 90 <= 2 * _SLANT:
            lines.append([run])
    lines.sort(key=lambda line: -len(set(text_of(line)[:_SAMPLE_LENGTH])))
    for line in lines[:_SAMPLES]:
        if not RIGHT_TO_LEFT.search(text_of(line)):
            line.sort(key=lambda run: run.span.box.x0)
        words = [word for run in line[:_SAMPLE_LENGTH] for word in run.words()]
        lengths = itertools.accumulate((len(word.span.text) for word in words), initial=0)
        words = [word for word, before in zip(words, lengths, strict=False) if before < _SAMPLE_LENGTH]
        if len(words[-1].span.text) > _SAMPLE_LENGTH:
            words[-1] = words[-1].made_of(words[-1].glyphs()[: _SAMPLE_LENGTH // len(words) + 1])
        box = Box.around(word.span.box for word in words)
        yield LineSample(number, text_of(words), box, words[0].span.angle, words[0].size)


def best_samples(found: Sequence[LineSample]) -> list[LineSample]:
    """The lines that have the most different characters."""
    distinct = {sample.text: sample for sample in reversed(found)}.values()
    return sorted(distinct, key=lambda one: (-len(set(one.text)), one))[:_SAMPLES]
