"""Finds the text that each entry of the file's outline stands for."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence

from inspector.model import Block, BlockKind, Box, Layer, Run
from inspector.page.layout.page_summary import Bookmark
from inspector.page.layout.patterns import DIVISION, MARKER, SECTION_NUMBER

_REASON = "The file's outline lists it"
_NOT_A_LETTER = re.compile(r"[\W_]+")
_PROSE = BlockKind.HEADING, BlockKind.PARAGRAPH, BlockKind.LIST_ITEM, BlockKind.CODE
# Points by which an entry may point below the top of its heading, and within which it points at it.
_BELOW, _NEAR = 20, 60
# No title is longer, so that no more of a block need be compared.
_LONGEST = 400


def _key(text: str) -> str:
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text)).casefold()


def _unnumbered(text: str) -> str:
    number = DIVISION.match(text) or SECTION_NUMBER.match(text) or MARKER.match(text)
    return text[number.end() :] if number else text


def _text(runs: Sequence[Run]) -> str:
    return "".join([run.text for run in runs if run.layer is Layer.BODY]).strip()


def _keys(text: str) -> set[str]:
    """The ways in which an outline may write a title: "Part I Fruit", "Fruit" or "I Fruit"."""
    numbered = text.partition(" ")[2] if DIVISION.match(text) else text
    return {_key(text), _key(_unnumbered(text)), _key(numbered)} - {""}


def _top(block: Block) -> float:
    return block.box.y0 if block.box else 0


def _heading(block: Block, runs: Sequence[Run], level: int) -> Block:
    runs = [
        run._replace(text=" " + run.text.lstrip(), original=run.original) if run.text[:1] == "\n" else run
        for run in runs
    ]
    return Block(BlockKind.HEADING, tuple(runs), level, _around(runs), reason=_REASON, page=block.page, id=block.id)


def _around(runs: Sequence[Run]) -> Box | None:
    boxes = [run.box for run in runs if run.box]
    return Box.around(boxes) if boxes else None


class _OutlineMatcher:
    """Each of its blocks turns into a list of blocks as entries claim it."""

    def __init__(self, blocks: Sequence[Block], number: int) -> None:
        self._blocks, self._number = blocks, number
        self._results = [[block] for block in blocks] + [[]]
        self._texts = {
            at: text for at, block in enumerate(blocks) if block.kind in _PROSE and (text := _text(block.runs[:12]))
        }
        self._whole: dict[str, list[int]] = {}
        for at, text in self._texts.items():
            for key in _keys(text) if len(text) < _LONGEST and len(blocks[at].runs) <= 12 else ():
                self._whole.setdefault(key, []).append(at)
        self._last = -1
        self._added = 0

    def blocks(self) -> list[Block]:
        return [block for result in self._results for block in result]

    def _nearest(self, places: Sequence[int], entry: Bookmark) -> int:
        def distance(at: int) -> tuple[float, bool, bool, int]:
            block = self._blocks[at]
            offset = 0 if entry.y is None else _top(block) - entry.y
            return not -_BELOW < offset < _NEAR, block.kind is not BlockKind.HEADING, at < self._last, at

        return min(places, key=distance)

    def _take(self, first: int, last: int, level: int) -> None:
        """Make one heading of these blocks."""
        runs = list(self._blocks[first].runs)
        for block in self._blocks[first + 1 : last + 1]:
            runs += [block.runs[0]._replace(text=" " + block.runs[0].text), *block.runs[1:]]
        for at in range(first, last + 1):
            self._results[at].pop()
            del self._texts[at]
        self._results[first].append(_heading(self._blocks[first], runs, level))
        self._last = last

    def _claim_whole(self, entry: Bookmark, keys: set[str]) -> bool:
        places = [at for key in keys for at in self._whole.get(key, ()) if at in self._texts]
        if not places:
            return False
        at = self._nearest(places, entry)
        self._take(at - self._label_blocks(at, entry), at, entry.level)
        return True

    def _label_blocks(self, at: int, entry: Bookmark) -> int:
        """How many blocks above a title only number it, as "Chapter 2" or "CHAPTER" and "TWO" do."""
        word, number = self._texts.get(at - 2, ""), self._texts.get(at - 1, "")
        if DIVISION.fullmatch(number) or (number.isdecimal() and _key(entry.title).startswith(number)):
            return 1
        return 2 if number.isalnum() and DIVISION.fullmatch(f"{word} 1") else 0

    def _claim_pair(self, entry: Bookmark, keys: set[str]) -> bool:
        for at, text in self._texts.items():
            following = self._texts.get(at + 1)
            if (
                following
                and len(text) + len(following) < 2 * len(entry.title) + 20
                and keys & _keys(f"{text} {following}")
            ):
                self._take(at, at + 1, entry.level)
                return True
        return False

    def _claim_start(self, entry: Bookmark, keys: set[str]) -> bool:
        """Part a paragraph from the title that it starts with."""
        cuts = {}
        for at, text in self._texts.items():
            if any(start.startswith(key) for start in _keys(text[: 2 * len(entry.title) + 20]) for key in keys):
                runs = self._blocks[at].runs
                cuts[at] = next((cut for cut in range(1, min(len(runs), 12)) if keys & _keys(_text(runs[:cut]))), 0)
        if not (places := [at for at, cut in cuts.items() if cut]):
            return False
        at = self._last = self._nearest(places, entry)
        block, cut = self._blocks[at], cuts[at]
        runs = (block.runs[cut]._replace(text=block.runs[cut].text.lstrip()), *block.runs[cut + 1 :])
        rest = Block(BlockKind.PARAGRAPH, runs, box=_around(runs), page=block.page, id=f"{block.id}r")
        self._results[at][-1:] = [_heading(block, block.runs[:cut], entry.level), rest]
        del self._texts[at]
        return True

    def _claim_place(self, entry: Bookmark, keys: set[str]) -> bool:
        """Take the heading that an entry points at, though its words differ."""
        for at, text in self._texts.items():
            block = self._blocks[at]
            if block.kind is BlockKind.HEADING and at > self._last:
                pointed = entry.y is not None and -_BELOW < _top(block) - entry.y < _NEAR
                if pointed or any(key in own or own in key for key in keys for own in _keys(text) if len(own) > 3):
                    self._take(at, at, entry.level)
                    return True
        return False

    def _insert(self, entry: Bookmark) -> None:
        """Start a section where the page shows no title. The title is no part of the text."""
        later = range(self._last + 1, len(self._blocks))
        body = (at for at in later if not any(run.layer is Layer.FURNITURE for run in self._blocks[at].runs))
        at = next((at for at in body if (box := self._blocks[at].box) and box.y1 > (entry.y or 0)), len(self._blocks))
        self._added += 1
        name = f"p{self._number}o{self._added}"
        heading = Block(
            BlockKind.HEADING, (), entry.level, title=entry.title, reason=_REASON, page=self._number, id=name
        )
        self._results[at].insert(len(self._results[at]) - (at < len(self._blocks)), heading)
        self._last = at - 1

    def claim(self, entry: Bookmark, redacted: bool) -> None:
        keys = _keys(entry.title)
        ways = self._claim_whole, self._claim_pair, self._claim_start, self._claim_place
        # An entry without its text may spell out what a redaction covers.
        if not any(way(entry, keys) for way in ways) and not redacted:
            self._insert(entry)


def corrected(entry: Bookmark, pages: Mapping[int, Sequence[Block]]) -> Bookmark:
    """An entry that was made just before a page break points one page too early."""
    titles = (block for block in pages.get(entry.page + 1, ()) if block.kind is BlockKind.HEADING)
    if (title := next(titles, None)) and (keys := _keys(entry.title) & _keys(_text(title.runs))):
        own = _key("".join([_text(block.runs) for block in pages.get(entry.page, ())]))
        if not any(key in own for key in keys):
            return entry._replace(page=entry.page + 1, y=_top(title))
    return entry


def with_bookmarks(blocks: Sequence[Block], entries: Sequence[Bookmark]) -> list[Block]:
    """A page's blocks, with a heading for each entry that points to it."""
    page = _OutlineMatcher(blocks, entries[0].page)
    redacted = any(run.layer is Layer.REDACTED for block in blocks for run in block.runs)
    for entry in entries:
        page.claim(entry, redacted)
    return page.blocks()
