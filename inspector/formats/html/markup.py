"""From a page's bytes to its markup."""

from __future__ import annotations

import re

from inspector.formats.decoding import decode
from inspector.intake.signatures import WEB_ARCHIVE
from inspector.model import DocumentReadError

_DECLARES_UTF8 = re.compile(rb"<meta\b[^<>]*charset\s*=\s*[\"']?utf-?8", re.IGNORECASE)
# UTF-8 needs so many non-ASCII characters for each broken one. Up to half of legacy Chinese is valid UTF-8 by chance.
_CHARACTERS_PER_ERROR = 3


def _is_utf8(data: bytes) -> bool:
    """Whether the page declares UTF-8 and is mostly valid. A few stray bytes would mislead the detector."""
    if not _DECLARES_UTF8.search(data):
        return False
    text = data.decode("utf-8", "replace")
    return len(text) - len(text.encode("ascii", "ignore")) > _CHARACTERS_PER_ERROR * text.count("\ufffd")


def _archived_page(data: bytes) -> bytes:
    import email

    for part in email.message_from_bytes(data.lstrip(b"\xef\xbb\xbf \r\n")).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            return page
    raise DocumentReadError("The web archive holds no page.")


def decode_page(data: bytes, encoding: str | None = None, archived: bool = False) -> tuple[str, str]:
    """The markup of an HTML or MHTML file, and the name of its encoding."""
    if archived or WEB_ARCHIVE.match(data):
        data = _archived_page(data)
    return decode(data, encoding or ("utf-8" if _is_utf8(data) else None))
