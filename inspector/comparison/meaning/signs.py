"""Changes that pairing letters and digits cannot see: signs that carry meaning, and junk in place of an accent.

Each sign belongs to a word. It is kept if the other text has one of its spellings beside that word's partner.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from inspector.comparison.meaning.sign_spellings import (
    COMMA,
    DASH,
    DASHES,
    EMPTY_BOX,
    MEANINGS,
    NEEDS_NO_SPACE,
    RAISED,
    SIGN,
    SLASH,
    TICKED_BOX,
    SignBinding,
    SignMeaning,
)
from inspector.comparison.pairing.paired_text import UNPAIRED, PairedText
from inspector.comparison.pairing.tokens import TokenizedText
from inspector.export.provenance import TextSpan

# In a line that runs from right to left, a minus may come out after its number.
_MINUS_AFTER = re.compile(rf"[\d.,]+[{DASHES}](?!\w)")
_BROKEN_RANGE = re.compile(rf"(?<!\d)(\d++)[{DASHES}](?=\s)")
_APART = re.compile(r"[\n()\[\]|]")
# The start of misread UTF-8, or a mark for an unknown character.
_JUNK = re.compile(r"[ÃÄÅ][\x80-\xbf€‚ƒ„…†‡ˆ‰‹‘“•˜™›]|[^\W\d](?:\ufffd|\?(?=[^\W\d]))")
# The punctuation and digits that are attached to a word, before it and after it.
_HEAD = re.compile(rf"[^\s|(\[{NEEDS_NO_SPACE}]*\Z")
_TAIL = re.compile(rf"(?:[.,:/?]?[^\s|)\].,:;/?!{NEEDS_NO_SPACE}])*")
# No number is longer than this, so no more characters around a word are examined.
_CONTEXT_CHARACTERS = 24
# A sign is in the middle of a phrase if this many words on each side of it were paired together.
_CONTEXT_WORDS = 2
# Up to this many unpaired words between a word and its sign may be markup, such as the tags between two cells.
_MARKUP_WORDS = 8


class Substitution(NamedTuple):
    """One of our words whose partner has the same letters, but another meaning."""

    word: int
    ours: TextSpan
    theirs: TextSpan
    offset: int  # Of the sign in our text.
    meaning: SignMeaning | None = None  # None for an accent.
    replaced: bool = False  # Another sign stands in its place, or the digits around it have joined.


class _Sign(NamedTuple):
    offset: int
    meaning: SignMeaning
    word: int  # The word that it belongs to.
    trails: bool  # It stands after that word.
    before: str  # The digits that it follows, if it is inside a number.
    key: str

    @property
    def name(self) -> tuple[str, SignMeaning, str]:
        return self.before, self.meaning, self.key


def _signs(words: TokenizedText) -> Iterator[_Sign]:
    for match in SIGN.finditer(words.text) if words else ():
        at, meaning = match.start(), MEANINGS[match[0]]
        word, trails, before = bisect_left(words.starts, at), False, ""
        if meaning.binding is not SignBinding.DIGITS:
            behind = at - words.ends[word - 1] if word else len(words.text)
            ahead = words.starts[word] - match.end() if word < len(words) else len(words.text)
            trails = bool(word) and (behind < ahead or (behind == ahead and meaning.binding is SignBinding.UNIT))
        elif word and words.ends[word - 1] == at:
            before = words.keys[word - 1]
        if (word := word - trails) < len(words):
            yield _Sign(at, meaning, word, trails, before, words.keys[word])


def _gap(side: PairedText, word: int) -> TextSpan:
    """What stands before a word. It reaches over a few unpaired words, which may spell a sign, as in `&lt;`."""
    words, first, stop = side.words, word, word
    while first > max(word - _MARKUP_WORDS, 0) and side.partners[first - 1] == UNPAIRED:
        first -= 1
    while stop < min(word + _MARKUP_WORDS, len(words)) and side.partners[stop] == UNPAIRED:
        stop += 1
    return TextSpan(words.ends[first - 1] if first else 0, words.starts[stop] if stop < len(words) else len(words.text))


def _text(side: PairedText, span: TextSpan) -> str:
    return side.words.text[span.start : span.end]


def _counterpart_gap(sign: _Sign, side: PairedText, other: PairedText) -> TextSpan:
    """Where the other text should have the sign."""
    position = side.counterpart(sign.word, other)
    if not sign.trails:
        return _gap(other, position.word)
    end = other.words.stream_starts[position.word] + position.letter + len(sign.key)
    return _gap(other, bisect_left(other.words.stream_starts, end, hi=len(other.words)))


def _is_kept(sign: _Sign, side: PairedText, other: PairedText) -> bool:
    if side.partners[sign.word] == UNPAIRED:
        return False
    position = side.counterpart(sign.word, other)
    text, start = other.words.text, other.words.starts[position.word]
    if sign.meaning is RAISED:  # Only a figure that has joined the digits before it makes another number.
        return not position.letter or not text[start].isdecimal()
    if sign.meaning.binding is SignBinding.DIGITS and position.letter:
        return not text[start].isdecimal() and sign.meaning is SLASH  # As in ½.
    if sign.meaning is DASH and _MINUS_AFTER.match(text, start, start + _CONTEXT_CHARACTERS):
        return True
    gap = _text(other, _counterpart_gap(sign, side, other))
    # Unicode counts some spellings as letters, such as the º that stands for a degree.
    own = text[start : other.words.ends[position.word]]
    return bool(sign.meaning.spellings.search(gap) or (not own.isascii() and sign.meaning.spellings.search(own)))


def _stays_together(sign: _Sign, side: PairedText, other: PairedText) -> bool:
    """Whether the digits around a sign are neighbours on the other side too."""
    words = range(sign.word - bool(sign.before), sign.word + 1)
    if any(side.partners[word] == UNPAIRED for word in words):
        return False
    first, last = (side.counterpart(word, other) for word in (words[0], words[-1]))
    starts = other.words.stream_starts
    return starts[last.word] + last.letter - starts[first.word] - first.letter == len(sign.before)


def _is_inside_phrase(sign: _Sign, side: PairedText) -> bool:
    middle = sign.word + sign.trails
    near = slice(max(middle - _CONTEXT_WORDS, 0), middle + _CONTEXT_WORDS)
    return all(side.in_phrase[near]) and len(set(side.shifts[near])) == 1


def _says_the_same_without(sign: _Sign, their_gap: str, inside_phrase: bool) -> bool:
    """An empty box says nothing. Digits that stand apart are a stacked fraction, or were paired by chance."""
    apart = sign.before and (sign.meaning is SLASH or not inside_phrase) and _APART.search(their_gap)
    return sign.meaning is EMPTY_BOX or bool(apart)


def _total(meaning: SignMeaning, side: PairedText) -> int:
    """How often a text has a sign, wherever it stands, but for passages that the other text lacks."""
    matches = re.finditer(f"[{re.escape(meaning.characters)}]", side.words.text)
    nexts = (bisect_left(side.words.starts, match.start()) for match in matches)
    return sum(any(one != UNPAIRED for one in side.partners[max(word - 1, 0) : word + 1]) for word in nexts)


def _with_signs(words: TokenizedText, word: int, also: int | None = None) -> TextSpan:
    """A word's place in the text, with the signs and digits that are attached to it and the character at `also`."""
    start, end = words.starts[word], words.ends[word]
    head = _HEAD.search(words.text, max(start - _CONTEXT_CHARACTERS, 0), start)
    tail = _TAIL.match(words.text, end, end + _CONTEXT_CHARACTERS)
    start, end = head.start() if head else start, tail.end() if tail else end
    return TextSpan(start, end) if also is None else TextSpan(min(start, also), max(end, also + 1))


class _SignComparison:
    """In a table, equal digits are paired in any order, and a formula's symbols come in any order. A sign therefore
    counts as lost only if the other text has none to spare that could be the same one."""

    def __init__(self, ours: PairedText, theirs: PairedText, chunked: bool) -> None:
        self._ours, self._theirs, self._chunked = ours, theirs, chunked
        own, others = list(_signs(ours.words)), list(_signs(theirs.words))
        if [sign.name for sign in own] == [sign.name for sign in others]:
            own = others = []
        self._lacking = Counter(sign.name for sign in own) - Counter(sign.name for sign in others)
        self._all_own = own
        self._own = [sign for sign in own if not _is_kept(sign, ours, theirs)]
        self._others = [sign for sign in others if not _is_kept(sign, theirs, ours)]
        self._offsets = [sign.offset for sign in self._others]
        self._spare = Counter(sign.name for sign in self._others)
        self._spare.subtract(sign.name for sign in self._own)
        self._shortfall: dict[SignMeaning, int] = {}

    def _replacement(self, sign: _Sign) -> _Sign | None:
        gap = _counterpart_gap(sign, self._ours, self._theirs)
        at = bisect_left(self._offsets, gap.start)
        other = self._others[at] if at < len(self._others) and self._offsets[at] < gap.end else None
        # The point inside another number replaces nothing. Its digits were paired by chance.
        return None if other and other.before and not sign.before else other

    def _is_elsewhere(self, sign: _Sign) -> bool:
        """Whether the other text has this sign too, but apart from its word."""
        if sign.meaning.binding is SignBinding.DIGITS:  # A range may be broken after its dash.
            return sign.meaning is DASH and sign.before in self._broken_ranges
        if sign.meaning not in self._shortfall:
            self._shortfall[sign.meaning] = _total(sign.meaning, self._ours) - _total(sign.meaning, self._theirs)
        self._shortfall[sign.meaning] -= 1
        return self._shortfall[sign.meaning] < 0

    @cached_property
    def _broken_ranges(self) -> set[str]:
        return set(_BROKEN_RANGE.findall(self._theirs.words.text))

    def _joined_numbers(self) -> Iterator[tuple[_Sign, int]]:
        """Signs whose digits the other text has as one new number, each with that word. It may have no partner."""
        lacking = [sign for sign in self._all_own if sign.before and self._lacking[sign.name]]
        wanted = {sign.before + sign.key for sign in lacking}
        ours, numbers = self._ours, defaultdict[str, list[int]](list)
        for word, key in enumerate(self._theirs.words.keys if wanted else ()):
            if key in wanted and self._theirs.words.text[self._theirs.words.starts[word]].isdecimal():
                numbers[key].append(word)
        surplus = Counter({key: len(words) for key, words in numbers.items()})
        surplus.subtract(filter(numbers.__contains__, ours.words.keys))
        unkept = set(self._own)
        for sign in sorted(lacking, key=lambda sign: sign not in unkept):
            key, partner = sign.before + sign.key, ours.partners[sign.word]
            if surplus[key] > 0 and self._lacking[sign.name] and partner != UNPAIRED:
                surplus[key] -= 1
                self._lacking[sign.name] -= 1
                self._spare[sign.name] += 1
                at = bisect_left(numbers[key], partner)
                yield sign, min(numbers[key][max(at - 1, 0) : at + 1], key=lambda word: abs(word - partner))

    def lost(self) -> Iterator[Substitution]:
        ours, theirs, joined = self._ours, self._theirs, dict(self._joined_numbers())
        for sign, number in joined.items():
            own, other = _with_signs(ours.words, sign.word), _with_signs(theirs.words, number)
            yield Substitution(sign.word, own, other, sign.offset, sign.meaning, replaced=True)
        for sign in sorted(self._own, key=lambda sign: not ours.in_phrase[sign.word]):
            if sign in joined or not _stays_together(sign, ours, theirs):
                continue
            # Chunks repeat text, so their total of such signs proves nothing. A whole paired phrase does.
            inside, replacement = _is_inside_phrase(sign, ours), self._replacement(sign)
            missing = self._spare[sign.name] < 0 and (inside or self._lacking[sign.name])
            gap = _text(theirs, _counterpart_gap(sign, ours, theirs))
            replaced = bool(replacement or (sign.meaning is EMPTY_BOX and TICKED_BOX.spellings.search(gap)))
            if not replaced and _says_the_same_without(sign, gap, inside):
                continue
            exchanged = replaced and sign.meaning.binding is not SignBinding.DIGITS and (inside or missing)
            if exchanged or (missing and ((inside and self._chunked) or not self._is_elsewhere(sign))):
                self._spare[sign.name] += 1
                other = _with_signs(
                    theirs.words, ours.counterpart(sign.word, theirs).word, replacement.offset if replacement else None
                )
                own = _with_signs(ours.words, sign.word, sign.offset)
                yield Substitution(sign.word, own, other, sign.offset, sign.meaning, replaced)

    def gained(self) -> Iterator[Substitution]:
        ours, theirs = self._ours, self._theirs
        for sign in self._others:
            if sign.meaning.is_markup or self._spare[sign.name] <= 0 or not _is_inside_phrase(sign, theirs):
                continue
            position, gap = theirs.counterpart(sign.word, ours), _text(ours, _counterpart_gap(sign, theirs, ours))
            if sign.meaning.binding is not SignBinding.DIGITS:
                gained = not gap.strip(" .,")
            else:
                # A sign between two of our numbers may be only the other tool's separator, such as the comma of CSV.
                before = (" ", " +") if sign.meaning is DASH else () if sign.meaning is COMMA else (",",)
                gained = bool(position.letter) or gap in before
            if gained:
                own, other = _with_signs(ours.words, position.word), _with_signs(theirs.words, sign.word, sign.offset)
                yield Substitution(position.word, own, other, ours.words.starts[position.word], sign.meaning)


def _garbled_accents(ours: PairedText, theirs: PairedText) -> Iterator[Substitution]:
    for match in _JUNK.finditer(theirs.words.text) if not ours.words.text.isascii() else ():
        other = theirs.words.between(0, match.start() + 1).stop - 1
        if other >= 0 and theirs.partners[other] != UNPAIRED:
            word = theirs.counterpart(other, ours).word
            start, end = ours.words.span(range(word, word + 1))
            text = ours.words.text
            if not text[start:end].isascii() and match[0] not in text[start : end + _CONTEXT_CHARACTERS]:
                yield Substitution(word, _with_signs(ours.words, word), _with_signs(theirs.words, other), start)


def find_substitutions(ours: PairedText, theirs: PairedText, chunked: bool) -> list[Substitution]:
    signs = _SignComparison(ours, theirs, chunked)
    return [*signs.lost(), *signs.gained(), *_garbled_accents(ours, theirs)]
