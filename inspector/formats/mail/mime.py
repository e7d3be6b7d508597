"""Internet mail (RFC 5322 and MIME): from a tree of parts to the bodies that are shown and the attached files."""

from __future__ import annotations

import base64
import binascii
import email
import re
from dataclasses import replace
from email import errors
from email.message import Message
from email.policy import Compat32
from typing import cast

from w3lib.encoding import html_body_declared_encoding, read_bom

from inspector.formats.decoding import decode
from inspector.formats.mail.headers import KEPT_HEADERS, header_text, real_charset
from inspector.formats.mail.mapi import mapi_mail
from inspector.formats.mail.message import MESSAGE_TYPE, Mail, MailBody, MailFile
from inspector.formats.mail.rtf import rtf_body
from inspector.formats.mail.tnef import read_tnef
from inspector.intake.mail_signatures import TNEF_SIGNATURE
from inspector.model import Severity, UnsupportedDocumentFormatError
from inspector.model.reasons.attachments import MailPart, UnreadAttachment

_BODY_TYPES = {"text/plain", "text/html", "text/enriched", "text/rtf", "text/watch-html", "text/x-amp-html"}
_SIGNATURE_TYPES = {"application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature"}
_CMS_TYPES = {"application/pkcs7-mime", "application/x-pkcs7-mime"}
_RESOURCE_FORK = "application/applefile"  # What a Mac sends along with a file. It holds no text.
_APPLE_LENGTH = re.compile(rb"(\d+) *\r?\n")  # Apple Mail's files start with the length of their message.
_HEADER_BLOCK = re.compile(rb"(?:[^\r\n]++\r?\n)*+")
# A header that was wrapped without an indent. The parser would take it and all later headers for the body.
_STRAY_LINE = re.compile(rb"\n(?![!-9;-~]+:|[ \t])")
_WHOLE_PARAMETER = re.compile(r";\s*\w+\*=[^;]*")
_SOFT_BREAK = re.compile(rb"=[ \t]*+(?:\r\n?|\n)")
_UUENCODED = re.compile(r"^begin [0-7]{3,4} (.+)\n((?:[ -`]*\n)+?)end$", re.MULTILINE)
_ENRICHED_MARKUP = re.compile(r"<(<)|<param>[^<]*</param>|</?[\w-]{1,60}>", re.IGNORECASE)


class _RawHeaders(Compat32):
    """Leaves bytes outside ASCII in a header, where the standard policies replace them."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        # The parser fails on a parameter that is given both whole and in numbered pieces.
        return _WHOLE_PARAMETER.sub("", value) if "*0" in value and name.lower().startswith("content-") else value


class _MimePart(Message):
    """An attached message is left unparsed, so that it keeps its bytes and becomes a document of its own."""

    @property
    def media_type(self) -> str:
        return super().get_content_type()

    def get_content_type(self) -> str:
        return "application/octet-stream" if self.media_type.startswith("message/") else self.media_type

    @property
    def parts(self) -> list[_MimePart]:
        return cast(list[_MimePart], self.get_payload()) if self.is_multipart() else []

    @property
    def content(self) -> bytes:
        if encoding := self.get("content-transfer-encoding"):  # The parser knows no encoding with a space after it.
            self.replace_header("content-transfer-encoding", encoding := encoding.strip(' \t\r\n";').lower())
        if encoding == "quoted-printable":  # Gateways pad lines, which must not undo a soft break (RFC 2045, 6.7).
            self.replace_header("content-transfer-encoding", "8bit")
            stored = cast(bytes, self.get_payload(decode=True) or b"")
            self.replace_header("content-transfer-encoding", encoding)
            return binascii.a2b_qp(_SOFT_BREAK.sub(b"", stored))
        return cast(bytes, self.get_payload(decode=True) or b"")

    def has_defect(self, *kinds: type[errors.MessageDefect]) -> bool:
        return any(isinstance(defect, kinds) for defect in self.defects)


def _parse(data: bytes) -> _MimePart:
    block = match[0] if (match := _HEADER_BLOCK.match(data)) else b""
    if (last := block.lower().rfind(b"\ncontent-t")) > 0:  # Up to here, these are certainly headers.
        data = _STRAY_LINE.sub(b"\n ", data[:last]) + data[last:]
    return cast(_MimePart, email.message_from_bytes(data, _MimePart, policy=_RawHeaders()))


def _unflowed(text: str, delete_space: bool) -> str:
    """`format=flowed` (RFC 3676): a line that ends in a space goes on in the next, if that is quoted as deeply."""
    pieces: list[str] = []
    open_quotes = None
    for line in text.split("\n"):
        quotes = line[: len(line) - len(line.lstrip(">"))]
        words = line[len(quotes) :].removeprefix(" ")
        if quotes != open_quotes or not words:
            pieces.append(f"\n{quotes} " if quotes else "\n")
        open_quotes = quotes if words.endswith(" ") and words != "-- " else None
        pieces.append(words[:-1] if delete_space and open_quotes is not None else words)
    return "".join(pieces).removeprefix("\n")


def _signed_content(data: bytes) -> bytes | None:
    """What an S/MIME signature wraps (RFC 5652). None if it is encrypted, or cannot be parsed."""
    from asn1crypto.cms import ContentInfo

    try:
        wrapper = ContentInfo.load(data)
        if wrapper["content_type"].native != "signed_data":
            return None
        return cast(bytes | None, wrapper["content"]["encap_content_info"]["content"].native)
    except (ValueError, TypeError, KeyError):
        return None


class _MimeReader:
    def __init__(self, root: _MimePart, encoding: str | None, transcoded: bool, whole_lines: bool) -> None:
        self._encoding, self._transcoded, self._whole_lines = encoding, transcoded, whole_lines
        self.charset = encoding or next(filter(None, map(real_charset, root.get_charsets())), None)

    def read(self, part: _MimePart, is_form: bool = False) -> Mail:
        """`is_form` says that the part is one form of the body, even if it has a name."""
        mail, kind = Mail(), part.media_type
        if kind == "multipart/encrypted":
            mail.report(MailPart.ENCRYPTED)
        elif kind == "multipart/alternative" and part.parts:
            forms = [self.read(one, is_form=True) for one in part.parts]
            shown = max(reversed(forms), key=_richness)
            for form in forms:
                mail.add(form, form is shown)
        elif part.parts:
            mail = self._sequence(part)
        elif kind != _RESOURCE_FORK:
            mail = self._leaf(part, is_form)
        if part.has_defect(errors.CloseBoundaryNotFoundDefect):
            # Some programs leave out the last boundary. A file that was cut off ends within a line.
            mail.report(MailPart.CUT_SHORT, Severity.INFO if self._whole_lines else None)
        elif kind.startswith("multipart/") and not part.parts:
            mail.report(MailPart.CUT_SHORT)
        return mail

    def _sequence(self, part: _MimePart) -> Mail:
        mail = Mail()
        for index, one in enumerate(part.parts):
            inner = self.read(one, is_form=index == 0 and part.media_type == "multipart/related")
            if inner.is_whole and inner.bodies:
                mail.alternatives += mail.bodies
                mail.bodies = []
            mail.add(inner)
        return mail

    def _leaf(self, part: _MimePart, is_form: bool) -> Mail:
        kind, content = part.media_type, part.content
        name = header_text(part.get_filename() or "", self.charset)
        if content.startswith(TNEF_SIGNATURE):
            return replace(mapi_mail(read_tnef(content), self._encoding), is_whole=True)
        if kind in _CMS_TYPES or name.lower() == "smime.p7m":
            return self._unwrapped(content)
        is_text = kind in _BODY_TYPES or kind.startswith("multipart/")
        if is_text and (is_form or not name) and part.get_content_disposition() != "attachment":
            try:
                return self._body(part, content)
            except UnsupportedDocumentFormatError:
                pass  # It is no text after all, so it is an attachment.
        identifier = (part.get("content-id") or "").strip("<> \r\n\t")
        address = f"cid:{identifier}" if identifier else "".join(part.get("content-location", "").split())
        skipped = UnreadAttachment.SIGNATURE if kind in _SIGNATURE_TYPES else None
        kind = MESSAGE_TYPE if kind == "message/global" else kind
        mail = Mail(files=[MailFile(name, content, kind, self._charset(part), address or None, skipped)])
        if part.has_defect(errors.InvalidBase64LengthDefect):  # The parser gives the encoded text back.
            mail.files[0] = mail.files[0]._replace(content=_base64_start(content))
            mail.report(MailPart.CUT_SHORT)
        return mail

    def _unwrapped(self, content: bytes) -> Mail:
        mail = Mail()
        if signed := _signed_content(content):
            mail.add(self.read(_parse(signed)))
            mail.files.append(MailFile("smime.p7m", content, skipped=UnreadAttachment.SIGNATURE))
        else:
            mail.report(MailPart.ENCRYPTED)
        return mail

    def _charset(self, part: _MimePart) -> str | None:
        encoded = part.get("content-transfer-encoding", "").lower() in ("base64", "quoted-printable")
        charset = real_charset(part.get_content_charset())
        return "utf-8" if self._transcoded and (not encoded or (charset or "").startswith("utf")) else charset

    def _body(self, part: _MimePart, content: bytes) -> Mail:
        mail, kind = Mail(), part.media_type
        if part.has_defect(errors.InvalidBase64LengthDefect):
            content = _base64_start(content)
            mail.report(MailPart.DAMAGED_BODY)
        if kind == "text/rtf":
            mail.bodies.append(rtf_body(content))
            return mail
        html = kind.endswith("html")
        charset = self._charset(part)
        declared = charset, html_body_declared_encoding(content) if html else None
        # Browsers have dropped UTF-7, so `decode` does not take it as a label. Mail still has it.
        decoded = decode(content, self._encoding or (charset if charset == "utf-7" else None), declared)
        mail.warnings += decoded.warnings
        text = _ENRICHED_MARKUP.sub(r"\1", decoded.text) if kind == "text/enriched" else decoded.text
        if str(part.get_param("format", "")).lower() == "flowed" and not html:
            text = _unflowed(text, str(part.get_param("delsp", "")).lower() == "yes")
        if not html:
            text = _UUENCODED.sub(lambda found: _take_uuencoded(found, mail), text)
        if "-----BEGIN PGP MESSAGE-----" in text:
            mail.report(MailPart.ENCRYPTED)
        if text.strip():
            mail.bodies.append(MailBody(text, html, decoded.encoding))
        return mail


def _base64_start(encoded: bytes) -> bytes:
    digits = re.sub(rb"[^A-Za-z0-9+/]", b"", encoded)
    return binascii.a2b_base64(digits[: len(digits) // 4 * 4])


def _take_uuencoded(found: re.Match[str], mail: Mail) -> str:
    """Move a file that was sent within the text, as before MIME, to the attachments."""
    try:
        content = b"".join(binascii.a2b_uu(line) for line in found[2].splitlines() if line)
    except binascii.Error:
        return found[0]
    mail.files.append(MailFile(found[1], content))
    return ""


def _richness(form: Mail) -> tuple[bool, bool]:
    """Mail programs show the last form that they can, and all of them can show HTML."""
    return any(body.html and not _is_special_html(body) for body in form.bodies), bool(form.bodies)


def _is_special_html(body: MailBody) -> bool:
    """AMP, which only a few programs show."""
    return bool(re.search(r"<html[^>]{0,200}(?:⚡|amp)4email", body.text))


def read_mime(data: bytes, encoding: str | None = None) -> Mail:
    """`encoding` is the user's choice, which outranks what the parts declare."""
    if transcoded := read_bom(data)[0] not in (None, "utf-8") or b"\0" in data[:2]:
        data, encoding = decode(data, encoding).text.encode(), None  # An editor saved the whole file as UTF-16.
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip().replace(b"\r\r\n", b"\r\n")
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    if length := _APPLE_LENGTH.match(data):
        data = data[length.end() : length.end() + int(length[1])]
    root = _parse(data)
    reader = _MimeReader(root, encoding, transcoded, whole_lines=data.endswith(b"\n"))
    mail = reader.read(root)
    values = {name: root.get_all(name, []) for name in KEPT_HEADERS}
    mail.headers = {
        name: header_text(", ".join(own if name in ("to", "cc", "bcc") else own[:1]), reader.charset)
        for name, own in values.items()
        if own
    }
    return mail


def read_smime(data: bytes, encoding: str | None) -> Mail:
    """The content of a signed or encrypted message: MIME, or the binary form that starts with an ASN.1 sequence."""
    if data.startswith(b"\x30"):
        data = b"Content-Type: application/pkcs7-mime\nContent-Transfer-Encoding: base64\n\n" + base64.encodebytes(data)
    return read_mime(data, encoding)
