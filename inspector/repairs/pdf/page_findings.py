"""What is to be mended on one page, in terms of its judged runs."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from inspector.checks.secrets import Secrets
from inspector.formats.pdf.evidence import PdfPageEvidence
from inspector.formats.pdf.reader import PdfFile
from inspector.model import Box, Code, DocumentWarning, Layer
from inspector.model.blocks import REDACTION_MARK
from inspector.model.geometry import SpatialIndex
from inspector.model.reasons.pages import Leftover
from inspector.model.reasons.visibility import Redacted, Unverified
from inspector.page.content import RepairPageRecord
from inspector.page.evidence import PageAnnotation
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.recognition.printed_words import RecognisedPage
from inspector.page.verdicts.page import judge_page
from inspector.page.verdicts.visibility.seen_page import seen_page
from inspector.repairs.repairers import TEXT_LAYER_CODES

UNSEEN_LAYERS = Layer.HIDDEN, Layer.REDACTED


def _is_about(warning: DocumentWarning, run: GlyphRun) -> bool:
    near = run.span.box.grown(1)
    return warning.reason is run.span.reason and (not warning.boxes or any(map(near.overlap, warning.boxes)))


class PageFindings:
    """The page is judged again only if that is needed, which spares a plain scan the time."""

    def __init__(
        self,
        file: PdfFile,
        number: int,
        record: RepairPageRecord,
        fixes: Sequence[DocumentWarning],
        kept: Sequence[DocumentWarning],
        secrets: Secrets | None,
    ) -> None:
        self.number, self.fixes, self._kept = number, fixes, kept
        self._file, self._record, self._secrets = file, record, secrets
        self.mends_text = any(fix.code in TEXT_LAYER_CODES for fix in fixes)
        self.recognised = RecognisedPage.unpacked(record.recognised_words if self.mends_text else b"")

    @functools.cached_property
    def evidence(self) -> PdfPageEvidence:
        return self._file.evidence(self.number)

    @functools.cached_property
    def runs(self) -> list[GlyphRun]:
        is_plain_scan = all(fix.code is Code.NO_TEXT_LAYER for fix in self.fixes) and not self._secrets
        if is_plain_scan and not self.recognised.replaced:
            return []
        return seen_page(judge_page(self.evidence, self._record.prior).runs, self.evidence).runs

    @functools.cached_property
    def _replaced(self) -> SpatialIndex[Box]:
        return SpatialIndex((box, box) for box in self.recognised.replaced)

    def is_junk(self, run: GlyphRun) -> bool:
        """Whether recognised words take the place of the run's text."""
        if not self.mends_text or not self._record.recognised or run.annotation is not None:
            return False
        box = run.span.box
        is_replaced = 2 * sum(map(box.overlap, self._replaced.overlapping(box))) > box.area
        return run.span.layer is Layer.GARBLED or (run.span.layer is Layer.BODY and is_replaced)

    def is_unwanted(self, run: GlyphRun) -> bool:
        """Unseen text that is no finding stays, unless it repeats a secret."""
        if run.span.layer not in UNSEEN_LAYERS:
            return run.ocr_layer and self.is_junk(run)
        if run.span.layer is Layer.REDACTED:
            return not any(_is_about(warning, run) for warning in self._kept) and self._mends(Code.FAILED_REDACTION)
        if self._secrets and self._secrets.find(run.span.text):
            return True
        is_finding = any(fix.reason is run.span.reason for fix in self.fixes)
        return is_finding and not any(_is_about(warning, run) for warning in self._kept)

    def _mends(self, code: Code) -> bool:
        return any(fix.code is code for fix in self.fixes)

    @functools.cached_property
    def unwanted_runs(self) -> list[GlyphRun]:
        return list(filter(self.is_unwanted, self.runs))

    @functools.cached_property
    def other_runs(self) -> list[GlyphRun]:
        unwanted = set(map(id, self.unwanted_runs))
        return [run for run in self.runs if id(run) not in unwanted]

    @functools.cached_property
    def redacted_areas(self) -> list[Box]:
        """The redacted words, and the bars whose words are gone from the page and left elsewhere."""
        bars = [box for fix in self.fixes if isinstance(fix.reason, Leftover) for box in fix.boxes]
        return [*(run.span.box for run in self.unwanted_runs if run.span.layer is Layer.REDACTED), *bars]

    @functools.cached_property
    def marks(self) -> list[Box]:
        """The areas that are marked for redaction, if the marks are to be applied."""
        wanted = any(fix.reason in (Redacted.MARKED, Unverified.MARKED_PICTURE) for fix in self.fixes)
        return list(self.evidence.redaction_marks) if wanted else []

    @staticmethod
    def is_picture(run: GlyphRun) -> bool:
        """Whether the run only marks the place of words in a covered picture."""
        return run.span.text == REDACTION_MARK and not run.font

    @property
    def text_layer_code(self) -> Code:
        return next(fix.code for fix in self.fixes if fix.code in TEXT_LAYER_CODES)

    @property
    def removes(self) -> bool:
        return bool(self.unwanted_runs or self.redacted_areas or self.marks)

    def annotation(self, at: int) -> tuple[int, PageAnnotation]:
        """A run's annotation: its place in the page's own array, and what it stores."""
        return self.evidence.annotation_place(at), self.evidence.annotations()[at]
