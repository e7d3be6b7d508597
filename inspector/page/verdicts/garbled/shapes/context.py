"""Chooses among the characters that a glyph may be, by the words that it stands in."""

from __future__ import annotations

import itertools
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from statistics import median

from inspector.page.drawn_glyphs import MappedGlyph, PlacedGlyph
from inspector.page.glyphs.runs import UNMAPPED
from inspector.page.verdicts.garbled.shapes.homoglyphs import CONFUSABLE, DASHES, GREEK_AS_CYRILLIC, TWINS, synonyms
from inspector.page.verdicts.garbled.shapes.matching import CLOSE, SIMILAR, ShapeMatcher
from inspector.page.verdicts.garbled.shapes.references import shapes_of
from inspector.text.language import guess_language
from inspector.text.scripts import CYRILLIC, GREEK, LATIN, script_of, script_of_letter
from inspector.text.word_lists import alphabet, rarities

GlyphWord = tuple[MappedGlyph, ...]

_WORD_GAP = 0.15  # Ems. Kerning moves a letter by less.
_EM_TO_INK = 1.6  # For a font that does not keep to the em: the em is about so many times as large as a glyph.
_RIVAL_RATIO, _RIVAL_MARGIN = 1.5, 0.02  # A character that is no further than this from the nearest may be the one.
_BARS = "❘❙❚"  # Dingbats that look like the letter l.
_FURTHEST = 0.2  # A letter at this distance may still be the one, if its words bear that out.
_MOST_RIVALS = 6
_CASE_STEP = 0.1  # Ems. The two cases of a letter such as j or k differ in height by less.
_HEIGHT_RATIO = 0.6  # A glyph's top shows its case if it is so much nearer to that of one case than to the other's.
_WIDEST_HYPHEN, _WIDEST_EN_DASH = 0.46, 0.8  # Ems.
_EN, _MINUS_SHARE = 0.52, 0.92  # A minus is wider than an en, and its ink takes less than this share of its width.
_CONFUSABLE_MARGIN = 0.07  # A look-alike of the nearest character is a rival if it is at most this much further.
_UNRIVALLED = 2  # A shape that is only similar is certain if all others are so many times as far.
_ROUNDS = 2  # Each choice helps the others, so all are made again.
_WORDS_TRIED = 40  # For each glyph. More would not change the choice.
_SHORTEST_WORD, _COMMON = 3, 350  # Shorter words count only if they are of this rarity or less, as "of" is.
_QUOTES = {"′": "‘’", "″": "“”"}  # The opening and the closing quotation mark that look like each prime.
# Stops may be round or square, so they differ more between fonts than letters do. Little else sits where they do.
_STOPS, _STOP_LEAD = frozenset(".,;"), 1.4  # Any other character must be so many times as far.
_STROKES = frozenset("Il|/")  # In italics without serifs, they look alike.
_STEM_HEIGHT, _STEM_WIDTH = 0.6, 0.25  # An upright stem is so many ems high, and at most this share of that wide.
_AS_FIGURE = {"o": "0", "O": "0", "l": "1", "I": "1"}
_PARTS = re.compile(r"[^\W_]+")
_CASES = re.compile(r"[^\W\d_]+")


def glyph_words(glyphs: Iterable[PlacedGlyph]) -> Iterator[list[PlacedGlyph]]:
    """The glyphs that have ink, in groups that touch."""
    word: list[PlacedGlyph] = []
    for placed in glyphs:
        inked = placed.glyph.face.ink(placed.glyph.glyph_id)
        em = 1 if placed.glyph.face.true_to_size or not inked else _EM_TO_INK * max(inked.width, inked.height)
        if word and (not inked or math.dist(word[-1].end, placed.origin) > _WORD_GAP * em * placed.size):
            yield word
            word = []
        if inked:
            word.append(placed)
    if word:
        yield word


def _dash(width: float, advance: float, is_sign: bool) -> str:
    """A minus is as wide as a plus and has room at its sides, while dashes fill their width."""
    if width > _WIDEST_EN_DASH:
        return "—"
    if max(width, advance) < _WIDEST_HYPHEN:
        return "-"
    return "−" if is_sign or (advance > _EN and width < _MINUS_SHARE * advance) else "–"


def _has_height_of(letter: str, top: float) -> bool:
    """Whether a glyph is about as high as this letter, and not as its other case."""
    own, other = (median(shape.top for shape in shapes_of(one)) for one in (letter, letter.swapcase()))
    return abs(own - other) > _CASE_STEP and abs(top - own) < _HEIGHT_RATIO * abs(top - other)


def _is_stop(ranked: Mapping[str, float]) -> bool:
    (best, least), *others = ranked.items() or [("", 1)]
    return best in _STOPS and least <= _FURTHEST and all(far >= _STOP_LEAD * least for _, far in others)


def candidates(matcher: ShapeMatcher, glyph_id: int, script: str | None, is_sign: bool = False) -> list[str]:
    """What a glyph may be, the likeliest first. `script` is that of its font's letters, or None for a font of signs."""
    ranked = matcher.nearest(glyph_id)
    if script:
        twins = TWINS.get(script, {}) | (GREEK_AS_CYRILLIC if script == CYRILLIC else {})
        ranked = {twins.get(character, character): found for character, found in reversed([*ranked.items()])}
        ranked = dict(sorted(ranked.items(), key=lambda pair: pair[1]))
        ranked = {one: found for one, found in ranked.items() if one not in _BARS}
    elif is_sign:
        ranked = {one: found for one, found in ranked.items() if one not in "Il"}  # In such a font, a bar is a bar.
    nearest, least = next(iter(ranked.items()), ("", 1))
    if script and _is_stop(ranked):
        return [nearest]
    limit = _FURTHEST if script and nearest.isalpha() else SIMILAR
    if least > limit or not (shape := matcher.shape(glyph_id)):
        return []
    found: list[str] = []
    rivals = [one for one, far in ranked.items() if far <= _RIVAL_RATIO * least + _RIVAL_MARGIN]
    alike = "".join(group for group in CONFUSABLE if rivals[0] in group)
    rivals += [one for one, far in ranked.items() if one in alike and far <= least + _CONFUSABLE_MARGIN]
    if matcher.true_to_size:  # Only its height tells a c from a C.
        pairs = (one for one in rivals if one.swapcase() in rivals and shapes_of(one) and shapes_of(one.swapcase()))
        other_case = {one.swapcase() for one in pairs if _has_height_of(one, shape.top)}
        rivals = [one for one in rivals if one not in other_case]
    for character in rivals:
        character = _dash(shape.width, matcher.advance(glyph_id), is_sign) if character in DASHES else character
        if synonyms(character).isdisjoint(found):
            found.append(character)
    # Fonts of signs have Greek letters, and no others but Latin ones.
    scripts = (script,) if script else (LATIN, GREEK)
    native = [one for one in found if not one.isalpha() or script_of_letter(one) in scripts]
    return (native or found)[:_MOST_RIVALS]


def distant_letters(matcher: ShapeMatcher, glyph_id: int, script: str) -> list[str]:
    """The letters that a glyph without candidates may still be, if its words bear that out."""
    near = (one for one, far in matcher.nearest(glyph_id).items() if far <= _FURTHEST)
    return [one for one in near if one.isalpha() and script_of_letter(one) == script][:_MOST_RIVALS]


def without_false_primes(words: Iterable[GlyphWord], readings: Mapping[MappedGlyph, str]) -> dict[MappedGlyph, str]:
    """In running text, a prime that follows no digit is a quotation mark, which opens if it only starts words."""
    before: dict[MappedGlyph, set[str]] = defaultdict(set)
    for word in words:
        for at, glyph in enumerate(word):
            if readings.get(glyph) in _QUOTES:
                before[glyph].add(spelled(word[:at], readings)[-1:].strip("(["))
    return dict(readings) | {
        glyph: _QUOTES[readings[glyph]][any(own)] for glyph, own in before.items() if not any(map(str.isdigit, own))
    }


def with_old_style_figures(
    words: Iterable[GlyphWord], readings: Mapping[MappedGlyph, str], letters: Set[str]
) -> dict[MappedGlyph, str]:
    """An o or an l beside a figure is a figure, if the letter is among the `letters` that have a glyph of their own."""
    figures = {glyph: _AS_FIGURE[one] for glyph, one in readings.items() if one in _AS_FIGURE and one in letters}
    pairs = (pair for word in words for pair in itertools.pairwise(word)) if figures else ()
    beside = {glyph for pair in pairs if any(map(str.isdecimal, spelled(pair, readings))) for glyph in pair}
    return dict(readings) | {glyph: figure for glyph, figure in figures.items() if glyph in beside}


def _part_score(part: str, known: Mapping[str, int]) -> int:
    if part.isdecimal():
        return len(part) - 1
    # Word lists have every letter, but a lone one is more often a number or an initial.
    rarity = known.get(part.casefold()) if len(part) > 1 else None
    usual_case = part.islower() or part.isupper() or part.istitle()
    if rarity is None or not usual_case or not part.isalpha():
        return (0 if usual_case else -1) if part.isalpha() else -2
    return len(part) ** 2 if len(part) >= _SHORTEST_WORD or rarity <= _COMMON else 0


def spelled(word: GlyphWord, readings: Mapping[MappedGlyph, str]) -> str:
    return unicodedata.normalize("NFKC", "".join([readings.get(glyph, glyph.claim) for glyph in word]))


def _stands_out(ranked: Mapping[str, float]) -> bool:
    (best, least), *others = ranked.items()
    unrivalled = all(far >= _UNRIVALLED * least or one in synonyms(best) for one, far in others)
    return least <= CLOSE or (least <= SIMILAR and unrivalled) or _is_stop(ranked)


def _is_stem(glyph: MappedGlyph) -> bool:
    ink = glyph.face.ink(glyph.glyph_id)
    return bool(ink and ink.height > _STEM_HEIGHT and ink.width < _STEM_WIDTH * ink.height)


def _slashes(
    words: Iterable[GlyphWord], readings: Mapping[MappedGlyph, str], matcher: ShapeMatcher
) -> set[MappedGlyph]:
    """A slanting stroke is no letter in a font whose words have upright ones."""
    strokes = (glyph for glyph, character in readings.items() if character in _STROKES and not _is_stem(glyph))
    slanting = {glyph for glyph in strokes if matcher.nearest(glyph.glyph_id).get("/", 1) <= SIMILAR}
    in_words = (glyph for word in words if len(word) >= _SHORTEST_WORD for glyph in word)
    return slanting if slanting and any(map(_is_stem, in_words)) else set()


def _is_only_one_left(options: Sequence[str], taken: Set[str], language: str | None) -> bool:
    """Whether each rival of the likeliest character has a glyph of its own, or is a letter that the language lacks."""
    best, *rivals = options
    letters = alphabet(language) if language and best.lower() in alphabet(language) else None
    remaining = [one for one in rivals if one not in taken]
    return best not in taken and all(letters and one.isalpha() and one.lower() not in letters for one in remaining)


def choose(
    words: Counter[GlyphWord], options: Mapping[MappedGlyph, Sequence[str]], matcher: ShapeMatcher
) -> dict[MappedGlyph, str]:
    """The character of each glyph that is certain: by its shape alone, by its words, or as the only one left."""
    readings = {glyph: own[0] for glyph, own in options.items() if own}
    certain = {glyph for glyph in readings if len(options[glyph]) == 1}
    certain = {glyph for glyph in certain if _stands_out(matcher.nearest(glyph.glyph_id))}
    slashes = _slashes(words, readings, matcher)
    readings, certain = readings | dict.fromkeys(slashes, "/"), certain | slashes
    open_glyphs = [glyph for glyph in readings if glyph not in certain]
    if open_glyphs:
        text = " ".join(spelled(word, readings) for word in words.elements())
        language = guess_language(_CASES.findall(text.casefold())) if script_of(text) else None
        known = rarities(language) if language else {}
        holders: dict[MappedGlyph, list[GlyphWord]] = defaultdict(list)
        for word in words:
            for glyph in dict.fromkeys(word):
                holders[glyph].append(word)

        def score(glyph: MappedGlyph, character: str) -> int:
            trial = readings | {glyph: character}
            parts = (part for word in holders[glyph][:_WORDS_TRIED] for part in _PARTS.findall(spelled(word, trial)))
            return sum(_part_score(part, known) for part in parts)

        for glyph in open_glyphs * _ROUNDS:
            scores = {character: score(glyph, character) for character in options[glyph]}
            readings[glyph] = best = max(scores, key=scores.__getitem__)
            rivals = [own for character, own in scores.items() if character != best]
            if matcher.least_distance(glyph.glyph_id) > CLOSE or not rivals:
                rivals.append(score(glyph, UNMAPPED))  # It may be none of them.
            if best.isalnum() and scores[best] > max(rivals):
                certain.add(glyph)
            else:
                certain.discard(glyph)
        taken = {readings[glyph] for glyph in certain} | {glyph.claim for glyph in holders if glyph not in options}
        for glyph in open_glyphs:
            is_likeliest = readings[glyph] == options[glyph][0] and matcher.least_distance(glyph.glyph_id) <= CLOSE
            if is_likeliest and readings[glyph].isalnum() and _is_only_one_left(options[glyph], taken, language):
                certain.add(glyph)
    return {glyph: character for glyph, character in readings.items() if glyph in certain}
