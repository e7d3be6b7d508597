"""Glyphs that the file gives no letter for. They come out as U+FFFD, as control characters or as private use."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterator, Sequence, Set

from inspector.model import Box, Code, DocumentWarning, Layer, Severity, warn
from inspector.model.lazy_patterns import lazy_pattern
from inspector.model.phrases import count, quote
from inspector.model.reasons.pages import Garbled
from inspector.page.evidence import PageEvidence
from inspector.page.glyphs.overprint import without_overprints
from inspector.page.glyphs.runs import UNMAPPED, GlyphRun, font_name, text_amount, text_of
from inspector.page.producers import FALSE_LIGATURE, SYMBOL_FONT
from inspector.text.plausibility import looks_like_language

NO_LETTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\U000f0000-\U0010ffff]")
# An unmapped glyph inside a word or at its start, or a false ligature after a letter.
# In Indic and Thai words, the vowel signs are no letters to a pattern, so those scripts are named.
_IN_WORD = re.compile(
    rf"{NO_LETTER.pattern}(?:(?<=[^\W\d_]{{2}}.)(?=[^\W\d_])|(?=[a-zа-я]{{2}})|(?<=[\u0900-\u0eff].))"
    rf"|(?:{FALSE_LIGATURE.pattern})(?<=[a-z].)"
)
_AT_FIGURE = lazy_pattern(rf"[\d.,]{{0,20}}(?:\d{NO_LETTER.pattern}|{NO_LETTER.pattern}\d)\S*")
# A font is garbled once this share of its characters, and at least this many, are unmapped and stand in words.
_UNMAPPED_SHARE, _FEWEST_UNMAPPED = 0.15, 8
_SHORTEST_WORD = 3  # A word has this many different glyphs. Bullets stand alone, and leaders repeat one glyph.
# This many different unmapped glyphs, in this share of a font's text, are an alphabet: no page has so many bullets.
_ALPHABET_SIZE, _ALPHABET_SHARE = 20, 1 / 3
# A font draws a pattern if this share of its first glyphs, and so many different ones, stand in rows of their own.
_PATTERN_SHARE, _PATTERN_GLYPHS, _PATTERN_SAMPLE = 0.25, 5, 3000
_ROW = lazy_pattern(rf"(.)\1{{{_SHORTEST_WORD - 1},}}", re.DOTALL)
# Missing ligatures affect less than this share of a page's words, or this many. Missing accented letters affect more.
_MINOR_SHARE, _MINOR_COUNT = 0.03, 2


@functools.lru_cache(maxsize=1024)
def is_symbol_font(font: str) -> bool:
    """Whether its glyphs are not letters, so that no map could give words for them."""
    return bool(SYMBOL_FONT.search(font_name(font)))


def is_pattern(runs: Sequence[GlyphRun], evidence: PageEvidence) -> bool:
    """Whether a font draws a chart or a grid: many of its glyphs come three times in a row, as letters never do."""
    # A row of one glyph is a row of one character too, and the text is far quicker to look at than the glyphs.
    text = "".join([run.span.text for run in runs]).replace(" ", "")[:_PATTERN_SAMPLE]
    if sum(len(row[0]) for row in _ROW.finditer(text)) < _PATTERN_SHARE * len(text):
        return False
    glyphs = (glyph for run in runs for glyph in run.glyphs() if glyph.text != " ")
    painted = filter(None, map(evidence.glyph_paint, itertools.islice(glyphs, _PATTERN_SAMPLE)))
    rows = [(one, len(list(row))) for one, row in itertools.groupby(paint.glyph_id for paint in painted)]
    repeated = [(one, length) for one, length in rows if length >= _SHORTEST_WORD]
    share = sum(length for _, length in repeated) / (sum(length for _, length in rows) or 1)
    return share >= _PATTERN_SHARE and len({one for one, _ in repeated}) >= _PATTERN_GLYPHS


def unmapped_share(text: str) -> float:
    if text.isprintable() and UNMAPPED not in text:
        return 0
    return len(NO_LETTER.findall(text)) / len(text.replace(" ", ""))


def lacks_map(runs: Sequence[GlyphRun], page_amount: int, evidence: PageEvidence) -> bool:
    """Whether the font of these runs has whole words without letters. `page_amount` counts all text on the page."""
    text = "".join([run.span.text for run in runs]).replace(" ", "")
    enough = max(_UNMAPPED_SHARE * len(text), min(_FEWEST_UNMAPPED, page_amount / 2))
    if unmapped_share(text) * len(text) < enough or is_symbol_font(runs[0].font):
        return False
    glyph_ids: set[int] = set()
    in_words = 0
    for word in (word for run in runs for word in run.words()):
        if found := len(NO_LETTER.findall(word.span.text)):
            painted = (evidence.glyph_paint(glyph) for glyph in word.glyphs() if glyph.text != " ")
            own = {paint.glyph_id for paint in painted if paint}
            glyph_ids |= own
            in_words += found * (len(own) >= _SHORTEST_WORD)
            if in_words >= enough:
                return True
    # Some files place each letter by itself, so that no word is found.
    return len(glyph_ids) >= _ALPHABET_SIZE and unmapped_share(text) > _ALPHABET_SHARE


def is_otherwise_sound(runs: Sequence[GlyphRun]) -> bool:
    """Whether a font's other words are right, as when only its small capitals or figures lack a map."""
    return bool(looks_like_language(" ".join(word for word in text_of(runs).split(" ") if not NO_LETTER.search(word))))


def with_codes_as_letters(runs: list[GlyphRun], evidence: PageEvidence) -> list[GlyphRun]:
    """Fonts without a map often use ASCII codes. If reading their codes as letters gives language, that is used."""
    suspects = sorted({run.font for run in runs if UNMAPPED * 2 in run.span.text})
    fonts = [
        font for font in suspects if lacks_map([run for run in runs if run.font == font], text_amount(runs), evidence)
    ]
    if not fonts:
        return runs
    guessed = without_overprints(evidence.glyph_runs(codes_as_letters=True), evidence)
    texts = [text_of(run for run in guessed if run.font == font) for font in fonts]
    language = [looks_like_language(text) if unmapped_share(text) < _UNMAPPED_SHARE else False for text in texts]
    return guessed if True in language and False not in language else runs


def _quoted(word: GlyphRun) -> str:
    return quote(NO_LETTER.sub(UNMAPPED, word.span.text))


def unmapped_warnings(runs: Sequence[GlyphRun], reported: Set[Box], patterns: Set[str]) -> Iterator[DocumentWarning]:
    """Warnings about words that lack a character. They stay in the text, since most of each is right.

    `reported` has the boxes of the words that another warning is about, and `patterns` the fonts that draw no text.
    """
    body = [run for run in runs if run.span.layer is Layer.BODY]
    unusual = (run for run in body if not (run.span.text.isascii() and run.span.text.isprintable()))
    affected = (run for run in unusual if NO_LETTER.search(run.span.text) or _IN_WORD.search(run.span.text))
    words, signs = [], []
    for word in (word for run in affected for word in run.words() if word.span.box not in reported):
        if _IN_WORD.search(word.span.text) and not is_symbol_font(word.font) and word.font not in patterns:
            words.append(word)
        elif NO_LETTER.search(word.span.text):
            signs.append(word)
    # In a font that lacks a letter, a short word lacks that letter too.
    fonts = {word.font for word in words}
    words += [word for word in signs if word.font in fonts and any(map(str.isalpha, word.span.text))]
    signs = [word for word in signs if word.font not in fonts or not any(map(str.isalpha, word.span.text))]
    if words:
        minor = len(words) <= max(_MINOR_SHARE * len(text_of(body).split()), _MINOR_COUNT)
        yield warn(
            Code.GARBLED_TEXT,
            f"A letter is missing from the text layer in {count(len(words), 'word')}, as in {_quoted(words[0])}.",
            reason=Garbled.MISSING_LETTERS,
            severity=Severity.INFO if minor else None,
            boxes=(word.span.box for word in words),
        )
    if signs:
        # A sign that touches a figure may change its value or its unit. Others are mostly bullets and ornaments.
        lines = {word.line for word in signs if word.font not in patterns}
        figure = _AT_FIGURE.search(text_of(run for run in body if run.line in lines))
        example = f", as in {quote(NO_LETTER.sub(UNMAPPED, figure[0]))}" if figure else ""
        yield warn(
            Code.GARBLED_TEXT,
            f"The text layer has no character for a sign in {count(len(signs), 'place')}{example}.",
            reason=Garbled.UNKNOWN_SIGNS,
            severity=None if figure else Severity.INFO,
            remedy="Read the signs on the page.",
            boxes=(word.span.box for word in signs),
        )
