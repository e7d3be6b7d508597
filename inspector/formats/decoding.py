"""Bytes to text, for the text formats."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable
from typing import NamedTuple

import chardet
from w3lib.encoding import read_bom, resolve_encoding

from inspector.model import DocumentReadError, DocumentWarning, UnsupportedDocumentFormatError

# The detector weighs only the first 16 KB that it is given, and a long stretch of ASCII tells it nothing.
_LONG_ASCII = re.compile(rb"(?<![\t-\r -~])([\t-\r -~]{64})[\t-\r -~]{256,}([\t-\r -~]{64})")
# No character ends in so many zero bytes. Such a file was padded to a block's size, or its writer crashed.
_PADDING = bytes(4)


class DecodedText(NamedTuple):
    text: str  # With one kind of line end.
    encoding: str
    warnings: tuple[DocumentWarning, ...] = ()


def decode(data: bytes, encoding: str | None = None, declared: Iterable[str | None] = ()) -> DecodedText:
    encoding = encoding or read_bom(data)[0] if any(declared) else encoding
    encoding = encoding or next(filter(None, map(resolve_encoding, filter(None, declared))), None)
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
    return DecodedText(text.removeprefix("\ufeff").rstrip("\0"), codecs.lookup(encoding).name)
