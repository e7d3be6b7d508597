"""Bytes to text, for the text formats."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable
from typing import NamedTuple

from w3lib.encoding import read_bom, resolve_encoding, to_unicode

from inspector.model import Code, DocumentReadError, DocumentWarning, Severity, UnsupportedDocumentFormatError, warn
from inspector.model.reasons.encodings import EncodingDoubt

# What people save text in. Each rarer candidate would win more short files by chance than it reads rightly.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (*range(1250, 1259), 850, 866, 874, 932, 949)),
    *("iso8859-2", "iso8859-5", "iso8859-7", "koi8-r", "koi8-u", "mac-roman"),
    *("gb18030", "big5", "euc-jp", "iso-2022-jp"),
)
# Windows-1252 is the commonest of them, and signs such as £ and ² tell the detector nothing. So it has a head start.
_COMMONEST, _HEAD_START = "cp1252", 0.05
# The detector's wrong guesses have less confidence than this. Its right ones have more, from a sentence or two on.
_SURE, _SURE_OF_COMMONEST = 0.2, 0.1
# The detector takes a terminal's escape codes, backspaces and a file's padding for binary data, and weighs only its
# first 16 KB. So it is shown neither those nor the middle of a long stretch of ASCII.
_UNTELLING = re.compile(
    rb"\x1b(?:\][ -~]*+(?:\x07|\x1b\\)|(?=\[|\(B\x1b\[))|(?<!\0)\0{4,}+\Z|\x08(?<=[!-~]\x08)(?=[!-~])"
)
_LONG_ASCII, _ASCII_ENDS = 384, 64  # In bytes: such a stretch, and what is shown of each of its ends.
_IS_ASCII_TEXT = bytes(9 <= byte <= 13 or 32 <= byte <= 126 for byte in range(256))
# Other encodings are valid UTF-8 here and there, but have about a fault for each such character, or more.
_CHARACTERS_FOR_A_FAULT = 4
# They hardly ever give an accented letter or an apostrophe within a Latin word, so each of those outweighs a fault.
_IN_LATIN_WORD = re.compile(r"(?<=[a-z]{2})[ß-ž’]|[À-ž](?=[a-z]{2})")
_LINE_END = re.compile(r"\r(?:\r?\n)?")  # Two returns are a Windows line end that was translated once more.


class DecodedText(NamedTuple):
    text: str  # With one kind of line end.
    encoding: str
    warnings: tuple[DocumentWarning, ...] = ()


def decode(data: bytes, encoding: str | None = None, declared: Iterable[str | None] = ()) -> DecodedText:
    """Read bytes in the user's `encoding`, else by the first valid `declared` label, else as the detector guesses.

    As in a browser, a label means what the WHATWG Encoding Standard says, and a byte order mark outranks it.
    """
    label = next(filter(None, map(resolve_encoding, filter(None, declared))), None)
    if encoding:
        try:
            decoded = DecodedText(data.decode(encoding, "replace"), codecs.lookup(encoding).name)
        except (LookupError, ValueError) as error:
            raise DocumentReadError(f"'{encoding}' is not a known text encoding.", "Name one such as utf-8.") from error
    elif label and not read_bom(data)[0]:
        decoded = DecodedText(to_unicode(data, label), label)
    else:
        decoded = _detect(data)
    return decoded._replace(text=_LINE_END.sub("\n", decoded.text).removeprefix("\ufeff").rstrip("\0"))


def _without_long_ascii(sample: bytes) -> bytes:
    flags, pieces, done = sample.translate(_IS_ASCII_TEXT) + b"\0", [], 0
    while (start := flags.find(b"\1" * _LONG_ASCII, done)) >= 0:
        pieces.append(sample[done : start + _ASCII_ENDS])
        done = flags.index(b"\0", start) - _ASCII_ENDS
    return b" ".join([*pieces, sample[done:]])


def _without_stray_bytes(sample: bytes) -> bytes:
    """The detector rules UTF-8 out for one invalid byte, so it is not shown a few among valid text."""
    text = sample.decode(errors="ignore")
    if (valid := text.encode()) == sample:
        return sample
    faults = len(sample.decode(errors="replace")) - len(text)
    characters = len(text) - len(text.encode("ascii", "ignore"))
    is_utf8 = characters >= _CHARACTERS_FOR_A_FAULT * faults or len(_IN_LATIN_WORD.findall(text)) >= faults
    return valid if is_utf8 else sample


def _detect(data: bytes) -> DecodedText:
    import chardet

    has_untelling = b"\x1b" in data or b"\x08" in data or data.endswith(b"\0")  # Far quicker than the pattern.
    sample = (has_untelling and _UNTELLING.sub(b"", data)) or data
    sample = sample if sample.isascii() else _without_long_ascii(sample)
    shown = sample if read_bom(data)[0] else _without_stray_bytes(sample)
    guesses = chardet.detect_all(
        shown, ignore_threshold=True, max_bytes=len(data) or 1, compat_names=False, include_encodings=_CANDIDATES
    )
    best = max(guesses, key=lambda guess: guess["confidence"] + _HEAD_START * (guess["encoding"] == _COMMONEST))
    if best["encoding"] is None:
        content = "binary data" if best["mime_type"] == "application/octet-stream" else best["mime_type"]
        raise UnsupportedDocumentFormatError(f"The file holds {content}, not a document in a supported format.")
    encoding = codecs.lookup(best["encoding"]).name
    text, doubt = data.decode(encoding, "replace"), EncodingDoubt.GUESSED
    remedy = "Check accented letters and signs. If they are wrong, name the encoding with --encoding."
    if shown != sample:
        doubt, remedy = EncodingDoubt.STRAY_BYTES, "Look for \ufffd in the text: it stands where those bytes were."
    elif best["confidence"] >= (_SURE_OF_COMMONEST if encoding == _COMMONEST else _SURE) or text.isascii():
        return DecodedText(text, encoding)
    message = f"{doubt.sentence} It was read as {encoding}."
    warning = warn(Code.NOT_VERIFIED, message, reason=doubt, severity=Severity.WARNING, remedy=remedy)
    return DecodedText(text, encoding, (warning,))
