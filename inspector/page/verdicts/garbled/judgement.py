"""All that is wrong with the characters of a page: garbled fonts, wrong glyphs and missing ones."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from inspector.model import Box, DocumentWarning, Layer, Severity, Verdict
from inspector.model.reasons.pages import Garbled
from inspector.page.content import FontAnswer, FontUse, FontVerdict
from inspector.page.evidence import PageEvidence
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.verdicts.garbled.disputes import Disputes
from inspector.page.verdicts.garbled.page_fonts import (
    JudgedFont,
    garbled_warnings,
    judge_fonts,
    unverified_warnings,
    with_garbled,
)
from inspector.page.verdicts.garbled.spelling import misspelling_warnings
from inspector.page.verdicts.garbled.unmapped import unmapped_warnings

# OCR can read the words that these are about. It knows too few signs to help with the others.
_LEFT_TO_OCR = frozenset({Garbled.DOUBTFUL_CHARACTERS, Garbled.MISSING_LETTERS, Garbled.MISSPELT})
_FEWEST_LETTERS = 2  # A word with fewer letters and digits is a sign or a part of a formula.


class CharacterJudgement(NamedTuple):
    runs: list[GlyphRun]
    fonts: list[JudgedFont]
    warnings: list[DocumentWarning]  # All but the one about the garbled layer.

    def warnings_for(self, verdict: Verdict, page_number: int) -> Iterator[DocumentWarning]:
        """Garbled text is an error on a page that is garbled as a whole, as other extractors get nonsense from it."""
        yield from garbled_warnings(self.runs, self.fonts, verdict, page_number)
        for one in self.warnings:
            is_error = verdict is Verdict.GARBLED and one.reason is Garbled.RECOVERED_BY_SHAPE
            yield replace(one, severity=Severity.ERROR) if is_error else one


def is_garbled(run: GlyphRun) -> bool:
    """Whether the file's own text is nonsense here, even if it has been recovered."""
    return run.span.layer is Layer.GARBLED or run.span.reason is Garbled.RECOVERED_BY_SHAPE


def _with_doubts(run: GlyphRun, doubted: Set[Box]) -> Iterator[GlyphRun]:
    """The run, with each word that OCR should replace as a run of its own."""

    def is_doubted(word: GlyphRun) -> bool:
        return word.span.box in doubted and sum(map(str.isalnum, word.span.text)) >= _FEWEST_LETTERS

    words = run.words() if run.span.layer is Layer.BODY else []
    if not any(map(is_doubted, words)):
        yield run
        return
    for doubt, group in itertools.groupby(words, is_doubted):
        piece = run.made_of([glyph for word in group for glyph in word.glyphs()])
        yield piece.moved_to(Layer.BODY, Garbled.DOUBTFUL_CHARACTERS) if doubt else piece


def _use(use: FontUse, disputes: Disputes) -> FontUse:
    is_recovered = any(run.font == use.key for run in disputes.recovered)
    verdict = FontVerdict.GARBLED if is_recovered else use.verdict
    return use._replace(verdict=verdict, glyphs=tuple(disputes.glyphs.get(use.key, ())))


def judge_characters(
    runs: Sequence[GlyphRun], evidence: PageEvidence, answers: Mapping[str, FontAnswer]
) -> CharacterJudgement:
    """`answers` holds what was settled about fonts for the whole document, if that has been done yet."""
    fonts = list(judge_fonts(runs, evidence, answers))
    unverified = unverified_warnings(runs, fonts)
    disputes = Disputes(with_garbled(runs, fonts), evidence)
    judged, warnings = disputes.marked_runs(), list(disputes.warnings())
    reported = {box for one in warnings if one.reason is Garbled.DOUBTFUL_CHARACTERS for box in one.boxes}
    warnings += unmapped_warnings(judged, reported, {font.use.key for font in fonts if font.pattern})
    warnings += misspelling_warnings(judged)
    serious = (one for one in warnings if one.reason in _LEFT_TO_OCR and one.severity is not Severity.INFO)
    if doubted := {box for one in serious for box in one.boxes}:
        judged = [piece for run in judged for piece in _with_doubts(run, doubted)]
    fonts = [font._replace(use=_use(font.use, disputes)) for font in fonts]
    return CharacterJudgement(judged, fonts, [*warnings, *unverified])
