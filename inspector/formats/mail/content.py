"""From a message to its items: the properties, the subject, each body once, and then the attachments."""

from __future__ import annotations

import html
import mimetypes
import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from inspector.formats.html import read_markup
from inspector.formats.html.archive import SavedPart
from inspector.formats.html.saved_files import SavedFiles
from inspector.formats.mail.alternatives import differences
from inspector.formats.mail.headers import mail_properties
from inspector.formats.mail.message import LINK_TYPE, MESSAGE_TYPE, Mail, MailBody, MailFile
from inspector.formats.protocols import AttachedFile, Item
from inspector.formats.scriptless_html import MailTextRoles
from inspector.formats.text import paragraphs
from inspector.model import (
    DOCUMENT,
    Block,
    BlockKind,
    Code,
    DocumentReadError,
    DocumentWarning,
    Layer,
    Options,
    Run,
    warn,
)
from inspector.model.joining import block_text
from inspector.model.reasons.attachments import MailPart

_ALL_LAYERS = frozenset(Layer)
_USUAL_NAMES: dict[str | None, str] = {MESSAGE_TYPE: "message", "message/delivery-status": "delivery status"}
_DESCRIPTION = re.compile(r"""\b(?:alt|title|href)\s*=\s*("[^"]*"|'[^']*')|<title>([^<]*)""", re.IGNORECASE)
_REMOTE_PICTURE = re.compile(r"""<img\b[^<>]*\bsrc\s*=\s*["']?https?:""", re.IGNORECASE)
_PICTURE_SOURCE = re.compile(r"""(?:\b(?:src|background)\s*=|\burl\()\s*["']?([^"'\s<>)]+)""", re.IGNORECASE)
_PICTURE_STARTS = b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"BM", b"RIFF", b"II*\0", b"MM\0*"


class _InlinePictures:
    """The files that the HTML bodies show as pictures. They are part of the body, and no attachments."""

    def __init__(self, mail: Mail) -> None:
        markup = (body.text for body in mail.bodies if body.html)
        wanted = {_key(html.unescape(source)) for text in markup for source in _PICTURE_SOURCE.findall(text)}
        self._files = {
            key: file
            for file in reversed(mail.files)
            for key in map(_key, (file.address or "", file.name, f"cid:{file.name}"))
            if key in wanted and (file.content or b"").startswith(_PICTURE_STARTS)
        }
        self._shown = set(self._files.values())

    def __contains__(self, file: MailFile) -> bool:
        return file in self._shown

    def find(self, reference: str, base: str | None = None) -> SavedPart | None:
        file = self._files.get(_key(reference))
        return SavedPart(file.media_type or "", file.content or b"", None, reference) if file else None


def _key(address: str) -> str:
    return unquote(address).strip().lower()


def _texts(items: Sequence[Block | DocumentWarning]) -> list[str]:
    return [text for item in items if isinstance(item, Block) and (text := block_text(item, _ALL_LAYERS))]


def _descriptions(bodies: Sequence[MailBody]) -> Iterator[str]:
    """What a conversion to plain text writes in place of a picture or beside a link."""
    found = (match for body in bodies if body.html for match in _DESCRIPTION.finditer(body.text))
    return (html.unescape(match[1] or match[2]) for match in found)


def _chunks(file: MailFile) -> Iterator[bytes]:
    if file.content is None or file.media_type == LINK_TYPE:
        raise DocumentReadError(
            "It is a link or an object, and not a file within the message.", Code.UNREAD_CONTENT.remedy
        )
    yield file.content


def _attached(file: MailFile) -> AttachedFile:
    name = file.name or _USUAL_NAMES.get(file.media_type, "unnamed")
    if not file.name and file.media_type != "application/octet-stream":
        name += mimetypes.MimeTypes().guess_extension(file.media_type or "") or ""
    size = None if file.content is None else len(file.content)
    return AttachedFile(name, _chunks(file), size, file.media_type, file.charset, file.skipped)


def _shown(
    bodies: Sequence[MailBody], pictures: _InlinePictures, options: Options
) -> Iterator[Block | DocumentWarning]:
    for body in bodies:
        if not body.html:
            yield from paragraphs(body.text)
            continue
        from inspector.formats.ooxml.drawing.pictures import PictureReader

        yield from read_markup(body.text, SavedFiles(pictures), reader := PictureReader(options), MailTextRoles)
        yield from reader.warnings()


def _unshown(body: MailBody) -> Iterator[Block | DocumentWarning]:
    return read_markup(body.text) if body.html else paragraphs(body.text)


def mail_items(mail: Mail, options: Options) -> Iterator[Item]:
    encodings = [body.encoding for body in mail.bodies if body.encoding]
    yield mail_properties(mail.headers, encodings[0] if len(set(encodings)) == 1 else None)
    yield from (warning.about_document() for warning in dict.fromkeys(mail.warnings))
    if subject := mail.headers.get("subject"):
        yield Block(BlockKind.HEADING, (Run(subject),), level=1, reason=MailPart.SUBJECT)
    pictures = _InlinePictures(mail)
    shown = list(_shown(mail.bodies, pictures, options))
    yield from shown
    others = [list(_unshown(body)) for body in mail.alternatives]
    if texts := _texts(shown):
        known = [subject or "", *texts, *_descriptions(mail.bodies), *(file.name for file in mail.files)]
        yield from differences((text for items in others for text in _texts(items)), known)
    else:  # The HTML is empty or only pictures, so the other form is all that there is to read.
        yield from next(filter(_texts, others), [])
        if any(body.html and _REMOTE_PICTURE.search(body.text) for body in mail.bodies):
            reason = MailPart.REMOTE_PICTURES
            yield warn(Code.NOT_VERIFIED, reason.sentence, reason=reason, reference=DOCUMENT)
    yield from (_attached(file) for file in mail.files if file not in pictures)
