"""The headers of a message: decoding them, and the properties that they give."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Mapping
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import parsedate_to_datetime

from inspector.formats.decoding import decode
from inspector.model import Properties, UnsupportedDocumentFormatError

_EXTRA = "sender", "to", "cc", "bcc", "reply-to", "message-id", "in-reply-to"
KEPT_HEADERS = "subject", "from", "date", "x-mailer", "user-agent", "content-language", *_EXTRA
# RFC 2047. Neighbouring words are decoded together, because programs cut a character in two between them.
_WORD = r"=\?[^?\s]+\?[bq]\?[^?]*\?="
_ENCODED_WORDS = re.compile(rf"{_WORD}(?:\s*{_WORD})*", re.IGNORECASE)


def real_charset(label: str | None) -> str | None:
    """Programs write `us-ascii` by default, whatever follows, so that label says nothing."""
    if not label or label.lower() in ("us-ascii", "ascii"):
        return None
    # A language may follow a star (RFC 2231), and Exchange labels its delivery reports `unicode-1-1-utf-7`.
    return label.partition("*")[0].removeprefix("unicode-1-1-")


def _decoded_words(words: re.Match[str]) -> str:
    with contextlib.suppress(HeaderParseError, UnsupportedDocumentFormatError, UnicodeError):
        pieces = decode_header(words[0])
        return "".join(
            decode(piece, declared=[real_charset(charset)]).text if isinstance(piece, bytes) else piece
            for piece, charset in pieces
        )
    return words[0]


def header_text(value: str, charset: str | None) -> str:
    """A header as it is shown. Bytes outside ASCII are UTF-8 (RFC 6532), or in old mail in the body's `charset`."""
    data = value.encode("utf-8", "surrogateescape")
    try:
        text = data.decode()
    except UnicodeError:
        text = decode(data, declared=[None if charset == "utf-8" else charset]).text
    if "\x1b$" in text:  # Japanese mail has its seven-bit encoding in headers without a label.
        text = data.decode("iso2022_jp_ext", "replace")
    return " ".join(_ENCODED_WORDS.sub(_decoded_words, text).split())


def _iso_date(stated: str | None) -> str | None:
    try:
        return parsedate_to_datetime(stated).isoformat() if stated else None
    except (ValueError, OverflowError):
        return None


def mail_properties(headers: Mapping[str, str], encoding: str | None) -> Properties:
    sent = _iso_date(headers.get("date"))
    return Properties(
        title=headers.get("subject"),
        author=headers.get("from"),
        created=sent,
        producer=headers.get("x-mailer") or headers.get("user-agent"),
        language=headers.get("content-language"),
        encoding=encoding,
        extra=tuple((name, headers[name]) for name in (_EXTRA if sent else (*_EXTRA, "date")) if headers.get(name)),
    )
