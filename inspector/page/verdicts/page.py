"""The verdict on a page, with its warnings."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.formats.pdf.reading.evidence import Evidence
from inspector.formats.pdf.reading.passages import WHOLE_PAGE, Passage, amount, in_margin
from inspector.model import Box, Code, DocumentWarning, Layer, Severity, Verdict, warn
from inspector.page.content import FontUse, FontVerdict, ImageText, PriorResults
from inspector.page.verdicts.garbling import JudgedFont, by_font, judge_fonts, with_garbled
from inspector.page.verdicts.hiding import Hiding, hiding_warnings
from inspector.page.verdicts.pictured import FEW, lettered_area
from inspector.page.verdicts.samples import Sample, samples
from inspector.page.verdicts.transcripts import restore_transcript
from inspector.page.verdicts.unmapped import spoilt_words, with_codes_for_letters
from inspector.page.verdicts.visibility import conceal

# A page is partial or garbled from this share of its words on.
_MUCH = 1 / 3
# Scattered labels count only where they are all that the page has to say.
_NEARLY_ALL = 2 / 3


class Judgement(NamedTuple):
    verdict: Verdict
    passages: list[Passage]
    warnings: list[DocumentWarning]
    fonts: tuple[FontUse, ...]
    pictured: ImageText

    @property
    def recognisable(self) -> bool:
        """Whether OCR would add to the page's text."""
        codes = Code.GARBLED_TEXT, Code.TEXT_IN_IMAGE
        mendable = any(one.code in codes and one.severity is not Severity.INFO for one in self.warnings)
        return self.verdict.untrusted or mendable


def seen_and_unseen(evidence: Evidence) -> list[Passage]:
    """The page's text as far as it can be judged without a recogniser; that is enough to know what is redacted."""
    return conceal(with_codes_for_letters(evidence.passages(), evidence), evidence)


def samples_of(font: str, evidence: Evidence, number: int) -> Iterator[Sample]:
    """Lines of a page in the font with this key."""
    passages = restore_transcript(seen_and_unseen(evidence), evidence)
    return samples([passages[index] for index in by_font(passages, number)[font]], number)


def _pictured(evidence: Evidence, printed: Sequence[Passage]) -> ImageText:
    if not (area := lettered_area(evidence, bool(printed))):
        return ImageText()
    from inspector.page.verdicts.lettering import find_lettering

    return find_lettering(evidence.views(area), printed)


def _is_stamped_scan(printed: Sequence[Passage], evidence: Evidence) -> bool:
    """Whether a picture fills the page and its text keeps to the margin: then even a few words in it count."""
    whole = any(image.box.area > WHOLE_PAGE * evidence.area.area for image in evidence.images)
    return whole and in_margin(printed, evidence.area)


def _verdict(printed: Sequence[Passage], pictured: ImageText, evidence: Evidence) -> Verdict:
    total = amount(printed)
    if not printed:
        if pictured.characters:
            return Verdict.MISSING
        return Verdict.OK if evidence.has_annotation_text() else Verdict.BLANK
    garbled = amount([passage for passage in printed if passage.span.layer is Layer.GARBLED])
    share = _MUCH if pictured.running else _NEARLY_ALL
    partial = pictured.characters >= max(share * (pictured.characters + total), FEW)
    if _is_stamped_scan(printed, evidence):
        partial = pictured.characters >= _MUCH * (pictured.characters + total)
    # A garbled stamp on a scan is the lesser fault.
    if garbled >= _MUCH * total and not (partial and garbled < FEW and not printed[0].transcript):
        return Verdict.GARBLED
    if partial:
        return Verdict.PARTIAL
    transcribed = amount(passage for passage in printed if passage.transcript)
    return Verdict.OCR if 2 * transcribed > total and evidence.images else Verdict.OK


def _garbled_warnings(passages: Sequence[Passage], verdict: Verdict) -> Iterator[DocumentWarning]:
    """One for all garbled fonts, in the words of the one with the most text."""
    spans = [passage.span for passage in passages if passage.span.layer is Layer.GARBLED]
    if spans:
        lengths: Counter[str] = Counter()
        for span in spans:
            lengths[span.reason or ""] += len(span.text)
        severity = Severity.ERROR if verdict is Verdict.GARBLED else None
        yield warn(Code.GARBLED_TEXT, lengths.most_common()[0][0], severity=severity, boxes=(one.box for one in spans))
    else:
        yield from spoilt_words(passages)


def _unverified_warnings(fonts: Sequence[JudgedFont], passages: Sequence[Passage]) -> Iterator[DocumentWarning]:
    boxes: dict[str, list[Box]] = defaultdict(list)
    for _, indexes, finding, _ in fonts:
        if finding and finding.verdict is FontVerdict.NOT_VERIFIED:
            boxes[finding.message] += [passages[index].span.box for index in indexes]
    return (warn(Code.NOT_VERIFIED, message, boxes=own) for message, own in boxes.items())


def _picture_warnings(verdict: Verdict, pictured: ImageText, layer: float, scanned: bool) -> Iterator[DocumentWarning]:
    form = "a picture" if scanned else "drawn outlines"
    if verdict is Verdict.MISSING:
        message = f"The page shows words as {form}, and has no text layer."
        yield warn(Code.NO_TEXT_LAYER, message, boxes=pictured.boxes)
    elif verdict is Verdict.PARTIAL:
        percent = min(round(20 * pictured.characters / (pictured.characters + layer)) * 5, 95)
        message = f"About {percent}% of the words on the page are {form}, and are not in the text layer."
        yield warn(Code.PARTIAL_TEXT_LAYER, message, boxes=pictured.boxes)
    elif verdict is Verdict.OCR:
        yield warn(Code.OCR_LAYER, "The page is a scan, and its text comes from an earlier run of OCR.")
    elif pictured.running:
        yield warn(
            Code.TEXT_IN_IMAGE, f"A passage is shown as {form}, and is not in the text layer.", boxes=pictured.boxes
        )
    elif pictured.characters and verdict is Verdict.OK:
        message = f"A few labels are shown as {form}, and are not in the text layer."
        yield warn(Code.TEXT_IN_IMAGE, message, severity=Severity.INFO, boxes=pictured.boxes)


def judge(evidence: Evidence, number: int, prior: PriorResults) -> Judgement:
    passages = restore_transcript(seen_and_unseen(evidence), evidence)
    fonts = list(judge_fonts(passages, evidence, number, prior.fonts))
    unverified = _unverified_warnings(fonts, passages)
    passages = with_garbled(passages, fonts)
    printed = [passage for passage in passages if passage.span.layer in (Layer.BODY, Layer.GARBLED)]
    pictured = prior.image_text or _pictured(evidence, printed)
    verdict = _verdict(printed, pictured, evidence)
    passages += map(Hiding.SWITCHED_OFF.apply, evidence.switched_off())
    scanned = any(image.box.overlap(box) for box in pictured.boxes[:FEW] for image in evidence.images)
    warnings = [
        *_picture_warnings(verdict, pictured, amount(printed), scanned),
        *_garbled_warnings(passages, verdict),
        *unverified,
        *hiding_warnings(passages, evidence.redaction_marks, evidence.area),
    ]
    return Judgement(verdict, passages, warnings, tuple(font.use for font in fonts), pictured)
