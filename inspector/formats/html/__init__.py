"""Web pages: structure from the DOM, boilerplate as furniture, and what no reader sees as hidden."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inspector.formats.html.alarms import HiddenText, missing_text
from inspector.formats.html.browser import render
from inspector.formats.html.content import separate
from inspector.formats.html.fragments import with_fragments
from inspector.formats.html.markup import decode_page
from inspector.formats.html.properties import properties
from inspector.formats.html.selection import select
from inspector.formats.html.tree import Tree
from inspector.formats.html.walker import Passage, Walker
from inspector.formats.protocols import Item
from inspector.intake import Source, shown
from inspector.model import Block, DocumentWarning, Options


def read(source: Source, options: Options) -> Iterator[Item]:
    markup, encoding = decode_page(source.path.read_bytes(), options.encoding)
    tree = Tree(render(source, markup, options.limits) if options.render else markup)
    yield properties(tree.root, encoding)
    walker = Walker(tree, source.address and shown(source.address))
    if options.select:
        passages, core = list(select(tree, walker, options.select)), None
    else:
        passages, core = separate(tree.root, walker.walk(tree.root))
        yield from missing_text(tree, passages, options.render)
    if options.keep_markup:
        passages = with_fragments(passages)
    yield from _items(passages, HiddenText(tree, passages, core))


def read_markup(markup: str | bytes) -> Iterator[Block | DocumentWarning]:
    """All blocks of HTML that another file embeds, none left out as boilerplate, each followed by its warnings."""
    tree = Tree(markup if isinstance(markup, str) else decode_page(markup)[0])
    passages = Walker(tree).walk(tree.root)
    return _items(passages, HiddenText(tree, passages))


def _items(passages: Sequence[Passage], hidden: HiddenText) -> Iterator[Block | DocumentWarning]:
    for passage in passages:
        yield passage.block
        yield from hidden.warnings(passage)
