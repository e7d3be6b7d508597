"""Our text with another version's changes in it: deleted words stay, and inserted words are put in their places."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from inspector.comparison import Comparison, Difference
from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.display_text import Cursor
from inspector.gui.state.location import Location
from inspector.gui.tabs.compared_text import ComparedText, DifferenceRange, ranges_within
from inspector.gui.tabs.preview import with_replaced_blocks
from inspector.model import Block, BlockKind, ExtractedDocument, Run
from inspector.model.joining import PlacedBlock

# Other blocks, tables too, are shown as paragraphs of their text.
_KEPT_KINDS = {BlockKind.HEADING, BlockKind.CODE}


class Redline(ComparedText):
    """Its blocks have the same positions as the document's."""

    def __init__(self, document: ExtractedDocument, comparison: Comparison, token: CancelToken) -> None:
        super().__init__(document, comparison)
        self._text = document.text
        self._ranges: dict[str, list[DifferenceRange]] = defaultdict(list)  # By the id of their block.
        touching: dict[str, list[Difference]] = defaultdict(list)
        for one in token.watch(self.differences):
            deleted = [placed.block.id for placed in self._places.within(one.start, one.end)] if one.ours else []
            for block_id in deleted or [one.block or ""]:
                touching[block_id].append(one)
        blocks = {one.block.id: self._block(one, touching[one.block.id]) for one in token.watch(self._places.blocks)}
        self.contents = with_replaced_blocks(document, blocks, token)

    def _space(self, at: int) -> str:
        """The white space that the other version has at an offset."""
        character = self.comparison.other_text[max(at, 0) : at + 1]
        return "\n" if character == "\n" else " " if character.isspace() else ""

    def _block(self, placed: PlacedBlock, differences: list[Difference]) -> Block:
        pieces, length, done = [], 0, placed.start
        has_kept_words = False
        for one in differences:
            start, end = max(one.start, done), max(min(one.end, placed.end), done)
            before, changed, after = self._text[done:start], one.ours[start - one.start : end - one.start], ""
            has_kept_words = has_kept_words or bool(before)
            if one.theirs and start > placed.start:
                # Words that replace the block's first ones go on in the same line.
                before, changed = before + (self._space(one.other_start - 1) if has_kept_words else " "), one.theirs
            elif one.theirs:
                changed, after = one.theirs, self._space(one.other_end)
            first = length + len(before)
            self._ranges[placed.block.id].append(DifferenceRange(first, first + len(changed), one))
            pieces += [before, changed, after]
            length, done = first + len(changed) + len(after), end
        block = placed.block
        kind = block.kind if block.kind in _KEPT_KINDS else BlockKind.PARAGRAPH
        text = "".join([*pieces, self._text[done : placed.end]])
        return Block(kind, (Run(text),), level=block.level if kind is block.kind else None, tight=block.tight)

    def _ranges_of(self, part: int, block: int) -> list[DifferenceRange]:
        return self._ranges.get(self._parts[part].blocks[block].id, [])

    def highlights(self, cell: Cursor, start: int, stop: int) -> Iterator[DifferenceRange]:
        return ranges_within(self._ranges_of(cell.part, cell.block), 0, start, stop)

    def cursor_at(self, difference: Difference) -> Cursor | None:
        if not (cursor := self.cursor_of(self.location_of(difference))):
            return None
        starts = (one.start for one in self._ranges_of(cursor.part, cursor.block) if one.difference is difference)
        return cursor._replace(offset=next(starts, 0))

    def cursor_of(self, location: Location) -> Cursor | None:
        if location.block is None or not self.contents.parts[location.part].blocks[location.block].runs:
            return None
        return Cursor(location.part, location.block, 0, 0)

    def location(self, cursor: Cursor) -> Location:
        return Location(cursor.part, cursor.block)
