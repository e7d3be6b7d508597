"""Which blocks are headings, by how their type stands out from the ordinary text."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from inspector.model import BlockKind
from inspector.page.layout.blocks.heading_score import FontStyle, HeadingCandidate
from inspector.page.layout.blocks.paragraphs import LineGroup, is_estimated
from inspector.page.layout.lines.text_line import TextLine, is_raised
from inspector.page.layout.patterns import BULLET, DIVISION, MARKER, MATHEMATICS, SECTION_NUMBER, SOURCE
from inspector.text.words import LETTER, word_count

_MOST_LINES, _MOST_CHARACTERS = 4, 220
# Characters: a longer block is running text.
_PROSE = 60
# What a clue adds to a block's score or takes from it. `looks.HEADING` is the sum that makes a heading.
_HINT, _SLIGHT, _WEAK, _FAIR, _GOOD, _STRONG, _DECISIVE = 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0
_ENDINGS = {":": _HINT, ".": _GOOD, ",": _DECISIVE, ";": _DECISIVE, "。": _DECISIVE}
# Few titles have more words than the first, and hardly any more than the second.
_LONG, _VERY_LONG = 12, 20
# Text with a smaller share of letters is figures or code.
_LETTERS = 0.4
# Ems: a heading has more space above it than the first, and that is so many times the space below it.
_CRAMPED, _UNEVEN = 0.6, 1.3
# Sizes within these factors are alike.
_SMALLER, _LARGER = 0.8, 1.15
# Characters: a line this short over a table of contents is its title.
_CONTENTS_TITLE = 30
_FACE = re.compile(r"[-,+].*|(?:PS)?MT$|\d+$|Regular$")


@functools.lru_cache(maxsize=1024)
def _family(font: str | None) -> str:
    return _FACE.sub("", font or "")


def font_style_of(line: TextLine) -> FontStyle:
    style = line.main.style
    size = line.size
    if len(line.fragments) > 1 and line.text.isupper():
        size = max(fragment.size for fragment in line.fragments)  # Small capitals are often faked with a smaller size.
    return FontStyle(round(size * 2) / 2, line.bold, style.italic, _family(style.font), style.colour or 0)


def running_text_styles(groups: Sequence[LineGroup]) -> Counter[FontStyle]:
    """How many characters of running text there are in each look."""
    amounts: Counter[FontStyle] = Counter()
    for group in groups:
        if group.kind in (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM) and not group.is_contents:
            for line in group.lines:
                if len(group.lines) > 1 or len(line.text) > _PROSE:
                    amounts[font_style_of(line)] += len(line.text)
    return amounts


def _wording(text: str, lines: int) -> float | None:
    """What a block's words say for or against it, or None if they rule it out."""
    letters = len(LETTER.findall(text))
    if BULLET.match(text) or SOURCE.match(text) or MATHEMATICS.search(text) or "://" in text or "@" in text:
        return None
    number, words = SECTION_NUMBER.match(text), word_count(text)
    if not (number and "." in number[1] and text[number.end()].isalpha()) and (
        not words or letters < _LETTERS * len(text) - 4
    ):
        return None
    score = 0.0
    division = DIVISION.match(text)
    if (division and not text[division.end() :].lstrip()[:1].islower()) or (number and "." in number[1]):
        score += _GOOD
    elif number:
        # A list counts with letters too, but seldom in capitals.
        score += _GOOD if number[1].isupper() else _HINT
    elif MARKER.match(text) or text[0] in '*([“"':
        score -= _WEAK
    if text.isupper() and letters > 3:
        score += _FAIR
    if text.count(",") > 2 and text.count(",") > words / 4:
        score -= _STRONG
    if text[0].islower():
        score -= _STRONG + _FAIR * (text[-1] == ".")
    score -= _ENDINGS.get(text[-1], 0)
    return score - _SLIGHT * (words > _LONG) - _WEAK * (words > _VERY_LONG) - _SLIGHT * (lines > 2)


def _gap(above: LineGroup | None, below: LineGroup | None) -> float | None:
    """The space between two blocks, if one stands over the other."""
    if not above or not below:
        return None
    gap = below.lines[0].top - above.lines[-1].bottom
    return gap if gap > -1 else None


def _setting(group: LineGroup, before: LineGroup | None, after: LineGroup | None, font_style: FontStyle) -> float:
    """What a block's neighbours say for or against it."""
    first = group.lines[0]
    above, below = _gap(before, group), _gap(group, after)
    score = 0.0
    if (
        above is not None
        and before
        and not before.lines[0].block
        and _SMALLER * font_style.size < before.lines[-1].size < font_style.size + 0.5
    ):
        score -= _WEAK * (above < _CRAMPED * first.size)
        score += _HINT * (below is not None and above > max(_UNEVEN * below, first.size))
    if not after or below is None:
        score -= _GOOD if before and not after else _WEAK
    elif not after.lines[0].block:
        text = after.text
        following = font_style_of(after.lines[-1])
        if after.is_contents and not (before and before.is_contents):
            score += _GOOD * (len(group.text) < _CONTENTS_TITLE)
        elif following.size > _LARGER * font_style.size and not before and not DIVISION.match(group.text):
            score -= _DECISIVE + _SLIGHT  # A line over a larger title only says where that belongs.
        elif following == font_style and (font_style.bold or len(text) <= _PROSE) and not SECTION_NUMBER.match(text):
            score -= _WEAK
        elif len(text) > _PROSE and not after.is_contents:
            score += _HINT
        elif not word_count(text):
            score -= _WEAK
    # Authors stand in a row, each with the mark of an institution.
    marks = sum(is_raised(fragment, line) for line in group.lines for fragment in line.fragments)
    return score - _DECISIVE * (first.tabbed or len(first.parts) > 3) - _DECISIVE * (marks > 1)


def _is_uniform(group: LineGroup) -> bool:
    first = group.lines[0]
    lead = first.fragments[0].style
    return not (lead.bold and not first.bold and len(first.fragments[0].text) > 3) and all(
        line.bold == group.lines[-1].bold for line in group.lines if word_count(line.text)
    )


def candidates(groups: Sequence[LineGroup]) -> Iterator[tuple[LineGroup, HeadingCandidate]]:
    """The blocks that would be headings if their type stood out."""
    flow = [group for group in groups if group.kind is not BlockKind.FOOTNOTE]
    for at, group in enumerate(flow):
        if (
            len(group.lines) > _MOST_LINES
            or group.is_contents
            or group.kind not in (BlockKind.PARAGRAPH, BlockKind.CODE)
        ):
            continue
        text = group.text
        if (
            len(text) > _MOST_CHARACTERS
            or group.lines[0].has_drawn_bullet
            or (wording := _wording(text, len(group.lines))) is None
        ):
            continue
        font_style = font_style_of(group.lines[-1])
        before, after = flow[at - 1] if at else None, flow[at + 1] if at + 1 < len(flow) else None
        score = wording + _setting(group, before, after, font_style) - _STRONG * (not _is_uniform(group))
        score -= _STRONG * (group.kind is BlockKind.CODE)
        over = after.lines[0].size if after and word_count(after.text) > 2 and not after.lines[0].bold else 0
        yield group, HeadingCandidate(font_style, score, over, is_estimated(group.lines[0]))
