"""What travels with a file unseen, by kind. The time to list it grows with the document."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from inspector.checks.comments import comment_author
from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.location import Location
from inspector.gui.state.titles import attachment_title, place_titles
from inspector.model import DOCUMENT, Block, BlockKind, Code, DocumentWarning, Layer, Metadata, Status
from inspector.model.document import ExtraProperty
from inspector.model.joining import block_text
from inspector.model.packed_tables import run_kinds
from inspector.model.phrases import count, file_size
from inspector.model.reasons.attachments import UnreadAttachment
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.slides import SlideText

_LONGEST = 400  # Characters of a comment. The Text tab has all of it.


class InventoryKind(Enum):
    """The kinds, the most harmful first, each with its title and icon."""

    REDACTED = "Text under redactions", "marker"
    VERSIONS = "Earlier versions", "history"
    HIDDEN = "Hidden text", "eye-off-outline"
    REVISIONS = "Tracked changes and struck-out text", "format-strikethrough-variant"
    COMMENTS = "Comments and speaker notes", "comment-outline"
    PEOPLE = "Authors and other names", "account-outline"
    ATTACHMENTS = "Attachments", "paperclip"
    SIGNATURES = "Digital signatures", "draw"
    UNCHECKED = "Not checked", "help-circle-outline"

    def __init__(self, title: str, icon: str) -> None:
        self.title, self.icon = title, icon


class InventoryItem(NamedTuple):
    text: str
    where: str
    location: Location | None = None
    amount: int = 1  # What it adds to the count of its kind.


Inventory = dict[InventoryKind, list[InventoryItem]]

_BY_CODE = {
    Code.FAILED_REDACTION: InventoryKind.REDACTED,
    Code.EARLIER_VERSION: InventoryKind.VERSIONS,
    Code.HIDDEN_TEXT: InventoryKind.HIDDEN,
    Code.TRACKED_CHANGES: InventoryKind.REVISIONS,
    Code.STRUCK_OUT: InventoryKind.REVISIONS,
    Code.UNREAD_CONTENT: InventoryKind.UNCHECKED,
    Code.UNREADABLE_PAGE: InventoryKind.UNCHECKED,
    Code.NOT_VERIFIED: InventoryKind.UNCHECKED,
}
# What each property that names a person or a firm says about them.
_ROLES = {"lastModifiedBy": "last editor", "Company": "company", "Manager": "manager", "bcc": "blind copy"}
_THE_FILE = "The file"


def _quotation_first(message: str) -> str:
    """A narrow row shows only the start of a message, and the hidden words matter more than how they are hidden."""
    cause, _, quotation = message.partition(": “")
    return f"“{quotation} {cause}." if quotation else message


class _InventoryBuilder:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.found: Inventory = {kind: [] for kind in InventoryKind}
        self._roles: dict[tuple[str, str], dict[str, Location | None]] = defaultdict(dict)  # By name and file.

    def _where(self, part: int) -> str:
        return " › ".join(place_titles(self._contents, part))

    def _file(self, part: int) -> str:
        holder = self._contents.holder(part)
        return attachment_title(holder.attachment) if holder else _THE_FILE

    def add_warning(self, warning: DocumentWarning) -> None:
        contents = self._contents
        if (
            kind := InventoryKind.SIGNATURES
            if warning.reason is UnreadAttachment.SIGNATURE
            else _BY_CODE.get(warning.code)
        ):
            location = contents.location_of(warning)
            is_general = warning.reference.local == DOCUMENT and location.block is None
            file = self._file(location.part) if warning.reference.attachments else _THE_FILE
            text = ("Dismissed: " if warning.id in contents.dismissed else "") + _quotation_first(warning.message)
            amount = 0 if kind is InventoryKind.VERSIONS else warning.places  # The saves are what is counted.
            where = file if is_general else self._where(location.part)
            self.found[kind].append(InventoryItem(text, where, location, amount))

    def add_block(self, location: Location, block: Block) -> None:
        if block.kind is BlockKind.COMMENT or block.reason is SlideText.SPEAKER_NOTES:
            text = " ".join(block_text(block, {Layer.HIDDEN, Layer.DELETED})[:_LONGEST].split())
            label = "" if block.kind is BlockKind.COMMENT else "[Speaker notes] "
            self.found[InventoryKind.COMMENTS].append(InventoryItem(label + text, self._where(location.part), location))
            self._add_person(comment_author(block.marker), "wrote comments", self._file(location.part), location)
        for run in run_kinds(block):
            if run.detail and isinstance(run.reason, Revision):
                self._add_person(run.detail, "tracked changes", self._file(location.part), location)

    def add_properties(self, about: Metadata, file: str, location: Location | None) -> None:
        self._add_person(about.author, "author", file, location)
        for name, value in about.extra:
            if name == ExtraProperty.SIGNATURES:
                self.found[InventoryKind.SIGNATURES].append(InventoryItem(f"{value}.", file, location))
            elif name == ExtraProperty.EARLIER_SAVES and value.isdecimal():
                text = f"{count(int(value), 'earlier save is', 'earlier saves are')} still inside the file."
                self.found[InventoryKind.VERSIONS].append(InventoryItem(text, file, location, int(value)))
            elif name == ExtraProperty.CHANGED_BY:
                for author in value.split("; "):
                    self._add_person(author, "tracked changes", file, location)
            elif name in _ROLES:
                self._add_person(value, _ROLES[name], file, location)

    def add_attachments(self) -> None:
        for placed in self._contents.attachments.values():
            child, location = placed.attachment, Location(placed.parts.start)
            about, parent = child.metadata, self._contents.attachments.get(placed.route[:-1])
            size = None if about.size_bytes is None else file_size(about.size_bytes)
            unread = "not read" if child.status in (Status.ERROR, Status.UNREAD) else None
            facts = ", ".join(filter(None, [about.format_name, size, unread]))
            title, where = attachment_title(child), attachment_title(parent.attachment) if parent else _THE_FILE
            self.found[InventoryKind.ATTACHMENTS].append(
                InventoryItem(f"{title} ({facts})" if facts else title, where, location)
            )
            self.add_properties(about, title, location)

    def people(self) -> Iterator[InventoryItem]:
        for (name, file), roles in self._roles.items():
            yield InventoryItem(f"{name}: {', '.join(roles)}", file, next(filter(None, roles.values()), None))

    def _add_person(self, name: str | None, role: str, file: str, location: Location | None) -> None:
        if name and not self._roles[name, file].get(role):
            self._roles[name, file][role] = location


def take_inventory(contents: Contents, token: CancelToken) -> Inventory:
    """Dismissed findings are listed too, since they travel all the same."""
    builder = _InventoryBuilder(contents)
    for warning in token.watch(contents.document.warnings):
        builder.add_warning(warning)
    builder.add_properties(contents.document.metadata, _THE_FILE, None)
    builder.add_attachments()
    for at, part in enumerate(contents.parts):
        for index, block in enumerate(token.watch(part.blocks)):
            builder.add_block(Location(at, index), block)
    if unread := len(contents.unrecognised):
        text = f"{count(unread, 'page has', 'pages have')} text that has not been recognised."
        builder.found[InventoryKind.UNCHECKED].append(
            InventoryItem(text, _THE_FILE, Location(contents.positions[contents.unrecognised[0]]))
        )
    return builder.found | {InventoryKind.PEOPLE: list(builder.people())}
