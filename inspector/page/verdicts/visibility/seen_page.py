"""All that a reader sees and does not see on a page: its judged runs, its stored values and its covered pictures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.checks.visibility import UnseenText, visibility_warnings
from inspector.model import Box, Code, DocumentWarning, Layer, Severity, warn
from inspector.model.blocks import REDACTION_MARK
from inspector.model.geometry import SpatialIndex
from inspector.model.reasons.visibility import Redacted, Unverified
from inspector.page.annotations.labels import beside_labels
from inspector.page.annotations.values import CheckedValues, checked_values
from inspector.page.evidence import PageEvidence
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.verdicts.garbled.undrawn import unseen_run, with_run_in_place
from inspector.page.verdicts.visibility.covered_pictures import covered_words, marks_on_ink
from inspector.page.verdicts.visibility.roles import unseen_texts


class SeenPage(NamedTuple):
    runs: list[GlyphRun]  # In the order in which layout takes them.
    warnings: list[DocumentWarning]
    redactions: list[Box]  # The areas that are painted black in every rendering.
    secrets: frozenset[str]  # Those that are in no redacted run.


def _unverified_marks(known: Sequence[Box], evidence: PageEvidence) -> Iterator[DocumentWarning]:
    index = SpatialIndex(((box, box) for box in known), evidence.area.height)
    if marks := marks_on_ink([mark for mark in evidence.redaction_marks if not index.overlapping(mark, 1)], evidence):
        reason, remedy = Unverified.MARKED_PICTURE, "Apply the redaction before sharing the file."
        yield warn(
            Code.NOT_VERIFIED, reason.sentence, reason=reason, severity=Severity.WARNING, remedy=remedy, boxes=marks
        )


def seen_page(runs: list[GlyphRun], evidence: PageEvidence) -> SeenPage:
    values = CheckedValues({}, [], set())
    if annotations := evidence.annotations():
        visible = [run.span for run in runs if run.span.layer is Layer.BODY]
        orientation = PageOrientation.of(visible, evidence.area.width, evidence.area.height)
        values = checked_values(runs, evidence, orientation)
        runs = beside_labels([run for run in runs if run.annotation is None], values.runs, annotations, orientation)
    redacted = [run.span.box for run in runs if run.span.layer is Layer.REDACTED]
    covered = covered_words(evidence, SpatialIndex((box, box) for box in redacted))
    marks = set(evidence.redaction_marks)
    in_pictures = [UnseenText(Redacted.MARKED if box in marks else Redacted.PIXELS, "", (box,)) for box, _ in covered]
    redacted += [one.box for one in covered]
    warnings = [*values.warnings, *visibility_warnings([*unseen_texts(runs, evidence.area), *in_pictures])]
    if marks:
        warnings += _unverified_marks(redacted, evidence)
    secrets = frozenset({*values.secrets, *(one.text for one in covered if one.text)})
    for line, (box, _) in enumerate(covered, max((run.line for run in runs), default=0) + 1):
        mark = unseen_run(REDACTION_MARK, box, Layer.REDACTED, line)
        runs = with_run_in_place(
            runs, mark.moved_to(Layer.REDACTED, Redacted.MARKED if box in marks else Redacted.PIXELS)
        )
    return SeenPage(runs, warnings, [*redacted, *evidence.redaction_marks], secrets)
