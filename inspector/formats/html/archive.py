"""MHTML (RFC 2557): a page saved in one file together with its style sheets, frames and pictures."""

from __future__ import annotations

import contextlib
from typing import NamedTuple
from urllib.parse import unquote, urldefrag, urljoin

from inspector.model import DocumentReadError

PAGE_TYPES = "text/html", "application/xhtml+xml"


class SavedPart(NamedTuple):
    """One file in a web archive."""

    media_type: str
    data: bytes
    charset: str | None  # As the part's header declares it.
    address: str  # Where it was saved from. References in it are relative to this.


class WebArchive:
    def __init__(self, data: bytes) -> None:
        import email

        self._parts: dict[str, SavedPart] = {}
        message, pages = email.message_from_bytes(data.lstrip(b"\xef\xbb\xbf \r\n")), []
        for one in message.walk():
            if not isinstance(content := one.get_payload(decode=True), bytes):
                continue
            # A long header is folded over several lines, and an address holds no white space.
            address = "".join(str(one.get("Content-Location", "")).split())
            part = SavedPart(one.get_content_type(), content, one.get_content_charset(), address)
            content_id = str(one.get("Content-ID", "")).strip("<> \r\n\t")
            for name in filter(None, (address, content_id and f"cid:{content_id}")):
                self._parts.setdefault(unquote(name), part)
            if part.media_type in PAGE_TYPES:
                pages.append(part)
        if not pages:
            raise DocumentReadError("The web archive holds no page.")
        start = str(message.get_param("start", "")).strip("<>")
        self.page = self._parts.get(f"cid:{start}", pages[0])

    def find(self, reference: str, base: str | None = None) -> SavedPart | None:
        """The part that an `href` or `src` names. A relative one starts from `base`, or else from the page."""
        names = [reference.strip()]
        with contextlib.suppress(ValueError):  # It is no valid address.
            names.insert(0, urldefrag(urljoin(base or self.page.address, names[0])).url)
        return next(filter(None, (self._parts.get(unquote(name)) for name in names)), None)
