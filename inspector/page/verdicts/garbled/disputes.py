"""Reports what the check of shapes found in the text that a reader sees. Unseen text is never quoted or pictured."""

from __future__ import annotations

import functools
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.model import Box, Code, DisputedGlyph, DocumentWarning, GlyphPicture, Layer, Severity, warn
from inspector.model.phrases import count, quote
from inspector.model.reasons.pages import Garbled
from inspector.page.drawn_glyphs import GlyphReading, MappedGlyph, Mend
from inspector.page.evidence import PageEvidence
from inspector.page.glyphs.runs import UNMAPPED, GlyphRun
from inspector.page.verdicts.garbled.glyph_lookup import GlyphLookup
from inspector.page.verdicts.garbled.undrawn import bars_beside, glyph_box
from inspector.page.verdicts.garbled.unmapped import NO_LETTER

QUOTED_LENGTH = 44  # Characters of each reading in a message, so that both fit in about a line.
_PICTURE_SIZE = 48  # Pixels along a glyph's longer side: enough for a row of a table on a dense screen.
_GARBLED_SHARE, _SHORTEST_WORD = 0.2, 3  # With this share of its letters wrong, in words, a font is wholly garbled.
_WORD_GAP = 0.15  # Ems. The parts of a word are nearer to each other.
_MENDED = "The text has what the page shows. Other extractors will return what the file stores."
_REASONS = {
    Mend.RECOVERED: Garbled.RECOVERED_BY_SHAPE,
    Mend.WRONG: Garbled.WRONG_CHARACTERS,
    Mend.DOUBTFUL: Garbled.DOUBTFUL_CHARACTERS,
    Mend.CASE: Garbled.WRONG_CASE,
}


class _Occurrence(NamedTuple):
    glyph: MappedGlyph
    reading: GlyphReading
    box: Box


class _DisputedWord(NamedTuple):
    run: GlyphRun
    shown: str
    stored: str
    occurrences: list[_Occurrence]
    before: str = ""  # The rest of the word, where that is in other runs.
    after: str = ""

    @property
    def mends(self) -> set[Mend]:
        """A glyph that is left unread in a recovered font counts as doubtful."""
        unread = any(one.reading.character == UNMAPPED for one in self.occurrences)
        return {one.reading.mend for one in self.occurrences} | ({Mend.DOUBTFUL} if unread else set())

    def as_recovered(self) -> _DisputedWord:
        def recovered(one: _Occurrence) -> _Occurrence:
            return one._replace(reading=one.reading._replace(mend=Mend.RECOVERED))

        return self._replace(
            occurrences=[recovered(one) if one.reading.mend is Mend.WRONG else one for one in self.occurrences]
        )


def _word(word: GlyphRun, places: GlyphLookup[GlyphReading]) -> _DisputedWord:
    shown, stored, occurrences, skipped = "", "", [], 0
    for glyph in word.glyphs():
        if skipped:
            skipped -= 1
            continue
        for placed, reading in places.at(glyph):
            letters, claim = unicodedata.normalize("NFKC", reading.character), placed.glyph.claim
            if reading.mend is Mend.DOUBTFUL and glyph.text in (claim[:1], UNMAPPED):
                shown, stored, skipped = shown + reading.character, stored + claim, max(len(claim) - 1, 0)
            elif unicodedata.normalize("NFKC", glyph.text)[:1] == letters[:1] and not glyph.text.isspace():
                shown, stored = shown + reading.character, stored + claim
                skipped = len(letters) - 1 if letters.isalpha() and glyph.text == letters[0] else 0
            else:
                continue
            occurrences.append(_Occurrence(placed.glyph, reading, glyph_box(placed) if skipped else glyph.box))
            break
        else:
            shown, stored = shown + glyph.text, stored + glyph.text
    return _DisputedWord(
        word,
        shown.strip(),
        stored[len(shown) - len(shown.lstrip()) : len(stored) - len(shown) + len(shown.rstrip())],
        occurrences,
    )


def _picture(glyph: MappedGlyph) -> GlyphPicture:
    ink = glyph.face.ink(glyph.glyph_id)
    assert ink
    scale = _PICTURE_SIZE / max(ink.width, ink.height, 1 if glyph.face.true_to_size else 0)
    return glyph.face.draw(glyph.glyph_id, max(round(ink.width * scale), 1), max(round(ink.height * scale), 1))


def _printable(text: str) -> str:
    return NO_LETTER.sub(UNMAPPED, text)


def _unligated(text: str) -> str:
    return "".join([unicodedata.normalize("NFKC", one) if "ﬀ" <= one <= "ﬄ" else one for one in text])


def _touching(runs: Sequence[GlyphRun], first: int) -> bool:
    """Whether a visible word goes on from this run into the next."""
    if first < 0 or first + 1 == len(runs):
        return False
    one, other = runs[first], runs[first + 1]
    is_seen = one.span.layer is other.span.layer is Layer.BODY
    is_near = other.span.box.x0 - one.span.box.x1 < _WORD_GAP * one.size
    return is_seen and is_near and one.line == other.line and " " not in one.span.text[-1:] + other.span.text[:1]


def _message(mend: Mend, words: Sequence[_DisputedWord]) -> str:
    sure = [word for word in words if Mend.DOUBTFUL not in word.mends]
    example = max(
        sure or words,
        key=lambda word: (any(map(str.isdigit, word.shown + word.after)), min(len(word.shown), QUOTED_LENGTH // 4)),
    )
    examples = words[:QUOTED_LENGTH] if mend is Mend.RECOVERED else [example]
    shown = quote(
        unicodedata.normalize("NFC", " ".join(_unligated(word.before + word.shown + word.after) for word in examples)),
        QUOTED_LENGTH,
    )
    stored = quote(_printable(" ".join(word.before + word.stored + word.after for word in examples)), QUOTED_LENGTH)
    more = f" The page has {count(len(words), 'such word')}." if len(words) > 1 else ""
    if mend is Mend.RECOVERED:
        return f"The page shows {shown} where the text layer says {stored}. The text was recovered from its shapes."
    if Mend.DOUBTFUL not in example.mends:
        return f"The page shows {shown} where the text layer says {stored}.{more}"
    if UNMAPPED in example.shown:
        return f"A character in {shown} is not what the text layer says, and its shape is not known.{more}"
    return f"The page seems to show {shown} where the text layer says {stored}.{more}"


class Disputes:
    """The visible words of a page whose glyphs are not what the file says."""

    def __init__(self, runs: Sequence[GlyphRun], evidence: PageEvidence) -> None:
        self._evidence = evidence
        checks = evidence.glyph_checks()
        places = GlyphLookup((one for check in checks for one in check.disputed), evidence.area.height)
        self._words: dict[int, list[_DisputedWord]] = {}
        for index, run in enumerate(runs):
            if places.touches(run) and run.span.layer is Layer.BODY and not run.inkless:
                words = [_word(word, places) for word in run.words()]
                if _touching(runs, index - 1):
                    words[0] = words[0]._replace(before=runs[index - 1].span.text.rpartition(" ")[2])
                if _touching(runs, index):
                    words[-1] = words[-1]._replace(after=runs[index + 1].span.text.partition(" ")[0])
                if any(word.occurrences for word in words):
                    self._words[index] = words
        self._runs = runs
        self._replaced = list(self._false_replacements())
        for font in {runs[index].font for index in self._words}:
            if self._is_mostly_wrong(font):
                own = (index for index in self._words if runs[index].font == font)
                self._words |= {index: [word.as_recovered() for word in self._words[index]] for index in own}

    def _is_mostly_wrong(self, font: str) -> bool:
        """Whether so many of a font's letters were mended that the file's own text is nonsense."""
        words = (word for own in self._words.values() for word in own if word.run.font == font)
        words = (word for word in words if sum(map(str.isalpha, word.shown)) >= _SHORTEST_WORD)
        readings = (one.reading for word in words for one in word.occurrences)
        wrong = sum(one.mend is Mend.WRONG and one.character.isalpha() for one in readings)
        return wrong > _GARBLED_SHARE * sum(
            sum(map(str.isalpha, run.span.text)) for run in self._runs if run.font == font
        )

    def _with(self, mend: Mend) -> list[_DisputedWord]:
        return [word for words in self._words.values() for word in words if mend in word.mends]

    @functools.cached_property
    def recovered(self) -> list[GlyphRun]:
        """The runs of fonts whose whole map is wrong, and that were read from their shapes."""
        found = (at for at, words in self._words.items() if any(Mend.RECOVERED in word.mends for word in words))
        return [self._runs[index] for index in found]

    def _false_replacements(self) -> Iterator[tuple[str, str, dict[int, Box]]]:
        """What each false replacement text shows and says, and where. It is left out if it may hold a secret."""
        false = [one for check in self._evidence.glyph_checks() for one in check.false_replacements]
        numbered = ((placed, number) for number, one in enumerate(false) for placed in one.stored.glyphs)
        places = GlyphLookup(numbered, self._evidence.area.height)
        boxes: list[dict[int, list[Box]]] = [defaultdict(list) for _ in false]
        for at, run in enumerate(self._runs):
            for glyph in run.glyphs() if places.touches(run) else ():
                for _, number in places.at(glyph):
                    boxes[number][at].append(glyph.box)
        for one, own_boxes in zip(false, boxes, strict=True):
            found = {at: Box.around(own) for at, own in own_boxes.items()}
            is_seen = all(self._runs[at].span.layer is Layer.BODY for at in found)
            if found and is_seen and not bars_beside(one, self._evidence):
                yield one.shown, one.stored.text, found

    def marked_runs(self) -> list[GlyphRun]:
        """The runs with what the file claims for their mended words."""
        claims: dict[int, list[tuple[str, str]]] = defaultdict(list)
        for shown, stored, boxes in self._replaced:
            for index in boxes if len(shown.split()) == len(stored.split()) else ():
                claims[index] += zip(shown.split(), stored.split(), strict=True)
        for index, words in self._words.items():
            claims[index] += [(word.run.span.text.strip(), word.stored) for word in words if word.occurrences]
        runs = list(self._runs)
        for index, own in claims.items():
            is_recovered = any(Mend.RECOVERED in word.mends for word in self._words.get(index, ()))
            reason = Garbled.RECOVERED_BY_SHAPE if is_recovered else runs[index].span.reason
            runs[index] = runs[index]._replace(span=runs[index].span._replace(claims=tuple(own), reason=reason))
        return runs

    def warnings(self) -> Iterator[DocumentWarning]:
        for mend, reason in _REASONS.items():
            if words := self._with(mend):
                yield warn(
                    Code.GARBLED_TEXT,
                    _message(mend, words),
                    reason=reason,
                    severity=Severity.INFO if mend is Mend.CASE else None,
                    remedy=None if mend is Mend.DOUBTFUL else _MENDED,
                    boxes=(
                        run.span.box
                        for run in (self.recovered if mend is Mend.RECOVERED else (word.run for word in words))
                    ),
                )
        for shown, stored, boxes in self._replaced:
            start = _first_difference(shown, stored)
            says = f"says {quote(stored[start:], QUOTED_LENGTH)}" if stored.strip() else "leaves it out"
            message = f"The page shows {quote(shown[start:], QUOTED_LENGTH)} where its replacement text {says}."
            reason = Garbled.FALSE_REPLACEMENT
            yield warn(Code.GARBLED_TEXT, message, reason=reason, remedy=_MENDED, boxes=boxes.values())

    @functools.cached_property
    def glyphs(self) -> dict[str, list[DisputedGlyph]]:
        """The disputed glyphs under the key of their font."""
        found: dict[tuple[str, MappedGlyph, GlyphReading], list[Box]] = defaultdict(list)
        for word in (word for words in self._words.values() for word in words):
            for glyph, reading, box in word.occurrences:
                if reading.mend is not Mend.STANDARD:
                    found[word.run.font, glyph, reading].append(box)
        fonts = defaultdict(list)
        for (key, glyph, reading), boxes in found.items():
            mended = reading.mend is not Mend.DOUBTFUL and reading.character != UNMAPPED
            places = tuple((self._evidence.number, box) for box in boxes)
            fonts[key].append(DisputedGlyph(glyph.claim, reading.character, mended, _picture(glyph), places))
        return fonts


def _first_difference(shown: str, stored: str) -> int:
    """Where to start quoting two texts, so that the quotations reach the place at which they differ."""
    same = next((at for at, pair in enumerate(zip(shown, stored, strict=False)) if len(set(pair)) > 1), 0)
    return shown.rfind(" ", 0, same - QUOTED_LENGTH // 3) + 1 if same > QUOTED_LENGTH // 2 else 0
