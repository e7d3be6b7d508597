"""A document as it stands after the decisions about its findings."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from inspector.model import DocumentWarning, ExtractedDocument, Page, Severity, Status, Verdict, page_reference
from inspector.model.phrases import count
from inspector.model.references import Route
from inspector.model.summary import VERDICT_CODES, Summary, outstanding, summarise, untrusted_family_pages
from inspector.review.counts import ReviewCounts
from inspector.review.findings import Decision, ReviewState, findings_of

Decisions = Mapping[str, Decision]  # Those about one file, by finding id.


def state_of(finding_id: str, decisions: Decisions) -> ReviewState | None:
    return decision.state if (decision := decisions.get(finding_id)) else None


def dismissed_ids(decisions: Decisions) -> frozenset[str]:
    return frozenset(name for name, decision in decisions.items() if decision.state is ReviewState.DISMISSED)


def count_warnings(warnings: Iterable[DocumentWarning], decisions: Decisions) -> ReviewCounts:
    return ReviewCounts.of((one.severity, state_of(one.id, decisions)) for one in warnings)


def without_dismissed(document: ExtractedDocument, decisions: Decisions) -> ExtractedDocument:
    """The document as if its dismissed findings had not been made. It serves for verdicts, never for exports."""
    if not (dismissed := dismissed_ids(decisions)):
        return document
    listed = outstanding(document.warnings)
    kept = tuple(one for one in listed if one.id not in dismissed)
    # Dismissing the note that OCR has mended a page must not make that page untrusted again.
    faulty = untrusted_family_pages(document).keys() & {one.reference for one in kept if one.code in VERDICT_CODES}
    excused = {one.reference for one in listed if one.id in dismissed} - faulty

    def passed(pages: Iterable[Page], route: Route = ()) -> tuple[Page, ...]:
        return tuple(
            replace(page, verdict=Verdict.OK)
            if page_reference(page.number).under(route) in excused and page.verdict is not Verdict.BLANK
            else page
            for page in pages
        )

    attachments = tuple(
        replace(one, pages=passed(one.pages, one.reference.attachments)) for one in document.attachments
    )
    errors = {one.id for one in findings_of(document) if one.severity is Severity.ERROR}
    if document.status is Status.EMPTY and errors <= dismissed:
        document = replace(document, status=Status.OK)
    return replace(document, warnings=kept, pages=passed(document.pages), attachments=attachments)


def reviewed_summary(remaining: ExtractedDocument, counts: ReviewCounts) -> Summary:
    """The summary of what `without_dismissed` gave. It never says that nothing was found where something was."""
    summary = summarise(remaining)
    if counts.confirmed:
        summary = summary._replace(detail=summary.detail.replace(" to look at.", f" ({counts.confirmed:,} confirmed)."))
    if not counts.dismissed:
        return summary
    dismissed = f"{count(counts.dismissed, 'finding')} dismissed."
    headline = summary.headline.replace("No faults found", "No faults left")
    return Summary(summary.severity, headline, f"{summary.detail} {dismissed}")
