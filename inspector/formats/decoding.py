"""Bytes to text, for the text formats."""

from __future__ import annotations

import codecs
import re

import chardet

from inspector.model import DocumentReadError, UnsupportedDocumentFormatError

# The detector weighs only the first 16 KB that it is given, and a long stretch of ASCII tells it nothing.
_LONG_ASCII = re.compile(rb"(?<![\t-\r -~])([\t-\r -~]{64})[\t-\r -~]{256,}([\t-\r -~]{64})")
# No character ends in so many zero bytes. Such a file was padded to a block's size, or its writer crashed.
_PADDING = bytes(4)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text with one kind of line end, and the name of its encoding."""
    if encoding is None:
        sample = (data.rstrip(b"\0") or data) if data.endswith(_PADDING) else data
        sample = sample if sample.isascii() else _LONG_ASCII.sub(rb"\1 \2", sample)
        guess = chardet.detect(sample, max_bytes=len(data) or 1, prefer_superset=True)
        if (encoding := guess["encoding"]) is None:
            content = "binary data" if guess["mime_type"] == "application/octet-stream" else guess["mime_type"]
            raise UnsupportedDocumentFormatError(f"The file holds {content}, not a document in a supported format.")
    try:
        text = data.decode(encoding, "replace")
    except LookupError as error:
        raise DocumentReadError(f"'{encoding}' is not a known text encoding.", "Name one such as utf-8.") from error
    for line_end in "\r\r\n", "\r\n", "\r":  # The first is a Windows line end that was translated once more.
        text = text.replace(line_end, "\n")
    return text.removeprefix("\ufeff").rstrip("\0"), codecs.lookup(encoding).name
