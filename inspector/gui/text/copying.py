"""The text of a selection."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Set
from dataclasses import replace

from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.display_text import Cursor, ViewOptions, display_text
from inspector.model import Block, Layer, Part, Run
from inspector.model.document import PART_SEPARATOR
from inspector.model.joining import join_blocks
from inspector.model.reasons.layout import LayoutReason

END = sys.maxsize


def _cut(contents: Contents, view_options: ViewOptions, place: Cursor, start: Cursor, stop: Cursor) -> Block:
    """What is selected of a block. Redacted runs stay as they are, and joining leaves them out."""
    block = contents.parts[place.part].blocks[place.block]

    def runs(cell: int) -> list[Run]:
        here, display = place._replace(cell=cell), display_text(block, cell, view_options, contents.page(place.part))
        first = start.offset if start.cell_start == here else 0
        last = stop.offset if stop.cell_start == here else END
        pieces = ((block.runs[index], display.plain[left:right]) for left, right, index in display.pieces(first, last))
        return [run if run.layer is Layer.REDACTED else run._replace(text=text) for run, text in pieces]

    if not block.cells:
        return block._replace(runs=tuple(runs(0)))
    first, last = start.cell_start, stop.cell_start
    cells = ((at, cell) for at, cell in enumerate(block.cells) if first <= Cursor(place.part, place.block, at) <= last)
    return block.with_cells((cell, runs(at)) for at, cell in cells)


def _selected_parts(
    contents: Contents, view_options: ViewOptions, start: Cursor, stop: Cursor, include: Set[Layer], token: CancelToken
) -> Iterator[Part]:
    for at in token.watch(range(start.part, min(stop.part + 1, len(contents.parts)))):
        part = contents.parts[at]
        # Only in the finished document is a part's text that of its blocks.
        whole = contents.summary and start <= Cursor(at, 0) and Cursor(at, END) <= stop
        if not whole or view_options != ViewOptions() or include != contents.document.include:
            places = (Cursor(at, index) for index in token.watch(range(len(part.blocks))))
            first, last = start.block_start, stop.block_start
            blocks = (_cut(contents, view_options, one, start, stop) for one in places if first <= one <= last)
            part = replace(part, text=join_blocks(blocks, include - {Layer.REDACTED}))
        if part.text:
            yield part


def _reference(contents: Contents, part: Part) -> str:
    """With the number that is printed on its page, where that differs from its place in the file."""
    page = contents.page(contents.positions.get(part.reference, 0))
    if not page:
        return part.reference
    runs = (run for block in part.blocks for run in block.runs)
    in_margin = next((run.text.strip() for run in runs if run.reason is LayoutReason.PAGE_NUMBER), None)
    printed = next((one for one in (page.label, in_margin) if one and one != str(page.number)), None)
    return f"{part.reference}, printed page {printed}" if printed else part.reference


def selected_text(
    contents: Contents, view_options: ViewOptions, start: Cursor, stop: Cursor, cite: bool, token: CancelToken
) -> str:
    """The selection as it would be exported, so that a quotation never carries hidden or deleted words.

    Such words are copied only if nothing else is selected. Redacted text is never copied.
    """
    parts = list(_selected_parts(contents, view_options, start, stop, contents.document.include, token)) or list(
        _selected_parts(contents, view_options, start, stop, set(Layer), token)
    )
    text = PART_SEPARATOR.join([part.text for part in parts])
    if not cite or not parts:
        return text
    references = " to ".join(dict.fromkeys(_reference(contents, part) for part in (parts[0], parts[-1])))
    return f"{text}\n({', '.join(filter(None, [contents.document.metadata.original_name, references]))})"
