"""Which blocks are headings, by how their type stands out from the ordinary text."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from inspector.model import BlockKind
from inspector.page.layout.lines import Line, is_raised
from inspector.page.layout.looks import Candidate, Look
from inspector.page.layout.paragraphs import Draft, is_estimated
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


def look_of(line: Line) -> Look:
    style = line.main.style
    size = line.size
    if len(line.pieces) > 1 and line.text.isupper():
        size = max(piece.size for piece in line.pieces)  # Small capitals are often faked with a smaller size.
    return Look(round(size * 2) / 2, line.bold, style.italic, _family(style.font), style.colour or 0)


def ordinary_looks(drafts: Sequence[Draft]) -> Counter[Look]:
    """How many characters of running text there are in each look."""
    amounts: Counter[Look] = Counter()
    for draft in drafts:
        if draft.kind in (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM) and not draft.contents:
            for line in draft.lines:
                if len(draft.lines) > 1 or len(line.text) > _PROSE:
                    amounts[look_of(line)] += len(line.text)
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


def _gap(above: Draft | None, below: Draft | None) -> float | None:
    """The space between two blocks, if one stands over the other."""
    if not above or not below:
        return None
    gap = below.lines[0].top - above.lines[-1].bottom
    return gap if gap > -1 else None


def _setting(draft: Draft, before: Draft | None, after: Draft | None, look: Look) -> float:
    """What a block's neighbours say for or against it."""
    first = draft.lines[0]
    above, below = _gap(before, draft), _gap(draft, after)
    score = 0.0
    if (
        above is not None
        and before
        and not before.lines[0].block
        and _SMALLER * look.size < before.lines[-1].size < look.size + 0.5
    ):
        score -= _WEAK * (above < _CRAMPED * first.size)
        score += _HINT * (below is not None and above > max(_UNEVEN * below, first.size))
    if not after or below is None:
        score -= _GOOD if before and not after else _WEAK
    elif not after.lines[0].block:
        text = after.text
        following = look_of(after.lines[-1])
        if after.contents and not (before and before.contents):
            score += _GOOD * (len(draft.text) < _CONTENTS_TITLE)
        elif following.size > _LARGER * look.size and not before and not DIVISION.match(draft.text):
            score -= _DECISIVE + _SLIGHT  # A line over a larger title only says where that belongs.
        elif following == look and (look.bold or len(text) <= _PROSE) and not SECTION_NUMBER.match(text):
            score -= _WEAK
        elif len(text) > _PROSE and not after.contents:
            score += _HINT
        elif not word_count(text):
            score -= _WEAK
    # Authors stand in a row, each with the mark of an institution.
    marks = sum(is_raised(piece, line) for line in draft.lines for piece in line.pieces)
    return score - _DECISIVE * (first.tabbed or len(first.parts) > 3) - _DECISIVE * (marks > 1)


def _is_uniform(draft: Draft) -> bool:
    first = draft.lines[0]
    lead = first.pieces[0].style
    return not (lead.bold and not first.bold and len(first.pieces[0].text) > 3) and all(
        line.bold == draft.lines[-1].bold for line in draft.lines if word_count(line.text)
    )


def candidates(drafts: Sequence[Draft]) -> Iterator[tuple[Draft, Candidate]]:
    """The blocks that would be headings if their type stood out."""
    flow = [draft for draft in drafts if draft.kind is not BlockKind.FOOTNOTE]
    for at, draft in enumerate(flow):
        if len(draft.lines) > _MOST_LINES or draft.contents or draft.kind not in (BlockKind.PARAGRAPH, BlockKind.CODE):
            continue
        text = draft.text
        if (
            len(text) > _MOST_CHARACTERS
            or draft.lines[0].dotted
            or (wording := _wording(text, len(draft.lines))) is None
        ):
            continue
        look = look_of(draft.lines[-1])
        before, after = flow[at - 1] if at else None, flow[at + 1] if at + 1 < len(flow) else None
        score = wording + _setting(draft, before, after, look) - _STRONG * (not _is_uniform(draft))
        score -= _STRONG * (draft.kind is BlockKind.CODE)
        over = after.lines[0].size if after and word_count(after.text) > 2 and not after.lines[0].bold else 0
        yield draft, Candidate(look, score, over, is_estimated(draft.lines[0]))
