"""EPUB books: the documents of the spine, each through the HTML reader with the book's own style sheets."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing

from inspector.formats.epub.book import Book
from inspector.formats.epub.xhtml import as_html
from inspector.formats.html import read_markup
from inspector.formats.html.markup import decode_part
from inspector.formats.html.saved_files import SavedFiles
from inspector.formats.ooxml.drawing.pictures import PictureReader
from inspector.formats.ooxml.package import Package, UnpackBudget
from inspector.formats.protocols import Item
from inspector.formats.scriptless_html import BookTextRoles
from inspector.intake import Source
from inspector.model import Block, BlockKind, Options, Run
from inspector.model.parts import starts_section
from inspector.model.reasons.web import HtmlStructure


def _with_file_name(block: Block, name: str) -> Block:
    runs = (run._replace(source=f"{name}:{run.source}") if run.source else run for run in block.runs)
    return block._replace(runs=tuple(runs))


def _chapter(book: Book, name: str, pictures: PictureReader) -> Iterator[Item]:
    if (part := book.document(name)) is None:
        return
    if part.media_type.startswith("image/") and "svg" not in part.media_type:  # A page of a comic or a scan.
        items = list(pictures.read_text(part.data, Run("")))
    else:
        decoded = decode_part(part)
        yield from (warning.about_document() for warning in decoded.warnings)
        items = list(read_markup(as_html(decoded.text), SavedFiles(book).seen_from(part), pictures, BookTextRoles))
    blocks = [item for item in items if isinstance(item, Block)]
    if blocks and name in book.titles and not any(map(starts_section, blocks)):
        yield Block(BlockKind.HEADING, (), 1, title=book.titles[name], reason=HtmlStructure.BOOK_CONTENTS)
    yield from (_with_file_name(item, name) if isinstance(item, Block) else item for item in items)


def read(source: Source, options: Options) -> Iterator[Item]:
    with closing(Package(source.path, UnpackBudget(options.limits), source.path.parent)) as package:
        book, pictures = Book(package), PictureReader(options)
        yield book.properties()
        for name in book.spine:
            yield from _chapter(book, name, pictures)
        yield from package.warnings
        yield from pictures.warnings()
