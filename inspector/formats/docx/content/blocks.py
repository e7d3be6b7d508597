"""The blocks of anything that holds paragraphs: the body, a cell, a text box, a note or a header."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lxml import etree

from inspector.formats.docx.content.paragraphs import ParagraphReader
from inspector.formats.docx.content.tables import read_table
from inspector.formats.docx.content.traversal import INLINE, content_children
from inspector.formats.docx.context import ReadContext, StoryItem
from inspector.formats.ooxml.markup import Element, W
from inspector.model import Block, Layer

_PARAGRAPH, _TABLE, _CHUNK = W + "p", W + "tbl", W + "altChunk"
# In characters: enough for a paragraph's markup or a table's first rows.
_FRAGMENT_LENGTH = 4000
_DECLARATION = re.compile(r' xmlns(?::[\w.-]+)?="[^"]*"')


def _with_fragment(items: Iterable[StoryItem], element: Element, context: ReadContext) -> Iterable[StoryItem]:
    """Give the blocks their markup if it is asked for, unless it would reveal redacted text."""
    if context.nested or not context.story.document.options.keep_markup:
        return items
    remaining, items = iter(items), []
    for item in remaining:  # The markup is of a long table's first rows, so its other pieces need not wait.
        items.append(item)
        if isinstance(item, Block) and item.continues:
            break
    blocks = [item for item in items if isinstance(item, Block)]
    if any(run.layer is Layer.REDACTED for block in blocks for run in block.runs):
        return chain(items, remaining)
    head, _, rest = etree.tostring(element, encoding="unicode", with_tail=False).partition(">")
    markup = f"{_DECLARATION.sub('', head)}>{rest[:_FRAGMENT_LENGTH]}{'…' * (len(rest) > _FRAGMENT_LENGTH)}"
    marked = [
        one._replace(fragment=markup) if isinstance(one, Block) and not (one.fragment or one.continues) else one
        for one in items
    ]
    return chain(marked, remaining)


def _read(parent: Element, context: ReadContext, path: str) -> Iterator[Iterable[StoryItem]]:
    paragraphs = tables = 0
    unfinished: ParagraphReader | None = None
    for element, inner in content_children(parent, context):
        tag = element.tag
        if unfinished and not unfinished.can_join(element):
            yield unfinished.finish()
            unfinished = None
        if tag == _PARAGRAPH or tag in INLINE:
            paragraphs += 1
            if unfinished:
                unfinished.join(element, inner)
            paragraph = unfinished or ParagraphReader(element, inner, f"{path}/p[{paragraphs}]")
            unfinished = paragraph if paragraph.joins_next else None
            if not unfinished:
                yield _with_fragment(paragraph.finish(), element, inner)
        elif tag == _TABLE:
            tables += 1
            yield _with_fragment(read_table(element, inner, f"{path}/tbl[{tables}]"), element, inner)
        elif tag == _CHUNK:
            yield inner.story.document.readers.alt_chunk(element, inner, f"{path}/altChunk")
        else:
            yield read_blocks(element, inner, path)  # A row or a cell outside its table.
    if unfinished:
        yield unfinished.finish()


def read_blocks(parent: Element, context: ReadContext, path: str) -> Iterator[StoryItem]:
    """`path` names the parent, and starts the `source` of each run."""
    return chain.from_iterable(_read(parent, context, path))
