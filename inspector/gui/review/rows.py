"""The rows of the list of findings. Nothing here takes longer for more findings, only for more kinds of them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import accumulate
from typing import NamedTuple

from inspector.gui.state.finding_index import FindingGroup, FindingIndex, Likeness
from inspector.model import Code, Severity
from inspector.review.findings import ReviewState

OPEN = "open"
# For each of a filter's fields, the titles of its values.
CHOICES: Mapping[str, Mapping[str, str]] = {
    "severity": {Severity.ERROR: "Errors", Severity.WARNING: "Warnings", Severity.INFO: "Notes"},
    "kind": {code: code.caption for code in Code},
    "state": {OPEN: "Open", ReviewState.CONFIRMED: "Confirmed", ReviewState.DISMISSED: "Dismissed"},
}


class FindingFilter(NamedTuple):
    """Each field has one of its `CHOICES`, or is empty for any."""

    severity: str = ""
    kind: str = ""
    state: str = ""

    @staticmethod
    def of(stored: Mapping[str, str]) -> FindingFilter:
        return FindingFilter(**{name: value for name, value in stored.items() if value in CHOICES.get(name, ())})

    def members(self, likeness: Likeness, group: FindingGroup) -> Sequence[int]:
        if self.severity not in ("", likeness.severity) or self.kind not in ("", likeness.code):
            return ()
        if not self.state:
            return group.members
        return group.by_state[None if self.state == OPEN else ReviewState(self.state)]


class ListedGroup(NamedTuple):
    """A group's rows: its own and then one for each member in `unfolded`. A lone finding has only the first."""

    likeness: Likeness
    group: FindingGroup
    members: Sequence[int]  # Those that pass the filter.
    unfolded: Sequence[int]

    @property
    def open_members(self) -> Sequence[int]:
        """The open ones of `members` or, if there are none, all of them."""
        filtered = self.members is not self.group.members
        return self.members if filtered else self.group.by_state[None] or self.members


class FindingRow(NamedTuple):
    listed: ListedGroup
    position: int | None  # Of its finding. None for the row of a whole group.


def _index_in(members: Sequence[int], position: int) -> int | None:
    at = bisect_left(members, position)
    return at if at < len(members) and members[at] == position else None


class FindingRows:
    def __init__(
        self, index: FindingIndex, wanted: FindingFilter, unfolded: Set[Likeness], visited: int | None
    ) -> None:
        """The `visited` finding has a row even if its group is folded."""
        self.index = index
        self.groups: list[ListedGroup] = []
        for likeness, group in index.groups.items():
            if members := wanted.members(likeness, group):
                lone = [visited] if visited is not None and _index_in(members, visited) is not None else []
                shown = () if len(members) == 1 else members if likeness in unfolded else lone
                self.groups.append(ListedGroup(likeness, group, members, shown))
        self._starts = [0, *accumulate(1 + len(one.unfolded) for one in self.groups)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, row: int) -> FindingRow:
        at = bisect_right(self._starts, row) - 1
        listed, offset = self.groups[at], row - self._starts[at]
        if offset:
            return FindingRow(listed, listed.unfolded[offset - 1])
        return FindingRow(listed, listed.members[0] if len(listed.members) == 1 else None)

    @property
    def hidden_count(self) -> int:
        return len(self.index.warnings) - sum(len(one.members) for one in self.groups)

    def row_of_group(self, likeness: Likeness) -> int | None:
        return next(
            (row for row, one in zip(self._starts, self.groups, strict=False) if one.likeness == likeness), None
        )

    def row_of(self, position: int) -> int | None:
        row = self.row_of_group(Likeness.of(self.index.warnings[position]))
        if row is None or self[row].position == position:
            return row
        at = _index_in(self[row].listed.unfolded, position)
        return None if at is None else row + 1 + at

    def rows_of(self, positions: Set[int]) -> Iterator[int]:
        """The rows of these findings. A group's row stands for them if some have none of their own."""
        for start, listed in zip(self._starts, self.groups, strict=False):
            own = [start + 1 + at for at, position in enumerate(listed.unfolded) if position in positions]
            yield from own if len(own) == sum(one in positions for one in listed.members) else [start]

    def positions(self, rows: Sequence[range], whole_groups: bool) -> Iterator[int]:
        """The findings that these rows stand for. This walks them all, so call it off the window's thread."""
        for found in (self[row] for stretch in rows for row in stretch):
            if found.position is not None:
                yield found.position
            else:
                yield from found.listed.members if whole_groups else found.listed.open_members

    def with_state(self, state: ReviewState | None, notes: bool) -> list[Sequence[int]]:
        """For each group, the listed findings that are in this state."""
        found = ((one, one.group.by_state[state]) for one in self.groups)
        return [
            members
            for one, members in found
            if members
            and (one.members is members or one.members is one.group.members)
            and (notes or one.likeness.severity is not Severity.INFO)
        ]


def nearest(candidates: Sequence[Sequence[int]], start: int, direction: int) -> int | None:
    """The first position from `start` on or, backwards, the last one before it."""
    found = ((members, bisect_left(members, start)) for members in candidates)
    if direction > 0:
        return min((members[at] for members, at in found if at < len(members)), default=None)
    return max((members[at - 1] for members, at in found if at), default=None)
