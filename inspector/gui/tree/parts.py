"""The pages or sections, each with its blocks."""

from __future__ import annotations

from inspector.gui import theme
from inspector.gui.state.contents import Contents
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.state.titles import block_title, part_title
from inspector.gui.text.styles import layer_style
from inspector.gui.tree.view import TreeNode, TreeView
from inspector.model import Block, BlockKind, Code, Severity
from inspector.model.page_status import PageStatus
from inspector.model.phrases import count

_ICONS = {
    BlockKind.LIST_ITEM: "format-list-bulleted",
    BlockKind.TABLE: "table",
    BlockKind.CODE: "code-tags",
    BlockKind.FORMULA: "function-variant",
    BlockKind.CAPTION: "subtitles-outline",
    BlockKind.IMAGE: "image-outline",
    BlockKind.FOOTNOTE: "format-superscript",
    BlockKind.COMMENT: "comment-outline",
}
# Shorter captions, as a badge has room for only a word or two.
_BADGES = {Code.GARBLED_TEXT: "Garbled", Code.TEXT_RECOGNISED: "Recognised", Code.PARTIAL_TEXT_LAYER: "Partial"}
# A block's icon goes by the layers of its first runs, so that a long block costs no more than a short one.
_SAMPLED_RUNS = 50


def _block_node(location: Location, block: Block) -> TreeNode:
    layers = {run.layer for run in block.runs[:_SAMPLED_RUNS] if run.text}
    if len(layers) == 1 and (style := layer_style(layers.pop())):
        return TreeNode(
            location, block_title(block), 1, icon=(style.icon, style.tone.foreground), colour=style.tone.foreground
        )
    heading = f"format-header-{min(block.level or 1, 6)}" if block.kind is BlockKind.HEADING else "format-paragraph"
    return TreeNode(
        location, block_title(block), 1, icon=(_ICONS.get(block.kind, heading), theme.colours().muted.foreground)
    )


def _part_node(contents: Contents, at: int, unfolded: bool) -> TreeNode:
    colours, part, status = theme.colours(), contents.parts[at], contents.statuses[at]
    node = TreeNode(Location(at), part_title(contents, at), unfolded=unfolded if part.blocks else None)
    if status is PageStatus.UNREAD:
        return node._replace(icon=("dots-horizontal", colours.muted.foreground), colour=colours.muted.foreground)
    if status is PageStatus.BLANK:
        return node._replace(icon=("circle-outline", colours.muted.foreground), note="Blank")
    tone, warnings = colours.tone(status.severity), contents.warnings_of(at)
    node = node._replace(icon=(theme.SEVERITY_ICONS[status.severity], tone.foreground), note=f"{len(part.text):,}")
    if not warnings:
        return node
    serious = [warning for warning in warnings if warning.severity is not Severity.INFO] or warnings[:1]
    note = count(len(serious), "warning") if len(serious) > 1 else _BADGES.get(serious[0].code, serious[0].code.caption)
    return node._replace(note=note, badge=tone)


class PartsTree(TreeView):
    def __init__(self, session: Session) -> None:
        self._unfolded: list[int] = []
        self._fresh = True
        super().__init__("Parts", session)
        session.progress_changed.connect(self._unfold_lone_part)

    def _unfold_lone_part(self) -> None:
        contents = self.session.contents
        if not contents:
            self._fresh = True
        elif self._fresh and contents.summary:
            self._fresh = False
            if len(contents.parts) == 1 and not self._unfolded:
                self.toggle(0)

    def count_rows(self) -> int:
        parts = self.session.contents.parts if self.session.contents else ()
        self._unfolded = sorted(at for at in self._unfolded if at < len(parts))
        return len(parts) + sum(len(parts[at].blocks) for at in self._unfolded)

    def node(self, row: int) -> TreeNode:
        contents, location = self.session.contents, self._location(row)
        if not contents or location.part >= len(contents.parts):
            return TreeNode(location, "")
        if block := contents.block(location):
            return _block_node(location, block)
        return _part_node(contents, location.part, location.part in self._unfolded)

    def row_of(self, location: Location) -> int:
        assert self.session.contents
        above = sum(len(self.session.contents.parts[at].blocks) for at in self._unfolded if at < location.part)
        inside = location.block + 1 if location.block is not None and location.part in self._unfolded else 0
        return location.part + above + inside

    def fold(self, row: int, unfolded: bool) -> None:
        part = self._location(row).part
        self._unfolded.append(part) if unfolded else self._unfolded.remove(part)

    def parent_of(self, row: int) -> int:
        return self.row_of(Location(self._location(row).part))

    def _location(self, row: int) -> Location:
        parts = self.session.contents.parts if self.session.contents else ()
        for at in self._unfolded:
            if row <= at or at >= len(parts):
                break
            if row <= at + len(parts[at].blocks):
                return Location(at, row - at - 1)
            row -= len(parts[at].blocks)
        return Location(row)
