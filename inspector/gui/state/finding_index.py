"""A document's findings, the dismissed ones too, with like ones gathered in groups."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from inspector.model import Code, DocumentWarning, Severity
from inspector.model.reasons import Reason
from inspector.review.counts import ReviewCounts
from inspector.review.documents import Decisions, count_warnings, state_of
from inspector.review.findings import ReviewState


class Likeness(NamedTuple):
    """What like findings have in common."""

    code: Code
    reason: Reason | None
    severity: Severity

    @staticmethod
    def of(warning: DocumentWarning) -> Likeness:
        return Likeness(warning.code, warning.reason, warning.severity)


class FindingGroup(NamedTuple):
    """Its members are rising positions in `FindingIndex.warnings`."""

    members: list[int]
    by_state: dict[ReviewState | None, list[int]]


class FindingIndex(NamedTuple):
    warnings: Sequence[DocumentWarning]  # In the document's order.
    groups: Mapping[Likeness, FindingGroup]  # In the order of their first members.
    positions: Mapping[str | int, int]  # By `_key`.
    first_in_block: Mapping[str, int]  # By the block's id.
    counts: ReviewCounts

    @staticmethod
    def of(warnings: Sequence[DocumentWarning], decisions: Decisions) -> FindingIndex:
        groups: dict[Likeness, FindingGroup] = {}
        first_in_block: dict[str, int] = {}
        for at, warning in enumerate(warnings):
            if not (group := groups.get(likeness := Likeness.of(warning))):
                group = groups[likeness] = FindingGroup([], {state: [] for state in (None, *ReviewState)})
            group.members.append(at)
            group.by_state[state_of(warning.id, decisions)].append(at)
            if warning.block:
                first_in_block.setdefault(warning.block, at)
        positions = {_key(warning): at for at, warning in enumerate(warnings)}
        return FindingIndex(warnings, groups, positions, first_in_block, count_warnings(warnings, decisions))

    def position(self, warning: DocumentWarning | None) -> int | None:
        return self.positions.get(_key(warning)) if warning else None

    def same_as(self, warning: DocumentWarning | None, nearby: Sequence[DocumentWarning]) -> DocumentWarning | None:
        """The finding that a warning of an earlier state of the file has become. One without an id is `nearby`."""
        if (at := self.position(warning)) is not None:
            return self.warnings[at]
        if not warning or warning.id:
            return None
        return next((one for one in nearby if replace(one, id="") == warning), None)


def _key(warning: DocumentWarning) -> str | int:
    """A provisional warning has no id, and may equal another."""
    return warning.id or id(warning)
