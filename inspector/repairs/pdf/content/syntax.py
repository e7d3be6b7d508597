"""Cuts a content stream or a character map into operations, each with its place in the bytes (PDF 32000-1, 7.8.2).

MuPDF and pypdf parse these too, but neither tells where an operation lies, so all would have to be written anew.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

# A name is a `str`, a string is `bytes`, and a dictionary is a list of its keys and values in turn.
Operand: TypeAlias = "float | str | bytes | list[Operand] | None"

_REGULAR = rb"[^\s\0()<>\[\]{}/%]"
_TOKEN = re.compile(
    rb"(?P<number>[-+.\d]+)|/(?P<name>%s*)|(?P<open>\[|<<)|(?P<close>\]|>>)|<(?P<hex>[^<>]*)>|(?P<string>\()"
    rb"|%%[^\r\n]*|(?P<word>%s+)" % (_REGULAR, _REGULAR)
)
_NUMBER = re.compile(rb"([-+]*)(\d*\.?\d*)")
_IN_STRING = re.compile(rb"\\.|[()]", re.DOTALL)
_ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f", b"\n": b"", b"\r": b"", b"\r\n": b""}
_NAME_ESCAPE = re.compile(rb"#([0-9a-fA-F]{2})")
_NOT_HEX = re.compile(rb"[^0-9a-fA-F]")
_IMAGE_DATA = re.compile(rb"(?<![/\w])ID(?:\r\n|\s)")
# An inline image does not state its length. It ends at an `EI` that text follows, and not more of its data.
_IMAGE_END = re.compile(rb"EI(?=\s[\s!-~]{10}|(?:\s[\s!-~]{0,10})?\Z)")
_CONSTANTS = b"true", b"false", b"null"


class Operation(NamedTuple):
    operator: str
    operands: list[Operand]
    start: int  # Of its first operand.
    end: int

    def numbers(self, count: int) -> list[float]:
        """Its first operands. As in viewers, one that is missing counts as 0."""
        found = [operand for operand in self.operands if isinstance(operand, float)][:count]
        return found + [0.0] * (count - len(found))

    @property
    def name(self) -> str:
        return next((operand for operand in self.operands if isinstance(operand, str)), "")


def _number(token: bytes) -> float:
    try:
        return float(token)
    except ValueError:
        match = _NUMBER.match(token)
        assert match
        return float(b"0" + match[2]) * (-1 if b"-" in match[1] else 1)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    return bytes([int(code, 8) % 256]) if code[0] in b"01234567" else _ESCAPED.get(code, code)


def _literal_string(data: bytes, start: int) -> tuple[bytes, int]:
    """The string that starts after an opening bracket, and its end."""
    depth, stop = 1, len(data)
    for match in _IN_STRING.finditer(data, start):
        depth += (match[0] == b"(") - (match[0] == b")")
        if not depth:
            stop = match.start()
            break
    return _ESCAPE.sub(_unescaped, data[start:stop]), stop + 1


def _hex_string(token: bytes) -> bytes:
    digits = _NOT_HEX.sub(b"", token).decode()
    return bytes.fromhex(digits + "0" * (len(digits) % 2))


def decoded_name(token: bytes) -> str:
    return _NAME_ESCAPE.sub(lambda match: bytes([int(match[1], 16)]), token).decode(errors="surrogateescape")


def _inline_image(data: bytes, start: int, after: int) -> Operation:
    """Its operands are the source of its dictionary's entries, and its data."""
    begin = _IMAGE_DATA.search(data, after)
    end = begin and _IMAGE_END.search(data, begin.end())
    if not begin or not end:
        return Operation("", [], start, len(data))
    return Operation("BI", [data[after : begin.start()], data[begin.end() : end.start()]], start, end.end())


def operations(data: bytes, comments: list[slice] | None = None) -> Iterator[Operation]:
    """The places of the comments are added to `comments`, if that is given."""
    operands: list[Operand] = []
    nesting = [operands]
    position, start = 0, None
    while match := _TOKEN.search(data, position):
        kind, position = match.lastgroup, match.end()
        if kind is None:  # A comment.
            if comments is not None:
                comments.append(slice(*match.span()))
            continue
        token, start = match[kind], match.start() if start is None else start
        if kind == "number":
            nesting[-1].append(_number(token))
        elif kind == "name":
            nesting[-1].append(decoded_name(token))
        elif kind == "hex":
            nesting[-1].append(_hex_string(token))
        elif kind == "string":
            string, position = _literal_string(data, position)
            nesting[-1].append(string)
        elif kind == "open":
            inner: list[Operand] = []
            nesting[-1].append(inner)
            nesting.append(inner)
        elif kind == "close":
            nesting = nesting[:-1] or nesting
        elif token in _CONSTANTS:
            nesting[-1].append(None)
        else:
            plain = Operation(token.decode("latin-1"), operands, start, position)
            yield (operation := _inline_image(data, start, position) if token == b"BI" else plain)
            operands, position, start = [], operation.end, None
            nesting = [operands]


def text_string(string: bytes) -> str:
    """A string that is meant for people (PDF 32000-1, 7.9.2.2)."""
    if string.startswith((b"\xfe\xff", b"\xff\xfe")):
        return string.decode("utf-16", "replace")
    try:
        return string.decode("utf-8-sig")
    except UnicodeDecodeError:
        return string.decode("latin-1")
