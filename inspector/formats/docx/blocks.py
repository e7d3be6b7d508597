"""The blocks of anything that holds paragraphs: the body, a cell, a text box, a note or a header."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lxml import etree

from inspector.formats.docx.content import INLINE, content
from inspector.formats.docx.markup import Element, W
from inspector.formats.docx.paragraphs import Paragraph, settings_of
from inspector.formats.docx.scope import Piece, Scope
from inspector.formats.docx.tables import read_table
from inspector.model import Block, Layer

_PARAGRAPH, _TABLE, _CHUNK = W + "p", W + "tbl", W + "altChunk"
# Enough for a paragraph's markup or a table's first rows.
_FRAGMENT_LENGTH = 4000
_DECLARATION = re.compile(r' xmlns(?::[\w.-]+)?="[^"]*"')


def _with_fragment(pieces: Iterable[Piece], element: Element, scope: Scope) -> Iterable[Piece]:
    """Only the window shows markup. That of blacked-out text would give the text away."""
    if scope.inner or not scope.story.document.options.keep_markup:
        return pieces
    pieces = list(pieces)
    blocks = [piece for piece in pieces if isinstance(piece, Block)]
    if any(run.layer is Layer.REDACTED for block in blocks for run in block.runs):
        return pieces
    head, _, rest = etree.tostring(element, encoding="unicode", with_tail=False).partition(">")
    markup = f"{_DECLARATION.sub('', head)}>{rest[:_FRAGMENT_LENGTH]}{'…' * (len(rest) > _FRAGMENT_LENGTH)}"
    return [one._replace(fragment=markup) if isinstance(one, Block) and not one.fragment else one for one in pieces]


def _read(parent: Element, scope: Scope, path: str) -> Iterator[Iterable[Piece]]:
    paragraphs = tables = 0
    unfinished: Paragraph | None = None
    for element, inner in content(parent, scope):
        tag = element.tag
        if unfinished and not unfinished.takes(element):
            yield unfinished.pieces()
            unfinished = None
        if tag == _PARAGRAPH or tag in INLINE:
            paragraphs += 1
            if unfinished:
                unfinished.extend(element, inner, settings_of(element))
            paragraph = unfinished or Paragraph(element, inner, f"{path}/p[{paragraphs}]")
            unfinished = paragraph if paragraph.runs_on else None
            if not unfinished:
                yield _with_fragment(paragraph.pieces(), element, inner)
        elif tag == _TABLE:
            tables += 1
            yield _with_fragment(read_table(element, inner, f"{path}/tbl[{tables}]"), element, inner)
        elif tag == _CHUNK:
            yield inner.story.document.readers.embedded(element, inner, f"{path}/altChunk")
        else:
            yield read_blocks(element, inner, path)  # A row or a cell outside its table.
    if unfinished:
        yield unfinished.pieces()


def read_blocks(parent: Element, scope: Scope, path: str) -> Iterator[Piece]:
    return chain.from_iterable(_read(parent, scope, path))
