"""Changes that the pairing of letters and digits cannot see: the signs of numbers, and junk for an accent."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from inspector.comparison.matching import FREE, Side
from inspector.comparison.tokens import Words
from inspector.export.provenance import Span

_DASHES = "-‐‑‒–—−﹣－"
# Each sign with the ways to write it.
_ALIKE = {sign: signs for signs in (_DASHES, ".．·٫", ",，٫", ":：∶", "/／⁄∕") for sign in signs}
# A hyphen between digits is left out, since tools drop it at a line's end.
_SIGN = re.compile(
    r"""[-−–.,:/] (?=[$€£¥₽]?\d)
    (?: (?<=[-−–]) (?<![^\s(\[=≈|,;:$€£¥₽\u200e\u200f\u202a-\u202e\u2e80-\uff65].)    # a minus
      | (?<=\d[eE][-−]) | (?<=\d[−–.:/])          # an exponent; a range, a decimal point, a time, a fraction
      | (?<=\.) (?<![^\s(=<>−-].)                 # a point that starts a number
      | (?<=\d,) (?!\d{3}(?!\d)) | (?<=\b0,)      # a comma, unless it may part thousands
    )""",
    re.VERBOSE,
)
# In a line that runs from right to left, a minus may come out after its number.
_MINUS_AFTER = re.compile(rf"[\d.,]+[{_DASHES}](?!\w)")
# The start of misread UTF-8, or a mark for an unknown character.
_JUNK = re.compile(r"[ÃÄÅ][\x80-\xbf€‚ƒ„…†‡ˆ‰‹‘“•˜™›]|[^\W\d](?:\ufffd|\?(?=[^\W\d]))")
# What clings to a word, within so many characters.
_HEAD, _TAIL = re.compile(r"[^\s|(\[\u2e80-\uff65]*\Z"), re.compile(r"(?:[.,:/?]?[^\s|)\].,:;/?!\u2e80-\uff65])*")
_AROUND = 24


class Change(NamedTuple):
    offset: int  # In our text.
    word: int
    other: int  # Their word.


class _Sign(NamedTuple):
    offset: int
    word: int  # The digits that follow it.
    before: str  # The digits that it follows, if any.
    spellings: str
    after: str

    @property
    def name(self) -> tuple[str, str, str]:
        return self.before, self.spellings, self.after


def _signs(words: Words) -> Iterator[_Sign]:
    for match in _SIGN.finditer(words.text):
        for word in words.between(match.end(), match.end() + 2)[:1]:
            before = words.keys[word - 1] if word and words.ends[word - 1] == match.start() else ""
            yield _Sign(match.start(), word, before, _ALIKE[match[0]], words.keys[word])


def _gap(words: Words, word: int) -> str:
    return words.text[words.ends[word - 1] if word else 0 : words.starts[word]]


def _is_kept(sign: _Sign, side: Side, other: Side) -> bool:
    if side.mates[sign.word] == FREE:
        return False
    word, letter = side.counterpart(sign.word, other)
    text, start = other.words.text, other.words.starts[word]
    if letter:
        return not text[start].isdecimal() and "/" in sign.spellings  # As in ½.
    trailing = sign.spellings == _DASHES and bool(_MINUS_AFTER.match(text, start, start + _AROUND))
    return trailing or not set(sign.spellings).isdisjoint(_gap(other.words, word))


def _stays_together(sign: _Sign, side: Side, other: Side) -> bool:
    """Whether the digits around a sign are neighbours on the other side too."""
    words = range(sign.word - bool(sign.before), sign.word + 1)
    if any(side.mates[word] == FREE for word in words):
        return False
    first, last = (side.counterpart(word, other) for word in (words[0], words[-1]))
    return other.words.at[last[0]] + last[1] - other.words.at[first[0]] - first[1] == len(sign.before)


def _amid_phrase(sign: _Sign, side: Side) -> bool:
    near = slice(max(sign.word - 2, 0), sign.word + 2)
    return all(side.firm[near]) and len(set(side.shifts[near])) == 1


def _changed_numbers(ours: Side, theirs: Side) -> Iterator[Change]:
    """In a table, equal digits are paired in any order. So a sign counts only if the other side has none to spare."""
    own, others = list(_signs(ours.words)), list(_signs(theirs.words))
    lacking = Counter(sign.name for sign in own) - Counter(sign.name for sign in others)
    own = [sign for sign in own if not _is_kept(sign, ours, theirs)]
    others = [sign for sign in others if not _is_kept(sign, theirs, ours)]
    spare = Counter(sign.name for sign in others)
    spare.subtract(sign.name for sign in own)
    for sign in sorted(own, key=lambda sign: not ours.firm[sign.word]):
        # Chunks repeat text, so within a phrase the number of such signs in all says nothing.
        sure = lacking[sign.name] or _amid_phrase(sign, ours)
        if sure and spare[sign.name] < 0 and _stays_together(sign, ours, theirs):
            spare[sign.name] += 1
            yield Change(sign.offset, sign.word, ours.counterpart(sign.word, theirs)[0])
    for sign in others:
        if spare[sign.name] > 0 and _amid_phrase(sign, theirs):
            word, letter = theirs.counterpart(sign.word, ours)
            # Between two numbers of ours it may be a mark of their own, as the comma of CSV is.
            if letter or _gap(ours.words, word) == (" " if sign.spellings == _DASHES else ","):
                yield Change(ours.words.starts[word], word, sign.word)


def _spoilt_accents(ours: Side, theirs: Side) -> Iterator[Change]:
    for match in _JUNK.finditer(theirs.words.text):
        other = theirs.words.between(0, match.start() + 1).stop - 1
        if other >= 0 and theirs.mates[other] != FREE:
            word, _ = theirs.counterpart(other, ours)
            start, end = ours.words.span(range(word, word + 1))
            if not ours.words.text[start:end].isascii() and match[0] not in ours.words.text[start : end + _AROUND]:
                yield Change(start, word, other)


def changes(ours: Side, theirs: Side) -> list[Change]:
    return [*_changed_numbers(ours, theirs), *_spoilt_accents(ours, theirs)]


def with_signs(words: Words, word: int) -> Span:
    """A word's place in the text, with the signs and digits that cling to it."""
    start, end = words.starts[word], words.ends[word]
    head, tail = _HEAD.search(words.text, max(start - _AROUND, 0), start), _TAIL.match(words.text, end, end + _AROUND)
    return head.start() if head else start, tail.end() if tail else end
