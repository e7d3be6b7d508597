"""Finds displayed formulas: mathematics that stands on lines of its own."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence

from inspector.model import BlockKind
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.line_group import LineGroup
from inspector.page.layout.lines.grouping import bounding_box
from inspector.page.layout.patterns import BULLET, MATHEMATICS

_MATH_FONT = re.compile(
    r"math|CM(?:MI|SY|EX)|MSBM|MT(?:MI|SY|EX)|MT-?Extra|[tp]x(?:mi|sy|ex)|symbol|STIX", re.IGNORECASE
)
_RELATION = re.compile(rf"{MATHEMATICS.pattern}|[<>→⇒⇔∝∼≃≅]")
_EQUATION_NUMBER = re.compile(r"\((?:[A-Z]\.?)?\d{1,3}(?:[.-]\d{1,3})*[a-z]?\)$")
# A word of the language. Shorter strings of letters are products of variables, or the names of functions.
_WORD = re.compile(r"(?!(?:sinh|cosh|tanh|arc[a-z]{3}|argm[a-z]{2}|const)\b)[A-Za-zÀ-ɏА-я]{4,}|[぀-鿿가-힣]{2,}")
# Words make up at most this share of a formula's characters, and this share if it has a number.
_WORDS_SHARE, _NUMBERED_WORDS_SHARE = 0.25, 0.6
# Ems by which a displayed formula is indented at least.
_MIN_INDENT = 1.6
# Ems within which a numerator, a limit or the next line stands of the rest of its formula.
_MAX_GAP = 0.9
# Characters: more is running text, however few words it has.
_MAX_LENGTH = 400


@functools.lru_cache(maxsize=256)
def _is_math_font(font: str | None) -> bool:
    return bool(_MATH_FONT.search(font or ""))


def _words_share(text: str) -> float:
    return sum(map(len, _WORD.findall(text))) / len(text)


def _may_be_part(group: LineGroup) -> bool:
    if group.kind is not BlockKind.PARAGRAPH or group.is_contents or group.lines[0].has_drawn_bullet:
        return False
    return sum(len(line.text) for line in group.lines) < _MAX_LENGTH and not BULLET.match(group.lines[0].text)


def _is_set_off(group: LineGroup) -> bool:
    return all(line.x0 - group.left > _MIN_INDENT * line.size for line in group.lines)


def _is_formula(group: LineGroup) -> bool:
    if not _may_be_part(group) or not _RELATION.search(text := group.text):
        return False
    if any(len(line.parts) > 1 and _EQUATION_NUMBER.fullmatch(line.parts[-1].text) for line in group.lines):
        return _words_share(text) <= _NUMBERED_WORDS_SHARE
    fragments = [fragment for line in group.lines for fragment in line.fragments]
    is_typeset = any(_is_math_font(one.style.font) or one.style.italic for one in fragments)
    return is_typeset and _words_share(text) <= _WORDS_SHARE and (_is_set_off(group) or len(group.lines) == 1)


def _is_loose_part(group: LineGroup, formula: LineGroup) -> bool:
    """Whether a group is a numerator, a limit, a large bracket or the number of a formula beside it."""
    if group.kind is not BlockKind.FORMULA and not (
        _may_be_part(group) and _is_set_off(group) and _words_share(group.text) <= _WORDS_SHARE
    ):
        return False
    one, other = bounding_box(group.lines), bounding_box(formula.lines)
    return max(one.y0 - other.y1, other.y0 - one.y1) < _MAX_GAP * max(line.size for line in formula.lines)


def with_formulas(column: Sequence[LineGroup]) -> list[LineGroup]:
    """A column's groups, with the pieces of each displayed formula as one group."""
    found: list[LineGroup] = []
    for group in column:
        if _is_formula(group):
            group.kind, group.reason = BlockKind.FORMULA, LayoutReason.DISPLAYED_FORMULA
            while found and _is_loose_part(found[-1], group):
                group.hard_breaks |= {group.lines[0], *found[-1].hard_breaks}
                group.lines[:0] = found.pop().lines
        elif found and found[-1].kind is BlockKind.FORMULA and _is_loose_part(group, found[-1]):
            found[-1].lines += group.lines
            found[-1].hard_breaks |= {group.lines[0], *group.hard_breaks}
            continue
        found.append(group)
    return found
