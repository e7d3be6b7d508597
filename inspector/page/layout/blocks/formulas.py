"""Finds displayed formulas: mathematics that stands on lines of its own."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Sequence
from operator import attrgetter

from inspector.model import BlockKind
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.line_group import LineGroup
from inspector.page.layout.lines.grouping import bounding_box
from inspector.page.layout.lines.prose import MIN_PROSE_WORDS
from inspector.page.layout.patterns import BULLET, EQUATION_NUMBER, MATHEMATICS
from inspector.page.producers import MATH_FONT
from inspector.text.words import word_count

_RELATION = re.compile(rf"{MATHEMATICS.pattern}|[<>→⇒⇔∝∼≃≅]")
# The number of a step in an algorithm.
_STEP = re.compile(r"\d{1,3}: ")
# A word of the language. Shorter strings of letters are products of variables, or the names of functions.
_WORD = re.compile(
    r"(?!(?:sinh|cosh|tanh|arc[a-z]{3}|argm[a-z]{2}|const|diag|perm|rank|span|sign)\b)[A-Za-zÀ-ɏА-я]{4,}|[぀-鿿가-힣]{2,}"
)
# Words make up at most this share of a formula's characters, and this share if it has a number.
_WORDS_SHARE, _NUMBERED_WORDS_SHARE = 0.25, 0.6
# Ems by which a displayed formula is indented at least.
_MIN_INDENT = 1.6
# Ems within which a numerator, a limit or the next line stands of the rest of its formula.
_MAX_GAP = 0.9
# Ems to the side within which it stands. The next column of the page is further away.
_MAX_REACH = 3
# Ems by which a piece starts left of the one before if it opens a new line of the formula.
_NEW_LINE = 5
# Characters: more is running text, however few words it has.
_MAX_LENGTH = 400


@functools.lru_cache(maxsize=256)
def _is_math_font(font: str | None) -> bool:
    return bool(MATH_FONT.search(font or ""))


def _words_share(text: str) -> float:
    return sum(map(len, _WORD.findall(text))) / len(text)


def _may_be_part(group: LineGroup) -> bool:
    if group.kind is not BlockKind.PARAGRAPH or group.is_contents or group.lines[0].has_drawn_bullet:
        return False
    start = group.lines[0].text
    return sum(len(line.text) for line in group.lines) < _MAX_LENGTH and not (BULLET.match(start) or _STEP.match(start))


def _is_set_off(group: LineGroup, left: float) -> bool:
    return all(line.x0 - left > _MIN_INDENT * line.size for line in group.lines)


def _is_typeset(group: LineGroup) -> bool:
    return any(_is_math_font(one.style.font) or one.style.italic for line in group.lines for one in line.fragments)


def _has_number(group: LineGroup) -> bool:
    """Whether an equation's number stands apart at the end of a line, or at its start before mathematics."""
    rows = [line.parts for line in group.lines if len(line.parts) > 1]
    return any(EQUATION_NUMBER.fullmatch(parts[-1].text) for parts in rows) or (
        any(EQUATION_NUMBER.fullmatch(parts[0].text) for parts in rows) and _words_share(group.text) <= _WORDS_SHARE
    )


def _is_formula(group: LineGroup, left: float) -> bool:
    if not _may_be_part(group) or not _RELATION.search(text := group.text):
        return False
    words = _words_share(text)
    if _has_number(group):
        return words <= _NUMBERED_WORDS_SHARE
    stands_alone = _is_set_off(group, left) or len(group.lines) == 1 or not words
    return words <= _WORDS_SHARE and stands_alone and _is_typeset(group)


def _is_loose_part(group: LineGroup, formula: LineGroup, left: float) -> bool:
    """Whether a group is a numerator, a limit, a large bracket or the number of a formula beside it."""
    if group.kind is not BlockKind.FORMULA:
        if not _may_be_part(group) or (words := _words_share(group.text)) > _WORDS_SHARE:
            return False
        is_signs = not words and _is_typeset(group)
        if not (_is_set_off(group, left) or is_signs or EQUATION_NUMBER.fullmatch(group.text)):
            return False
    one, other = bounding_box(group.lines), bounding_box(formula.lines)
    is_beside = other.y0 < group.lines[0].middle < other.y1 and EQUATION_NUMBER.fullmatch(group.text)
    if not is_beside and (other.x0 > group.right + _MAX_REACH * formula.lines[0].size or other.x1 < left):
        return False
    return max(one.y0 - other.y1, other.y0 - one.y1) < _MAX_GAP * max(line.size for line in formula.lines)


def _put_in_file_order(formula: LineGroup) -> None:
    """A file writes a numerator before its denominator, whereas reading from the top down would mix two fractions."""
    formula.lines = sorted((part for line in formula.lines for part in line.parts or [line]), key=attrgetter("order"))
    formula.hard_breaks = {
        line
        for last, line in itertools.pairwise(formula.lines)
        if line.top > last.bottom and last.x1 - line.x0 > _NEW_LINE * line.size and _RELATION.search(line.text)
    }


def with_formulas(groups: Sequence[LineGroup]) -> list[LineGroup]:
    """The groups, with the pieces of each displayed formula as one. The reading order may have cut it into columns."""
    found: list[LineGroup] = []
    text: LineGroup | None = None  # The last running text, whose column a formula is in.
    for group in groups:
        left = min(text.left, group.left) if text and group.left < text.right else group.left
        if _is_formula(group, left):
            group.kind, group.reason = BlockKind.FORMULA, LayoutReason.DISPLAYED_FORMULA
            while found and _is_loose_part(found[-1], group, left):
                group.lines[:0] = found.pop().lines
        elif found and found[-1].kind is BlockKind.FORMULA and _is_loose_part(group, found[-1], left):
            found[-1].lines += group.lines
            continue
        elif word_count(group.lines[0].text) >= MIN_PROSE_WORDS and not _RELATION.search(group.lines[0].text):
            text = group
        found.append(group)
    for group in found:
        if group.kind is BlockKind.FORMULA:
            _put_in_file_order(group)
    return found
