"""Gives fonts right maps from their codes to Unicode, so that their glyphs stay as they are drawn.

A code's text comes from the shape of its glyph where that is certain, and otherwise from the recognised words on it.
"""

from __future__ import annotations

import difflib
import functools
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pymupdf
from rapidfuzz.distance import LCSseq

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.page.drawn_glyphs import GlyphCheck, Mend
from inspector.page.recognition.printed_words import PrintedWord
from inspector.repairs.pdf.content.fonts import read_unicode_map, write_unicode_map
from inspector.repairs.pdf.content.painted import ShownGlyph
from inspector.repairs.pdf.objects import Object
from inspector.repairs.pdf.removal.glyphs import box_at
from inspector.repairs.pdf.searchable.text_layer import in_visual_order

_CERTAIN = 1_000_000  # The votes of a glyph's shape. No number of recognised letters outweighs them.
_FAITHFUL = 0.9  # A map serves if it gives this share of the recognised letters. OCR has slips of its own.
_LONGEST_LIGATURE = 3
_ASCENT, _DESCENT, _OVERHANG = 0.8, 0.2, 0.15  # In ems: where the middles of a word's glyphs may lie.

GlyphKey = tuple[int, bytes]  # A font and a code.
Votes = dict[GlyphKey, Counter[str]]


class SpelledWord(NamedTuple):
    """A recognised word, and the glyphs with ink that it was read from."""

    word: PrintedWord
    glyphs: list[ShownGlyph]

    @property
    def letters(self) -> str:
        return in_visual_order(self.word.text.strip())


def _key(glyph: ShownGlyph) -> GlyphKey:
    return glyph.font.key, glyph.code


def _winner(votes: Counter[str]) -> str:
    ((text, _),) = votes.most_common(1)
    return text


def _word_box(word: PrintedWord) -> Box:
    (x, y), (cosine, sine) = word.origin, word.direction
    ends = -_OVERHANG * word.size, word.length + _OVERHANG * word.size
    rises = -_DESCENT * word.size, _ASCENT * word.size
    corners = ((x + along * cosine + up * sine, y + along * sine - up * cosine) for along in ends for up in rises)
    return Box.around(Box(*corner, *corner) for corner in corners)


def _along(word: PrintedWord, glyph: ShownGlyph) -> float:
    """How far along the line a glyph lies from the middle of a word."""
    distance, _ = word.offset(glyph.centre)
    return distance - word.length / 2


def spelled_words(words: Sequence[PrintedWord], glyphs: Sequence[ShownGlyph]) -> list[SpelledWord]:
    """Each word with the glyphs that lie in it, from the left. A word in a picture has none."""
    spelled = [SpelledWord(word, []) for word in words]
    places = SpatialIndex((_word_box(one.word), one) for one in spelled)

    for glyph in glyphs:
        if not glyph.font.is_blank(glyph.code) and (near := places.overlapping(box_at(glyph.centre))):
            _, at = min((abs(_along(one.word, glyph)) - one.word.length / 2, at) for at, one in enumerate(near))
            near[at].glyphs.append(glyph)
    for word, own in spelled:
        own.sort(key=functools.partial(_along, word))
    return spelled


def _readings(word: SpelledWord, votes: Votes) -> Iterator[tuple[ShownGlyph, str]]:
    """What a word says of its glyphs that have no text yet, going by the others. These are often ligatures."""
    known = [_winner(votes[_key(glyph)]) if _key(glyph) in votes else "" for glyph in word.glyphs]
    for step, start, end, first, last in difflib.SequenceMatcher(None, known, list(word.letters)).get_opcodes():
        glyphs, letters = word.glyphs[start:end], word.letters[first:last]
        if step == "replace" and not any(known[start:end]):
            if len(glyphs) == len(letters):
                yield from zip(glyphs, letters, strict=True)
            elif len(glyphs) == 1 and len(letters) <= _LONGEST_LIGATURE:
                yield glyphs[0], letters


class FontMaps:
    """Gathers votes page by page, and writes each font's map once."""

    def __init__(self, document: pymupdf.Document) -> None:
        self._document = document
        self._fonts: dict[int, Object] = {}
        self._votes: Votes = defaultdict(Counter)

    def _count(self, votes: Votes, glyphs: Iterable[ShownGlyph]) -> None:
        self._fonts |= {glyph.font.key: glyph.font.source for glyph in glyphs if glyph.font.key}
        for key, own in votes.items():
            self._votes[key].update(own)

    def mend_by_shapes(self, checks: Sequence[GlyphCheck], glyphs: Sequence[ShownGlyph]) -> int:
        """Returns the number of glyphs whose text is mended."""
        places, mended = SpatialIndex((box_at(glyph.origin), glyph) for glyph in glyphs), []
        votes: Votes = {}
        for placed, reading in (pair for check in checks for pair in check.disputed):
            for glyph in places.overlapping(box_at(placed.origin)) if reading.mend is not Mend.DOUBTFUL else ():
                if glyph.font.glyph_id(glyph.code) == placed.glyph.glyph_id:
                    votes[_key(glyph)] = Counter({_spelled_out(reading.character): _CERTAIN})
                    mended.append(glyph)
        self._count(votes, mended)
        return len(mended)

    def mend_by_words(
        self, words: Sequence[SpelledWord], junk: Sequence[ShownGlyph], sound: Sequence[ShownGlyph]
    ) -> bool:
        """Whether maps can give these words. In scripts that reorder or join their letters, they cannot.

        Each of the page's `sound` glyphs is a vote for the text that its code has already.
        """
        votes: Votes = defaultdict(Counter)
        for word in words:
            if len(word.glyphs) == len(word.letters):
                for glyph, letter in zip(word.glyphs, word.letters, strict=True):
                    votes[_key(glyph)][letter] += 1
        right = {key for key, uses in Counter(map(_key, sound)).items() if uses > votes.get(key, Counter()).total()}
        claims = {_key(glyph): Counter([glyph.font.claim(glyph.code)]) for glyph in sound if _key(glyph) in right}
        settled = claims | {key: own for key, own in self._votes.items() if own.total() >= _CERTAIN}
        known = dict(votes) | settled
        for glyph, text in [reading for word in words for reading in _readings(word, known)]:
            votes[_key(glyph)][text] += 1
        votes |= {_key(glyph): Counter(" ") for glyph in junk if glyph.font.is_blank(glyph.code)}
        texts = {key: _winner(own) for key, own in (dict(votes) | settled).items()}
        agreeing = sum(
            LCSseq.similarity("".join([texts.get(_key(glyph), "") for glyph in word.glyphs]), word.letters)
            for word in words
        )
        if agreeing < _FAITHFUL * sum(max(len(word.letters), len(word.glyphs)) for word in words):
            return False
        self._count({key: own for key, own in votes.items() if key not in right}, junk)
        return True

    def write(self) -> None:
        for key, font in self._fonts.items():
            if texts := {code: _winner(votes) for (owner, code), votes in self._votes.items() if owner == key}:
                write_unicode_map(self._document, font, read_unicode_map(font) | texts)


def _spelled_out(character: str) -> str:
    """A ligature as its letters, which is what people search for."""
    return (
        unicodedata.normalize("NFKC", character)
        if "LIGATURE" in unicodedata.name(character[:1] or " ", "")
        else character
    )
