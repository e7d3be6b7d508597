"""Makes a heading of each entry of the file's outline (its bookmarks), from the text on the page if it is there."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence

from inspector.model import Block, BlockKind, Box, Layer, Run
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.page_summary import Bookmark
from inspector.page.layout.patterns import CHAPTER_LABEL, MARKER, SECTION_NUMBER

# Added to the id of a paragraph, for what is left of it after a title at its start.
REST_SUFFIX = "r"

_NOT_A_LETTER = re.compile(r"[\W_]+")
_TEXT_KINDS = BlockKind.HEADING, BlockKind.PARAGRAPH, BlockKind.LIST_ITEM, BlockKind.CODE
# Points within which a heading's top lies above and below the place that its entry points at.
_REACH_ABOVE, _REACH_BELOW = 20, 60
# No title has more characters or runs, so no more of a block need be compared.
_MAX_TITLE_LENGTH, _MAX_TITLE_RUNS = 400, 12
# Characters: room for a label such as "Chapter 12", which the page may print and the outline leave out.
_LABEL_LENGTH = 20
# Characters: a shorter heading is part of another title by chance.
_MIN_PARTIAL_MATCH = 4


def _key(text: str) -> str:
    """The text as titles are compared: its letters and digits, in one case."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text)).casefold()


def _unnumbered(text: str) -> str:
    number = CHAPTER_LABEL.match(text) or SECTION_NUMBER.match(text) or MARKER.match(text)
    return text[number.end() :] if number else text


def _text(runs: Sequence[Run]) -> str:
    return "".join([run.text for run in runs if run.layer is Layer.BODY]).strip()


def _keys(text: str) -> set[str]:
    """The ways in which an outline may write a title: "Part I Fruit", "Fruit" or "I Fruit"."""
    numbered = text.partition(" ")[2] if CHAPTER_LABEL.match(text) else text
    return set(map(_key, {text, _unnumbered(text), numbered})) - {""}


def _top(block: Block) -> float:
    return block.box.y0 if block.box else 0


def _points_at(entry: Bookmark, block: Block) -> bool:
    return entry.y is not None and -_REACH_ABOVE < _top(block) - entry.y < _REACH_BELOW


def _max_printed_length(entry: Bookmark) -> int:
    """The most characters that an entry's title takes on the page, where its letters may be spaced out."""
    return 2 * len(entry.title) + _LABEL_LENGTH


def _heading(block: Block, runs: Sequence[Run], level: int) -> Block:
    runs = [
        run._replace(text=" " + run.text.lstrip(), original=run.original) if run.text[:1] == "\n" else run
        for run in runs
    ]
    return Block(
        BlockKind.HEADING,
        tuple(runs),
        level,
        _box_of(runs),
        reason=LayoutReason.IN_OUTLINE,
        page=block.page,
        id=block.id,
    )


def _box_of(runs: Sequence[Run]) -> Box | None:
    boxes = [run.box for run in runs if run.box]
    return Box.around(boxes) if boxes else None


def split_off_title(block: Block, cut: int, level: int) -> tuple[Block, Block]:
    """A heading of a paragraph's first runs, and a paragraph of the rest."""
    runs = (block.runs[cut]._replace(text=block.runs[cut].text.lstrip()), *block.runs[cut + 1 :])
    rest = Block(BlockKind.PARAGRAPH, runs, box=_box_of(runs), page=block.page, id=block.id + REST_SUFFIX)
    return _heading(block, block.runs[:cut], level), rest


class _OutlineMatcher:
    """Matches entries to the blocks of one page. Each block is replaced by a list of none, one or more blocks."""

    def __init__(self, blocks: Sequence[Block], number: int) -> None:
        self._blocks, self._number = blocks, number
        self._results = [[block] for block in blocks] + [[]]
        # The blocks that no entry has matched yet, by their index.
        self._texts = {
            at: text
            for at, block in enumerate(blocks)
            if block.kind in _TEXT_KINDS and (text := _text(block.runs[:_MAX_TITLE_RUNS]))
        }
        self._by_title: dict[str, list[int]] = {}
        for at, text in self._texts.items():
            for key in _keys(text) if len(text) < _MAX_TITLE_LENGTH and len(blocks[at].runs) <= _MAX_TITLE_RUNS else ():
                self._by_title.setdefault(key, []).append(at)
        self._last = -1  # The index of the block that matched last.
        self._added = 0

    def blocks(self) -> list[Block]:
        return [block for result in self._results for block in result]

    def _nearest(self, indexes: Sequence[int], entry: Bookmark) -> int:
        def distance(at: int) -> tuple[float, bool, bool, int]:
            block = self._blocks[at]

            return not _points_at(entry, block), block.kind is not BlockKind.HEADING, at < self._last, at

        return min(indexes, key=distance)

    def _make_heading(self, first: int, last: int, level: int) -> None:
        """Make one heading of these blocks."""
        runs = list(self._blocks[first].runs)
        for block in self._blocks[first + 1 : last + 1]:
            runs += [block.runs[0]._replace(text=" " + block.runs[0].text), *block.runs[1:]]
        for at in range(first, last + 1):
            self._results[at].pop()
            del self._texts[at]
        self._results[first].append(_heading(self._blocks[first], runs, level))
        self._last = last

    def _match_block(self, entry: Bookmark, keys: set[str]) -> bool:
        """Match a block whose whole text is the title."""
        indexes = [at for key in keys for at in self._by_title.get(key, ()) if at in self._texts]
        if not indexes:
            return False
        at = self._nearest(indexes, entry)
        self._make_heading(at - self._label_blocks(at, entry), at, entry.level)
        return True

    def _label_blocks(self, at: int, entry: Bookmark) -> int:
        """How many blocks above a title only number it, as "Chapter 2" or "CHAPTER" and "TWO" do."""
        word, number = self._texts.get(at - 2, ""), self._texts.get(at - 1, "")
        if CHAPTER_LABEL.fullmatch(number) or (number.isdecimal() and _key(entry.title).startswith(number)):
            return 1
        return 2 if number.isalnum() and CHAPTER_LABEL.fullmatch(f"{word} 1") else 0

    def _match_two_blocks(self, entry: Bookmark, keys: set[str]) -> bool:
        """Match a title that is split over two blocks."""
        for at, text in self._texts.items():
            following = self._texts.get(at + 1)
            if (
                following
                and len(text) + len(following) < _max_printed_length(entry)
                and keys & _keys(f"{text} {following}")
            ):
                self._make_heading(at, at + 1, entry.level)
                return True
        return False

    def _match_paragraph_start(self, entry: Bookmark, keys: set[str]) -> bool:
        """Match a title at the start of a paragraph, and split the paragraph there."""
        cuts = {}
        for at, text in self._texts.items():
            if any(start.startswith(key) for start in _keys(text[: _max_printed_length(entry)]) for key in keys):
                runs = self._blocks[at].runs
                cuts[at] = next(
                    (cut for cut in range(1, min(len(runs), _MAX_TITLE_RUNS)) if keys & _keys(_text(runs[:cut]))), 0
                )
        if not (indexes := [at for at, cut in cuts.items() if cut]):
            return False
        at = self._last = self._nearest(indexes, entry)
        self._results[at][-1:] = split_off_title(self._blocks[at], cuts[at], entry.level)
        del self._texts[at]
        return True

    def _match_similar_heading(self, entry: Bookmark, keys: set[str]) -> bool:
        """Match a heading whose words differ, if the entry points at it or one title contains the other."""
        for at, text in self._texts.items():
            block = self._blocks[at]
            if block.kind is BlockKind.HEADING and at > self._last:
                titles = (own for own in _keys(text) if len(own) >= _MIN_PARTIAL_MATCH)
                if _points_at(entry, block) or any(key in own or own in key for own in titles for key in keys):
                    self._make_heading(at, at, entry.level)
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
            BlockKind.HEADING,
            (),
            entry.level,
            title=entry.title,
            reason=LayoutReason.IN_OUTLINE,
            page=self._number,
            id=name,
        )
        self._results[at].insert(len(self._results[at]) - (at < len(self._blocks)), heading)
        self._last = at - 1

    def match(self, entry: Bookmark, redacted: bool) -> None:
        keys = _keys(entry.title)
        strategies = self._match_block, self._match_two_blocks, self._match_paragraph_start, self._match_similar_heading
        # On a page with a redaction, an entry that matches no text may spell out what is covered, so it is dropped.
        if not any(strategy(entry, keys) for strategy in strategies) and not redacted:
            self._insert(entry)


def with_correct_page(entry: Bookmark, pages: Mapping[int, Sequence[Block]]) -> Bookmark:
    """The entry, moved on by a page if its title is only there. A bookmark set before a page break points too early."""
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
        page.match(entry, redacted)
    return page.blocks()
