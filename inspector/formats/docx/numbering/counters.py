"""The counting that gives each paragraph of a list its number (ECMA-376 part 1, 17.9)."""

from __future__ import annotations

import re
from typing import NamedTuple

from inspector.formats.docx.numbering.definitions import LONGEST_MARKER, NumberingDefinitions
from inspector.formats.ooxml.list_numbers import write_number

_PLACEHOLDER = re.compile(r"%([1-9])")


class ListMarker(NamedTuple):
    text: str
    depth: int  # From 1.
    bullet: bool
    hidden: bool


class _ListPosition(NamedTuple):
    list_id: int
    depth: int


class ListCounters:
    """The current numbers of each list in one story. The body, the footnotes and each header count on their own."""

    def __init__(self, numbering: NumberingDefinitions) -> None:
        self._numbering = numbering
        self._counts: dict[int, dict[int, int]] = {}
        self._restarted: set[_ListPosition] = set()
        self._last: _ListPosition | None = None  # That of the latest numbered paragraph.

    def next(self, list_id: int, depth: int) -> ListMarker | None:
        """Count a paragraph of this list, at a depth from 0."""
        marker = self._count(list_id, depth)
        if marker and not marker.bullet:
            self._last = _ListPosition(list_id, depth)
        return marker

    def next_in_field(self, name: str, depth: int | None, start: int | None) -> str:
        """Count a LISTNUM field. Unless it says otherwise, it is one level below the latest numbered paragraph."""
        named = self._numbering.named(name) or ([] if self._last else self._numbering.named("NumberDefault"))
        if self._last and (not named or self._last.list_id in named):
            list_id, default_depth = self._last.list_id, self._last.depth + 1
        else:
            list_id, default_depth = named[0], 0
        marker = self._count(list_id, default_depth if depth is None else depth, start)
        return marker.text if marker else ""

    def _count(self, list_id: int, depth: int, start: int | None = None) -> ListMarker | None:
        definition = self._numbering[list_id]
        if definition is None or depth not in definition.levels:
            return None
        levels, counts = definition.levels, self._counts.setdefault(definition.abstract, {})
        level = levels[depth]
        if depth in definition.restarts and _ListPosition(list_id, depth) not in self._restarted:
            self._restarted.add(_ListPosition(list_id, depth))
            counts.pop(depth, None)
        counts[depth] = counts.get(depth, level.start - 1) + 1 if start is None else start
        for other, other_level in levels.items():
            if other < depth:
                counts.setdefault(other, other_level.start)  # A skipped level counts as being at its first number.
            elif other > depth and depth < other_level.restart_after:
                counts.pop(other, None)
        if level.form == "bullet":
            return ListMarker(level.pattern.strip(), depth + 1, bullet=True, hidden=level.hidden)

        def number(match: re.Match[str]) -> str:
            at = int(match[1]) - 1
            if at > depth or at not in levels:
                return ""
            form = "decimal" if level.legal and levels[at].form not in ("decimalZero", "none") else levels[at].form
            return write_number(counts[at], form, self._numbering.language)

        return ListMarker(
            _PLACEHOLDER.sub(number, level.pattern)[:LONGEST_MARKER].strip(),
            depth + 1,
            bullet=False,
            hidden=level.hidden,
        )
