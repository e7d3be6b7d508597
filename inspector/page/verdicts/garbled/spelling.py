"""Warns of Indic, Thai and Korean text whose spelling shows that some of its letters are mapped wrongly."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inspector.model import Code, DocumentWarning, Layer, warn
from inspector.model.phrases import count, quote
from inspector.model.reasons.pages import Garbled
from inspector.page.glyphs.runs import GlyphRun, text_of
from inspector.page.verdicts.garbled.unmapped import NO_LETTER
from inspector.text.spelling import CHECKED_LETTER, is_impossible, unknown_words

_FEWEST_IMPOSSIBLE, _IMPOSSIBLE_SHARE = 3, 0.02  # Different words, and their share. Fewer may be slips of the typist.


def misspelling_warnings(runs: Sequence[GlyphRun]) -> Iterator[DocumentWarning]:
    own = [run for run in runs if not run.span.text.isascii() and CHECKED_LETTER.search(run.span.text)]
    lines = {run.line for run in own}
    own = [run for run in runs if run.line in lines and run.span.layer is Layer.BODY and not run.ocr_layer]
    # A word with a glyph that has no character is reported for that. A lone sign is being named, as in a grammar.
    words = [word for word in text_of(own).split() if CHECKED_LETTER.search(word) and not NO_LETTER.search(word)]
    wrong = {word for word in set(words) if len(word) > 1 and is_impossible(word)}
    if len(wrong) < max(_FEWEST_IMPOSSIBLE, _IMPOSSIBLE_SHARE * len(set(words))):
        wrong = unknown_words(words)
    if wrong:
        found = [word for word in words if word in wrong]
        boxes = [word.span.box for run in own for word in run.words() if word.span.text.strip() in wrong]
        yield warn(
            Code.GARBLED_TEXT,
            f"The text layer has {count(len(found), 'unknown word')} such as {quote(found[0])}, and may be wrong.",
            reason=Garbled.MISSPELT,
            boxes=boxes,
        )
