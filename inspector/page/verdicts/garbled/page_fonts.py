"""The fonts of one page: which are garbled, and what the text of the others looks like."""

from __future__ import annotations

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from inspector.model import Box, Code, DocumentWarning, Layer, Severity, Verdict, warn
from inspector.model.reasons.pages import Garbled, Unchecked
from inspector.page.content import FontAnswer, FontUse, FontVerdict
from inspector.page.evidence import PageEvidence
from inspector.page.glyphs.runs import GlyphRun, font_name, text_amount, text_of
from inspector.page.verdicts.garbled.document_fonts import not_verified
from inspector.page.verdicts.garbled.unmapped import (
    is_otherwise_sound,
    is_pattern,
    is_symbol_font,
    lacks_map,
    unmapped_share,
)
from inspector.text.plausibility import ENOUGH, looks_like_language
from inspector.text.scripts import LATIN, script_of
from inspector.text.vocabulary import vocabulary

_LONGEST_SYMBOL = 3  # Characters. So few are a symbol or an abbreviation, and need be no word.
_LONGEST_TITLE = 40  # Characters. A longer text with hardly any letters is a table.
_FIGURES = re.compile(r"[-+(]?\d[-\d.,:/%)]*")


class JudgedFont(NamedTuple):
    use: FontUse
    indexes: list[int]  # Of its runs.
    answer: FontAnswer | None
    partly: bool = False  # Only its words without a map are garbled.
    pattern: bool = False  # It draws a chart or a grid, and no text.


def _font_key(run: GlyphRun, page_number: int) -> str:
    return f"OCR layer of page {page_number}" if run.ocr_layer else run.font


def runs_by_font(runs: Sequence[GlyphRun], page_number: int) -> dict[str, list[int]]:
    """The indexes of the visible runs, under the key of their font."""
    fonts = defaultdict(list)
    for index, run in enumerate(runs):
        if run.span.layer is Layer.BODY:
            fonts[_font_key(run, page_number)].append(index)
    return fonts


def _start_of(runs: Sequence[GlyphRun]) -> str:
    """As much of their text as is needed to tell whether it is language."""
    lengths = itertools.accumulate((len(run.span.text) for run in runs), initial=0)
    return text_of(runs[: sum(1 for _ in itertools.takewhile(ENOUGH.__gt__, lengths))])


def _is_odd(text: str) -> bool:
    """Whether a page's only text is worth comparing with the page, although it is too short to judge as language."""
    if not text.isascii() and sum(map(str.isalpha, text)) > _LONGEST_SYMBOL:
        return not vocabulary(text).known
    odd = any(len(set(word)) > _LONGEST_SYMBOL and not _FIGURES.fullmatch(word) for word in text.split())
    return odd and len(text) < _LONGEST_TITLE and not vocabulary(text).known


def _unverified_ocr_layer(text: str) -> FontAnswer | None:
    """Unseen text in a script that no recogniser reads was taken for an OCR layer without proof."""
    from inspector.ocr.recognisers import readable_scripts

    script = script_of(text) or LATIN
    return None if script in readable_scripts() else not_verified(script, Unchecked.NO_RECOGNISER)


def judge_fonts(
    runs: Sequence[GlyphRun], evidence: PageEvidence, answers: Mapping[str, FontAnswer]
) -> Iterator[JudgedFont]:
    """`answers` holds what was settled about fonts for the whole document, if that has been done yet."""
    fonts, page_amount = runs_by_font(runs, evidence.number), text_amount(runs)
    facts = evidence.font_facts([key for key, indexes in fonts.items() if not runs[indexes[0]].ocr_layer])
    for key, indexes in fonts.items():
        own = [runs[index] for index in indexes]
        ocr_layer, use = own[0].ocr_layer, FontUse(key, FontVerdict.OK, facts.get(key))
        is_unmapped = lacks_map(own, page_amount, evidence)
        if is_unmapped and is_pattern(own, evidence):
            yield JudgedFont(use, indexes, None, pattern=True)
        elif is_unmapped:
            whose = "The OCR layer" if ocr_layer else f"The font {font_name(key)}"
            message = f"{whose} does not say which letters it shows, so they come out as nonsense."
            answer = FontAnswer(FontVerdict.GARBLED, Garbled.NO_UNICODE_MAP, message)
            yield JudgedFont(use._replace(verdict=answer.verdict), indexes, answer, is_otherwise_sound(own))
        elif key in answers:
            yield JudgedFont(use._replace(verdict=answers[key].verdict), indexes, answers[key])
        elif is_symbol_font(key):
            yield JudgedFont(use, indexes, None)
        else:
            text = _start_of(own)
            language = looks_like_language(text)
            if language is None and (ocr_layer or (len(fonts) == 1 and _is_odd(text))):
                language = False
            if language is False and not ocr_layer and is_pattern(own, evidence):
                yield JudgedFont(use, indexes, None, pattern=True)
                continue
            use = use._replace(language=language, text="" if language else text)
            yield JudgedFont(use, indexes, _unverified_ocr_layer(text) if ocr_layer else None)


def _garbled_pieces(run: GlyphRun, answer: FontAnswer, partly: bool) -> list[GlyphRun]:
    if not partly:
        return [run.moved_to(Layer.GARBLED, answer.reason)]
    words = run.words() if unmapped_share(run.span.text) else [run]
    return [word.moved_to(Layer.GARBLED, answer.reason) if unmapped_share(word.span.text) else word for word in words]


def with_garbled(runs: Sequence[GlyphRun], fonts: Sequence[JudgedFont]) -> list[GlyphRun]:
    """The runs, with the text of garbled fonts in the garbled layer."""
    pieces = [[run] for run in runs]
    for font in fonts:
        if font.answer and font.answer.verdict is FontVerdict.GARBLED:
            for index in font.indexes:
                pieces[index] = _garbled_pieces(runs[index], font.answer, font.partly)
    return list(itertools.chain.from_iterable(pieces))


def garbled_warnings(
    runs: Sequence[GlyphRun], fonts: Sequence[JudgedFont], verdict: Verdict, page_number: int
) -> Iterator[DocumentWarning]:
    """One warning for all garbled fonts. It has the message of the font with the most text."""
    garbled = [run for run in runs if run.span.layer is Layer.GARBLED]
    if not garbled:
        return
    answers = {font.use.key: font.answer for font in fonts if font.answer}
    lengths: Counter[FontAnswer] = Counter()
    for run in garbled:
        lengths[answers[_font_key(run, page_number)]] += len(run.span.text)
    answer = max(lengths, key=lengths.__getitem__)
    severity, boxes = Severity.ERROR if verdict is Verdict.GARBLED else None, (run.span.box for run in garbled)
    yield warn(Code.GARBLED_TEXT, answer.message, reason=answer.reason, severity=severity, boxes=boxes)


def unverified_warnings(runs: Sequence[GlyphRun], fonts: Sequence[JudgedFont]) -> list[DocumentWarning]:
    boxes: dict[FontAnswer, list[Box]] = defaultdict(list)
    for font in fonts:
        if font.answer and font.answer.verdict is FontVerdict.NOT_VERIFIED:
            boxes[font.answer] += [runs[index].span.box for index in font.indexes]
    return [warn(Code.NOT_VERIFIED, answer.message, reason=answer.reason, boxes=own) for answer, own in boxes.items()]
