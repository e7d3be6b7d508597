"""Web pages: structure from the DOM, boilerplate as furniture, and what no reader sees as hidden."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from inspector.formats.html.bars_in_browser import measure_bars
from inspector.formats.html.browser import render
from inspector.formats.html.content.main_content import mark_boilerplate
from inspector.formats.html.content.selection import select
from inspector.formats.html.hidden_text import HiddenTextRoles
from inspector.formats.html.markup import decode_page
from inspector.formats.html.metadata import read_properties
from inspector.formats.html.missing_text import missing_text_warnings, private_use_warnings, unchecked_style_warnings
from inspector.formats.html.pictures import PagePictures
from inspector.formats.html.saved_files import SavedFiles
from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.formats.html.structure.fragments import with_fragments
from inspector.formats.html.structure.walker import DomWalker
from inspector.formats.html.tree import HtmlTree
from inspector.formats.protocols import Item
from inspector.intake import Source, without_credentials
from inspector.model import Block, DocumentWarning, Options

if TYPE_CHECKING:
    from inspector.formats.ooxml.drawing.pictures import PictureReader


def read(source: Source, options: Options) -> Iterator[Item]:
    page = decode_page(source.path.read_bytes(), options.encoding, source.encoding)
    markup = render(source, page.markup, options.limits) if options.render else page.markup
    tree = HtmlTree(markup, streamed=not options.render)
    yield replace(read_properties(tree.root, page.encoding), media_type="multipart/related" if page.archive else None)
    yield from page.warnings
    files, address = SavedFiles(page.archive, source), source.address and without_credentials(source.address)
    walker, measured = DomWalker(tree, files, address), None
    blocks = walker.walk(tree.root)
    if any(walker.possible_bars):
        measured = measure_bars(tree, walker.possible_bars, files, source.path.parent, options.limits)
    if measured or options.select:
        walker = DomWalker(tree, files, address, measured=measured)
    if options.select:
        blocks, container = list(select(tree, walker, options.select)), None
    else:
        blocks, container = mark_boilerplate(tree.root, walker.walk(tree.root) if measured else blocks)
        yield from missing_text_warnings(tree, blocks, options.render, walker)
    yield from unchecked_style_warnings(walker, options.render)
    if options.keep_markup:
        blocks = with_fragments(blocks)
    pictures = PagePictures(() if options.select else walker.pictures, container, options)
    yield from _with_pictures(blocks, HiddenTextRoles(tree, blocks, container, walker.sheet_texts), pictures)
    yield from pictures.warnings()


def read_markup(
    markup: str | bytes,
    files: SavedFiles | None = None,
    reader: PictureReader | None = None,
    roles: type[HiddenTextRoles] = HiddenTextRoles,
) -> Iterator[Block | DocumentWarning]:
    """All blocks of HTML that another file embeds, none left out as boilerplate, each followed by its warnings.

    With a `reader`, the pictures among its `files` are read too, and styles that could not be applied are reported.
    """
    tree = HtmlTree(markup if isinstance(markup, str) else decode_page(markup).markup)
    walker = DomWalker(tree, files or SavedFiles())
    blocks = walker.walk(tree.root)
    if reader is None:
        return _items(blocks, roles(tree, blocks))
    pictures = PagePictures(walker.pictures, None, reader.options, reader)
    unchecked = unchecked_style_warnings(walker, rendered=False)
    return chain(unchecked, _with_pictures(blocks, roles(tree, blocks), pictures))


def _with_pictures(
    blocks: Sequence[HtmlBlock], hidden: HiddenTextRoles, pictures: PagePictures
) -> Iterator[Block | DocumentWarning]:
    yield from pictures.after(0)
    for number, one in enumerate(blocks, 1):
        yield from _items([one], hidden)
        yield from pictures.after(number)


def _items(blocks: Sequence[HtmlBlock], hidden: HiddenTextRoles) -> Iterator[Block | DocumentWarning]:
    for one in blocks:
        yield one.block
        yield from hidden.warnings(one)
        yield from private_use_warnings(one)
