"""Judges words that a line's end breaks by how the document spells them elsewhere, and joins those broken by a page."""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from inspector.model import Block, BlockKind, Layer, Run
from inspector.text.hyphenation import HYPHENS, breaks_word, halves, is_suspended, without_hyphen
from inspector.text.words import LETTER

_WORD_OR_COMPOUND = re.compile(f"{LETTER.pattern}+(?:-{LETTER.pattern}+)*")
_PRINTED_HYPHENS = "-", "‐"
_READ_LAYERS = Layer.BODY, Layer.NOTE


class _RunPosition(NamedTuple):
    blocks: list[Block]  # Those of its page.
    block: int
    run: int

    def get(self) -> Run:
        return self.blocks[self.block].runs[self.run]

    def put(self, run: Run) -> None:
        block = self.blocks[self.block]
        self.blocks[self.block] = block._replace(runs=(*block.runs[: self.run], run, *block.runs[self.run + 1 :]))


class _HyphenBreak(NamedTuple):
    """A run that ended its line with a hyphen, the run after it, and the letters on both sides in lower case."""

    end: _RunPosition
    start: _RunPosition
    head: str
    tail: str

    @property
    def joined(self) -> str:
        return self.head + self.tail

    @property
    def compound(self) -> str:
        return f"{self.head}-{self.tail}"

    def is_one_word(self, spellings: Set[str]) -> bool | None:
        """None if the document has both spellings, or neither."""
        is_joined = self.joined in spellings
        return None if is_joined == (self.compound in spellings) else is_joined


def _hyphen_break(end: _RunPosition, start: _RunPosition, text: str) -> _HyphenBreak | None:
    if not (found := halves(text, start.get().text)):
        return None
    head, tail = found
    return _HyphenBreak(end, start, head.lower(), tail.lower())


def _ends_line(run: Run, after: Run) -> bool:
    """Whether a run has lost its hyphen already, or the next run starts to its left."""
    return bool(run.original or (run.box and after.box and after.box.x0 < run.box.x1 - run.box.height))


def _line_breaks(blocks: list[Block]) -> Iterator[_HyphenBreak]:
    for at, block in enumerate(blocks):
        if block.kind is BlockKind.CODE:
            continue
        cell_ends = {cell.stop for cell in block.cells}
        for number, run in enumerate(block.runs[:-1]):
            raw = run.original or run.text
            if raw[-1:] not in _PRINTED_HYPHENS or number + 1 in cell_ends:
                continue
            after = block.runs[number + 1]
            if run.layer in _READ_LAYERS and after.layer is run.layer and _ends_line(run, after):
                end, start = _RunPosition(blocks, at, number), _RunPosition(blocks, at, number + 1)
                if found := _hyphen_break(end, start, raw):
                    yield found


def _page_break(end: _RunPosition, start: _RunPosition) -> _HyphenBreak | None:
    head, tail = end.get(), start.get()
    is_broken = head.layer in _READ_LAYERS and tail.layer is head.layer and head.text.endswith(tuple(HYPHENS))
    return _hyphen_break(end, start, head.text) if is_broken and not is_suspended(head.text, tail.text) else None


def _page_breaks(pages: Collection[list[Block]]) -> Iterator[_HyphenBreak]:
    continued = {block.continues for blocks in pages for block in blocks}
    ends: dict[str, _RunPosition] = {}
    for blocks in pages:
        for at, block in enumerate(blocks):
            if block.cells or block.kind is BlockKind.CODE:
                continue
            if block.id in continued:
                ends[block.id] = _RunPosition(blocks, at, len(block.runs) - 1)
            if block.continues and (found := _page_break(ends[block.continues], _RunPosition(blocks, at, 0))):
                yield found


def _spellings(pages: Iterable[Sequence[Block]], wanted: set[str]) -> set[str]:
    """Those of the wanted words and compounds that occur somewhere within a line."""
    found: set[str] = set()
    seen: set[str] = set()
    for blocks in pages:
        # Joining the runs with spaces keeps the halves of a broken word apart.
        text = " ".join([run.text for block in blocks for run in block.runs if run.layer in _READ_LAYERS])
        new = set(text.lower().split()) - seen
        seen |= new
        words = set(_WORD_OR_COMPOUND.findall(" ".join(new)))
        found |= wanted & words
        for word in words:
            if "-" in word:
                found |= wanted & set(map("-".join, itertools.pairwise(word.split("-"))))
    return found


def _join_across_pages(broken: _HyphenBreak, drop_hyphen: bool) -> None:
    """Move the rest of a word to the page on which the word starts."""
    end, start = broken.end.get(), broken.start.get()
    rest, _, others = start.text.partition(" ")
    text = (without_hyphen(end) if drop_hyphen else end).text + rest
    broken.end.put(end._replace(text=text, original=end.raw))
    broken.start.put(start._replace(text=others, original=start.raw))
    if not others and len(broken.start.blocks[broken.start.block].runs) > 1:
        second = broken.start._replace(run=1)
        second.put(second.get()._replace(text=second.get().text.lstrip()))


def dehyphenate(pages: dict[int, list[Block]]) -> None:
    """Correct the blocks in place. The keys of `pages` are page numbers."""
    line_breaks = [broken for blocks in pages.values() for broken in _line_breaks(blocks)]
    page_breaks = list(_page_breaks(pages.values()))
    wanted = {spelling for broken in line_breaks + page_breaks for spelling in (broken.joined, broken.compound)}
    spellings = _spellings(pages.values(), wanted) if wanted else set()
    for broken in line_breaks:
        run, is_one_word = broken.end.get(), broken.is_one_word(spellings)
        if is_one_word and run.text.endswith(_PRINTED_HYPHENS):
            broken.end.put(without_hyphen(run))
        elif is_one_word is False and not run.text.endswith(_PRINTED_HYPHENS):
            text = run.text + "-"
            broken.end.put(run._replace(text=text, original=None if text == run.raw else run.raw))
    for broken in page_breaks:
        is_one_word = broken.is_one_word(spellings)
        by_rule = breaks_word(broken.end.get().text, broken.start.get().text)
        _join_across_pages(broken, by_rule if is_one_word is None else is_one_word)
