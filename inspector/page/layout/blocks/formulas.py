"""Finds displayed formulas: mathematics that stands on lines of its own."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from operator import attrgetter, itemgetter

from inspector.model import BlockKind, Box
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.line_group import LineGroup
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.grouping import bounding_box, by_top, join_lines
from inspector.page.layout.lines.prose import MIN_PROSE_WORDS
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import BULLET, EQUATION_NUMBER, MATHEMATICS, ends_with_leaders
from inspector.page.producers import MATH_FONT
from inspector.text.scripts import RIGHT_TO_LEFT
from inspector.text.words import LETTER

_RELATION = re.compile(rf"{MATHEMATICS.pattern}|[<>→⇒⇔∝∼≃≅]")
# The number of a step in an algorithm.
_STEP = re.compile(r"\d{1,3}: ")
# A word of the language. Shorter strings of letters are products of variables, or the names of functions.
_WORD = re.compile(
    r"(?!(?:sinh|cosh|tanh|arc[a-z]{3}|argm[a-z]{2}|const|diag|perm|rank|span|sign)\b)[A-Za-zÀ-ɏА-я]{4,}+(?!\()"
    r"|[぀-鿿가-힣]{2,}"
)
_TWO_WORDS = re.compile("[a-z]{3} [a-z]{2}")
# A sentence may start with a short word, such as "Let".
_OPENING_WORD = re.compile(
    r"(?!(?:max|min|lim|log|ln|exp|sin|cos|tan|det|sup|inf|arg)\b)[A-Za-z][a-z]+[,.:]?(?: (?!=)|$)"
)
# Letters that are smaller than this share of their line are an index, even if they spell a word.
_INDEX_SIZE = 0.78
# Words make up at most this share of a formula's line, and this share if it has a number.
_WORDS_SHARE, _NUMBERED_WORDS_SHARE = 0.25, 0.6
# Ems: a line that starts further in than any paragraph's indent is set off from the text.
_MIN_INDENT = 2.7
# Ems within which a numerator, a limit or the next line stands of the rest of its formula.
_MAX_GAP = 1.5
# Ems within which a line of words stands, such as the condition of a case.
_MAX_WORDS_GAP = 0.7
# Ems by which a piece starts left of the one before if it opens a new line of the formula.
_NEW_LINE = 5
# Characters: the signs that stand above or below a line of text are fewer.
_MAX_SIGNS_LENGTH = 30
# Such signs may be so many lines from their sentence, as a sum and its limits each have a baseline of their own.
_INLINE_REACH = 2
# Ems within which the top of a tall bracket stands of its sentence.
_MAX_INLINE_SHIFT = 2
# Ems: the halves of a fraction are closer than this to the baseline of their sentence, and the next line is not.
_MAX_STACK_SHIFT = 0.9
# A line with so many words around such signs is a sentence's.
_MIN_HOST_WORDS = 2


class _LineRole(Enum):
    TEXT = auto()  # Running text, which ends a formula.
    WORDS = auto()  # A few words that are set off, and may lie within a formula.
    SIGNS = auto()  # Letters, figures and signs, such as a denominator or a limit.
    TERMS = auto()  # Such signs that are set off, and in a font for mathematics.
    RELATION = auto()  # Mathematics that makes a formula of the lines around it.


@functools.lru_cache(maxsize=256)
def _is_math_font(font: str | None) -> bool:
    return bool(MATH_FONT.search(font or ""))


def _has_math_font(line: TextLine) -> bool:
    return any(_is_math_font(one.style.font) for one in line.fragments)


def _words(line: TextLine) -> list[str]:
    if not _has_math_font(line):
        return _WORD.findall(line.text)
    # Some such fonts also set text, and only text has spaces between its letters.
    texts = [
        one.text
        for one in line.fragments
        if (not _is_math_font(one.style.font) and one.size > _INDEX_SIZE * line.size) or _TWO_WORDS.search(one.text)
    ]
    return _WORD.findall(" ".join(texts))


def _has_number(line: TextLine) -> bool:
    """Whether an equation's number stands apart at the end of a line."""
    return len(line.parts) > 1 and bool(EQUATION_NUMBER.fullmatch(line.parts[-1].text))


def _role(line: TextLine, left: float) -> _LineRole:
    """What a line is by its own wording. The running text around it starts at `left`."""
    text, words = line.text, _words(line)
    # A centred dot also starts the second line of a product.
    if line.has_drawn_bullet or _STEP.match(text) or (BULLET.match(text) and text[0] != "·"):
        return _LineRole.TEXT
    share = sum(map(len, words)) / len(text)
    if share <= _NUMBERED_WORDS_SHARE and _has_number(line) and _RELATION.search(text):
        return _LineRole.RELATION
    is_set_off = line.x0 - left > _MIN_INDENT * line.size
    if share > _WORDS_SHARE:
        return _LineRole.WORDS if is_set_off and len(words) < MIN_PROSE_WORDS else _LineRole.TEXT
    first = line.fragments[0]
    if not is_set_off and _OPENING_WORD.match(text) and len(first.text) > 1 and not _is_math_font(first.style.font):
        return _LineRole.TEXT
    is_math = _has_math_font(line)
    is_typeset = is_math or any(one.style.italic for one in line.fragments)
    is_numbered = line.parts and EQUATION_NUMBER.fullmatch(line.parts[0].text)
    if (is_typeset or is_numbered) and _RELATION.search(text):
        return _LineRole.RELATION
    return _LineRole.TERMS if is_math and is_set_off else _LineRole.SIGNS


def _may_be_entry(line: TextLine) -> bool:
    """Whether a line is an entry of the contents. The rows of a matrix also end with a number that stands apart."""
    return bool(_words(line)) or ends_with_leaders(line.text)


def _roles(groups: Sequence[LineGroup]) -> dict[TextLine, _LineRole]:
    roles: dict[TextLine, _LineRole] = {}
    prose: LineGroup | None = None  # The last running text, whose column a formula is in.
    for group in groups:
        if group.kind is not BlockKind.PARAGRAPH:
            roles |= dict.fromkeys(group.lines, _LineRole.TEXT)
            continue
        left = min(prose.left, group.left) if prose and group.left < prose.right else group.left
        if prose and abs(prose.lines[-1].x0 - group.lines[0].x0) < ROUNDING and len(prose.lines) > 1:
            left = group.lines[0].x0  # The text is indented as a whole, as in a list.
        first = group.lines[0]
        own = {first: _role(first, left)}
        for line in group.lines[1:]:
            # Most lines are flush with a first line of text, and need not be read.
            is_flush = own[first] is _LineRole.TEXT and line.x0 < first.x0 + ROUNDING and not line.parts
            own[line] = _LineRole.TEXT if is_flush else _role(line, left)
        text = [line for line, role in own.items() if role is _LineRole.TEXT]
        if text and len(_words(text[0])) >= MIN_PROSE_WORDS:
            prose = group
        edge = max((line.x0 for line in text), default=None)
        for line, role in own.items():
            # Mathematics within a sentence may fill a line of its paragraph.
            is_inline = edge is not None and line.x0 - edge < _MIN_INDENT * line.size and not _has_number(line)
            is_entry = group.is_contents and role is _LineRole.RELATION and _may_be_entry(line)
            roles[line] = _LineRole.TEXT if is_inline else _LineRole.SIGNS if is_entry else role
    return roles


def _first_written(line: TextLine) -> int:
    return min((one.order for one in line.fragments), default=line.order)


def _stretches(roles: dict[TextLine, _LineRole]) -> Iterator[list[TextLine]]:
    """The lines that the file writes one after another, with no running text between them."""
    lines: list[TextLine] = []
    for line in sorted(roles, key=_first_written):
        if roles[line] is not _LineRole.TEXT:
            lines.append(line)
        elif lines:
            yield lines
            lines = []
    yield lines


def _clusters(stretch: Sequence[TextLine], roles: dict[TextLine, _LineRole]) -> Iterator[list[TextLine]]:
    """The lines of a stretch that stand close together."""
    size = max((line.size for line in stretch if roles[line] is not _LineRole.WORDS), default=0)
    lines: list[TextLine] = []
    box = Box(0, 0, 0, 0)
    for line in sorted(stretch, key=by_top):
        gap = line.top - box.y1
        if roles[line] is _LineRole.WORDS:
            if not (lines and gap < _MAX_WORDS_GAP * size and line.x0 > box.x0):
                continue
        elif lines and gap > 0 and line is stretch[-1] and line.text.isdigit() and not box.x0 < line.centre < box.x1:
            continue  # The page's number.
        elif lines and gap > _MAX_GAP * size:
            yield lines
            lines = []
        box = Box.around([box, line.box]) if lines else line.box
        lines.append(line)
    yield lines


def _is_formula(lines: Sequence[TextLine], roles: dict[TextLine, _LineRole]) -> bool:
    """Whether lines that stand together state a relation, or are terms that have a number or are stacked."""
    found = {roles[line] for line in lines}
    if _LineRole.RELATION in found or _LineRole.TERMS not in found:
        return _LineRole.RELATION in found
    is_stacked = any(one.bottom > other.top for one, other in itertools.pairwise(lines))
    return any(map(_has_number, lines)) or (is_stacked and any(LETTER.search(line.text) for line in lines))


def _formulas(roles: dict[TextLine, _LineRole]) -> list[list[TextLine]]:
    """The lines of each formula."""
    formulas, numbers = [], []
    for lines in (lines for stretch in _stretches(roles) for lines in _clusters(stretch, roles)):
        if _is_formula(lines, roles):
            formulas.append(lines)
        elif len(lines) == 1 and EQUATION_NUMBER.fullmatch(lines[0].text):
            numbers += lines
    # A word processor may write the number with the text, and the formula later.
    boxes = [(bounding_box(lines), lines) for lines in formulas] if numbers else []
    for number in numbers:
        if beside := [(abs(box.x1 - number.x0), lines) for box, lines in boxes if box.y0 < number.middle < box.y1]:
            min(beside, key=itemgetter(0))[1].append(number)
    return formulas


def _put_in_file_order(formula: LineGroup) -> None:
    """A file writes a numerator before its denominator, whereas reading from the top down would mix two fractions."""
    formula.lines = sorted((part for line in formula.lines for part in line.parts or [line]), key=attrgetter("order"))
    formula.hard_breaks = {
        line
        for last, line in itertools.pairwise(formula.lines)
        if line.top > last.bottom and last.x1 - line.x0 > _NEW_LINE * line.size and _RELATION.search(line.text)
    }


def _is_signs(line: TextLine) -> bool:
    """Whether a line is a few characters of mathematics."""
    is_short = len(line.text) < _MAX_SIGNS_LENGTH
    return is_short and _has_math_font(line) and not _words(line)


def _is_prose(line: TextLine, min_words: int = MIN_PROSE_WORDS) -> bool:
    return len(_words(line)) >= min_words and not _has_number(line)


def _without_brackets(line: TextLine) -> list[TextLine]:
    """A line of text, and apart from it the tops of the next formula's large brackets if they reach up beside it."""
    count = len(line.parts)
    while count > 1 and _is_signs(part := line.parts[count - 1]) and part.baseline > line.baseline + ROUNDING:
        count -= 1
    if count == len(line.parts) or not _is_prose(line):
        return [line]
    return [join_lines(line.parts[:count]), join_lines(line.parts[count:])]


def _is_within(signs: TextLine, host: TextLine) -> bool:
    """Whether the file writes a short line within a sentence's line, or next to it and stacked with its end."""
    if abs(host.baseline - signs.baseline) > _MAX_INLINE_SHIFT * host.size or not host.text:
        return False
    first, last = _first_written(host), max(one.order for one in host.fragments)
    orders = [one.order for one in signs.fragments]
    is_inside = first < min(orders) <= max(orders) < last
    if not is_inside:
        is_stacked = abs(host.baseline - signs.baseline) < _MAX_STACK_SHIFT * host.size
        is_at_end = min(orders) == last + 1 and host.centre < signs.x0 < host.x1 + host.size
        is_at_start = max(orders) == first - 1 and host.x0 - host.size < signs.x1 < host.centre
        if not (is_stacked and (is_at_end or is_at_start) and _has_math_font(signs)) or host.tabbed:
            return False
    return _is_prose(host, _MIN_HOST_WORDS if is_inside else MIN_PROSE_WORDS) and not RIGHT_TO_LEFT.search(host.text)


def with_inline_signs(column: Sequence[TextLine]) -> list[TextLine]:
    """The lines, with each raised or lowered sign, such as a root or a denominator, in the sentence that it is in."""
    lines = list(column)
    moved = set()
    for at, signs in enumerate(column):
        if not 0 < len(signs.text) < _MAX_SIGNS_LENGTH or lines[at] is not signs or _words(signs):
            continue
        for near in range(max(at - _INLINE_REACH, 0), min(at + _INLINE_REACH + 1, len(lines))):
            if near != at and (host := lines[near]) not in moved and _is_within(signs, host):
                whole = TextLine.of(sorted([*host.fragments, *signs.fragments], key=attrgetter("order")))
                x0, x1 = min(host.x0, signs.x0), max(host.x1, signs.x1)
                lines[near] = replace(host, fragments=whole.fragments, text=whole.text, parts=(), x0=x0, x1=x1)
                moved.add(signs)
                break
    return [line for line in lines if line not in moved]


def with_formulas(groups: Sequence[LineGroup]) -> list[LineGroup]:
    """The groups, with the pieces of each displayed formula as one. The reading order may have cut it into columns."""
    paragraphs = [group for group in groups if group.kind is BlockKind.PARAGRAPH]
    if not any(_RELATION.search(group.text) or _has_math_font(group.lines[0]) for group in paragraphs):
        return list(groups)
    for group in paragraphs:
        group.lines[-1:] = _without_brackets(group.lines[-1])
    formula_of: dict[TextLine, LineGroup] = {}
    for lines in _formulas(_roles(groups)):
        whole = replace(LineGroup.alone(lines), kind=BlockKind.FORMULA, reason=LayoutReason.DISPLAYED_FORMULA)
        _put_in_file_order(whole)
        formula_of |= dict.fromkeys(lines, whole)
    # A formula stands where its first piece does.
    found = (
        formula or replace(group, lines=list(own))
        for group in groups
        for formula, own in itertools.groupby(group.lines, formula_of.get)
    )
    return list(dict.fromkeys(found))
