"""The pages, sections, sheets or slides, each with its blocks, and after them the attachments with theirs."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from inspector.gui import theme
from inspector.gui.state.attachments import PlacedAttachment
from inspector.gui.state.contents import Contents
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.state.titles import attachment_title, block_title, part_noun, part_title
from inspector.gui.text.styles import layer_style
from inspector.gui.tree.view import TreeNode, TreeView
from inspector.model import Block, BlockKind, Code, DocumentWarning, Severity, Status
from inspector.model.packed_tables import run_kinds
from inspector.model.page_status import PageStatus
from inspector.model.phrases import count
from inspector.model.references import Route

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
    layers = {run.layer for run in run_kinds(block)[:_SAMPLED_RUNS] if run.text or block.axes}
    if len(layers) == 1 and (style := layer_style(layers.pop())):
        return TreeNode(
            location, block_title(block), 1, icon=(style.icon, style.tone.foreground), colour=style.tone.foreground
        )
    heading = f"format-header-{min(block.level or 1, 6)}" if block.kind is BlockKind.HEADING else "format-paragraph"
    return TreeNode(
        location, block_title(block), 1, icon=(_ICONS.get(block.kind, heading), theme.colours().muted.foreground)
    )


def _with_findings(node: TreeNode, contents: Contents, parts: range, warnings: Sequence[DocumentWarning]) -> TreeNode:
    """The node with the worst status of these parts, and a badge for these warnings."""
    severity = max(contents.statuses[parts.start : parts.stop]).severity
    tone = theme.colours().tone(severity)
    node = node._replace(icon=(theme.SEVERITY_ICONS[severity], tone.foreground))
    if not warnings:
        return node
    serious = [warning for warning in warnings if warning.severity is not Severity.INFO] or warnings[:1]
    note = count(len(serious), "warning") if len(serious) > 1 else _BADGES.get(serious[0].code, serious[0].code.caption)
    return node._replace(note=note, badge=tone)


def _part_node(contents: Contents, at: int, unfolded: bool) -> TreeNode:
    muted, part, status = theme.colours().muted.foreground, contents.parts[at], contents.statuses[at]
    depth = len(part.reference.attachments)
    node = TreeNode(Location(at), part_title(contents, at), depth, unfolded if part.blocks else None)
    if status is PageStatus.UNREAD:
        return node._replace(icon=("dots-horizontal", muted), colour=muted)
    if status is PageStatus.BLANK:
        return node._replace(icon=("circle-outline", muted), note="Blank")
    node = node._replace(note=f"{len(part.text):,}")
    return _with_findings(node, contents, range(at, at + 1), contents.warnings_concerning(at))


def _listed_parts(contents: Contents, placed: PlacedAttachment) -> range:
    """Without the empty part that only stands in for an attachment."""
    first = contents.parts[placed.parts.start]
    return placed.parts if first.blocks or first.reference != placed.attachment.reference else range(0)


def _attachment_node(contents: Contents, placed: PlacedAttachment, unfolded: bool) -> TreeNode:
    has_rows = _listed_parts(contents, placed) or placed.family != placed.parts
    characters = sum(len(contents.parts[at].text) for at in placed.family)
    node = TreeNode(
        Location(placed.parts.start),
        attachment_title(placed.attachment),
        len(placed.route) - 1,
        unfolded if has_rows else None,
        note=f"{characters:,}",
    )
    warnings = [warning for at in placed.family for warning in contents.warnings_of(at)]
    node = _with_findings(node, contents, placed.family, warnings)
    node = node._replace(icon=("paperclip", (node.badge or theme.colours().muted).foreground))
    # The file's name matters more here than the warning's, which its part shows.
    return node._replace(note=_short_badge(placed, warnings)) if node.badge else node


def _short_badge(placed: PlacedAttachment, warnings: Sequence[DocumentWarning]) -> str:
    if placed.attachment.status in (Status.ERROR, Status.UNREAD):
        return "Not read"
    severities = [warning.severity for warning in warnings]
    serious = len(severities) - severities.count(Severity.INFO)
    return count(serious, "warning") if serious else count(len(severities), "note")


def parts_noun(contents: Contents) -> str:
    """What the tree's tab is called."""
    first = contents.parts[0].reference
    if first.attachments:
        return "Files"
    return "Parts" if contents.attachments else f"{part_noun(contents).capitalize()}s"


class PartsTree(TreeView):
    def __init__(self, session: Session) -> None:
        self._unfolded: set[int] = set()  # Parts, by their positions.
        self._unfolded_files: set[Route] = set()
        # The rows in view other than blocks: a part's position, or an attachment.
        self._heads: list[int | PlacedAttachment] = []
        self._head_rows: list[int] = []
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
        if not (contents := self.session.contents):
            self._unfolded, self._unfolded_files, self._heads, self._head_rows = set(), set(), [], []
            return 0
        self._heads = list(contents.parts_of(()))
        shown: set[Route] = {()}
        for route, placed in contents.attachments.items():
            if route[:-1] in shown:
                self._heads.append(placed)
                if route in self._unfolded_files:
                    shown.add(route)
                    self._heads += _listed_parts(contents, placed)
        blocks = {at: len(contents.parts[at].blocks) for at in self._unfolded if at < len(contents.parts)}
        heights = [1 + blocks.get(head, 0) if isinstance(head, int) else 1 for head in self._heads]
        *self._head_rows, total = accumulate(heights, initial=0)
        return total

    def node(self, row: int) -> TreeNode:
        contents = self.session.contents
        if not contents or not self._heads:
            return TreeNode(Location(), "")
        head, below = self._head_of(row)
        if isinstance(head, PlacedAttachment):
            is_current = contents.attachments.get(head.route) is head
            unfolded = head.route in self._unfolded_files
            return _attachment_node(contents, head, unfolded) if is_current else TreeNode(Location(), "")
        location = Location(head, below - 1 if below else None)
        if not contents.holds(location):
            return TreeNode(location, "")
        if block := contents.block(location):
            return _block_node(location, block)._replace(depth=len(contents.route(head)) + 1)
        return _part_node(contents, head, head in self._unfolded)

    def row_of(self, location: Location) -> int:
        """That of the innermost row in view that holds the location."""
        at = max(bisect_right(self._heads, location.part, key=_first_part) - 1, 0)
        is_open = location.block is not None and self._heads[at] == location.part and location.part in self._unfolded
        return self._head_rows[at] + ((location.block or 0) + 1 if is_open else 0)

    def unfold_to(self, location: Location) -> bool:
        route = self.session.contents.route(location.part) if self.session.contents else ()
        holders = {route[: depth + 1] for depth in range(len(route))} - self._unfolded_files
        self._unfolded_files |= holders
        return bool(holders)

    def toggle_fold(self, row: int) -> None:
        head, _ = self._head_of(row)
        if isinstance(head, PlacedAttachment):
            self._unfolded_files ^= {head.route}
        else:
            self._unfolded ^= {head}

    def parent_of(self, row: int) -> int:
        head, below = self._head_of(row)
        contents = self.session.contents
        if below or not contents:
            return row - below
        route = head.route[:-1] if isinstance(head, PlacedAttachment) else contents.route(head)
        if not route:
            return row
        return self._head_rows[bisect_left(self._heads, contents.parts_of(route).start, key=_first_part)]

    def _head_of(self, row: int) -> tuple[int | PlacedAttachment, int]:
        """The part or attachment that a row belongs to, and how many rows below its own that row is."""
        at = bisect_right(self._head_rows, row) - 1
        return self._heads[at], row - self._head_rows[at]


def _first_part(head: int | PlacedAttachment) -> int:
    return head if isinstance(head, int) else head.parts.start
