"""Steps that depend on a block's neighbours: joining lines of code, tightening lists and moving notes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from inspector.formats.docx.context import PendingNote, StoryItem
from inspector.model import Block, BlockKind, DocumentWarning, Run
from inspector.model.parts import starts_section


def _is_code(item: StoryItem) -> bool:
    return isinstance(item, Block) and item.kind is BlockKind.CODE


def join_code(items: Iterable[StoryItem]) -> Iterator[StoryItem]:
    """Join neighbouring code paragraphs into one block, as Word stores a paragraph for each line."""
    for code, group in groupby(items, _is_code):
        if not code:
            yield from group
            continue
        lines = [line for line in group if isinstance(line, Block)]
        if texts := [run for line in lines for run in line.runs if run.text.strip()]:
            runs = [run for line in lines for run in (Run("\n", (line.runs or texts)[0].layer), *line.runs)]
            yield lines[0]._replace(runs=tuple(runs[1:]))


def order_blocks(items: Iterable[StoryItem]) -> Iterator[Block | DocumentWarning]:
    """Move each note to the end of its section, and mark a list item that follows another as tight."""
    notes: list[StoryItem] = []
    in_list = False
    for item in items:
        if isinstance(item, PendingNote):
            notes += item.items
            continue
        if isinstance(item, Block):
            if notes and starts_section(item):
                yield from order_blocks(notes)
                notes = []
            follows_item, in_list = in_list, item.kind is BlockKind.LIST_ITEM
            if follows_item and in_list:
                item = item._replace(tight=True)
        yield item
    if notes:
        yield from order_blocks(notes)
