"""The sections of a document of any format: each runs from a heading to the next, whatever pages lie between."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from inspector.checks.masking import without_redacted_extras
from inspector.model import DOCUMENT, Block, BlockKind, ExtractedDocument, Layer, Part
from inspector.model.joining import PlacedBlock, heading_title, placed_blocks
from inspector.model.parts import starts_section
from inspector.model.references import PartKind, Route


@dataclass(frozen=True, slots=True, eq=False)
class Section:
    """Its own text, with its heading and without its children, is `document.text[start:end]`."""

    titles: tuple[str, ...]  # Its parents' titles and its own. The text before the first heading has none.
    level: int  # Its heading's level, or 0 if it has none.
    heading: Block | None = field(repr=False)
    blocks: list[PlacedBlock] = field(repr=False)
    children: list[Section] = field(default_factory=list, repr=False)

    @property
    def title(self) -> str | None:
        return self.titles[-1] if self.titles else None

    @property
    def body(self) -> list[PlacedBlock]:
        return self.blocks[1:] if self.heading else self.blocks

    @property
    def start(self) -> int:
        return self.blocks[0].start

    @property
    def end(self) -> int:
        return self.blocks[-1].end


def _with_unprinted_headings(document: ExtractedDocument, blocks: Iterable[PlacedBlock]) -> Iterator[PlacedBlock]:
    """An entry of a PDF's outline starts a section even if the page does not show its title."""
    blocks = iter(blocks)
    following = next(blocks, None)
    for part in document.all_parts:
        for block in part.blocks:
            if following and following.block is block:
                yield following
                following = next(blocks, None)
            elif starts_section(block):
                at = following.start if following else len(document.text)
                yield PlacedBlock(at, at, part, block)


def _own_title(part: Part) -> str | None:
    """A sheet, a slide and a selection from a web page each are a section, with or without a heading."""
    if part.reference.kind in (PartKind.SHEET, PartKind.SLIDE):
        return part.section_title or part.reference.local.label
    return part.blocks[0].opens_part


def _add(
    found: list[Section], outer: list[Section], title: str, level: int = 0, heading: Block | None = None
) -> Section:
    found.append(Section((*(one.titles[-1] for one in outer), title), level, heading, []))
    if outer:
        outer[-1].children.append(found[-1])
    return found[-1]


def _enter(
    files: list[Section], left: Route, placed: PlacedBlock, names: Mapping[Route, str], found: list[Section]
) -> list[Section]:
    """Start a section for each attachment on the way to this block. It is named after the file, and has no text yet."""
    route = placed.part.reference.attachments
    files = [section for depth, section in enumerate(files, 1) if route[:depth] == left[:depth]]
    for depth in range(len(files) + 1, len(route) + 1):
        files.append(_add(found, files, names[route[:depth]]))
        whole = Part(DOCUMENT.under(route[:depth]), "")
        files[-1].blocks.append(PlacedBlock(placed.start, placed.start, whole, Block(BlockKind.HEADING, ())))
    return files


def sections(document: ExtractedDocument, blocks: Iterable[PlacedBlock] | None = None) -> list[Section]:
    """All sections in reading order. A caller that has already placed the blocks can pass them as `blocks`."""
    found: list[Section] = []
    above: list[Section] = []
    files: list[Section] = []  # Those of the attachments that lead to the present block.
    names, route = {one.reference.attachments: one.name for one in document.attachments}, Route()
    for placed in _with_unprinted_headings(document, placed_blocks(document) if blocks is None else blocks):
        selection = _own_title(placed.part) if not found or found[-1].blocks[-1].part is not placed.part else None
        entered = bool(names) and placed.part.reference.attachments != route
        if selection is not None or entered:
            above.clear()
        if entered:
            files, route = _enter(files, route, placed, names, found), placed.part.reference.attachments
        if starts_section(block := placed.block):
            level = block.level or 1
            while above and above[-1].level >= level:
                above.pop()
            title = heading_title(
                block if Layer.REDACTED in document.include else without_redacted_extras(block), document.include
            )
            above.append(_add(found, [*files, *above], title, level, block))
        elif selection is not None:
            above.append(_add(found, files, selection))
        elif not found:
            found.append(Section((), 0, None, []))
        elif entered:
            found[-1].blocks.clear()  # The attachment's section has text of its own, which replaces the stand-in.
        found[-1].blocks.append(placed)
    return found
