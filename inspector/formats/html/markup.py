"""From a page's bytes to its markup."""

from __future__ import annotations

from typing import NamedTuple

from w3lib.encoding import html_body_declared_encoding

from inspector.formats.decoding import DecodedText, decode
from inspector.formats.html.archive import SavedPart, WebArchive
from inspector.intake.signatures import WEB_ARCHIVE
from inspector.model import DocumentWarning


class WebPage(NamedTuple):
    markup: str
    encoding: str
    warnings: tuple[DocumentWarning, ...]  # About the encoding.
    archive: WebArchive | None  # The other parts of an MHTML file.


def decode_part(part: SavedPart, encoding: str | None = None) -> DecodedText:
    """The text of a saved page, frame or style sheet."""
    declared = html_body_declared_encoding(part.data) if "html" in part.media_type else None
    return decode(part.data, encoding, declared=(part.charset, declared))


def decode_page(data: bytes, encoding: str | None = None, served: str | None = None, archived: bool = False) -> WebPage:
    """An HTML or MHTML file. `encoding` is the user's choice, and `served` the charset that a server declared."""
    archive = WebArchive(data) if archived or WEB_ARCHIVE.match(data) else None
    decoded = decode_part(archive.page if archive else SavedPart("text/html", data, served, ""), encoding)
    return WebPage(decoded.text, decoded.encoding, decoded.warnings, archive)
