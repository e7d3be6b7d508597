"""A message within an MSG or TNEF file is no file of its own. It is written as EML, to be read and saved as one."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import quote

from inspector.formats.mail.message import LINK_TYPE, Mail, MailBody, MailFile
from inspector.model.reasons.attachments import MailPart

_WORD_LENGTH = 11  # Characters of a header in one encoded word, which may have 75 bytes (RFC 2047).


def _header(name: str, value: str) -> str:
    if not (value.isascii() and value.isprintable()) or "=?" in value:
        pieces = (value[start : start + _WORD_LENGTH] for start in range(0, len(value), _WORD_LENGTH))
        value = "\n ".join(f"=?utf-8?b?{base64.b64encode(one.encode(errors='replace')).decode()}?=" for one in pieces)
    return f"{name.title()}: {value}\n"


def _leaf(headers: Mapping[str, str | None], content: bytes) -> bytes:
    lines = "".join(_header(name, value) for name, value in headers.items() if value)
    return f"{lines}Content-Transfer-Encoding: base64\n\n".encode() + base64.encodebytes(content)


def _multipart(kind: str, parts: Sequence[bytes]) -> bytes:
    boundary = b"=_" + hashlib.sha256(b"".join([kind.encode(), *parts])).hexdigest()[:32].encode()
    pieces = [b"--%b\n%b\n" % (boundary, part) for part in parts]
    start = b'Content-Type: multipart/%b; boundary="%b"\n\n' % (kind.encode(), boundary)
    return b"".join([start, *pieces, b"--%b--\n" % boundary])


def _bodies(bodies: Iterable[MailBody]) -> list[bytes]:
    kinds = {True: "text/html; charset=utf-8", False: "text/plain; charset=utf-8"}
    return [_leaf({"content-type": kinds[one.html]}, one.text.encode(errors="replace")) for one in bodies]


def _attached(file: MailFile) -> bytes:
    headers = {
        "content-type": LINK_TYPE if file.content is None else file.media_type or "application/octet-stream",
        "content-disposition": f"attachment; filename*=utf-8''{quote(file.name, safe='', errors='replace')}",
        "content-id": file.address and f"<{file.address.removeprefix('cid:')}>",
    }
    return _leaf(headers, file.content or b"")


def as_eml(mail: Mail) -> bytes:
    headers = "".join(_header(name, value) for name, value in {"mime-version": "1.0", **mail.headers}.items())
    body = _multipart("alternative", _bodies([*mail.alternatives, *mail.bodies] or [MailBody("")]))
    parts = [body, *map(_attached, mail.files)]
    if any(warning.reason in (MailPart.DAMAGED_BODY, MailPart.CUT_SHORT) for warning in mail.warnings):
        parts.append(b"Content-Type: multipart/mixed\n\n")  # A part without content, which is read as damage.
    return headers.encode() + _multipart("mixed", parts)
