"""Settles what the glyphs of one font on one page are."""

from __future__ import annotations

import statistics
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from inspector.page.drawn_glyphs import DrawnGlyphs, GlyphReading, MappedGlyph, Mend, Typeface
from inspector.page.glyphs.runs import UNMAPPED, font_name
from inspector.page.producers import DRAWING_FONT
from inspector.page.verdicts.garbled.shapes.context import (
    GlyphWord,
    candidates,
    choose,
    distant_letters,
    glyph_words,
    spelled,
    with_old_style_figures,
    without_false_primes,
)
from inspector.page.verdicts.garbled.shapes.homoglyphs import BULLETS, TICKS, TWINS, homoglyphs, is_marker, synonyms
from inspector.page.verdicts.garbled.shapes.invisible_claims import ZERO_WIDTH, shown_after_all
from inspector.page.verdicts.garbled.shapes.matching import CLOSE, EXACT, SIMILAR, ShapeFit, font_scale, matcher_for
from inspector.page.verdicts.garbled.shapes.references import distance, shapes_of
from inspector.page.verdicts.garbled.shapes.standard_signs import named_sign, standard_sign, symbol_family
from inspector.page.verdicts.garbled.unmapped import NO_LETTER, is_symbol_font
from inspector.text.plausibility import MOST_KNOWN
from inspector.text.scripts import CYRILLIC, GREEK, HAN, LATIN, SHAPED, WIDE, script_of
from inspector.text.vocabulary import vocabulary

_FULL_HEIGHT = 0.96  # Of the font's capitals. Small capitals are lower.
# A font is of a design or a script that the references lack, if this share of its glyphs, and this many, match none.
_FOREIGN_SHARE, _FEWEST_FOREIGN = 0.25, 3
_GARBLED_SHARE, _FEWEST_GARBLED = 0.4, 8  # With this share and number of wrong letters, it is wholly garbled.
_FEWEST_CODED, _CODED_SHARE = 3, 0.7  # Codes are letters if so many glyphs lack a map, and this share look like theirs.
_FEWEST_SUSPECT = 3  # With so many wrong letters, it is wholly garbled if its shapes spell known words.
_ALPHABET = 20  # A font with so many wrong letters sets words, even if its name is that of a font of signs.
_PROBES = 3  # Glyphs that are tried in a font whose claims have no references.
_NARROW = 0.7  # Ems. Chinese characters are wider, and need no probing.
_RECOVERED_SHARE, _CERTAIN_SHARE = 0.9, 0.98  # Of a font's text: enough if it makes words, and enough in any case.
_FEWEST_LETTERS = 4  # A font with fewer different letters on a page may be a font of signs.
_SHORTEST_LEADER = 5  # Glyphs. A row of one sign leads the eye, and says nothing.
_LONGEST_MARKER = 2  # Glyphs. A longer row of bullets or boxes is a pattern, a bar code or a mask.


class FontReading(NamedTuple):
    readings: dict[MappedGlyph, GlyphReading]
    confirmed: set[MappedGlyph]
    blank: set[MappedGlyph]  # They claim a character, and draw nothing.


def _says_nothing(claim: str) -> bool:
    return claim.isspace() or bool(NO_LETTER.search(claim))


class _FontCheck:
    def __init__(self, face: Typeface, distinct: Set[tuple[int, str]], drawn: DrawnGlyphs) -> None:
        self._face, self._drawn = face, drawn
        self._matcher = matcher = matcher_for(face, font_scale(face, {glyph_id for glyph_id, _ in distinct}))
        self._glyphs: dict[ShapeFit, list[MappedGlyph]] = {fit: [] for fit in ShapeFit}
        for glyph_id, claim in sorted(distinct):
            self._glyphs[matcher.fit(glyph_id, claim)].append(MappedGlyph(face, glyph_id, claim))

    def _inked(self) -> list[MappedGlyph]:
        return [glyph for fit, glyphs in self._glyphs.items() if fit is not ShapeFit.BLANK for glyph in glyphs]

    def _best(self, glyph: MappedGlyph) -> str:
        return next(iter(self._matcher.nearest(glyph.glyph_id)), UNMAPPED)

    def _is_near(self, glyph: MappedGlyph, limit: float) -> bool:
        return self._matcher.least_distance(glyph.glyph_id) <= limit

    def _words(self) -> Counter[GlyphWord]:
        return Counter(tuple(placed.glyph for placed in word) for word in glyph_words(self._drawn.placed({self._face})))

    def _tabled_sign(self, glyph: MappedGlyph) -> str | None:
        """A table is believed only as far as the shape allows, since a subset may have new codes."""
        sign = standard_sign(glyph)
        if not sign or self._face.substitute:
            return sign
        fit, own = (self._matcher.fit(glyph.glyph_id, one) for one in (sign, glyph.claim))
        if own is ShapeFit.CONFIRMED and (fit is not ShapeFit.CONFIRMED or not glyph.claim.isalnum()):
            return None
        if self._is_near(glyph, EXACT) and is_marker(best := self._best(glyph)) and best not in synonyms(sign):
            return best
        is_code = _says_nothing(glyph.claim)
        return (
            None if fit is ShapeFit.DISPROVED or (fit is ShapeFit.UNDECIDED and not is_code) or sign.isspace() else sign
        )

    def _standard_signs(self) -> dict[MappedGlyph, GlyphReading]:
        found = {}
        family, has_names = symbol_family(self._face.name), is_symbol_font(self._face.name)
        # The letters that a font of dingbats claims are only codes, whatever they look like.
        unconfirmed = [
            glyph for fit in (ShapeFit.UNCHECKED, ShapeFit.DISPROVED, ShapeFit.UNDECIDED) for glyph in self._glyphs[fit]
        ]
        for glyph in self._inked() if family else unconfirmed:
            sign = self._tabled_sign(glyph) if family or not glyph.claim.isascii() else None
            if not sign and has_names and not self._face.substitute:
                sign = named_sign(glyph)
            if sign and sign != glyph.claim:
                found[glyph] = GlyphReading(sign, Mend.STANDARD)
        return found

    def _has_other_case(self, glyph: MappedGlyph, letter: str) -> bool:
        shape = self._matcher.shape(glyph.glyph_id)
        return bool(
            shape and distance(shape, shapes_of(letter.swapcase())) + EXACT < distance(shape, shapes_of(letter))
        )

    def _coded_letters(self) -> dict[MappedGlyph, GlyphReading]:
        """Fonts without a map often use ASCII's codes, which other extractors then take for letters too."""
        unmapped = [glyph for glyph in self._glyphs[ShapeFit.UNCHECKED] if glyph.claim == UNMAPPED]
        if len(unmapped) < _FEWEST_CODED or self._face.substitute:
            return {}
        codes = self._drawn.codes(self._face)
        coded = {glyph: chr(code) for glyph in unmapped if ord(" ") < (code := codes[glyph.glyph_id]) <= ord("ÿ")}
        fits = {glyph: self._matcher.fit(glyph.glyph_id, letter) for glyph, letter in coded.items()}
        fits = {glyph: fit for glyph, fit in fits.items() if not self._has_other_case(glyph, coded[glyph])}
        if list(fits.values()).count(ShapeFit.CONFIRMED) < _CODED_SHARE * len(unmapped):
            return {}
        believed = (glyph for glyph, fit in fits.items() if fit in (ShapeFit.CONFIRMED, ShapeFit.UNDECIDED))
        return {glyph: GlyphReading(coded[glyph], Mend.STANDARD) for glyph in believed}

    def _capitals(self) -> dict[MappedGlyph, GlyphReading]:
        """Small letters that are drawn as high and as the same shape as the font's capitals, beside real small ones."""
        heights = {
            glyph: ink.y1 for glyph in self._glyphs[ShapeFit.CONFIRMED] if (ink := self._face.ink(glyph.glyph_id))
        }
        capitals = [top for glyph, top in heights.items() if glyph.claim in "ABDEFGHKLMNPRT" and len(glyph.claim) == 1]
        if not capitals:
            return {}
        lowest = _FULL_HEIGHT * statistics.median(capitals)
        tall = (glyph for glyph, top in heights.items() if top >= lowest)
        found = {
            glyph: GlyphReading(glyph.claim.upper(), Mend.CASE)
            for glyph in tall
            if self._matcher.is_capital(glyph.glyph_id, glyph.claim)
        }
        # Where the font has nothing but capitals, those that look like their small letters are capitals too.
        small_letters = {
            glyph: top for glyph, top in heights.items() if len(glyph.claim) == 1 and glyph.claim.islower()
        }
        if found and min(small_letters.values()) >= lowest:
            return {glyph: GlyphReading(glyph.claim.upper()[0], Mend.CASE) for glyph in small_letters}
        # Once some are certain, a tall letter such as l need only be nearer to its capital.
        others = (glyph for glyph, top in small_letters.items() if found and top >= lowest)
        nearer = (glyph for glyph in others if glyph.claim.isascii() and self._has_other_case(glyph, glyph.claim))
        return found | {glyph: GlyphReading(glyph.claim.upper(), Mend.CASE) for glyph in nearer}

    def _hides_letters(self) -> bool:
        """Whether the glyphs whose claims have no references are letters that do. A few of them are tried."""
        unchecked = [glyph for glyph in self._glyphs[ShapeFit.UNCHECKED] if not _says_nothing(glyph.claim)]
        if len(unchecked) < max(_FEWEST_GARBLED, _GARBLED_SHARE * len(self._inked())):
            return False
        if WIDE.match(unchecked[len(unchecked) // 2].claim):
            inks = filter(None, (self._face.ink(glyph.glyph_id) for glyph in unchecked))
            if statistics.median(ink.width for ink in inks) > _NARROW:
                return False
        probes = unchecked[len(unchecked) // 2 :][:_PROBES]
        return all(self._is_near(glyph, SIMILAR) and self._is_other_letter(glyph) for glyph in probes)

    def _is_other_letter(self, glyph: MappedGlyph) -> bool:
        best, plain = self._best(glyph), unicodedata.normalize("NFKD", glyph.claim)[:1]
        return best.isalnum() and unicodedata.normalize("NFKD", best)[:1] not in homoglyphs(plain)

    def _sound_ascii(self) -> list[MappedGlyph]:
        """A font in a code page that is read as another has its Latin letters right, and only the rest wrong."""
        confirmed, undecided, disproved = (
            [glyph for glyph in self._glyphs[fit] if glyph.claim.isascii()]
            for fit in (ShapeFit.CONFIRMED, ShapeFit.UNDECIDED, ShapeFit.DISPROVED)
        )
        right, wrong = (sum(glyph.claim.isalpha() for glyph in glyphs) for glyphs in (confirmed, disproved))
        return confirmed + undecided if right >= _FEWEST_LETTERS and not wrong else []

    def _recovered(
        self, words: Counter[GlyphWord], needs_words: bool = False
    ) -> dict[MappedGlyph, GlyphReading] | None:
        """Every glyph as its shape reads, if that makes words or leaves no doubt."""
        glyphs, shared = self._inked(), {base for twins in TWINS.values() for base in twins}
        script = script_of("".join(best for best in map(self._best, glyphs) if best not in shared)) or LATIN
        options = {
            glyph: candidates(self._matcher, glyph.glyph_id, script)
            or distant_letters(self._matcher, glyph.glyph_id, script)
            for glyph in glyphs
        }
        certain = without_false_primes(words, choose(words, options, self._matcher))
        # A map that is wrong for letters is often right for signs and digits, so those stand if their shapes allow.
        plausible = (glyph for glyph in self._glyphs[ShapeFit.CONFIRMED] if not glyph.claim.isalpha())
        certain |= {one: one.claim for one in plausible if one not in certain and one.claim in options[one]}
        certain |= {glyph: glyph.claim for glyph in self._sound_ascii()}
        counts = Counter(glyph for word in words.elements() for glyph in word)
        share = sum(counts[glyph] for glyph in certain) / (counts.total() or 1)
        known = vocabulary(" ".join(spelled(word, certain) for word in words)).known
        if share < (_RECOVERED_SHARE if known >= MOST_KNOWN else _CERTAIN_SHARE) or (
            needs_words and known < MOST_KNOWN
        ):
            return None
        return {
            glyph: GlyphReading(certain.get(glyph, UNMAPPED), Mend.RECOVERED)
            for glyph in glyphs
            if certain.get(glyph) != glyph.claim or _says_nothing(glyph.claim)
        }

    def _bullet(self, glyph: MappedGlyph) -> str | None:
        """The bullet that a glyph looks like at any size and height."""
        shape = self._matcher.shape(glyph.glyph_id)
        if not shape or shape.width > 1:
            return None
        least, bullet = min((distance(shape, shapes_of(one), placed=False), one) for one in BULLETS)
        return bullet if least <= CLOSE else None

    def _single_glyphs(
        self, suspects: Sequence[MappedGlyph], words: Counter[GlyphWord]
    ) -> dict[MappedGlyph, GlyphReading]:
        letters = {glyph.claim for glyph in self._glyphs[ShapeFit.CONFIRMED] if glyph.claim.isalpha()}
        is_sign = is_symbol_font(self._face.name)
        has_letters = len(letters) >= _FEWEST_LETTERS and not is_sign
        script = script_of("".join(sorted(letters))) if has_letters else None
        # In a script that has no references, a glyph without a character is likely one of its own marks.
        other_script = script_of("".join(glyph.claim for glyph in self._glyphs[ShapeFit.UNCHECKED]))
        is_unknown = other_script not in (None, LATIN, GREEK, CYRILLIC, HAN) and not is_sign
        options = {glyph: candidates(self._matcher, glyph.glyph_id, script, is_sign) for glyph in suspects}
        options |= {glyph: [] for glyph in suspects if is_unknown and _says_nothing(glyph.claim)}
        certain = with_old_style_figures(words, choose(words, options, self._matcher), letters)
        ornaments = {word[0] for word in words if len(word) >= _SHORTEST_LEADER and len(set(word)) == 1}
        ornaments |= {glyph for glyph, character in certain.items() if character in "*∗·"} - {
            glyph for word in words if len(word) > 1 for glyph in word
        }
        family = symbol_family(self._face.name)
        is_dingbats = family not in (None, "symbol") or bool(DRAWING_FONT.match(font_name(self._face.name)))
        known = [*certain.values(), *(glyph.claim for glyph in self._glyphs[ShapeFit.CONFIRMED])]
        if any(map(str.isdigit, known)) and not any(map(str.isalpha, known)):
            # A font that sets only figures here has a 1 and a 0, and no l or O.
            digits = {glyph: [one for one in own if one.isdigit()] for glyph, own in options.items()}
            certain = {glyph: own[0] for glyph, own in digits.items() if own in (["1"], ["0"])} | certain
        among_letters = {glyph for word in words if any(one.claim.isalpha() for one in word) for glyph in word}
        in_rows = {glyph for word in words if len(word) > _LONGEST_MARKER for glyph in word}
        found = {}
        for glyph, own in options.items():
            marker = own[0] if own and is_marker(own[0]) else None
            if not own and not is_unknown:
                marker = self._bullet(glyph)
            if marker:
                if glyph not in in_rows or family or marker in TICKS:
                    found[glyph] = GlyphReading(marker, Mend.STANDARD)
            elif glyph in certain:
                is_standard = is_dingbats or (_says_nothing(glyph.claim) and (family or glyph in ornaments))
                found[glyph] = GlyphReading(certain[glyph], Mend.STANDARD if is_standard else Mend.WRONG)
            elif not _says_nothing(glyph.claim) or (glyph.claim.isspace() and glyph in among_letters):
                found[glyph] = GlyphReading(own[0] if own else UNMAPPED, Mend.DOUBTFUL)
        return found

    def _exchanged_digits(self, readings: Mapping[MappedGlyph, GlyphReading]) -> dict[MappedGlyph, GlyphReading]:
        """Once a digit is mended, a glyph that claims the same digit must be nearer to it than to any other."""
        mended = {glyph: one.character for glyph, one in readings.items() if one.mend is Mend.WRONG}
        mended = {glyph: digit for glyph, digit in mended.items() if digit.isdecimal() and glyph.claim.isdecimal()}
        if not mended:
            return {}
        others = [glyph for glyph in self._inked() if glyph not in mended]
        vacant = {glyph.claim for glyph in mended} - {*mended.values(), *(glyph.claim for glyph in others)}
        found = {}
        for glyph in (one for one in others if one.claim in mended.values()):
            distances = self._matcher.digit_distances(glyph.glyph_id)
            if (best := min(distances, key=distances.__getitem__)) != glyph.claim:
                # It is certain if it is the very digit that the font would otherwise lack.
                found[glyph] = GlyphReading(best, Mend.WRONG if best in vacant else Mend.DOUBTFUL)
        return found

    def _disputed(self, settled: Mapping[MappedGlyph, GlyphReading]) -> dict[MappedGlyph, GlyphReading]:
        # Glyph 0 is the box that stands for a missing one. A substitute's shapes follow the claims, or mean nothing.
        unchecked = self._glyphs[ShapeFit.UNCHECKED]
        unmapped = [glyph for glyph in unchecked if _says_nothing(glyph.claim)]
        if not SHAPED.search("".join([glyph.claim for glyph in unchecked])):  # There, they are pieces of clusters.
            unmapped += [glyph for glyph in unchecked if glyph.claim in ZERO_WIDTH]
        suspects = self._glyphs[ShapeFit.DISPROVED] + unmapped * (not self._face.substitute)
        suspects = [one for one in suspects if one not in settled and (one.glyph_id or not self._face.true_to_size)]
        is_text = not is_symbol_font(self._face.name)
        # A subset has codes of its own, so a substitute draws other letters than the lost font did.
        if self._face.substitute and (not is_text or font_name(self._face.name) != self._face.name):
            return {}
        hides_letters = not self._face.substitute and self._hides_letters()
        if not suspects and not hides_letters:
            return {}
        judged = [*suspects, *self._glyphs[ShapeFit.UNDECIDED]]
        total = len(judged) + len(self._glyphs[ShapeFit.CONFIRMED])
        foreign = sum(not self._is_near(glyph, SIMILAR) for glyph in judged)
        if foreign >= max(_FEWEST_FOREIGN, _FOREIGN_SHARE * total) and is_text:
            return {}
        words = self._words()
        wrong = sum(self._best(glyph).isalnum() for glyph in suspects)
        fewest = _FEWEST_GARBLED if is_text else _ALPHABET
        is_garbled = wrong >= max(fewest, _GARBLED_SHARE * total)
        # A heading has few glyphs. Once most are wrong, a claim that is merely plausible counts for nothing.
        is_suspect = is_text and wrong >= max(_FEWEST_SUSPECT, _GARBLED_SHARE * total)
        if is_suspect and not is_garbled and (recovered := self._recovered(words, needs_words=True)):
            return recovered
        if symbol_family(self._face.name) or not (is_garbled or hides_letters):
            readings = self._single_glyphs(suspects, words)
            if is_suspect and not self._glyphs[ShapeFit.CONFIRMED]:  # No claim of this font holds, so none is believed.
                undecided = (glyph for glyph in self._glyphs[ShapeFit.UNDECIDED] if glyph not in settled)
                readings |= {glyph: GlyphReading(self._best(glyph), Mend.DOUBTFUL) for glyph in undecided}
            return readings | self._exchanged_digits(readings)
        doubts = {glyph: GlyphReading(self._best(glyph), Mend.DOUBTFUL) for glyph in self._glyphs[ShapeFit.DISPROVED]}
        recovered = self._recovered(words)
        return doubts if recovered is None else recovered

    def reading(self) -> FontReading:
        standard = self._coded_letters() | self._standard_signs()
        disputed = self._disputed(standard)
        shown = shown_after_all(self._glyphs[ShapeFit.CONFIRMED], self._glyphs[ShapeFit.BLANK], self._drawn)
        readings = self._capitals() | shown | standard | disputed
        blank = set()
        is_recovered = any(one.mend is Mend.RECOVERED for one in disputed.values())
        for glyph in self._glyphs[ShapeFit.BLANK] if not self._face.substitute else ():
            if glyph.claim and not glyph.claim.isspace() and glyph not in shown:
                # An empty glyph among others is a space, whatever a wrong map calls it.
                if is_recovered or (
                    _says_nothing(glyph.claim) and (self._inked() or len(self._glyphs[ShapeFit.BLANK]) == 1)
                ):
                    readings[glyph] = GlyphReading(" ", Mend.STANDARD)
                else:
                    blank.add(glyph)
        return FontReading(readings, set(self._glyphs[ShapeFit.CONFIRMED]), blank)


def is_sound(face: Typeface, distinct: Set[tuple[int, str]]) -> bool:
    """Whether `check_font` would have nothing to say. This is quick once the font's glyphs have been seen."""
    if not face.true_to_size or is_symbol_font(face.name):
        return False
    matcher = matcher_for(face, 1)
    matcher.sound.update([glyph for glyph in distinct - matcher.sound if matcher.is_sound(*glyph)])
    return distinct <= matcher.sound


def check_font(face: Typeface, distinct: Set[tuple[int, str]], drawn: DrawnGlyphs) -> FontReading:
    return _FontCheck(face, distinct, drawn).reading()
