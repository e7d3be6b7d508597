"""Broken words, judged by the whole document: by how it spells them elsewhere, and across the ends of pages."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.model import Block, BlockKind, Layer, Run
from inspector.text.hyphenation import HYPHENS, breaks_word, halves, without_hyphen

_WORDS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_FLOWING = BlockKind.PARAGRAPH, BlockKind.LIST_ITEM
_READ = Layer.BODY, Layer.NOTE


class _HyphenBreak(NamedTuple):
    """A run that ended its line with a hyphen, and the letters around that."""

    blocks: list[Block]
    at: int
    run: int
    head: str
    tail: str


def _breaks(blocks: list[Block]) -> Iterator[_HyphenBreak]:
    for at, block in enumerate(blocks):
        if block.kind is BlockKind.CODE:
            continue
        ends = {cell.stop for cell in block.cells}
        for number, run in enumerate(block.runs[:-1]):
            raw = run.original or run.text
            if raw[-1:] == "-" and number + 1 not in ends:
                after = block.runs[number + 1]
                if (
                    run.layer in _READ
                    and after.layer is run.layer
                    and _wraps(run, after)
                    and (found := halves(raw, after.text))
                ):
                    yield _HyphenBreak(blocks, at, number, found[0].lower(), found[1].lower())


def _wraps(run: Run, after: Run) -> bool:
    return bool(run.original or (run.box and after.box and after.box.x0 < run.box.x1 - run.box.height))


def _spellings(pages: Sequence[Sequence[Block]], wanted: set[str]) -> set[str]:
    """Those of the wanted words that stand somewhere within a line."""
    found: set[str] = set()
    for blocks in pages:
        # Of a broken word only the halves stand in the runs.
        text = " ".join([run.text for block in blocks for run in block.runs if run.layer in _READ])
        words = set(_WORDS.findall(text.lower()))
        found |= wanted & words
        for word in words:
            if "-" in word:
                found |= wanted & set(map("-".join, itertools.pairwise(word.split("-"))))
    return found


def _replace_run(blocks: list[Block], at: int, number: int, run: Run) -> None:
    runs = blocks[at].runs
    blocks[at] = blocks[at]._replace(runs=(*runs[:number], run, *runs[number + 1 :]))


def _body(blocks: Sequence[Block], backwards: bool) -> int | None:
    """The first or last block of a page's text, if it is running text."""
    for at in reversed(range(len(blocks))) if backwards else range(len(blocks)):
        if any(run.layer is Layer.BODY for run in blocks[at].runs):
            return at if blocks[at].kind in _FLOWING else None
    return None


def _page_break(before: list[Block], after: list[Block]) -> tuple[_HyphenBreak, int] | None:
    last, first = _body(before, backwards=True), _body(after, backwards=False)
    if last is None or first is None:
        return None
    end, start = before[last].runs[-1], after[first].runs[0]
    if end.layer is not Layer.BODY or start.layer is not Layer.BODY or not start.text[:1].islower():
        return None
    found = halves(end.text, start.text) if end.text[-1:] in HYPHENS else None
    return (
        (_HyphenBreak(before, last, len(before[last].runs) - 1, found[0].lower(), found[1].lower()), first)
        if found
        else None
    )


def _carry_back(cut: _HyphenBreak, after: list[Block], first: int, joins: bool) -> None:
    """Move the rest of a word to the page on which it starts."""
    end, start = cut.blocks[cut.at].runs[cut.run], after[first].runs[0]
    rest, _, others = start.text.partition(" ")
    text = (without_hyphen(end) if joins else end).text + rest
    _replace_run(cut.blocks, cut.at, cut.run, end._replace(text=text, original=end.raw))
    _replace_run(after, first, 0, start._replace(text=others, original=start.raw))
    if not others and len(after[first].runs) > 1:
        second = after[first].runs[1]
        _replace_run(after, first, 1, second._replace(text=second.text.lstrip()))


def dehyphenate(pages: dict[int, list[Block]]) -> None:
    within = [cut for blocks in pages.values() for cut in _breaks(blocks)]
    horizontal = [
        (*found, pages[number + 1])
        for number, blocks in pages.items()
        if number + 1 in pages and (found := _page_break(blocks, pages[number + 1]))
    ]
    cuts = within + [cut for cut, _, _ in horizontal]
    wanted = {cut.head + hyphen + cut.tail for cut in cuts for hyphen in ("", "-")}
    known = _spellings(list(pages.values()), wanted) if wanted else set()

    def joins(cut: _HyphenBreak) -> bool | None:
        whole, compound = cut.head + cut.tail in known, f"{cut.head}-{cut.tail}" in known
        return None if whole == compound else whole

    for cut in within:
        run, verdict = cut.blocks[cut.at].runs[cut.run], joins(cut)
        if verdict and run.text.endswith("-"):
            _replace_run(cut.blocks, cut.at, cut.run, without_hyphen(run))
        elif verdict is False and not run.text.endswith("-"):
            text = run.text + "-"
            _replace_run(
                cut.blocks, cut.at, cut.run, run._replace(text=text, original=None if text == run.raw else run.raw)
            )
    for cut, first, after in horizontal:
        verdict = joins(cut)
        _carry_back(cut, after, first, breaks_word(cut.head + "-", cut.tail) if verdict is None else verdict)
