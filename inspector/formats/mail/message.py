"""A message, whichever way it was stored."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from inspector.model import DOCUMENT, Code, DocumentWarning, Severity, warn
from inspector.model.reasons import Reason
from inspector.model.reasons.attachments import MailPart

MESSAGE_TYPE = "message/rfc822"
LINK_TYPE = "message/external-body"  # Of a part that only says where a file is.


class MailBody(NamedTuple):
    text: str
    html: bool = False
    encoding: str | None = None


class MailFile(NamedTuple):
    name: str  # Empty if the message gives none.
    content: bytes | None  # None if the message only links to the file.
    media_type: str | None = None
    charset: str | None = None
    address: str | None = None  # By which an HTML body shows it, as `cid:logo@example.org`.
    skipped: Reason | None = None


@dataclass(slots=True)
class Mail:
    headers: dict[str, str] = field(default_factory=dict)  # Decoded, by their names in lower case.
    bodies: list[MailBody] = field(default_factory=list)  # What a mail program shows, in order.
    alternatives: list[MailBody] = field(default_factory=list)  # Other forms of those, which it does not show.
    files: list[MailFile] = field(default_factory=list)
    warnings: list[DocumentWarning] = field(default_factory=list)
    is_whole: bool = False  # Of a part that holds the message once more, as `winmail.dat` does.

    def add(self, other: Mail, shown: bool = True) -> None:
        """Take in the content of a part of this message."""
        (self.bodies if shown else self.alternatives).extend(other.bodies)
        self.alternatives += other.alternatives
        self.files += other.files
        self.warnings += other.warnings

    def report(self, reason: MailPart, severity: Severity | None = None) -> None:
        code = Code.UNREAD_CONTENT if reason in (MailPart.ENCRYPTED, MailPart.OTHER_ITEM) else Code.DAMAGED_FILE
        self.warnings.append(warn(code, reason.sentence, reason=reason, severity=severity, reference=DOCUMENT))
