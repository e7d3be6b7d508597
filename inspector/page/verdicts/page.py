"""The verdict on a page, with its warnings."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.model import Code, DocumentWarning, Layer, Severity, Verdict, warn
from inspector.model.reasons.pages import Missing
from inspector.page.content import FontUse, ImageText, ImageTextKind, PriorResults
from inspector.page.evidence import PageEvidence
from inspector.page.formatting import with_formatting
from inspector.page.formatting.strike_out import struck_out_warnings
from inspector.page.glyphs.overprint import without_overprints
from inspector.page.glyphs.runs import WHOLE_PAGE, GlyphRun, in_margin, text_amount
from inspector.page.rendering import RenderCache
from inspector.page.verdicts.garbled.judgement import is_garbled, judge_characters
from inspector.page.verdicts.garbled.page_fonts import runs_by_font
from inspector.page.verdicts.garbled.samples import LineSample, line_samples
from inspector.page.verdicts.garbled.undrawn import with_blank_glyphs, with_run_in_place, with_undrawn_replacements
from inspector.page.verdicts.garbled.unmapped import with_codes_as_letters
from inspector.page.verdicts.missing.search_area import FEW_CHARACTERS, search_area
from inspector.page.verdicts.visibility.covered_unseen import with_covered_unseen
from inspector.page.verdicts.visibility.detection import switched_off, with_visibility
from inspector.page.verdicts.visibility.ocr_layer import with_ocr_layer

_LARGE_SHARE = 1 / 3  # A page is partial or garbled from this share of its words on.
_SCATTERED_SHARE = 2 / 3  # Short lines in pictures make a page partial only if they are nearly all of its words.
_PERCENT_STEP = 5  # The share of missing words is an estimate, so it is given in steps of this many per cent.
_BOXES_TRIED = 80  # So many boxes of missing words are enough to tell whether they lie in pictures.


class PageJudgement(NamedTuple):
    verdict: Verdict
    runs: list[GlyphRun]
    warnings: list[DocumentWarning]
    fonts: tuple[FontUse, ...]
    image_text: ImageText

    @property
    def recognisable(self) -> bool:
        """Whether OCR would add to the page's text. A chart's labels are no fault of the file, but they are content."""
        lacks_words = any(one.code is Code.TEXT_IN_IMAGE for one in self.warnings)
        mendable = any(one.needs_ocr and one.severity is not Severity.INFO for one in self.warnings)
        return self.verdict.untrusted or lacks_words or mendable


def runs_with_visibility(evidence: PageEvidence, renderings: RenderCache) -> list[GlyphRun]:
    """The page's text as far as it can be judged without a recogniser. That is enough to know what is redacted."""
    runs = with_codes_as_letters(without_overprints(evidence.glyph_runs(), evidence), evidence)
    runs = with_visibility(with_blank_glyphs(runs, evidence), evidence, renderings)
    return with_undrawn_replacements(runs, evidence)


def with_unseen_text(runs: list[GlyphRun], evidence: PageEvidence) -> list[GlyphRun]:
    """Adds the text of layers that are off, and judges the bars over it and over text that is too small."""
    runs = with_covered_unseen(runs, runs, evidence)
    off = with_covered_unseen(switched_off(evidence), runs, evidence)
    runs = functools.reduce(with_run_in_place, (run for run in off if run.span.layer is Layer.REDACTED), runs)
    return [*runs, *(run for run in off if run.span.layer is not Layer.REDACTED)]


def font_samples(key: str, evidence: PageEvidence) -> Iterator[LineSample]:
    """Some lines of a page in the font with this key."""
    renderings = RenderCache(evidence)
    runs = with_ocr_layer(runs_with_visibility(evidence, renderings), evidence, renderings)
    return line_samples([runs[index] for index in runs_by_font(runs, evidence.number)[key]], evidence.number)


def _image_text(printed: Sequence[GlyphRun], evidence: PageEvidence, renderings: RenderCache) -> ImageText:
    if not (area := search_area(evidence, bool(printed))):
        return ImageText()
    from inspector.page.verdicts.missing.image_text import find_image_text
    from inspector.page.verdicts.missing.single_lines import find_single_lines

    found = find_image_text(rendered := renderings.covering(area), printed)
    is_digital = printed and not any(run.ocr_layer for run in printed)
    if is_digital and found.kind is not ImageTextKind.RUNNING and not _is_partial(printed, found, evidence):
        return find_single_lines(rendered, printed, evidence) or found
    return found


def _is_partial(printed: Sequence[GlyphRun], missing: ImageText, evidence: PageEvidence) -> bool:
    total = missing.characters + text_amount(printed)
    is_scan = any(image.box.area > WHOLE_PAGE * evidence.area.area for image in evidence.paint.images)
    if is_scan and in_margin(printed, evidence.area):  # Under a stamp, even a few words in the picture count.
        return missing.characters >= _LARGE_SHARE * total
    if missing.kind is ImageTextKind.LABELS and not is_scan:
        return False
    share = _LARGE_SHARE if missing.kind is ImageTextKind.RUNNING else _SCATTERED_SHARE
    return missing.characters >= max(share * total, FEW_CHARACTERS)


def _verdict(printed: Sequence[GlyphRun], missing: ImageText, evidence: PageEvidence) -> Verdict:
    if not printed:
        if missing.characters:
            return Verdict.MISSING
        return Verdict.OK if evidence.has_annotation_text() else Verdict.BLANK
    stored = text_amount(printed)
    partial = _is_partial(printed, missing, evidence)
    garbled = text_amount(filter(is_garbled, printed))
    # On a scan with a garbled stamp, the missing text matters more than the stamp.
    only_a_stamp = partial and garbled < FEW_CHARACTERS and not printed[0].ocr_layer
    if garbled >= _LARGE_SHARE * stored and not only_a_stamp:
        return Verdict.GARBLED
    if partial:
        return Verdict.PARTIAL
    mostly_ocr = 2 * text_amount(run for run in printed if run.ocr_layer) > stored
    return Verdict.OCR if mostly_ocr and evidence.paint.images else Verdict.OK


def _image_text_warning(
    verdict: Verdict, missing: ImageText, printed: Sequence[GlyphRun], evidence: PageEvidence
) -> DocumentWarning | None:
    if verdict is Verdict.OCR:
        return warn(Code.OCR_LAYER, "The page is a scan, and its text comes from an earlier run of OCR.")
    if not missing.characters:
        return None
    images = evidence.paint.images
    in_picture = any(image.box.overlap(box) for box in missing.boxes[:_BOXES_TRIED] for image in images)
    reason, form = (Missing.IN_PICTURE, "a picture") if in_picture else (Missing.AS_OUTLINES, "drawn outlines")
    code, severity = Code.TEXT_IN_IMAGE, None
    if verdict is Verdict.MISSING:
        code, message = Code.NO_TEXT_LAYER, f"The page shows words as {form}, and has no text layer."
    elif verdict is Verdict.PARTIAL:
        exact = 100 * missing.characters / (missing.characters + text_amount(printed))
        percent = min(round(exact / _PERCENT_STEP) * _PERCENT_STEP, 100 - _PERCENT_STEP)
        code = Code.PARTIAL_TEXT_LAYER
        message = f"About {percent}% of the words on the page are {form}, and are not in the text layer."
    elif missing.kind in (ImageTextKind.RUNNING, ImageTextKind.LINES):
        what = "A passage" if missing.kind is ImageTextKind.RUNNING or len(missing.boxes) > 1 else "A line of words"
        message = f"{what} is shown as {form}, and is not in the text layer."
    elif verdict is Verdict.OK:
        severity, message = Severity.INFO, f"A few labels are shown as {form}, and are not in the text layer."
    else:
        return None
    return warn(code, message, reason=reason, severity=severity, boxes=missing.boxes)


def judge_page(evidence: PageEvidence, prior: PriorResults) -> PageJudgement:
    renderings = RenderCache(evidence)
    runs = with_ocr_layer(runs_with_visibility(evidence, renderings), evidence, renderings)
    characters = judge_characters(runs, evidence, prior.fonts)
    runs, fonts = list(characters.runs), characters.fonts
    printed = [run for run in runs if run.span.layer in (Layer.BODY, Layer.GARBLED)]
    missing = prior.image_text or _image_text(printed, evidence, renderings)
    verdict = _verdict(printed, missing, evidence)
    runs = with_unseen_text(runs, evidence)
    about_pictures = _image_text_warning(verdict, missing, printed, evidence)
    warnings = [
        *([about_pictures] if about_pictures else []),
        *characters.warnings_for(verdict, evidence.number),
    ]
    if not verdict.untrusted and any(run.ocr_layer for run in printed):
        from inspector.page.verdicts.garbled.contradictions import with_contradictions

        runs, contradicted = with_contradictions(runs, evidence, renderings)
        warnings += contradicted
    runs = with_formatting(runs, evidence)
    warnings += struck_out_warnings(runs)
    return PageJudgement(verdict, runs, warnings, tuple(font.use for font in fonts), missing)
