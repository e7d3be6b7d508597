"""A document in a few words, for the window, the commands and the reports alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from inspector.model.attachments import attachment_names, pages_by_reference, place_label
from inspector.model.document import ExtractedDocument, Page, Status, Verdict
from inspector.model.phrases import count
from inspector.model.reasons.pages import NOT_FOR_OCR
from inspector.model.references import DOCUMENT, PartKind, Reference, page_reference
from inspector.model.warnings import Code, DocumentWarning, Severity, by_reference, is_recovered, worst

_FAULTS = {
    Verdict.MISSING: "without a text layer",
    Verdict.PARTIAL: "partly missing",
    Verdict.GARBLED: "garbled",
    Verdict.UNREADABLE: "unreadable",
}
VERDICT_CODES = {Code.NO_TEXT_LAYER, Code.PARTIAL_TEXT_LAYER, Code.GARBLED_TEXT, Code.UNREADABLE_PAGE}
_GAPS = {Code.NOT_VERIFIED, Code.UNREAD_CONTENT}
_FINDINGS = {
    Code.EARLIER_VERSION: "text from an earlier version",
    Code.STRUCK_OUT: "struck-out text",
    Code.FAILED_REDACTION: "a failed redaction",
    Code.DAMAGED_FILE: "damage",
    Code.CUSTOM_CHECK: "what a custom check looks for",
    Code.NEEDS_JAVASCRIPT: "text that needs JavaScript",
    Code.TEXT_IN_IMAGE: "text in a picture",
    Code.LITTLE_TEXT: "very little text",
    Code.NOT_VERIFIED: "text that could not be verified",
}


class Summary(NamedTuple):
    severity: Severity | None  # None where all is well.
    headline: str
    detail: str


def _recognised_parts(warnings: Sequence[DocumentWarning]) -> set[Reference]:
    return {warning.reference for warning in warnings if warning.code is Code.TEXT_RECOGNISED}


def outstanding(warnings: Sequence[DocumentWarning]) -> list[DocumentWarning]:
    """The warnings, less those about a page's text layer that OCR has since replaced."""
    pages = {reference for reference in _recognised_parts(warnings) if reference.kind is PartKind.PAGE}
    replaced = (
        one.code in VERDICT_CODES and one.reason not in NOT_FOR_OCR and one.reference in pages for one in warnings
    )
    return [one for one, is_replaced in zip(warnings, replaced, strict=True) if not is_replaced]


def untrusted_family_pages(document: ExtractedDocument) -> dict[Reference, Page]:
    """The pages whose text is missing or wrong, and that neither OCR nor the glyphs' shapes have mended."""
    by_page = by_reference(document.warnings)
    mended = _recognised_parts(document.warnings) | {
        reference for reference, own in by_page.items() if is_recovered(own)
    }
    pages = pages_by_reference(document).items()
    return {reference: page for reference, page in pages if page.verdict in _FAULTS and reference not in mended}


def untrusted_pages(document: ExtractedDocument) -> list[Page]:
    """The untrusted pages of the file itself, without those of its attachments."""
    return [page for reference, page in untrusted_family_pages(document).items() if not reference.attachments]


def _findings(warnings: list[DocumentWarning]) -> str:
    """`a failed redaction and hidden text`, the most harmful first."""
    ordered = sorted(warnings, key=lambda one: (-one.severity.rank, one.code is not Code.FAILED_REDACTION))
    *first, last = dict.fromkeys(_FINDINGS.get(one.code, one.code.caption.lower()) for one in ordered)
    return f"{', '.join(first)} and {last}" if first else last


def _holder(document: ExtractedDocument, warnings: list[DocumentWarning]) -> str:
    """The name of the part, the attachment or the file that all these warnings are in."""
    place, *others = {warning.reference for warning in warnings}
    if others:
        in_one_file = all(other.attachments == place.attachments for other in others)
        place = DOCUMENT.under(place.attachments) if in_one_file else DOCUMENT
    return place_label(place, attachment_names(document))


def _untrusted_summary(document: ExtractedDocument, bad: list[Page], serious: list[DocumentWarning]) -> Summary:
    """The summary of a file with untrusted pages. A failed redaction does more harm than they do, and comes first."""
    faults = Counter(page.verdict for page in bad)
    which = f"{len(bad):,} of {len(document.pages):,} pages" if len(document.pages) > 1 else "The page"
    headline = f"{which} {'has' if len(bad) == 1 else 'have'} text that cannot be extracted"
    detail = ", ".join(f"{faults[verdict]:,} {words}" for verdict, words in _FAULTS.items() if faults[verdict]) + "."
    counted = {page_reference(page.number) for page in bad}
    others = [one for one in serious if one.code not in VERDICT_CODES or one.reference not in counted]
    if leaks := [one for one in others if one.code is Code.FAILED_REDACTION]:
        detail = f"{headline}." if len(document.pages) > 1 else "It also has text that cannot be extracted."
        headline = f"{_holder(document, leaks)} holds {_findings(leaks)}"
        others = [one for one in others if one.code is not Code.FAILED_REDACTION]
    if others:
        detail += f" {_holder(document, others)} also holds {_findings(others)}."
    return Summary(Severity.ERROR, headline, detail)


def _what_was_checked(document: ExtractedDocument) -> str:
    """`3 sheets and 2 attachments`."""
    own = [part for part in document.all_parts if not part.reference.attachments]
    numbered = Counter(part.reference.kind for part in own)
    amounts = {
        "page": len(document.pages),
        "sheet": numbered[PartKind.SHEET],
        "slide": numbered[PartKind.SLIDE],
    }
    if not any(amounts.values()):
        amounts["section" if numbered[PartKind.SECTION] else "part"] = sum(bool(part.text) for part in own)
    amounts["attachment"] = sum(one.status in (Status.OK, Status.EMPTY) for one in document.attachments)
    return " and ".join(count(number, noun) for noun, number in amounts.items() if number)


def _unchecked(document: ExtractedDocument) -> list[str]:
    """A sentence for each kind of thing that the checks did not reach."""
    gaps = (one for one in document.warnings if one.code in _GAPS and one.severity is Severity.INFO)
    sentences = list(dict.fromkeys(one.reason.sentence if one.reason else one.message for one in gaps))
    if (others := (document.metadata.page_count or 0) - len(document.pages)) > 0:
        sentences.insert(0, f"{count(others, 'other page was', 'other pages were')} not read.")
    return sentences


def _comments_note(document: ExtractedDocument) -> list[str]:
    """Comments are no fault, but they travel with the file."""
    return ["The file carries comments."] if any(one.code is Code.COMMENTS for one in document.warnings) else []


def summarise(document: ExtractedDocument) -> Summary:
    """The answer to "can I trust this document?"."""
    if document.error:
        return Summary(
            Severity.ERROR, "The file could not be read", f"{document.error.message} {document.error.remedy}"
        )
    serious = [warning for warning in outstanding(document.warnings) if warning.severity is not Severity.INFO]
    if bad := untrusted_pages(document):
        return _untrusted_summary(document, bad, serious)
    if document.status is Status.EMPTY:
        unread = any(one.status is Status.UNREAD for one in document.attachments)
        cause = "Its attachments were only listed." if unread else "It holds no words."
        return Summary(Severity.ERROR, "The file has no text", serious[0].message if serious else cause)
    if gravest := worst(serious):
        detail = serious[0].message if len(serious) == 1 else f"{count(len(serious), 'warning')} to look at."
        return Summary(
            gravest.severity,
            f"{_holder(document, serious)} holds {_findings(serious)}",
            " ".join([detail, *_comments_note(document)]),
        )
    unchecked = _unchecked(document)
    if any(warning.code in (Code.TEXT_RECOGNISED, Code.OCR_LAYER) for warning in document.warnings):
        detail = " ".join([Code.TEXT_RECOGNISED.remedy, *unchecked])
        return Summary(Severity.INFO, "Some of the text comes from OCR", " ".join([detail, *_comments_note(document)]))
    detail = " ".join([f"{_what_was_checked(document)} checked.", *unchecked, *_comments_note(document)])
    if unchecked:
        return Summary(Severity.INFO, "No faults found, but not everything could be checked", detail)
    return Summary(None, "No faults found", detail)


def summarise_attachment(member: ExtractedDocument) -> Summary:
    """The summary of an attachment. Among attachments, one without words, such as a photo, is no fault."""
    if member.status is Status.UNREAD:
        return Summary(Severity.INFO, "The attachment was not read", " ".join(one.message for one in member.warnings))
    summary = summarise(member)
    harmless = member.status is Status.EMPTY and all(one.severity is Severity.INFO for one in member.warnings)
    return summary._replace(severity=Severity.INFO) if harmless else summary
