"""The document as Markdown."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import NamedTuple
from urllib.parse import quote

from inspector.checks.masking import without_redacted_extras
from inspector.export.escaping import escape_cell, escape_heading, escape_paragraph
from inspector.export.inline import (
    Emphasis,
    StyledText,
    emphasis_of,
    inline_html,
    inline_markdown,
    styled_texts,
    without_start,
)
from inspector.export.tables import header_rows, lacks_header
from inspector.model import Block, BlockKind, Cell, ExtractedDocument, Layer, PartKind
from inspector.model.attachments import member_documents
from inspector.model.continuation import joined
from inspector.model.joining import (
    as_displayed,
    block_pieces,
    block_text,
    cell_pieces,
    displayed_axes,
    in_text,
    plain_rows,
    plain_table,
)
from inspector.model.packed_tables import PackedRuns
from inspector.model.reasons.layout import LayoutReason
from inspector.model.references import DOCUMENT, Route, route_label

_DEEPEST_HEADING = 6  # Markdown has no deeper level.
_MARKED_PARTS = {PartKind.PAGE, PartKind.SLIDE, PartKind.SHEET}
_NUMBER = re.compile(r"\d{1,9}[.)]")
_BULLET = re.compile(r"[^\w☐☑☒✓✔✗✘]|o")  # Ticks and check boxes carry meaning, so they stay in the text.


class _OpenItem(NamedTuple):
    """A list item in which the next one may be nested."""

    level: int
    marker: str


def _styled_cells(block: Block, include: Set[Layer]) -> list[list[StyledText]]:
    """The text of each cell. A header row that is wholly bold is not marked, because a header is shown in bold."""

    def styled(cell: Cell, without: Emphasis = Emphasis.NONE) -> list[StyledText]:
        pieces = [(text, at if at is None else at - cell.start) for text, at in cell_pieces(block, cell, include)]
        return styled_texts(block.runs_of(cell), pieces, without)

    cells, is_headless = list(map(styled, block.cells)), lacks_header(block)
    other_rows = {
        cell.row
        for cell, texts in zip(block.cells, cells, strict=True)
        for one in texts
        if one.text.strip()
        and (
            ((cell.row or is_headless) and not cell.header)
            or (not one.emphasis & Emphasis.BOLD and any(map(str.isalnum, one.text)))
        )
    }
    return [
        texts if cell.row in other_rows else styled(cell, without=Emphasis.BOLD)
        for cell, texts in zip(block.cells, cells, strict=True)
    ]


def _pipe_lines(rows: Iterable[list[str]], width: int) -> str:
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|" + " --- |" * width, *lines[1:]]) if lines else ""


def _pipe_table(block: Block, texts: Sequence[Sequence[StyledText]]) -> str:
    height, width = block.shape
    rows = [[""] * width for _ in range(height)]
    for cell, own in zip(block.cells, texts, strict=True):
        text = inline_markdown([one._replace(link=None) if one.link else one for one in own], escape_cell)
        rows[cell.row][cell.column] = f"{rows[cell.row][cell.column]} {text}".strip()
    # The rows of a form that are left blank stay. Those whose text is left out do not.
    with_runs = {cell.row for cell in block.cells if block.runs_of(cell)}
    is_form = block.reason is LayoutReason.RULED_GRID
    rows = [row for at, row in enumerate(rows) if any(row) or (is_form and at and at not in with_runs)]
    return _pipe_lines([[""] * width, *rows] if lacks_header(block) else rows, width)


def _plain_pipe_table(packed: PackedRuns, include: Set[Layer]) -> str:
    """What `_pipe_table` gives, for a sheet that may have a million cells. Most of them need no markup."""
    texts = [text.strip() for text in packed.texts()]
    top = range(bisect_right(packed.cells.rows, 0))
    shown = (at for at in top if in_text(packed.templates[at], include) and any(map(str.isalnum, texts[at])))
    bold_header = all(emphasis_of(packed.templates[at]) & Emphasis.BOLD for at in shown)
    emphases = {id(like): emphasis_of(like) for like in packed.distinct if emphasis_of(like)}
    for at, like in enumerate(packed.templates):
        if (own := emphases.get(id(like))) and texts[at]:
            emphasis = own & ~Emphasis.BOLD if bold_header and at in top else own
            texts[at] = inline_markdown([StyledText(texts[at], emphasis)], escape_cell)
        elif not texts[at].isalnum():
            texts[at] = escape_cell(texts[at])
    width = len(displayed_axes(packed.axes, include).columns)
    rows = filter(any, plain_rows(packed, texts, include))
    return _pipe_lines((row + [""] * (width - len(row)) for row in rows), width)


def _html_cell(cell: Cell, content: str) -> str:
    tag = "th" if cell.header else "td"
    spans = {"rowspan": cell.row_span, "colspan": cell.column_span}
    attributes = "".join(f' {name}="{span}"' for name, span in spans.items() if span > 1)
    return f"<{tag}{attributes}>{content}</{tag}>"


def _html_table(block: Block, texts: Sequence[Sequence[StyledText]]) -> str:
    height, width = block.shape
    rows = [["<td></td>"] * width for _ in range(height)]
    for cell in block.cells:
        for row in rows[cell.row : cell.row + cell.row_span]:
            row[cell.column : cell.column + cell.column_span] = [""] * cell.column_span
    for cell, own in zip(block.cells, texts, strict=True):
        rows[cell.row][cell.column] += _html_cell(cell, inline_html(own))
    return "\n".join(["<table>", *(f"<tr>{''.join(row)}</tr>" for row in rows), "</table>"])


def _table(block: Block, include: Set[Layer]) -> str:
    if packed := plain_table(block):
        return _plain_pipe_table(packed, include)
    block = as_displayed(block, include)
    texts = _styled_cells(block, include)
    if not any(one.text for own in texts for one in own):
        return ""
    merged = any(cell.row_span > 1 or cell.column_span > 1 for cell in block.cells)
    return _html_table(block, texts) if merged or 1 < header_rows(block) < block.shape[0] else _pipe_table(block, texts)


def _styled(block: Block, include: Set[Layer]) -> list[StyledText]:
    block = block if Layer.REDACTED in include else without_redacted_extras(block)  # An address can repeat the words.
    return styled_texts(block.runs, block_pieces(block, include))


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
    if block.kind is BlockKind.FORMULA:
        return escape_paragraph(text)  # Its italics only set the variables apart.
    return _code(text) if block.kind is BlockKind.CODE else inline_markdown(_styled(block, include), escape_paragraph)


def _item(block: Block, styled: Sequence[StyledText], open_items: list[_OpenItem]) -> str:
    """A list item with the line ends before it. Updates `open_items` for the next item."""
    marker, level, follows = (block.marker or "").strip(), block.level or 1, bool(open_items)
    text = "".join([one.text for one in styled])
    rest = text.lstrip().removeprefix(marker)
    numbered = bool(_NUMBER.fullmatch(marker)) and marker.isascii() and rest != text.lstrip()
    if (numbered or _BULLET.fullmatch(marker)) and rest.strip():
        styled = without_start(styled, len(text) - len(rest))
    else:
        numbered = False
    marker, sibling = marker if numbered else "-", ""
    while open_items and open_items[-1].level >= level:
        sibling = open_items.pop().marker
    indent = " " * sum(len(outer.marker) + 1 for outer in open_items)
    open_items.append(_OpenItem(level, marker))
    # Only a list that starts at 1 may interrupt a paragraph (CommonMark 0.31, 5.3).
    tight = follows and (not numbered or marker[:-1] == "1" or sibling[-1:] == marker[-1])
    body = re.sub(r"\n(?!\n)", "\n" + indent + " " * (len(marker) + 1), inline_markdown(styled, escape_paragraph))
    return ("\n" if tight else "\n\n") + f"{indent}{marker} {body}"


def _picture_address(path: str) -> str:
    """A path on another drive of Windows has to be a `file:` address."""
    whole = PureWindowsPath(path)
    return whole.as_uri() if whole.is_absolute() else quote(path, errors="surrogateescape")


def markdown_pieces(
    blocks: Iterable[Block], include: Set[Layer] = frozenset(), pictures: Mapping[str, str] | None = None
) -> Iterator[tuple[Block, str]]:
    """Each block with its Markdown, which starts with the line ends that separate it from the block before."""
    open_items: list[_OpenItem] = []
    for block in blocks:
        if block.kind is BlockKind.LIST_ITEM:
            styled = _styled(block, include)
            if any(one.text for one in styled):
                yield block, _item(block, styled, open_items)
            continue
        piece = _plain_block(block, include)
        if pictures and block.id in pictures:
            piece = f"![]({_picture_address(pictures[block.id])})\n\n{piece}".rstrip()
        if piece:
            open_items.clear()
            yield block, f"\n\n{piece}"


def _marked_pieces(member: ExtractedDocument, route: Route, pictures: Mapping[str, str] | None) -> Iterator[str]:
    """Blocks are not joined across pages here, so that every word follows the marker of its own page."""
    for part in member.all_parts:
        if part.reference.kind in _MARKED_PARTS:
            yield f"\n\n<!-- {part.reference.under(route)} -->"
        blocks = part.blocks if part.page_number else joined(replace(member, all_parts=(part,))).document.blocks
        yield from (piece for _, piece in markdown_pieces(blocks, member.include, pictures))


def _member_pieces(
    member: ExtractedDocument, route: Route, pictures: Mapping[str, str] | None, page_markers: bool
) -> Iterator[str]:
    if route:
        # Without a marker, the text of an attachment would seem to be on the page before.
        yield f"\n\n<!-- {DOCUMENT.under(route)} -->" * page_markers
        yield f"\n\n# Attachment {route_label(route)}: {escape_heading(member.metadata.original_name)}"
    if member.markdown is not None:
        yield "\n\n" + member.markdown.strip("\n")
    elif page_markers and any(part.reference.kind in _MARKED_PARTS for part in member.all_parts):
        yield from _marked_pieces(member, route, pictures)
    else:
        yield from (piece for _, piece in markdown_pieces(joined(member).document.blocks, member.include, pictures))


def to_markdown(
    document: ExtractedDocument, pictures: Mapping[str, str] | None = None, page_markers: bool = False
) -> str:
    """`pictures` has the paths of saved pictures by block id. A Markdown file is passed on as it is."""
    if document.markdown is not None:
        return document.markdown
    pictures = pictures or dict(document.saved_pictures)
    read = ((route, one) for route, one in member_documents(document).items() if one.all_parts)
    text = "".join([piece for route, one in read for piece in _member_pieces(one, route, pictures, page_markers)])
    return text and text.lstrip("\n") + "\n"
