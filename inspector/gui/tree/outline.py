"""The headings, nested."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from PySide6.QtCore import Signal

from inspector.gui.state.contents import OutlineHeading
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.tree.view import TreeNode, TreeView


def _order(location: Location) -> tuple[int, int]:
    return location.part, location.block or 0


class OutlineTree(TreeView):
    copy_requested = Signal(object)  # With the `OutlineHeading` whose section is to be copied.

    def __init__(self, session: Session) -> None:
        self._headings: Sequence[OutlineHeading] = ()
        self._folded: set[int] = set()
        self._visible: Sequence[int] = ()
        super().__init__("Outline", session)

    def count_rows(self) -> int:
        headings = self.session.contents.headings if self.session.contents else ()
        if len(headings) != len(self._headings):
            self._folded.clear()
        self._headings = headings
        self._visible = self._unfolded() if self._folded else range(len(headings))
        return len(self._visible)

    def node(self, row: int) -> TreeNode:
        if row >= len(self._visible):
            return TreeNode(Location(), "")
        at = self._visible[row]
        heading, *following = self._headings[at : at + 2]
        unfolded = at not in self._folded if following and following[0].depth > heading.depth else None
        return TreeNode(heading.start, heading.title, heading.depth, unfolded, note=f"{heading.characters:,}")

    def row_of(self, location: Location) -> int | None:
        after = bisect_right(self._visible, _order(location), key=lambda at: _order(self._headings[at].start))
        return after - 1 if after else None

    def toggle_fold(self, row: int) -> None:
        self._folded ^= {self._visible[row]}

    def parent_of(self, row: int) -> int:
        depth = self.node(row).depth
        return next((above for above in range(row, -1, -1) if self.node(above).depth < depth), row) if depth else row

    def copy(self) -> None:
        if (row := self.currentIndex().row()) >= 0:
            self.copy_requested.emit(self._headings[self._visible[row]])

    def _unfolded(self) -> list[int]:
        visible: list[int] = []
        for at, heading in enumerate(self._headings):
            if not visible or visible[-1] not in self._folded or heading.depth <= self._headings[visible[-1]].depth:
                visible.append(at)
        return visible
