"""Whether an attachment would carry its parent's secrets out."""

from __future__ import annotations

from collections.abc import Iterator

from inspector.checks.secrets import Secrets
from inspector.model import ExtractedDocument, Severity, Status
from inspector.model.blocks import REDACTION_MARK
from inspector.model.references import Route
from inspector.model.warnings import Code
from inspector.pipeline import Extraction

_READ = Status.OK, Status.EMPTY
_NOT_WHOLLY_READ = Code.UNREAD_CONTENT, Code.UNREADABLE_PAGE


def unread_pages(extraction: Extraction, document: ExtractedDocument) -> Iterator[tuple[Route, list[int]]]:
    """The pages of attachments whose words only OCR can give."""
    for child in document.attachments:
        route = child.reference.attachments
        paged = extraction.member(route).paged if child.status in _READ else None
        if paged and (pages := [number for number, record in paged.page_records().items() if record.awaits_ocr]):
            yield route, pages


def _strings(document: ExtractedDocument) -> Iterator[str]:
    about = document.metadata
    yield from filter(None, (about.title, about.author, about.producer, *(value for _, value in about.extra)))
    for block in document.blocks:
        yield " ".join(filter(None, (block.title, block.detail, block.marker)))
        yield "".join([run.text for run in block.runs])
        yield " ".join(run.text for run in block.runs)
        yield from filter(None, {extra for run in block.runs for extra in (run.link, run.detail)})


def may_repeat_secret(extraction: Extraction, document: ExtractedDocument, route: Route, secrets: Secrets) -> bool:
    """For an attachment with all that it holds in turn. What could not be read may repeat anything."""
    depth = len(route)
    family = [one for one in document.attachments if one.reference.attachments[:depth] == route]
    findings = (one for one in document.warnings if one.reference.attachments[:depth] == route)
    if any(child.status not in _READ for child in family):
        return True
    if any(one.code in _NOT_WHOLLY_READ and one.severity is not Severity.INFO for one in findings):
        return True
    # A member's own document has not passed the family's gate, so the repeats are still in it.
    members = [extraction.member(child.reference.attachments) for child in family]
    names = (member.source.name for member in members[1:])
    texts = (text for member in members for text in _strings(member.document))
    return any(secrets.find(text.replace(REDACTION_MARK, " ")) for some in (names, texts) for text in some)
