"""Changes that pairing letters and digits cannot see: punctuation in numbers, and junk in place of an accent."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from inspector.comparison.matching import UNPAIRED, PairedText
from inspector.comparison.tokens import TokenizedText
from inspector.export.provenance import TextSpan
from inspector.text.scripts import HANGUL_SYLLABLES, UNSPACED_RANGES

_DASHES = "-‐‑‒–—−﹣－"
# A number may follow these without a space: East Asian text, and the private-use brackets of symbol fonts.
_NEEDS_NO_SPACE = UNSPACED_RANGES + HANGUL_SYLLABLES + r"\ue000-\uf8ff"
# For each sign, all the characters that mean the same.
_EQUIVALENTS = {sign: signs for signs in (_DASHES, ".．·٫", ",，٫", ":：∶", "/／⁄∕") for sign in signs}
# A hyphen between digits is left out, since tools drop it at a line's end.
_SIGN = re.compile(
    rf"""[-−–.,:/] (?=[$€£¥₽]?\d)
    (?: (?<=[-−–]) (?<![^\s(\[=≈|,;:$€£¥₽\u200e\u200f\u202a-\u202e{_NEEDS_NO_SPACE}].)    # a minus
      | (?<=\d[eE][-−]) | (?<=\d[−–.:/])          # an exponent; a range, a decimal point, a time, a fraction
      | (?<=\.) (?<![^\s(=<>−-].)                 # a point that starts a number
      | (?<=\d,) (?!\d{{3}}(?!\d)) | (?<=\b0,)    # a comma, unless it may separate thousands
    )""",
    re.VERBOSE,
)
# In a line that runs from right to left, a minus may come out after its number.
_MINUS_AFTER = re.compile(rf"[\d.,]+[{_DASHES}](?!\w)")
# The start of misread UTF-8, or a mark for an unknown character.
_JUNK = re.compile(r"[ÃÄÅ][\x80-\xbf€‚ƒ„…†‡ˆ‰‹‘“•˜™›]|[^\W\d](?:\ufffd|\?(?=[^\W\d]))")
# The punctuation and digits that are attached to a word, before it and after it.
_HEAD = re.compile(rf"[^\s|(\[{_NEEDS_NO_SPACE}]*\Z")
_TAIL = re.compile(rf"(?:[.,:/?]?[^\s|)\].,:;/?!{_NEEDS_NO_SPACE}])*")
# No number is longer than this, so no more characters around a word are examined.
_CONTEXT_CHARACTERS = 24
# A sign is in the middle of a phrase if this many words on each side of it were paired together.
_CONTEXT_WORDS = 2


class Substitution(NamedTuple):
    offset: int  # In our text.
    word: int
    other: int  # Their word.


class _NumberSign(NamedTuple):
    offset: int
    word: int  # The digits that follow it.
    before: str  # The digits that it follows, if any.
    spellings: str
    after: str

    @property
    def name(self) -> tuple[str, str, str]:
        return self.before, self.spellings, self.after


def _signs(words: TokenizedText) -> Iterator[_NumberSign]:
    for match in _SIGN.finditer(words.text):
        for word in words.between(match.end(), match.end() + 2)[:1]:  # A currency sign may stand before the digits.
            before = words.keys[word - 1] if word and words.ends[word - 1] == match.start() else ""
            yield _NumberSign(match.start(), word, before, _EQUIVALENTS[match[0]], words.keys[word])


def _gap(words: TokenizedText, word: int) -> str:
    return words.text[words.ends[word - 1] if word else 0 : words.starts[word]]


def _is_kept(sign: _NumberSign, side: PairedText, other: PairedText) -> bool:
    if side.partners[sign.word] == UNPAIRED:
        return False
    position = side.counterpart(sign.word, other)
    text, start = other.words.text, other.words.starts[position.word]
    if position.letter:
        return not text[start].isdecimal() and "/" in sign.spellings  # As in ½.
    trailing = sign.spellings == _DASHES and bool(_MINUS_AFTER.match(text, start, start + _CONTEXT_CHARACTERS))
    return trailing or not set(sign.spellings).isdisjoint(_gap(other.words, position.word))


def _stays_together(sign: _NumberSign, side: PairedText, other: PairedText) -> bool:
    """Whether the digits around a sign are neighbours on the other side too."""
    words = range(sign.word - bool(sign.before), sign.word + 1)
    if any(side.partners[word] == UNPAIRED for word in words):
        return False
    first, last = (side.counterpart(word, other) for word in (words[0], words[-1]))
    return other.words.stream_starts[last.word] + last.letter - other.words.stream_starts[
        first.word
    ] - first.letter == len(sign.before)


def _is_inside_phrase(sign: _NumberSign, side: PairedText) -> bool:
    near = slice(max(sign.word - _CONTEXT_WORDS, 0), sign.word + _CONTEXT_WORDS)
    return all(side.in_phrase[near]) and len(set(side.shifts[near])) == 1


def _changed_numbers(ours: PairedText, theirs: PairedText) -> Iterator[Substitution]:
    """Signs that were lost or gained.

    In a table, equal digits are paired in any order. A sign therefore counts as lost only if the other text does not
    have the same signed number somewhere else.
    """
    own, others = list(_signs(ours.words)), list(_signs(theirs.words))
    lacking = Counter(sign.name for sign in own) - Counter(sign.name for sign in others)
    own = [sign for sign in own if not _is_kept(sign, ours, theirs)]
    others = [sign for sign in others if not _is_kept(sign, theirs, ours)]
    spare = Counter(sign.name for sign in others)
    spare.subtract(sign.name for sign in own)
    for sign in sorted(own, key=lambda sign: not ours.in_phrase[sign.word]):
        # Chunks repeat text, so their total of such signs proves nothing. A whole paired phrase does.
        sure = lacking[sign.name] or _is_inside_phrase(sign, ours)
        if sure and spare[sign.name] < 0 and _stays_together(sign, ours, theirs):
            spare[sign.name] += 1
            yield Substitution(sign.offset, sign.word, ours.counterpart(sign.word, theirs).word)
    for sign in others:
        if spare[sign.name] > 0 and _is_inside_phrase(sign, theirs):
            position = theirs.counterpart(sign.word, ours)
            # A sign between two of our numbers may be only the other tool's separator, such as the comma of CSV.
            if position.letter or _gap(ours.words, position.word) == (" " if sign.spellings == _DASHES else ","):
                yield Substitution(ours.words.starts[position.word], position.word, sign.word)


def _garbled_accents(ours: PairedText, theirs: PairedText) -> Iterator[Substitution]:
    for match in _JUNK.finditer(theirs.words.text):
        other = theirs.words.between(0, match.start() + 1).stop - 1
        if other >= 0 and theirs.partners[other] != UNPAIRED:
            word = theirs.counterpart(other, ours).word
            start, end = ours.words.span(range(word, word + 1))
            if (
                not ours.words.text[start:end].isascii()
                and match[0] not in ours.words.text[start : end + _CONTEXT_CHARACTERS]
            ):
                yield Substitution(start, word, other)


def find_substitutions(ours: PairedText, theirs: PairedText) -> list[Substitution]:
    return [*_changed_numbers(ours, theirs), *_garbled_accents(ours, theirs)]


def with_signs(words: TokenizedText, word: int) -> TextSpan:
    """A word's place in the text, with the signs and digits that are attached to it."""
    start, end = words.starts[word], words.ends[word]
    head, tail = (
        _HEAD.search(words.text, max(start - _CONTEXT_CHARACTERS, 0), start),
        _TAIL.match(words.text, end, end + _CONTEXT_CHARACTERS),
    )
    return TextSpan(head.start() if head else start, tail.end() if tail else end)
