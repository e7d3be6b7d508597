"""Mail: EML, Outlook's MSG and TNEF, and mailboxes. Nothing that a message links to is loaded."""

from __future__ import annotations

import re
from collections.abc import Iterator

from inspector.formats.mail.content import mail_items
from inspector.formats.mail.mapi import MapiObject, MapiTag, mapi_mail
from inspector.formats.mail.message import MESSAGE_TYPE, Mail
from inspector.formats.mail.mime import read_mime, read_smime
from inspector.formats.mail.tnef import read_tnef
from inspector.formats.protocols import AttachedFile, Item
from inspector.intake import Source
from inspector.intake.mail_signatures import MAILBOX_SEPARATOR
from inspector.model import Options
from inspector.model.reasons.attachments import MailPart

_QUOTED_SEPARATOR = re.compile(rb"^>(>*From )", re.MULTILINE)


def _outlook_mail(message: MapiObject, options: Options) -> Mail:
    """Outlook keeps a signed or encrypted message as it came, in its only attachment (MS-OXOSMIME)."""
    mail, kind = mapi_mail(message, options.encoding), message.text(None, MapiTag.MESSAGE_CLASS).lower()
    if ".smime" in kind and len(mail.files) == 1 and (content := mail.files[0].content):
        inner = read_smime(content, options.encoding)
        mail.files = []
        mail.add(inner)
        if inner.bodies:
            mail.bodies = inner.bodies
    elif any(file.name.lower().endswith(".rpmsg") for file in mail.files):
        mail.report(MailPart.ENCRYPTED)
    return mail


def _messages(mailbox: bytes) -> Iterator[AttachedFile]:
    for number, message in enumerate(filter(bytes.strip, MAILBOX_SEPARATOR.split(mailbox)), 1):
        content = _QUOTED_SEPARATOR.sub(rb"\1", message)
        yield AttachedFile(f"message {number}.eml", [content], len(content), MESSAGE_TYPE)


def read(source: Source, options: Options) -> Iterator[Item]:
    if source.kind == "msg":
        from inspector.formats.mail.msg import read_msg

        return mail_items(_outlook_mail(read_msg(source.path), options), options)
    data = source.path.read_bytes()
    # A mailbox may be named as one message, and the later ones must not be lost.
    if source.kind == "mbox" or (MAILBOX_SEPARATOR.match(data) and MAILBOX_SEPARATOR.search(data, 1)):
        return _messages(data)
    is_tnef = source.kind == "tnef"
    return mail_items(
        _outlook_mail(read_tnef(data), options) if is_tnef else read_mime(data, options.encoding), options
    )
