"""Counting matches. Only the counts are kept, so a letter that occurs a million times costs little memory."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.display_text import MASK, Cursor, TextRange, ViewOptions, display_text, plain_texts
from inspector.model.cleaning import clean
from inspector.model.phrases import cut_before
from inspector.model.sheets import cell_name
from inspector.text.scripts import UNSPACED_LETTERS
from inspector.text.words import WORD_MARKS

# A regular expression holds the GIL while it runs, so text is searched in windows of this many characters.
_WINDOW = 20_000
# A match may reach this far beyond its window. Queries are cut to half of it.
_REACH = 2000
# Characters that carry a word on. In a script without spaces a word can end anywhere.
_IN_WORD = rf"(?:[^\W{UNSPACED_LETTERS}]|[{WORD_MARKS}])"
# Characters that are listed before and after a match.
_BEFORE, _AFTER = 40, 160

Span = tuple[int, int]


class FoundText(NamedTuple):
    """A match with the words around it."""

    part: int
    cell: str  # As `B7`. It is empty outside a sheet.
    before: str
    found: str
    after: str


def pattern_for(query: str, whole_words: bool = False) -> re.Pattern[str] | None:
    """Matches the words in any letter case and across line ends."""
    words = clean(query[: _REACH // 2]).split()
    if not words:
        return None
    pattern = r"\s{1,100}".join(map(re.escape, words))
    if whole_words and re.match(_IN_WORD, words[0]):
        pattern = f"(?<!{_IN_WORD}){pattern}"
    if whole_words and re.match(_IN_WORD, words[-1][-1]):
        pattern = f"{pattern}(?!{_IN_WORD})"
    return re.compile(pattern, re.IGNORECASE)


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


class _WindowMatches(NamedTuple):
    at: int
    text: str  # Of its whole cell.
    spans: list[Span]


class SearchResults:
    """The matches in a document as it is displayed. The time to make it grows with the document."""

    def __init__(
        self, contents: Contents, view_options: ViewOptions, pattern: re.Pattern[str], token: CancelToken
    ) -> None:
        self.contents, self._view_options, self._pattern = contents, view_options, pattern
        self._last_window: _WindowMatches | None = None  # Neighbouring rows of the list often share a window.
        self._windows = array("q")  # The four numbers of a cursor for each window that has matches.
        self._before = array("q", [0])  # The number of matches before each of them, and then the total.
        for at, part in enumerate(contents.parts):
            page = contents.page(at)
            for index, block in enumerate(token.watch(part.blocks)):
                for cell, text in enumerate(plain_texts(block, view_options, page)):
                    if len(text) > _WINDOW or pattern.search(text):
                        self._count(Cursor(at, index, cell), text, token)

    def _count(self, cell: Cursor, text: str, token: CancelToken) -> None:
        for start in token.watch(range(0, len(text), _WINDOW)):
            if found := sum(1 for _ in spans(self._pattern, text, start, start + _WINDOW)):
                self._windows.extend((cell.part, cell.block, cell.cell, start))
                self._before.append(self._before[-1] + found)

    def __len__(self) -> int:
        return self._before[-1]

    def __getitem__(self, number: int) -> TextRange:
        at = bisect_right(self._before, number) - 1
        start, stop = self._matches(at).spans[number - self._before[at]]
        return TextRange(self._window(at)._replace(offset=start), self._window(at)._replace(offset=stop))

    def in_context(self, number: int) -> FoundText:
        span, text = self[number], self._matches(bisect_right(self._before, number) - 1).text
        start, stop = span.start.offset, span.stop.offset
        before = text[max(start - _BEFORE, 0) : start]
        if start > _BEFORE:
            before = cut_before(before)
        pieces = before, text[start:stop], text[stop : stop + _AFTER]
        block, name = self.contents.parts[span.start.part].blocks[span.start.block], ""
        if axes := block.axes:
            cell = block.cells[span.start.cell]
            name = cell_name(axes.rows[cell.row], axes.columns[cell.column])
        return FoundText(span.start.part, name, *(re.sub(f"{MASK}+", " ▮", re.sub(r"\s+", " ", one)) for one in pieces))

    def count_before(self, cursor: Cursor) -> int:
        at = bisect_right(range(len(self._before) - 1), cursor, key=self._window) - 1
        if at < 0 or self._window(at).cell_start != cursor.cell_start:
            return self._before[at + 1]
        return self._before[at] + sum(start < cursor.offset for start, _ in self._matches(at).spans)

    def _window(self, at: int) -> Cursor:
        return Cursor(*self._windows[4 * at : 4 * at + 4])

    def _matches(self, at: int) -> _WindowMatches:
        last, window = self._last_window, self._window(at)
        if last and last.at == at:
            return last
        if last and self._window(last.at).cell_start == window.cell_start:
            text = last.text
        else:
            block = self.contents.parts[window.part].blocks[window.block]
            text = display_text(block, window.cell, self._view_options, self.contents.page(window.part)).plain
        found = list(spans(self._pattern, text, window.offset, window.offset + _WINDOW))
        self._last_window = _WindowMatches(at, text, found)
        return self._last_window
