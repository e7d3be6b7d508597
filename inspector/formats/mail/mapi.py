"""Outlook's own form of a message (MS-OXCMSG): properties by number, as MSG and TNEF files hold them."""

from __future__ import annotations

import codecs
import contextlib
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from enum import IntEnum

from w3lib.encoding import html_body_declared_encoding

from inspector.formats.decoding import decode
from inspector.formats.mail.code_pages import ansi_code_page, code_page_label
from inspector.formats.mail.message import MESSAGE_TYPE, Mail, MailBody, MailFile
from inspector.formats.mail.rtf import rtf_body
from inspector.formats.mail.writing import as_eml
from inspector.model import Severity
from inspector.model.reasons.attachments import MailPart

_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)  # Times count tenths of a microsecond from here.
_OTHER_ITEMS = "ipm.appointment", "ipm.contact", "ipm.distlist", "ipm.schedule", "ipm.task"
_RECIPIENT_HEADERS = {1: "to", 2: "cc", 3: "bcc"}


class MapiTag(IntEnum):
    MESSAGE_CLASS = 0x001A
    SUBJECT = 0x0037
    SENT = 0x0039
    AUTHOR_NAME = 0x0042
    AUTHOR_ADDRESS = 0x0065
    RECIPIENT_TYPE = 0x0C15
    SENDER_NAME = 0x0C1A
    SENDER_ADDRESS = 0x0C1F
    DISPLAY_BCC = 0x0E02
    DISPLAY_CC = 0x0E03
    DISPLAY_TO = 0x0E04
    DELIVERED = 0x0E06
    BARE_SUBJECT = 0x0E1D  # Without a prefix such as `Re:`.
    BODY = 0x1000
    RTF = 0x1009
    HTML = 0x1013
    MESSAGE_ID = 0x1035
    IN_REPLY_TO = 0x1042
    DISPLAY_NAME = 0x3001
    ADDRESS = 0x3003
    CONTENT = 0x3701
    SHORT_FILE_NAME = 0x3704
    FILE_NAME = 0x3707
    MEDIA_TYPE = 0x370E
    CONTENT_ID = 0x3712
    SMTP_ADDRESS = 0x39FE
    INTERNET_CODE_PAGE = 0x3FDE
    LOCALE = 0x3FF1
    CODE_PAGE = 0x3FFD
    SENDER_SMTP_ADDRESS = 0x5D01
    AUTHOR_SMTP_ADDRESS = 0x5D02


@dataclass(slots=True)
class MapiObject:
    """A message, a recipient or an attachment. A string in a code page is held as bytes."""

    values: dict[int, int | str | bytes] = field(default_factory=dict)
    recipients: list[MapiObject] = field(default_factory=list)
    attachments: list[MapiObject] = field(default_factory=list)
    message: MapiObject | None = None  # Of an attachment that is a message.
    damaged: bool = False

    def number(self, tag: MapiTag) -> int | None:
        return value if isinstance(value := self.values.get(tag), int) else None

    def binary(self, tag: MapiTag) -> bytes | None:
        return value if isinstance(value := self.values.get(tag), bytes) else None

    def text(self, charset: str | None, *tags: MapiTag) -> str:
        """The first of these strings that is not empty."""
        for tag in tags:
            value = self.values.get(tag)
            if isinstance(value, bytes) and (value := value.rstrip(b"\0")):
                value = decode(value, declared=[charset]).text
            if isinstance(value, str) and (text := value.rstrip("\0").replace("\r\n", "\n")).strip():
                return text
        return ""


def _mailbox(name: str, address: str) -> str:
    """An address within Exchange is a long path that tells a reader nothing."""
    if "@" not in address or address == name.strip("'"):
        return name
    return f"{name} <{address}>" if name else address


def _headers(message: MapiObject, charset: str | None) -> dict[str, str]:
    def text(*tags: MapiTag) -> str:
        return " ".join(message.text(charset, *tags).split())

    author = _mailbox(text(MapiTag.AUTHOR_NAME), text(MapiTag.AUTHOR_SMTP_ADDRESS, MapiTag.AUTHOR_ADDRESS))
    sender = _mailbox(text(MapiTag.SENDER_NAME), text(MapiTag.SENDER_SMTP_ADDRESS, MapiTag.SENDER_ADDRESS))
    headers = {
        "subject": text(MapiTag.SUBJECT, MapiTag.BARE_SUBJECT),
        "from": author or sender,
        "to": text(MapiTag.DISPLAY_TO),
        "cc": text(MapiTag.DISPLAY_CC),
        "bcc": text(MapiTag.DISPLAY_BCC),
        "message-id": text(MapiTag.MESSAGE_ID),
        "in-reply-to": text(MapiTag.IN_REPLY_TO),
    }
    for kind, header in _RECIPIENT_HEADERS.items():
        own = (one for one in message.recipients if one.number(MapiTag.RECIPIENT_TYPE) == kind)
        mailboxes = (
            _mailbox(one.text(charset, MapiTag.DISPLAY_NAME), one.text(charset, MapiTag.SMTP_ADDRESS, MapiTag.ADDRESS))
            for one in own
        )
        headers[header] = ", ".join(filter(None, mailboxes)) or headers[header]
    if time := message.number(MapiTag.SENT) or message.number(MapiTag.DELIVERED):
        with contextlib.suppress(OverflowError):
            headers["date"] = format_datetime(_EPOCH + timedelta(microseconds=time // 10))
    return {name: value for name, value in headers.items() if value}


def _is_utf8(data: bytes) -> bool:
    return codecs.decode(data, "utf-8", "ignore").encode() == data


def _html_body(message: MapiObject, charset: str | None, encoding: str | None) -> MailBody | None:
    if not (data := (message.binary(MapiTag.HTML) or b"").rstrip(b"\0")):
        return MailBody(text, html=True) if (text := message.text(charset, MapiTag.HTML)) else None
    # The labels are those of the mail as it travelled. Outlook may have stored it in its own code page since.
    labels = code_page_label(message.number(MapiTag.INTERNET_CODE_PAGE)), html_body_declared_encoding(data), charset
    decoded = decode(data, encoding, [label for label in labels if label != "utf-8" or _is_utf8(data)])
    return MailBody(decoded.text, True, decoded.encoding)


def _add_bodies(mail: Mail, message: MapiObject, charset: str | None, encoding: str | None) -> None:
    rich = _html_body(message, charset, encoding)
    if not rich and (packed := message.binary(MapiTag.RTF)):
        from compressed_rtf import decompress

        try:
            rtf = decompress(packed)
        except Exception:  # The library raises nothing more exact.
            mail.report(MailPart.DAMAGED_BODY)
        else:
            rich = rtf_body(rtf)
    plain = MailBody(message.text(charset, MapiTag.BODY))
    forms = [body for body in (rich, plain) if body and body.text.strip()]
    mail.bodies += forms[:1]
    mail.alternatives += forms[1:]


def _file(attachment: MapiObject, charset: str | None, encoding: str | None) -> MailFile:
    name = attachment.text(charset, MapiTag.FILE_NAME, MapiTag.SHORT_FILE_NAME, MapiTag.DISPLAY_NAME)
    if attachment.message:
        inner = mapi_mail(attachment.message, encoding, charset)
        title = name.removesuffix(".msg") or inner.headers.get("subject")
        return MailFile(f"{title}.eml" if title else "", as_eml(inner), MESSAGE_TYPE)
    identifier = attachment.text(charset, MapiTag.CONTENT_ID).strip("<>")
    media_type = attachment.text(charset, MapiTag.MEDIA_TYPE).lower() or None
    return MailFile(name, attachment.binary(MapiTag.CONTENT), media_type, address=identifier and f"cid:{identifier}")


def mapi_mail(message: MapiObject, encoding: str | None, outer_charset: str | None = None) -> Mail:
    """`encoding` is the user's choice, and `outer_charset` that of the message that holds this one."""
    pages = message.number(MapiTag.CODE_PAGE), message.number(MapiTag.INTERNET_CODE_PAGE)
    charset = encoding or ansi_code_page(*pages, message.number(MapiTag.LOCALE)) or outer_charset
    mail = Mail(_headers(message, charset), files=[_file(one, charset, encoding) for one in message.attachments])
    _add_bodies(mail, message, charset, encoding)
    if message.text(charset, MapiTag.MESSAGE_CLASS).lower().startswith(_OTHER_ITEMS):
        mail.report(MailPart.OTHER_ITEM, Severity.INFO)
    if message.damaged:
        mail.report(MailPart.CUT_SHORT)
    return mail
