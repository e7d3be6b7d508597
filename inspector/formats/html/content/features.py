"""The measurements by which blocks are classified: their size, their links, and whether they are likely content."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from lxml.html import HtmlElement

from inspector.formats.html.elements import self_and_ancestors
from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.model import BlockKind, Layer
from inspector.model.reasons.web import Boilerplate
from inspector.text.scripts import HANGUL_SYLLABLES, UNSPACED_RANGES

_NOT_LETTERS = re.compile(r"\W+")
_SYLLABLE = re.compile(f"[{UNSPACED_RANGES}{HANGUL_SYLLABLES}]")
_SYLLABLE_LETTERS = 2  # A Chinese, Japanese or Korean character says at least as much as so many letters.
_PRICE = re.compile(r"[$¢-¥₠-₿]\s?\d|\d\s?(?:[$¢-¥₠-₿円元원]|kr\b|zł|Kč|руб)")
_SHINGLE = 24  # In letters: a piece of text this long is found in one place only.
_KEPT_SHARE = 0.5  # Trafilatura kept a block if its output has more of the block's shingles.
_SHORTEST_PROSE = 60  # In letters: about a line.
_LONGEST_MENU_ENTRY = 30  # In letters: about five words.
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
    unlinked: int
    in_menu_links: int  # The size of its links if it could be a menu's entry. A story's title is a heading, or longer.
    is_prose: bool
    likely_content: bool = False
    boilerplate: Boilerplate | None = None

    @property
    def beside_menus(self) -> int:
        """The size of its text that could not be a menu's entry."""
        return len(self.letters) - self.in_menu_links

    @property
    def is_price(self) -> bool:
        return not self.is_prose and bool(_PRICE.search(self.text))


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
    own = letters(text)
    unlinked = max(len(own) - linked, 0)
    weight = _SYLLABLE_LETTERS if not own.isascii() and 2 * len(_SYLLABLE.findall(own)) > len(own) else 1
    in_menu_links = linked if kind is not BlockKind.HEADING and weight * len(own) <= _LONGEST_MENU_ENTRY else 0
    is_prose = kind is BlockKind.PARAGRAPH and unlinked >= max(_SHORTEST_PROSE / weight, linked)
    return BlockFeatures(index, kind, block.element, text, own, linked, unlinked, in_menu_links, is_prose)


class PageFeatures:
    def __init__(self, root: HtmlElement, blocks: Sequence[HtmlBlock]) -> None:
        self.root = root
        self.blocks = [features for index, block in enumerate(blocks) if (features := _features(index, block))]
        # A site's name in an `h1` links to its home page, and is not the page's own heading.
        self.heading = next((one for one in self.blocks if one.element.tag == "h1" and one.unlinked > one.linked), None)
        copies = (
            one for one in self.blocks if self.heading and one.element.tag == "h1" and one.text == self.heading.text
        )
        self.around_heading = {element for one in copies for element in self_and_ancestors(one.element)}
        parents: dict[HtmlElement, HtmlElement | None] = {root: None}
        for one in self.blocks:
            element: HtmlElement | None = one.element
            while element is not None and element not in parents:
                parents[element] = element.getparent()
                element = parents[element]
        everything = list(root.iter())
        self._element_count = len(everything)
        self.elements = [element for element in everything if element in parents]  # Those with text, in order.
        self._upwards = [(one, parent) for one in reversed(self.elements) if (parent := parents[one]) is not None]

    @cached_property
    def sizes(self) -> Counter[HtmlElement]:
        return self.totals(lambda one: len(one.letters))

    @cached_property
    def link_sizes(self) -> Counter[HtmlElement]:
        return self.totals(lambda one: one.linked)

    @cached_property
    def prose_sizes(self) -> Counter[HtmlElement]:
        return self.totals(lambda one: one.unlinked * one.is_prose)

    @cached_property
    def sizes_beside_menus(self) -> Counter[HtmlElement]:
        return self.totals(lambda one: one.beside_menus)

    @cached_property
    def block_counts(self) -> Counter[HtmlElement]:
        return self.totals(lambda _: 1)

    def totals(self, weight: Callable[[BlockFeatures], int]) -> Counter[HtmlElement]:
        """For each element, the sum of the weights of the blocks in it."""
        totals: dict[HtmlElement, int] = {}
        for one in self.blocks:
            if amount := weight(one):
                totals[one.element] = totals.get(one.element, 0) + amount
        for element, parent in self._upwards:
            if element in totals:
                totals[parent] = totals.get(parent, 0) + totals[element]
        return Counter(totals)

    def ask_trafilatura(self) -> None:
        """Mark the blocks whose text trafilatura keeps as likely content."""
        if self._element_count > _MOST_ELEMENTS or sum(len(one.letters) for one in self.blocks) > _MOST_LETTERS:
            return
        kept = letters(_trafilatura_text(self.root))
        shingles = {kept[at : at + _SHINGLE] for at in range(len(kept))}
        for one in self.blocks:
            own = [one.letters[at : at + _SHINGLE] for at in range(0, len(one.letters) - _SHINGLE + 1, _SHINGLE)]
            found = sum(shingle in shingles for shingle in own)
            one.likely_content = found > _KEPT_SHARE * len(own) if own else one.letters in kept


def _trafilatura_text(root: HtmlElement) -> str:
    import trafilatura

    found = trafilatura.bare_extraction(root, fast=True, include_comments=False)
    return "".join(found.body.itertext()) if isinstance(found, trafilatura.settings.Document) else ""
