"""The measurements by which blocks are classified: their size, their links, and whether they are likely content."""

from __future__ import annotations

import copy
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lxml.html import HtmlElement

from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.model import BlockKind, Layer
from inspector.model.reasons.web import Boilerplate

_NOT_LETTERS = re.compile(r"\W+")
_SHINGLE = 24  # In letters: a piece of text this long is found in one place only.
_KEPT_SHARE = 0.5  # Trafilatura kept a block if its output has more of the block's shingles.
_SHORTEST_PROSE = 60  # In letters: about a line.
# Trafilatura's time grows faster than the page does, and a page that is larger than this is no article.
_MOST_ELEMENTS, _MOST_LETTERS = 15_000, 300_000


@dataclass(slots=True)
class BlockFeatures:
    """A block that a reader sees. Sizes count letters and digits. The classifiers revise the last two fields."""

    index: int  # Among all the page's blocks.
    kind: BlockKind
    element: HtmlElement
    text: str
    letters: str
    linked: int  # The size of its text in links.
    likely_content: bool = False
    boilerplate: Boilerplate | None = None

    @property
    def unlinked(self) -> int:
        return max(len(self.letters) - self.linked, 0)

    @property
    def is_prose(self) -> bool:
        return self.kind is BlockKind.PARAGRAPH and self.unlinked >= max(_SHORTEST_PROSE, self.linked)


def letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)


def _features(index: int, block: HtmlBlock) -> BlockFeatures | None:
    kind, after_marker = block.block.kind, block.block.runs[1:] if block.block.marker else block.block.runs
    if not (runs := [run for run in after_marker if run.layer is Layer.BODY]):
        return None
    text = "".join([run.text for run in runs])
    # An address that is written out, and a heading that links to itself, count as text and not as links.
    links = (run for run in runs if run.link and not run.text.lstrip().startswith(("http", "www.")))
    linked = sum(len(letters(run.text)) for run in links if not (kind is BlockKind.HEADING and "#" in (run.link or "")))
    return BlockFeatures(index, kind, block.element, text, letters(text), linked)


class PageFeatures:
    def __init__(self, root: HtmlElement, blocks: Sequence[HtmlBlock]) -> None:
        self.root = root
        self.elements = list(root.iter())
        self.blocks = [features for index, block in enumerate(blocks) if (features := _features(index, block))]

    def totals(self, weight: Callable[[BlockFeatures], int]) -> Counter[HtmlElement]:
        """For each element, the sum of the weights of the blocks in it."""
        totals: Counter[HtmlElement] = Counter()
        for one in self.blocks:
            if amount := weight(one):
                totals[one.element] += amount
        for element in reversed(self.elements):
            if element in totals and (parent := element.getparent()) is not None:
                totals[parent] += totals[element]
        return totals

    def ask_trafilatura(self) -> None:
        """Mark the blocks whose text trafilatura keeps as likely content."""
        if len(self.elements) > _MOST_ELEMENTS or sum(len(one.letters) for one in self.blocks) > _MOST_LETTERS:
            return
        kept = letters(_trafilatura_text(self.root))
        shingles = {kept[at : at + _SHINGLE] for at in range(len(kept))}
        for one in self.blocks:
            own = [one.letters[at : at + _SHINGLE] for at in range(0, len(one.letters) - _SHINGLE + 1, _SHINGLE)]
            found = sum(shingle in shingles for shingle in own)
            one.likely_content = found > _KEPT_SHARE * len(own) if own else one.letters in kept


def _trafilatura_text(root: HtmlElement) -> str:
    import trafilatura

    found = trafilatura.bare_extraction(copy.deepcopy(root), fast=True, include_comments=False)
    return "".join(found.body.itertext()) if isinstance(found, trafilatura.settings.Document) else ""
