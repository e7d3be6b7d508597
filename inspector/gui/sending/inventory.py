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


class Cargo(Enum):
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


class CargoItem(NamedTuple):
    text: str
    where: str
    location: Location | None = None


Inventory = dict[Cargo, list[CargoItem]]

_BY_CODE = {
    Code.FAILED_REDACTION: Cargo.REDACTED,
    Code.EARLIER_VERSION: Cargo.VERSIONS,
    Code.HIDDEN_TEXT: Cargo.HIDDEN,
    Code.TRACKED_CHANGES: Cargo.REVISIONS,
    Code.STRUCK_OUT: Cargo.REVISIONS,
    Code.UNREAD_CONTENT: Cargo.UNCHECKED,
    Code.UNREADABLE_PAGE: Cargo.UNCHECKED,
    Code.NOT_VERIFIED: Cargo.UNCHECKED,
}
# What each property that names a person or a firm says about them.
_ROLES = {"lastModifiedBy": "saved it last", "Company": "company", "Manager": "manager", "bcc": "blind copy"}
_THE_FILE = "The file"


class _Lister:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.found: Inventory = {kind: [] for kind in Cargo}
        self._roles: dict[tuple[str, str], dict[str, Location | None]] = defaultdict(dict)  # By name and file.

    def _where(self, part: int) -> str:
        return " › ".join(place_titles(self._contents, part))

    def _file(self, part: int) -> str:
        holder = self._contents.holder(part)
        return attachment_title(holder.attachment) if holder else _THE_FILE

    def warning(self, warning: DocumentWarning) -> None:
        contents = self._contents
        if kind := Cargo.SIGNATURES if warning.reason is UnreadAttachment.SIGNATURE else _BY_CODE.get(warning.code):
            location = contents.location_of(warning)
            is_general = warning.reference.local == DOCUMENT and location.block is None
            file = self._file(location.part) if warning.reference.attachments else _THE_FILE
            text = ("Dismissed: " if warning.id in contents.dismissed else "") + warning.message
            self.found[kind].append(CargoItem(text, file if is_general else self._where(location.part), location))

    def block(self, location: Location, block: Block) -> None:
        if block.kind is BlockKind.COMMENT or block.reason is SlideText.SPEAKER_NOTES:
            text = " ".join(block_text(block, {Layer.HIDDEN, Layer.DELETED})[:_LONGEST].split())
            label = "" if block.kind is BlockKind.COMMENT else "[Speaker notes] "
            self.found[Cargo.COMMENTS].append(CargoItem(label + text, self._where(location.part), location))
            self._name(comment_author(block.marker), "wrote comments", self._file(location.part), location)
        for run in run_kinds(block):
            if run.detail and isinstance(run.reason, Revision):
                self._name(run.detail, "tracked changes", self._file(location.part), location)

    def properties(self, about: Metadata, file: str, location: Location | None) -> None:
        self._name(about.author, "author", file, location)
        for name, value in about.extra:
            if name == ExtraProperty.SIGNATURES:
                self.found[Cargo.SIGNATURES].append(CargoItem(f"{value}.", file, location))
            elif name == ExtraProperty.EARLIER_SAVES and value.isdecimal():
                text = f"{count(int(value), 'earlier save is', 'earlier saves are')} still inside the file."
                self.found[Cargo.VERSIONS].append(CargoItem(text, file, location))
            elif name == ExtraProperty.CHANGED_BY:
                for author in value.split("; "):
                    self._name(author, "tracked changes", file, location)
            elif name in _ROLES:
                self._name(value, _ROLES[name], file, location)

    def attachments(self) -> None:
        for placed in self._contents.attachments.values():
            child, location = placed.attachment, Location(placed.parts.start)
            about, parent = child.metadata, self._contents.attachments.get(placed.route[:-1])
            size = None if about.size_bytes is None else file_size(about.size_bytes)
            unread = "not read" if child.status in (Status.ERROR, Status.UNREAD) else None
            facts = ", ".join(filter(None, [about.format_name, size, unread]))
            title, where = attachment_title(child), attachment_title(parent.attachment) if parent else _THE_FILE
            self.found[Cargo.ATTACHMENTS].append(CargoItem(f"{title} ({facts})" if facts else title, where, location))
            self.properties(about, title, location)

    def people(self) -> Iterator[CargoItem]:
        for (name, file), roles in self._roles.items():
            yield CargoItem(f"{name}: {', '.join(roles)}", file, next(filter(None, roles.values()), None))

    def _name(self, name: str | None, role: str, file: str, location: Location | None) -> None:
        if name and not self._roles[name, file].get(role):
            self._roles[name, file][role] = location


def take_inventory(contents: Contents, token: CancelToken) -> Inventory:
    """Dismissed findings are listed too, since they travel all the same."""
    lister = _Lister(contents)
    for warning in token.watch(contents.document.warnings):
        lister.warning(warning)
    lister.properties(contents.document.metadata, _THE_FILE, None)
    lister.attachments()
    for at, part in enumerate(contents.parts):
        for index, block in enumerate(token.watch(part.blocks)):
            lister.block(Location(at, index), block)
    if unread := len(contents.unrecognised):
        text = f"{count(unread, 'page has', 'pages have')} text that has not been recognised."
        lister.found[Cargo.UNCHECKED].append(
            CargoItem(text, _THE_FILE, Location(contents.positions[contents.unrecognised[0]]))
        )
    return lister.found | {Cargo.PEOPLE: list(lister.people())}
