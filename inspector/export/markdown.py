"""The document as Markdown."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from inspector.checks.masking import without_redacted_extras
from inspector.export.escaping import LINK_END, LINK_START, escape_cell, escape_heading, escape_paragraph
from inspector.export.tables import grid
from inspector.model import Block, BlockKind, Cell, ExtractedDocument, Layer
from inspector.model.joining import Piece, block_pieces, block_text, cell_text

_DEEPEST_HEADING = 6  # Markdown has no deeper level.
_NUMBER = re.compile(r"\d{1,9}[.)]")
_BULLET = re.compile(r"[^\w☐☑☒✓✔✗✘]|o")  # Ticks and check boxes carry meaning, so they stay in the text.
_LINE_ENDS = re.compile(r"\n+")
_SAFE_LINK = re.compile(r"(?:https?://|mailto:)", re.IGNORECASE)


class _OpenItem(NamedTuple):
    """A list item in which the next one may be nested."""

    level: int
    marker: str


def _pipe_table(rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(map(escape_cell, row))} |" for row in rows if any(row)]
    lines.insert(1, "|" + " --- |" * len(rows[0]))
    return "\n".join(lines)


def _html_cell(cell: Cell, text: str) -> str:
    tag = "th" if cell.header else "td"
    spans = {"rowspan": cell.row_span, "colspan": cell.column_span}
    attributes = "".join(f' {name}="{span}"' for name, span in spans.items() if span > 1)
    return f"<{tag}{attributes}>{_LINE_ENDS.sub('<br>', html.escape(text, quote=False))}</{tag}>"


def _html_table(block: Block, include: Set[Layer]) -> str:
    height, width = block.shape
    rows = [["<td></td>"] * width for _ in range(height)]
    for cell in block.cells:
        for row in rows[cell.row : cell.row + cell.row_span]:
            row[cell.column : cell.column + cell.column_span] = [""] * cell.column_span
    for cell in block.cells:
        rows[cell.row][cell.column] += _html_cell(cell, cell_text(block, cell, include))
    return "\n".join(["<table>", *(f"<tr>{''.join(row)}</tr>" for row in rows), "</table>"])


def _table(block: Block, include: Set[Layer]) -> str:
    if not any(map(any, rows := grid(block, include))):
        return ""
    merged = any(cell.row_span > 1 or cell.column_span > 1 for cell in block.cells)
    return _html_table(block, include) if merged else _pipe_table(rows)


def _with_link_marks(block: Block, include: Set[Layer]) -> tuple[str, list[str]]:
    """A block's text with `LINK_START` and `LINK_END` around each link, and the links' targets."""
    if not any(run.link for run in block.runs):
        return block_text(block, include), []
    block = block if Layer.REDACTED in include else without_redacted_extras(block)
    texts, targets = [], []

    def link_of(piece: Piece) -> str | None:
        _, run = piece
        return None if run is None else block.runs[run].link

    for link, pieces in groupby(block_pieces(block, include), link_of):
        text = "".join(text for text, _ in pieces)
        if link and _SAFE_LINK.match(link) and (words := text.strip()) not in link and "\n" not in words:
            text = text.replace(words, LINK_START + words + LINK_END, 1)
            targets.append(quote(link, "%/:?#@=&;+,!$~", errors="replace"))
        texts.append(text)
    return "".join(texts), targets


def _paragraph(text: str, targets: list[str]) -> str:
    first, *rest = escape_paragraph(text).replace(LINK_START, "[").split(LINK_END)
    return first + "".join(f"]({target}){after}" for target, after in zip(targets, rest, strict=True))


def _code(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def _plain_block(block: Block, include: Set[Layer]) -> str:
    if block.cells:
        return _table(block, include)
    # An entry of a PDF's outline whose title is not printed has no runs, but it is still its section's heading.
    if not (text := block_text(block, include) if block.runs else block.title):
        return ""
    if block.kind is BlockKind.HEADING:
        return f"{'#' * min(block.level or 1, _DEEPEST_HEADING)} {escape_heading(' '.join(text.split()))}"
    return _code(text) if block.kind is BlockKind.CODE else _paragraph(*_with_link_marks(block, include))


def _item(block: Block, text: str, targets: list[str], open_items: list[_OpenItem]) -> str:
    """A list item with the line ends before it. Updates `open_items` for the next item."""
    marker, level, follows = (block.marker or "").strip(), block.level or 1, bool(open_items)
    rest = text.lstrip().removeprefix(marker)
    numbered = bool(_NUMBER.fullmatch(marker)) and marker.isascii() and rest != text.lstrip()
    if (numbered or _BULLET.fullmatch(marker)) and rest.strip():
        text = rest
    else:
        numbered = False
    marker, sibling = marker if numbered else "-", ""
    while open_items and open_items[-1].level >= level:
        sibling = open_items.pop().marker
    indent = " " * sum(len(outer.marker) + 1 for outer in open_items)
    open_items.append(_OpenItem(level, marker))
    # Only a list that starts at 1 may interrupt a paragraph (CommonMark 0.31, 5.3).
    tight = follows and (not numbered or marker[:-1] == "1" or sibling[-1:] == marker[-1])
    body = re.sub(r"\n(?!\n)", "\n" + indent + " " * (len(marker) + 1), _paragraph(text, targets))
    return ("\n" if tight else "\n\n") + f"{indent}{marker} {body}"


def markdown_pieces(
    blocks: Iterable[Block], include: Set[Layer] = frozenset(), pictures: Mapping[str, str] | None = None
) -> Iterator[tuple[Block, str]]:
    """Each block with its Markdown, which starts with the line ends that separate it from the block before."""
    open_items: list[_OpenItem] = []
    for block in blocks:
        if block.kind is BlockKind.LIST_ITEM:
            text, targets = _with_link_marks(block, include)
            if text:
                yield block, _item(block, text, targets, open_items)
            continue
        piece = _plain_block(block, include)
        if pictures and block.id in pictures:
            piece = f"![]({quote(pictures[block.id], errors='surrogateescape')})\n\n{piece}".rstrip()
        if piece:
            open_items.clear()
            yield block, f"\n\n{piece}"


def to_markdown(document: ExtractedDocument, pictures: Mapping[str, str] | None = None) -> str:
    """`pictures` has the paths of saved pictures by block id. A Markdown file is passed on as it is."""
    if document.markdown is not None:
        return document.markdown
    text = "".join([piece for _, piece in markdown_pieces(document.blocks, document.include, pictures)])
    return text and text.lstrip("\n") + "\n"
