"""Hidden text that only repeats what the document shows could not change a reader's mind, so it is information."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from inspector.formats.protocols import Item
from inspector.model import Block, Code, DocumentWarning, Layer, Severity
from inspector.model.blocks import block_id
from inspector.model.joining import block_text

# In words. A shorter passage, such as “not”, is a copy only if it repeats a whole line or cell.
_SHORTEST_EXCERPT = 4
# Each passage is searched for in the whole text. Beyond so many, the warnings stay as they are.
_MOST_SEARCHES = 500
_LINE_END = re.compile(r"\n| \| ")


def _normal(text: str) -> str:
    return " ".join(text.casefold().split()).strip(".,;:")


def _is_about_hidden_text(warning: DocumentWarning) -> bool:
    """A warning that names its own place is about more than the block before it."""
    return not warning.reference and warning.code is Code.HIDDEN_TEXT and warning.severity is Severity.WARNING


def _passages(block: Block, warning: DocumentWarning) -> list[str]:
    groups = groupby(block.runs, lambda run: run.layer is Layer.HIDDEN and run.reason is warning.reason)
    texts = ("".join(run.text for run in group) for hidden, group in groups if hidden)
    return [passage for text in texts for line in text.split("\n") if (passage := _normal(line))]


def _same_source(blocks: list[Block], first: int) -> Iterator[Block]:
    """A block and those after it that come from the same element. A shape's paragraphs share one warning."""
    source = blocks[first].runs[0].source if blocks[first].runs else None
    following = (blocks[number] for number in range(first + 1, len(blocks)))
    yield blocks[first]
    yield from takewhile(lambda block: source and block.runs and block.runs[0].source == source, following)


def excuse_hidden_copies(items: Iterable[Item]) -> Iterator[Item]:
    """From the first hidden text on, warnings wait until the whole text is known. They keep their order."""
    blocks: list[Block] = []
    waiting: list[tuple[DocumentWarning, int]] = []
    for item in items:
        if isinstance(item, Block):
            blocks.append(item)
        if isinstance(item, DocumentWarning) and (waiting or (blocks and _is_about_hidden_text(item))):
            waiting.append((item, len(blocks) - 1))
        else:
            yield item
    lines = {_normal(line) for block in blocks for line in _LINE_END.split(block_text(block))} if waiting else set()
    text, searches = "\n".join(lines), 0

    def is_copy(passage: str) -> bool:
        nonlocal searches
        if passage in lines or len(passage.split()) < _SHORTEST_EXCERPT:
            return passage in lines
        searches += 1
        whole_words = rf"{re.escape(passage)}(?![.,]?\w)"
        return searches <= _MOST_SEARCHES and passage in text and bool(re.search(r"(?<!\w)" + whole_words, text))

    only_copies: dict[object, bool] = {}  # A table has a warning for each of its paragraphs, and is examined once.
    for item, number in waiting:
        if _is_about_hidden_text(item):
            if (key := (number, item.reason)) not in only_copies:
                passages = [one for block in _same_source(blocks, number) for one in _passages(block, item)]
                only_copies[key] = bool(passages) and all(map(is_copy, passages))
            item = replace(item, severity=Severity.INFO) if only_copies[key] else item
        yield item if item.reference else replace(item, block=block_id(number + 1))
