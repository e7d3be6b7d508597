"""A document as the panes need it: indexed, so that no pane ever walks all of it on the window's thread."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from inspector.export.sections import sections
from inspector.gui.state.attachments import PlacedAttachment, place_attachments, shown_parts
from inspector.gui.state.finding_index import FindingIndex
from inspector.gui.state.location import Location
from inspector.model import (
    DOCUMENT,
    Block,
    Code,
    DocumentWarning,
    ExtractedDocument,
    Page,
    Part,
    Reference,
    Severity,
    page_reference,
)
from inspector.model.attachments import pages_by_reference
from inspector.model.page_status import PageStatus, page_status
from inspector.model.references import Route
from inspector.model.summary import Summary, outstanding, summarise, untrusted_family_pages
from inspector.model.warnings import by_named_page
from inspector.pipeline import PageRead
from inspector.repairs import mendable_findings
from inspector.review.documents import Decisions, dismissed_ids, reviewed_summary, without_dismissed

# After a reload, the selected block is looked for among this many. Only a file without pages has larger parts.
_SEARCHED_BLOCKS = 5000


# Rough heights in the text pane. A part's heading rule counts as two blocks.
_PIXELS_PER_CHARACTER, _PIXELS_PER_BLOCK = 0.3, 24
_WHOLE_FILE = -1  # In place of a part's position, for a warning that is about no one part.


class OutlineHeading(NamedTuple):
    start: Location
    last: Location  # The last block of its own section.
    depth: int  # How many headings it is nested in.
    title: str
    characters: int  # Of its own section, up to the next heading.


def estimated_height(characters: int, blocks: int) -> int:
    """Roughly the pixels that text takes in the text pane. Only the scroll bar relies on it."""
    return int(characters * _PIXELS_PER_CHARACTER) + blocks * _PIXELS_PER_BLOCK


def _height(part: Part) -> int:
    return estimated_height(len(part.text), len(part.blocks) + 2)


def _headings(document: ExtractedDocument, positions: Mapping[Reference, int]) -> Iterator[OutlineHeading]:
    titled = document.pages or any(part.section_title is not None for part in document.all_parts)
    for section in sections(document) if titled else ():
        if section.title is not None:
            first, last = section.blocks[0], section.blocks[-1]
            start = Location(positions[first.part.reference], _position(first.part.blocks, first.block))
            end = Location(positions[last.part.reference], _position(last.part.blocks, last.block))
            yield OutlineHeading(start, end, len(section.titles) - 1, section.title, section.end - section.start)


def _position(blocks: Sequence[Block], block: Block) -> int | None:
    """None for the heading that stands for an attachment. Comparing whole blocks would visit all of a table's cells."""
    return next((at for at, one in enumerate(blocks) if one is block), None)


def _unrecognised(document: ExtractedDocument) -> list[Reference]:
    """The untrusted pages or, if there are none, those with pictures of text. OCR is not offered twice for a page."""
    untrusted = {at for at, page in untrusted_family_pages(document).items() if page.verdict and page.verdict.untrusted}
    pictures = (one for one in document.warnings if one.code is Code.TEXT_IN_IMAGE)
    pictured = {one.reference for one in pictures if one.severity is not Severity.INFO}
    waiting = [reference for reference, page in pages_by_reference(document).items() if not page.recognised]
    return [one for one in waiting if one in untrusted] or [one for one in waiting if one in pictured]


def _page_of(at: int, pages: Sequence[Page], holder: PlacedAttachment | None) -> Page | None:
    if holder:
        at, pages = at - holder.parts.start, holder.attachment.pages
    return pages[at] if at < len(pages) else None


def _by_part(
    warnings: Iterable[DocumentWarning], positions: Mapping[Reference, int]
) -> dict[int, list[DocumentWarning]]:
    found: dict[int, list[DocumentWarning]] = {}
    for warning in warnings:
        found.setdefault(positions.get(warning.reference, _WHOLE_FILE), []).append(warning)
    return found


def _in_order(
    general: Sequence[DocumentWarning], by_part: Mapping[int, Sequence[DocumentWarning]]
) -> list[DocumentWarning]:
    return [*general, *(warning for at in sorted(by_part) for warning in by_part[at])]


def _statuses(
    document: ExtractedDocument, parts: Sequence[Part], by_part: Mapping[int, Sequence[DocumentWarning]]
) -> list[PageStatus]:
    pages, naming = pages_by_reference(document), by_named_page(document.warnings)
    return [
        page_status(pages.get(part.reference), [*by_part.get(at, ()), *naming.get(part.reference, ())])
        for at, part in enumerate(parts)
    ]


@dataclass(frozen=True, eq=False)
class Contents:
    """There is always at least one part. A file with pages has one for each page, whether it has been read or not."""

    document: ExtractedDocument  # It has no parts until the whole file is read, so use the fields below.
    parts: Sequence[Part]
    pages: Sequence[Page]  # The file's own, without those of its attachments.
    heights: Sequence[int]
    statuses: Sequence[PageStatus]
    positions: Mapping[Reference, int]  # Of the parts, by reference. An attachment's is that of its first part.
    general: Sequence[DocumentWarning]  # The warnings that are about no one part.
    by_part: Mapping[int, Sequence[DocumentWarning]]  # Without those that OCR has mended, or that are dismissed.
    findings: FindingIndex  # With those that are dismissed.
    warned_blocks: Mapping[str, int] = field(default_factory=dict)  # By id, each one's position in its part.
    headings: Sequence[OutlineHeading] = ()
    unrecognised: Sequence[Reference] = ()  # The pages that OCR could mend.
    first_warnings: Mapping[Code, DocumentWarning] = field(default_factory=dict)  # The first of each code.
    summary: Summary | None = None  # None until the whole file has been read.
    attachments: Mapping[Route, PlacedAttachment] = field(default_factory=dict)
    mendable: Sequence[DocumentWarning] = ()  # The findings that a repair would mend, the dismissed ones too.
    decisions: Decisions = field(default_factory=dict)
    dismissed: frozenset[str] = frozenset()  # The ids of those findings.
    warnings: Sequence[DocumentWarning] = field(init=False)  # Those of `general` and `by_part`.
    naming: Mapping[Reference, Sequence[DocumentWarning]] = field(init=False)  # By each page that they name.
    offsets: Sequence[int] = field(init=False)  # The sum of the heights before each part, and of all.

    def __post_init__(self) -> None:
        object.__setattr__(self, "warnings", _in_order(self.general, self.by_part))
        object.__setattr__(self, "naming", by_named_page(self.warnings))
        object.__setattr__(self, "offsets", [0, *accumulate(self.heights)])

    @staticmethod
    def of(document: ExtractedDocument, finished: bool = False) -> Contents:
        """Index a document. The time grows with the document, so call it off the window's thread."""
        unread = (Part(page_reference(page.number), "", page.number) for page in document.pages)
        parts = shown_parts(document) or tuple(unread) or (Part(DOCUMENT, ""),)
        positions = {part.reference: at for at, part in enumerate(parts)}
        attachments = place_attachments(document, parts)
        positions |= {one.attachment.reference: one.parts.start for one in attachments.values()}
        by_part = _by_part(outstanding(document.warnings), positions)
        general, pages = by_part.pop(_WHOLE_FILE, []), document.pages
        named = {warning.block for warning in document.warnings if warning.block}
        blocks = (pair for at in by_part for pair in enumerate(parts[at].blocks)) if named else ()
        return Contents(
            document,
            parts,
            pages,
            [_height(part) for part in parts],
            _statuses(document, parts, by_part),
            positions,
            general,
            by_part,
            FindingIndex.of(_in_order(general, by_part), {}),
            {block.id: index for index, block in blocks if block.id in named},
            list(_headings(document, positions)) if finished else (),
            _unrecognised(document) if finished else (),
            {warning.code: warning for warning in reversed(document.warnings)},
            summarise(document) if finished else None,
            attachments,
            mendable_findings(document) if finished else (),
        )

    def with_decisions(self, decisions: Decisions) -> Contents:
        """The finished document under other decisions. Call it off the window's thread too."""
        if decisions == self.decisions:
            return self
        remaining, dismissed = without_dismissed(self.document, decisions), dismissed_ids(decisions)
        findings = FindingIndex.of(self.findings.warnings, decisions)
        by_part = _by_part((one for one in findings.warnings if one.id not in dismissed), self.positions)
        return replace(
            self,
            statuses=_statuses(remaining, self.parts, by_part),
            general=by_part.pop(_WHOLE_FILE, []),
            by_part=by_part,
            findings=findings,
            unrecognised=_unrecognised(remaining),
            first_warnings={warning.code: warning for warning in reversed(remaining.warnings)},
            summary=reviewed_summary(remaining, findings.counts),
            decisions=decisions,
            dismissed=dismissed,
        )

    def with_pages(self, reads: Sequence[PageRead]) -> Contents:
        parts, pages, by_part = list(self.parts), list(self.pages), dict(self.by_part)
        heights, statuses = list(self.heights), list(self.statuses)
        for read in reads:
            at = self.positions[read.part.reference]
            parts[at], pages[at], heights[at] = read.part, read.page, _height(read.part)
            if read.warnings or at in by_part:
                by_part[at] = outstanding(read.warnings)
            statuses[at] = page_status(read.page, by_part.get(at, ()))
        findings = self.findings
        if by_part != self.by_part:
            reread = {read.part.reference for read in reads}
            dismissed = (one for one in findings.warnings if one.id in self.dismissed and one.reference not in reread)
            listed = [*_in_order(self.general, by_part), *dismissed]
            listed.sort(key=lambda one: self.positions.get(one.reference, _WHOLE_FILE))
            findings = FindingIndex.of(listed, self.decisions)
        return replace(
            self, parts=parts, pages=pages, heights=heights, statuses=statuses, by_part=by_part, findings=findings
        )

    @property
    def open_mendable(self) -> list[DocumentWarning]:
        return [one for one in self.mendable if one.id not in self.dismissed]

    def page(self, part: int) -> Page | None:
        """None where the file or the attachment that holds the part has no pages."""
        return _page_of(part, self.pages, self.holder(part))

    def route(self, part: int) -> Route:
        """That of the attachment that holds the part. It is empty for the file's own parts."""
        return self.parts[part].reference.attachments if self.attachments else ()

    def holder(self, part: int) -> PlacedAttachment | None:
        return self.attachments.get(self.route(part))

    def parts_of(self, route: Route) -> range:
        """The positions of an attachment's own parts or, with an empty route, of the file's."""
        if route:
            return self.attachments[route].parts
        return range(next((one.parts.start for one in self.attachments.values()), len(self.parts)))

    def warnings_of(self, part: int) -> Sequence[DocumentWarning]:
        return self.by_part.get(part, ())

    def warnings_concerning(self, part: int) -> Sequence[DocumentWarning]:
        """Its own, and those about the whole file that name it."""
        own = self.warnings_of(part)
        return [*own, *(one for one in self.naming.get(self.parts[part].reference, ()) if one not in own)]

    def block(self, location: Location) -> Block | None:
        return None if location.block is None else self.parts[location.part].blocks[location.block]

    def location_of(self, warning: DocumentWarning) -> Location:
        part = self.positions.get(warning.reference, 0)
        blocks, block = self.parts[part].blocks, self.warned_blocks.get(warning.block or "")
        if block is None and warning.boxes and warning.code in (Code.HIDDEN_TEXT, Code.FAILED_REDACTION):
            box = warning.boxes[0]
            block = self.block_under(part, (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2)
        known = block is not None and block < len(blocks)
        return Location(part, block if known else None, warning=warning, boxes=warning.boxes)

    def block_under(self, part: int, x: float, y: float) -> int | None:
        """The block with the smallest run or box at this point of a page."""
        blocks = enumerate(self.parts[part].blocks)
        boxes = ((box, at) for at, block in blocks for box in (block.box, *(run.box for run in block.runs)))
        under = [(box.area, at) for box, at in boxes if box and box.contains(x, y)]
        return min(under)[1] if under else None

    def follow(self, location: Location, earlier: Contents) -> Location:
        """The location that corresponds to one in an `earlier` state of the same file."""
        part = min(location.part, len(self.parts) - 1)
        blocks, old = self.parts[part].blocks, earlier.block(location) if part == location.part else None
        warning = self.findings.same_as(location.warning, self.warnings_of(part))
        before, now = earlier.page(location.part) if old else None, self.page(part)
        if old is None or location.block is None or (before and now and before.recognised != now.recognised):
            return Location(part, warning=warning, boxes=location.boxes if warning else ())
        if location.block < len(blocks) and blocks[location.block].id == old.id:
            if len(blocks[location.block].runs) == len(old.runs):
                return location._replace(warning=warning)
            return Location(part, location.block)
        same = (at for at, block in enumerate(blocks[:_SEARCHED_BLOCKS]) if block.id == old.id)
        return Location(part, next(same, None))

    def nearest(self, location: Location) -> Location:
        """This location if the document has it, or else its part, or else the last part."""
        return location if self.holds(location) else Location(min(location.part, len(self.parts) - 1))

    def holds(self, location: Location) -> bool:
        if location.part >= len(self.parts):
            return False
        blocks = self.parts[location.part].blocks
        if location.block is None:
            return True
        return location.block < len(blocks) and (location.run or -1) < len(blocks[location.block].runs)


def selected_cell(contents: Contents, location: Location) -> int | None:
    """The position of the table cell that was pointed at."""
    block = contents.block(location)
    if not block or not block.cells or location.run is None:
        return None
    return max(bisect_right(block.cells, location.run, key=lambda cell: cell.start) - 1, 0)
