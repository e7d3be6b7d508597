"""Plain text: a block for each paragraph."""

from __future__ import annotations

import re
from collections.abc import Iterator

from inspector.formats.decoding import decode
from inspector.formats.protocols import Item
from inspector.intake import Source
from inspector.model import Block, BlockKind, Options, Properties, Run

# Lines that hold more than white space.
_PARAGRAPH = re.compile(r"^[^\S\n]*+\S.*+(?:\n[^\S\n]*+\S.*+)*+", re.MULTILINE)
# One space before a file's first word is no indentation.
_STRAY_SPACE = re.compile(r"\ufeff* (?=\S)")
# A log without empty lines is cut into blocks of about this many characters, so that its start can show at once.
_LONG_PARAGRAPH = 4000
# A line end that cleaning leaves as it is, so that a cut there does not change the text.
_PLAIN_LINE_END = re.compile(r"[\w!-,.-~。][ \t]*+\n(?=[ \t]*+[\w!-~])")


def _stretches(text: str) -> Iterator[tuple[int, int, bool]]:
    """Each block's start and end, and whether it goes on from the one before."""
    for paragraph in _PARAGRAPH.finditer(text):
        start, end = paragraph.span()
        while end - start > _LONG_PARAGRAPH and (cut := _PLAIN_LINE_END.search(text, start + _LONG_PARAGRAPH, end)):
            yield start, cut.end() - 1, start > paragraph.start()
            start = cut.end()
        yield start, end, start > paragraph.start()


def read(source: Source, options: Options) -> Iterator[Item]:
    decoded = decode(source.path.read_bytes(), options.encoding, [source.encoding])
    text, encoding = decoded.text, decoded.encoding
    yield from decoded.warnings
    yield Properties(encoding=encoding)
    yield from paragraphs(text)


def paragraphs(text: str) -> Iterator[Block]:
    text = text[stray.end() :] if (stray := _STRAY_SPACE.match(text)) else text
    line, seen = 1, 0
    for start, end, tight in _stretches(text):
        line += text.count("\n", seen, start)
        seen = start
        yield Block(BlockKind.PARAGRAPH, (Run(text[start:end], source=line),), tight=tight)
