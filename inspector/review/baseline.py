"""Comparing one run's findings with a baseline: which are known, which are new, and which are gone."""

from __future__ import annotations

import os
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple

from inspector.model.warning_ids import subject_of
from inspector.review.baseline_file import BaselineEntry, full_location, is_local, read_baseline, write_baseline
from inspector.review.findings import CheckedFile, Decision, Finding, ReviewState, is_from_reading


class GoneFinding(NamedTuple):
    location: str
    finding: Finding
    with_its_file: bool


def _is_deleted(entry: BaselineEntry) -> bool:
    return is_local(entry.location) and not os.path.lexists(entry.location)


def _pair(findings: Sequence[Finding], decisions: Sequence[Decision]) -> dict[str, Decision]:
    """Each finding's decision: the one with its id, or else an unused one about the same words in another part."""
    by_id = {decision.finding.id: decision for decision in reversed(decisions)}
    paired = {one.id: by_id.pop(one.id) for one in findings if one.id in by_id}
    moved: dict[str, deque[Decision]] = defaultdict(deque)
    for decision in by_id.values():
        moved[subject_of(decision.finding.id)].appendleft(decision)
    for one in findings:
        if one.id not in paired and (waiting := moved.get(subject_of(one.id))):
            paired[one.id] = waiting.popleft()
    return paired


class Baseline:
    """Give each file of a run to `open_findings`, and then call `finish`."""

    def __init__(self, path: Path, update: bool = False) -> None:
        """With `update`, new findings are dismissed, and `finish` writes the file, which need not exist yet."""
        self.path, self.update = path, update
        self.known = self.added = 0  # Findings that were dismissed before this run, and by it.
        self._entries = [] if update and not os.path.lexists(path) else read_baseline(path)
        self._by_location: dict[str, list[BaselineEntry]] = defaultdict(list)
        self._by_content: dict[str | None, BaselineEntry] = {}
        self._deleted = set(filter(_is_deleted, self._entries))
        self._deleted_by: dict[str | None, list[BaselineEntry]] = defaultdict(list)  # By content, and by file name.
        for entry in self._entries:
            self._by_location[entry.location].append(entry)
            self._by_content.setdefault(entry.sha256, entry)
            if entry in self._deleted:
                self._deleted_by[entry.sha256].append(entry)
                self._deleted_by[PurePath(entry.location).name].append(entry)
        self._replaced: set[BaselineEntry] = set()
        self._present: dict[str, BaselineEntry] = {}
        self._gone: dict[str, list[GoneFinding]] = {}

    def _own_entries(self, file: CheckedFile, location: str) -> list[BaselineEntry]:
        """The entries for its path, or those of a deleted file that it was renamed or moved from."""
        own = list(self._by_location.get(location, ()))
        if is_local(location):
            if file.sha256 and all(entry.sha256 != file.sha256 for entry in own):
                own += self._deleted_by.pop(file.sha256, ())  # It was renamed or moved.
            if not own and file.findings:  # It may have been moved and edited.
                namesakes = (
                    one for one in self._deleted_by.get(PurePath(location).name, ()) if one not in self._replaced
                )
                own += islice((one for one in namesakes if _pair(file.findings, one.decisions)), 1)
        return sorted(own, key=lambda entry: entry.sha256 != file.sha256)

    def open_findings(self, file: CheckedFile) -> list[Finding]:
        """Those of the file's findings that are not dismissed, and so set the exit code."""
        location = full_location(file.location)
        if location not in self._present:  # A command line may name a file twice.
            self._record(file, location)
        decisions = self._present[location].decisions
        dismissed = {one.finding.id for one in decisions if one.state is ReviewState.DISMISSED}
        return [one for one in file.findings if one.id not in dismissed]

    def _record(self, file: CheckedFile, location: str) -> None:
        own = self._own_entries(file, location)
        earlier = [decision for entry in own for decision in entry.decisions]
        paired = _pair(file.findings, earlier)
        used = {decision.finding.id for decision in paired.values()}
        if file.sha256 and (original := self._by_content.get(file.sha256)):  # A copy shares its original's decisions.
            paired = _pair(file.findings, original.decisions) | paired
        missing = {one.finding.id: one for one in earlier if one.finding.id not in used}.values()
        decided = [decision for one in file.findings if (decision := self._decide(one, paired.get(one.id)))]
        unchecked = [one for one in missing if not file.covers(one.finding)]
        self._replaced.update(own)
        self._gone[location] = [
            GoneFinding(location, one.finding, False) for one in missing if file.covers(one.finding)
        ]
        self._present[location] = BaselineEntry(location, file.sha256, (*decided, *unchecked))

    def _decide(self, finding: Finding, earlier: Decision | None) -> Decision | None:
        """A finding that was dismissed while it was less severe is new."""
        if earlier and earlier.state is ReviewState.CONFIRMED:
            return earlier._replace(finding=finding)
        if earlier and finding.severity.rank <= earlier.finding.severity.rank:
            self.known += 1
            return earlier._replace(finding=finding._replace(severity=earlier.finding.severity))
        self.added += self.update
        return Decision(finding, ReviewState.DISMISSED) if self.update else None

    def _others(self, folder: str | None, is_ours: Callable[[Finding], bool]) -> Iterator[BaselineEntry]:
        """The entries of the files that this run did not read, less what has gone with a deleted file."""
        for entry in self._entries:
            if entry in self._replaced:
                continue
            if folder and entry in self._deleted and PurePath(entry.location).is_relative_to(folder):
                lost = (
                    GoneFinding(entry.location, one.finding, True) for one in entry.decisions if is_ours(one.finding)
                )
                self._gone.setdefault(entry.location, []).extend(lost)
                entry = entry._replace(decisions=tuple(one for one in entry.decisions if not is_ours(one.finding)))
            yield entry

    def finish(self, folder: Path | None, is_ours: Callable[[Finding], bool] = is_from_reading) -> list[GoneFinding]:
        """List the findings that are gone, and with `update` write the file.

        A deleted file's findings are gone if it lay under `folder`, and if `is_ours` says that this command reports
        such findings. All else in the baseline stays, so several commands and folders can share one.
        """
        others = list(self._others(os.path.realpath(folder) if folder else None, is_ours))
        if self.update:
            write_baseline(self.path, [*others, *self._present.values()])
        return [one for location in sorted(self._gone) for one in self._gone[location]]
