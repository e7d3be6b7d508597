"""Finds replacement text (PDF's ActualText) that differs in meaning from the glyphs that it stands for.

Most of it is honest: it spells out a ligature, a cluster, a drop capital or a formula, or takes out a hyphen.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set

from inspector.model.lazy_patterns import lazy_pattern
from inspector.page.drawn_glyphs import FalseReplacement, GlyphReading, MappedGlyph, Mend, ReplacementText
from inspector.page.verdicts.garbled.shapes.context import glyph_words
from inspector.page.verdicts.garbled.unmapped import NO_LETTER
from inspector.text.scripts import WIDE
from inspector.text.words import letters_and_digits

_VERIFIED_SHARE = 0.8  # Of the letters and digits. With fewer confirmed by shape, the replacement may be the truth.
_SHORTEST_TEXT = 4  # Letters and digits. Fewer are an initial, a sign or a line's number.
_LONGEST_NAME = 3  # Words. So few may name a sign or spell out a figure.
_LONGEST_ABBREVIATION = 6  # Letters.
_SPELLING = 1  # Letters that may differ, as in the German "k-k" for "ck" at the end of a line.
_MARKUP = lazy_pattern(r"\\[A-Za-z(\[]|[_^]\{|<math|^\$.*\$$")  # The source of a formula.
_INITIALS = lazy_pattern(r"(?:[^\W\d_][. -]{0,2}){1,4}")
_GROUP_SEPARATOR = lazy_pattern(r"(?<=\d)[,.'’\s](?=\d{3}(?!\d))")
_NUMBER = lazy_pattern(r"(?:(?<!\S)[-−–](?=\d))?\d+(?:[.,]\d+)?")
_NUMBER_SIGNS = str.maketrans(",−–", ".--")
_DIGRAPHS = str.maketrans({"æ": "ae", "œ": "oe", "ı": "i"})


def _folded(text: str) -> str:
    """Its letters and digits, without case and accents."""
    return letters_and_digits(text).translate(_DIGRAPHS)


def _digits(text: str) -> list[int]:
    return [int(character) for character in _folded(text) if character.isdecimal()]


def _numbers(text: str) -> list[str]:
    """The numbers that have a sign or a decimal point."""
    found = _NUMBER.findall(_GROUP_SEPARATOR.sub("", text))
    return [number.translate(_NUMBER_SIGNS) for number in found if not number.isdecimal()]


def _is_subsequence(short: str, long: str) -> bool:
    rest = iter(long)
    return all(letter in rest for letter in short)


def _figures_differ(shown: str, stored: str, in_order: bool) -> bool:
    one, other = _digits(shown), _digits(stored)
    if not one or not other:
        return False
    return (one != other or _numbers(shown) != _numbers(stored)) if in_order else Counter(one) != Counter(other)


def _words_differ(shown: str, stored: str) -> bool:
    one, other, words = _folded(shown), _folded(stored), len(stored.split())
    if not other:
        return len(one) >= _SHORTEST_TEXT
    is_one_word = len(shown.split()) == 1
    if is_one_word and words == 1 and one in other:
        return False  # A part of a word that is broken over two lines.
    if is_one_word and len(one) <= _LONGEST_ABBREVIATION and _is_subsequence(one, other):
        return words > max(len(one) + _LONGEST_NAME // 2, _LONGEST_NAME)
    if len(one) < _SHORTEST_TEXT:
        return words > _LONGEST_NAME or (len(one) == _SHORTEST_TEXT - 1 == len(other) and one != other)
    if sorted(one) == sorted(other):
        return False
    from rapidfuzz.distance import Levenshtein

    return Levenshtein.distance(one, other) > _SPELLING


def _differs(shown: str, stored: str, verified: bool) -> bool:
    if _MARKUP.search(stored):
        return False
    if verified:
        return _figures_differ(shown, stored, in_order=True) or _words_differ(shown, stored)
    # Chinese, Japanese and Korean glyphs have no reference shapes, but come one for each character.
    one, other = Counter(WIDE.findall(_folded(shown))), Counter(WIDE.findall(_folded(stored)))
    return one.total() >= _SHORTEST_TEXT and (one - other).total() + (other - one).total() >= _SHORTEST_TEXT


def ungrouped_numbers(replacements: Sequence[ReplacementText]) -> Iterator[int]:
    """The indexes of those that only drop the separators of thousands, where MuPDF would put spaces in their place."""
    for index, one in enumerate(replacements):
        shown, stored = "".join([placed.glyph.claim for placed in one.glyphs]), "".join(one.text.split())
        if "".join(shown.split()) != stored == "".join(_GROUP_SEPARATOR.sub("", shown).split()):
            yield index


def spelled_out_initials(replacements: Sequence[ReplacementText], confirmed: Set[MappedGlyph]) -> Iterator[int]:
    """The indexes of those that give a name for its initials. The page may show only initials to keep the name back."""
    for index, one in enumerate(replacements):
        glyphs, words = [placed.glyph for placed in one.glyphs], one.text.split()
        shown = "".join([glyph.claim for glyph in glyphs]).strip(" ,;:()")
        letters = [glyph for glyph in glyphs if glyph.claim.isalpha()]
        if not _INITIALS.fullmatch(shown) or not shown.isupper() or not confirmed >= set(letters) or not words:
            continue
        is_name = words[0][0].isupper() and words[-1][0].isupper() and (len(words) > 1 or shown.endswith("."))
        if is_name and not one.text.isupper() and len(_folded(one.text)) > len(letters) + _SPELLING:
            yield index


def false_replacements(
    replacements: Sequence[ReplacementText],
    readings: Mapping[MappedGlyph, GlyphReading],
    confirmed: Set[MappedGlyph],
    blank: Set[MappedGlyph],
) -> dict[int, FalseReplacement]:
    """The false ones by their index. Replacement text is believed wherever its glyphs cannot be read."""

    def character(glyph: MappedGlyph) -> str:
        return readings[glyph].character if glyph in readings else glyph.claim

    def is_verified(glyph: MappedGlyph) -> bool:
        return readings[glyph].mend is not Mend.DOUBTFUL if glyph in readings else glyph in confirmed

    def is_false(one: ReplacementText, shown: str) -> bool:
        if not one.glyphs:
            return not one.other_content and len(_folded(one.text)) >= _SHORTEST_TEXT and not _MARKUP.search(one.text)
        glyphs = [placed.glyph for placed in one.glyphs if placed.glyph not in blank and placed.glyph.claim.strip()]
        if (
            not shown
            or NO_LETTER.search(shown)
            or any(glyph in readings and not is_verified(glyph) for glyph in glyphs)
        ):
            return False
        if _differs(shown, one.text, sum(map(is_verified, glyphs)) >= _VERIFIED_SHARE * len(glyphs)):
            return True
        digits = [glyph for glyph in glyphs if character(glyph).isdecimal()]
        trusted = all(map(is_verified, digits)) and not _MARKUP.search(one.text)
        return trusted and _figures_differ(shown, one.text, in_order=False)

    texts = [
        " ".join("".join([character(placed.glyph) for placed in word]) for word in glyph_words(one.glyphs))
        for one in replacements
    ]

    def agrees_with_next(index: int) -> bool:
        """Whether two say the right thing together, as a drop capital and the rest of its word may."""
        if not 0 <= index < len(replacements) - 1 or not replacements[index + 1].follows:
            return False
        return _folded(texts[index] + texts[index + 1]) == _folded(
            replacements[index].text + replacements[index + 1].text
        ) and _folded(texts[index]) != _folded(replacements[index].text)

    return {
        index: FalseReplacement(one, shown)
        for index, (one, shown) in enumerate(zip(replacements, texts, strict=True))
        if shown != one.text
        and is_false(one, shown)
        and not agrees_with_next(index - 1)
        and not agrees_with_next(index)
    }
