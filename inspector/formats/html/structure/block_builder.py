"""Gathering the texts that the walk meets into blocks."""

from __future__ import annotations

from collections.abc import Sequence

from lxml.html import HtmlElement

from inspector.formats.html.css.properties import Declarations
from inspector.formats.html.structure.blocks import HtmlBlock, as_furniture
from inspector.formats.html.structure.context import WalkContext
from inspector.formats.html.structure.inline import is_icon
from inspector.formats.html.structure.lists import PendingItem, in_same_list
from inspector.formats.html.structure.runs import WHITE_SPACE, RunBuilder
from inspector.formats.html.style.computed_style import Concealment
from inspector.formats.numerals import BULLET
from inspector.model import Block, BlockKind, Layer, Run
from inspector.model.reasons.web import HtmlStructure, InlineFurniture


class BlockBuilder:
    def __init__(self) -> None:
        self.blocks: list[HtmlBlock] = []
        self.runs = RunBuilder()  # Those of the block that is being gathered.
        self._concealed: list[tuple[Concealment, str]] = []
        self._item: PendingItem | None = None
        self._pictures_only = True

    def add_text(self, text: str, context: WalkContext) -> None:
        if not context.verbatim and not text.strip(WHITE_SPACE):
            self.runs.gap(" ")
            return
        template = as_furniture(context.template, InlineFurniture.ICON_CHARACTER) if is_icon(text) else context.template
        self.runs.add(text, template, context.verbatim)
        if not text.isspace():
            self._pictures_only = False
            if concealment := context.computed.concealment:
                self._concealed.append((concealment, text))

    def add_blocks(self, blocks: Sequence[HtmlBlock], as_lines: bool) -> None:
        """Add finished blocks, or add their text as lines of the block that is being gathered."""
        if not as_lines:
            self.blocks += blocks
            return
        for one in blocks:
            self.runs.gap("\n")
            self._concealed += one.concealed
            for run in filter(lambda run: run.text, one.block.runs):
                self.runs.add(run.text, run._replace(text=""))

    def open_item(self, element: HtmlElement, style: Declarations, context: WalkContext) -> None:
        """The next block with text gets the marker of this list item."""
        if counter := context.counter:
            self._item = PendingItem(counter.marker(element, style, not context.computed.removed), counter.depth)
        else:
            self._item = PendingItem(BULLET, 1)

    def close_item(self) -> None:
        self._item = None

    def take_runs(self) -> list[Run]:
        """End a table's cell."""
        builder, self.runs = self.runs, RunBuilder()
        return builder.runs()

    def flush(self, context: WalkContext) -> None:
        """End the block that is being gathered."""
        if not self.runs:
            return
        builder, self.runs = self.runs, RunBuilder()
        runs = builder.runs()
        if not any(run.text.strip() for run in runs):
            return
        kind = BlockKind.IMAGE if self._pictures_only else context.kind
        block = Block(
            kind, tuple(runs), context.level, reason=HtmlStructure.ELEMENT, detail=str(context.block_element.tag)
        )
        if (
            self._item
            and kind is not BlockKind.IMAGE
            and (builder.has_visible_text or context.template.layer is not Layer.BODY)
        ):
            block, self._item = self._item.opened_by(block, context.template), None
        before = self.blocks[-1] if self.blocks else None
        if before and block.kind is before.block.kind:
            described = before.element.tag == "dt" and context.block_element.tag in ("dt", "dd")
            block = block._replace(
                tight=described or (kind is not block.kind and in_same_list(before.element, context.block_element))
            )
        self.emit(block, context)

    def emit(self, block: Block, context: WalkContext) -> None:
        self.blocks.append(HtmlBlock(block, context.block_element, self._concealed or ()))
        self._concealed, self._pictures_only = [], True
