"""Tells the visibility policy what a page's unseen text is to its reader, so that it can write the warnings."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from inspector.checks.visibility import Role, UnseenText, visibility_warnings
from inspector.model import Box, DocumentWarning, Layer
from inspector.model.reasons import Reason
from inspector.model.reasons.visibility import Hidden, Redacted
from inspector.page.evidence import PageEvidence
from inspector.page.glyphs.runs import GlyphRun, in_margin, may_be_alphanumeric, text_of
from inspector.page.producers import PLACEHOLDER, SLUG

# Three characters in a row, two Chinese ones, or five spaced letters. Less is a stray label, as under a chart.
_WORD = re.compile(r"\S{3}|[^\x00-\u2e7f]{2}|(?:\S ){5}")
_LONGEST_SLUG = 200  # Characters. A longer text in the margin has room for a message.


def _role(reason: Reason, runs: Sequence[GlyphRun], page: Box) -> Role:
    text = text_of(runs)
    if reason is Hidden.COPY or not _WORD.search(text):
        return Role.NOISE
    # A printer's mark, or a template's running header that the page paints over.
    marginal = in_margin(runs, page) and len(text) <= _LONGEST_SLUG
    if marginal and (reason is Hidden.UNDER_BACKGROUND or SLUG.search(text)):
        return Role.ARTEFACT
    return Role.ARTEFACT if all(PLACEHOLDER.match(run.span.text.strip()) for run in runs) else Role.CONTENT


def unseen_text_warnings(runs: Sequence[GlyphRun], evidence: PageEvidence) -> Iterator[DocumentWarning]:
    """One warning for each way in which the page hides or redacts text."""
    groups: dict[Reason, list[GlyphRun]] = defaultdict(list)
    for run in runs:
        span = run.span
        if span.reason and span.layer in (Layer.HIDDEN, Layer.REDACTED) and any(map(may_be_alphanumeric, span.text)):
            groups[span.reason].append(run)
    marked, found = groups.pop(Redacted.MARKED, []), []
    if evidence.redaction_marks:  # A mark is a fault even with no text under it, since it may lie on a picture.
        found.append(UnseenText(Redacted.MARKED, text_of(marked), tuple(evidence.redaction_marks)))
    for reason, group in groups.items():
        boxes = tuple(run.span.box for run in group)
        found.append(UnseenText(reason, text_of(group), boxes, _role(reason, group, evidence.area)))
    return visibility_warnings(found)
