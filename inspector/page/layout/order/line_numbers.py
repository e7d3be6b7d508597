"""Finds the numbers that count the lines of a court filing, a bill or a manuscript, in a margin or between columns."""

from __future__ import annotations

import itertools
import statistics
from collections.abc import Iterator, Sequence

from inspector.page.layout.lines.grouping import by_baseline, by_x, dominant_size, full_lines
from inspector.page.layout.lines.prose import has_running_text, is_prose, sentences_run_on
from inspector.page.layout.lines.text_line import TextLine
from inspector.text.sentences import ends_sentence

_MAX_DIGITS = 4
# Every line is numbered, or every second, third, fourth, fifth or tenth.
_STEPS = frozenset({1, 2, 3, 4, 5, 10})
# A number that stands alone counts lines only if it is a multiple of this.
_USUAL_STEP = 5
# So many numbers in a row are more than a short list has.
_MIN_DENSE_NUMBERS = 3
# Pleading paper has 25 to 32 numbered lines, whether they hold text or not.
_MIN_PLEADING_LINES = 20
# The distances between its numbers differ by less than this factor.
_EVEN_STEPS = 1.2
# This share of the lines may reach past the numbers, as a header, a footer or a note in the margin does.
_STRAY_SHARE = 0.1
# Of numbered clauses or verses nearly all start a sentence. Of numbered lines, at least this share do not.
_MID_SENTENCE_SHARE = 0.34
# Numbers below this share of the text's size are no part of it, whatever the lines beside them say.
_SMALL_NUMBERS = 0.8
# Between two columns, a number that touches the left one is lost in its line. So the others may rise by this much.
_MAX_SKIP = 15
# Ems within which the right column starts after its numbers.
_MAX_TEXT_GAP = 2.5


def _is_figure(line: TextLine) -> bool:
    return len(line.text) <= _MAX_DIGITS and line.text.isdecimal()


def _stacks(figures: Sequence[TextLine]) -> Iterator[list[TextLine]]:
    """The leftmost and the rightmost column of figures, from the top down."""
    for edge in dict.fromkeys([min(figures, key=by_x), max(figures, key=by_x)]):
        yield sorted(
            (one for one in figures if one.x0 < edge.x1 + edge.size and edge.x0 - edge.size < one.x1), key=by_baseline
        )


def _progression(stack: Sequence[TextLine]) -> tuple[list[TextLine], int]:
    """The longest sequence that rises in equal steps, and that step. A page's number may stand in the same column."""
    best, best_step = [one for one in stack[:1] if int(one.text) % _USUAL_STEP == 0], _USUAL_STEP
    for step, pairs in itertools.groupby(itertools.pairwise(stack), lambda pair: _step(*pair)):
        numbers = list(dict.fromkeys(itertools.chain.from_iterable(pairs)))
        if step in _STEPS and len(numbers) > len(best):
            best, best_step = numbers, step
    return best, best_step


def _step(above: TextLine, below: TextLine) -> int:
    return int(below.text) - int(above.text)


def _is_pleading_paper(numbers: Sequence[TextLine], text: Sequence[TextLine], height: float) -> bool:
    steps = [below.baseline - above.baseline for above, below in itertools.pairwise(numbers)]
    if len(numbers) < _MIN_PLEADING_LINES or numbers[0].text != "1" or len(text) == len(numbers):
        return False
    return max(steps) <= _EVEN_STEPS * min(steps) and sum(steps) >= height / 2


def _count_lines(numbers: Sequence[TextLine], step: int, text: Sequence[TextLine]) -> bool:
    """Whether the numbers are as many lines apart as they say, and stand in the middle of sentences."""
    rows = [min(range(len(text)), key=lambda at: abs(text[at].baseline - number.baseline)) for number in numbers]
    if len(numbers) == 1:
        is_beside_line = abs(text[rows[0]].baseline - numbers[0].baseline) < numbers[0].size / 2
        if not is_beside_line or not rows[0] or not text[rows[0]].text[:1].islower():
            return False
    elif not step / 2 < statistics.median(b - a for a, b in itertools.pairwise(rows)) <= step:
        return False
    if step > 1:
        return is_prose(text)
    is_small = numbers[0].size < _SMALL_NUMBERS * dominant_size(text)
    is_table = any(line.tabbed for line in text[: len(text) // 2 : 2] if len(line.parts) > 2)
    if is_small and len(numbers) >= _MIN_PLEADING_LINES and not is_table:
        return True
    within = sum(at > 0 and not ends_sentence(text[at - 1].text) for at in rows)
    return (
        len(numbers) >= _MIN_DENSE_NUMBERS
        and within >= _MID_SENTENCE_SHARE * len(rows)
        and is_prose(text)
        and sentences_run_on(text)
        and not is_table
    )


def _in_gutter(figures: Sequence[TextLine], lines: Sequence[TextLine]) -> Iterator[TextLine]:
    """Small numbers between two columns that rise in fives, and mostly have running text just to their right."""
    stacks: dict[int, list[TextLine]] = {}
    for one in sorted(figures, key=by_baseline):
        if int(one.text) % _USUAL_STEP == 0:
            stacks.setdefault(round(one.x1), []).append(one)
    for right, stack in stacks.items():
        if len(stack) >= _MIN_DENSE_NUMBERS and all(
            0 < _step(*pair) <= _MAX_SKIP for pair in itertools.pairwise(stack)
        ):
            em = dominant_size(lines)
            text = [line for line in lines if 0 < line.x0 - right < _MAX_TEXT_GAP * em]
            if stack[0].size < _SMALL_NUMBERS * em and len(text) > 2 * len(stack) and has_running_text(text):
                yield from stack


def find_line_numbers(lines: Sequence[TextLine], height: float) -> list[TextLine]:
    figures = [line for line in lines if _is_figure(line)]
    found: list[TextLine] = []
    for stack in _stacks(figures) if figures else ():
        numbers, step = _progression(stack)
        if not numbers or numbers[0] in found:
            continue
        left, right = min(one.x0 for one in numbers), max(one.x1 for one in numbers)
        reach = 0 if step == 1 else step * 2 * numbers[0].size
        top, bottom = numbers[0].top - reach, numbers[-1].bottom + reach
        beside = [line for line in lines if top <= line.middle < bottom and not _is_figure(line)]
        sides = [line for line in beside if line.x0 > right], [line for line in beside if line.x1 < left]
        side = max(sides, key=len)
        strays = len(beside) - len(side)
        if strays > _STRAY_SHARE * len(beside):
            continue
        text = full_lines(side)
        may_count = text and (step > 1 or not strays)
        if _is_pleading_paper(numbers, text, height) or (may_count and _count_lines(numbers, step, text)):
            found += numbers
    return found + list(_in_gutter([one for one in figures if one not in found], lines))
