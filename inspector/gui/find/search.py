"""Counting matches. Only the counts are kept, so a letter that occurs a million times costs little memory."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator

from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.display_text import Cursor, ViewOptions, display_text
from inspector.model.cleaning import clean

# A regular expression holds the GIL while it runs, so text is searched in windows of this many characters.
_WINDOW = 20_000
# A match may reach this far beyond its window. Queries are cut to half of it.
_REACH = 2000

Span = tuple[int, int]


def pattern_for(query: str) -> re.Pattern[str] | None:
    """Matches the words in any letter case and across line ends."""
    words = clean(query[: _REACH // 2]).split()
    return re.compile(r"\s{1,100}".join(map(re.escape, words)), re.IGNORECASE) if words else None


def spans(pattern: re.Pattern[str], text: str, start: int, stop: int) -> Iterator[Span]:
    """The matches that start in this range."""
    for match in pattern.finditer(text, start, stop + _REACH):
        if match.start() >= stop:
            return
        yield match.span()


def spans_touching(pattern: re.Pattern[str], text: str, start: int, stop: int) -> Iterator[Span]:
    return (
        (first, last)
        for first, last in spans(pattern, text, max(start - len(pattern.pattern), 0), stop)
        if last > start
    )


class SearchResults:
    """The matches in a document as it is displayed. The time to make it grows with the document."""

    def __init__(
        self, contents: Contents, view_options: ViewOptions, pattern: re.Pattern[str], token: CancelToken
    ) -> None:
        self._contents, self._view_options, self._pattern = contents, view_options, pattern
        self._windows = array("q")  # The four numbers of a cursor for each window that has matches.
        self._before = array("q", [0])  # The number of matches before each of them, and then the total.
        for at, part in enumerate(contents.parts):
            page = contents.page(at)
            for index, block in enumerate(token.watch(part.blocks)):
                for cell in token.watch(range(len(block.cells))) if block.cells else (0,):
                    text = display_text(block, cell, view_options, page).plain
                    for start in range(0, len(text), _WINDOW):
                        if pattern.search(text, start, start + _WINDOW + _REACH):
                            found = sum(1 for _ in spans(pattern, text, start, start + _WINDOW))
                            self._windows.extend((at, index, cell, start))
                            self._before.append(self._before[-1] + found)

    def __len__(self) -> int:
        return self._before[-1]

    def __getitem__(self, number: int) -> tuple[Cursor, Cursor]:
        at = bisect_right(self._before, number) - 1
        start, stop = self._spans(at)[number - self._before[at]]
        return self._window(at)._replace(offset=start), self._window(at)._replace(offset=stop)

    def count_before(self, cursor: Cursor) -> int:
        at = bisect_right(range(len(self._before) - 1), cursor, key=self._window) - 1
        if at < 0 or self._window(at).cell_start != cursor.cell_start:
            return self._before[at + 1]
        return self._before[at] + sum(start < cursor.offset for start, _ in self._spans(at))

    def _window(self, at: int) -> Cursor:
        return Cursor(*self._windows[4 * at : 4 * at + 4])

    def _spans(self, at: int) -> list[Span]:
        window = self._window(at)
        block = self._contents.parts[window.part].blocks[window.block]
        display = display_text(block, window.cell, self._view_options, self._contents.page(window.part))
        return list(spans(self._pattern, display.plain, window.offset, window.offset + _WINDOW))
