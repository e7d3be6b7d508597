"""Cutting the one sequence of blocks into parts, and putting a document together from them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import fields, replace
from itertools import pairwise

from inspector.model.blocks import Block, BlockKind, Layer
from inspector.model.document import PART_SEPARATOR, ExtractedDocument, Part, Properties, Status
from inspector.model.joining import block_text, heading_title, join_blocks
from inspector.model.packed_tables import run_kinds
from inspector.model.references import DOCUMENT, PartKind, Reference, page_reference


def starts_section(block: Block) -> bool:
    """Only a heading in the body counts, so that references do not depend on the layers asked for."""
    if block.kind is not BlockKind.HEADING:
        return False
    # One without runs is an outline's entry whose title is not printed on the page.
    return any(run.layer is Layer.BODY and run.text.strip() for run in block.runs) if block.runs else bool(block.title)


def leave_out_repeats(blocks: Iterable[Block], seen: set[str]) -> Iterator[Block]:
    """Mark each running header or footer whose text is in `seen`, and add the others to it."""
    for block in blocks:
        if any(run.layer is Layer.FURNITURE and not run.left_out for run in run_kinds(block)):
            text = " ".join(block_text(block).split())
            if text in seen:
                runs = (run._replace(left_out=True) if run.layer is Layer.FURNITURE else run for run in block.runs)
                block = block._replace(runs=tuple(runs))
            seen.add(text)
        yield block


def page_part(number: int, blocks: Iterable[Block], include: Set[Layer]) -> Part:
    blocks = tuple(blocks)
    return Part(page_reference(number), join_blocks(blocks, include), number, blocks=blocks)


def section_parts(blocks: Sequence[Block], include: Set[Layer]) -> list[Part]:
    """A part for the blocks before the first heading, if there are any, and one for each heading or selection."""
    selected = any(block.opens_part is not None for block in blocks)
    groups: list[list[Block]] = [[]]
    for block in blocks:
        if block.opens_part is not None if selected else starts_section(block):
            groups.append([])
        groups[-1].append(block)
    parts = [Part(DOCUMENT, join_blocks(groups[0], include), blocks=tuple(groups[0]))] if groups[0] else []
    for number, group in enumerate(groups[1:], 1):
        first = group[0]
        title, level = (first.opens_part, 1) if selected else (heading_title(first, include), first.level or 1)
        reference = Reference.to(PartKind.SECTION, number)
        parts.append(Part(reference, join_blocks(group, include), None, title, level, tuple(group)))
    return parts


def _title(reference: Reference, blocks: Sequence[Block], include: Set[Layer]) -> str | None:
    """A hidden sheet keeps its name, by which a reader can find it. A slide's hidden title is hidden text."""
    if not blocks or blocks[0].kind is not BlockKind.HEADING:
        return None
    return heading_title(blocks[0], {*include, Layer.HIDDEN} if reference.kind is PartKind.SHEET else include) or None


def numbered_parts(blocks: Sequence[Block], starts: Mapping[Reference, int], include: Set[Layer]) -> list[Part]:
    """A part for each sheet or slide, given the index of its first block. Earlier blocks make sections."""
    edges = [*starts.values(), len(blocks)]
    parts = section_parts(blocks[: edges[0]], include)
    for reference, (start, stop) in zip(starts, pairwise(edges), strict=True):
        own = tuple(blocks[start:stop])
        title = _title(reference, own, include)
        parts.append(Part(reference, join_blocks(own, include), None, title, 1 if title else None, own))
    return parts


def with_parts(document: ExtractedDocument, parts: Sequence[Part]) -> ExtractedDocument:
    """The document with these parts, and the text, counts and status that follow from them."""
    texts = [part.text for part in parts if part.text]
    text = PART_SEPARATOR.join(texts)
    return replace(
        document,
        status=Status.ERROR if document.error else Status.OK if text else Status.EMPTY,
        text=text,
        all_parts=tuple(parts),
        metadata=replace(document.metadata, part_count=len(texts), character_count=len(text)),
    )


def with_properties(document: ExtractedDocument, properties: Properties) -> ExtractedDocument:
    """The document with those of the properties that are known added to its metadata."""
    known = {field.name: value for field in fields(properties) if (value := getattr(properties, field.name))}
    return replace(document, metadata=replace(document.metadata, **known))


def with_layers(document: ExtractedDocument, include: Set[Layer]) -> ExtractedDocument:
    """The same document with other layers added to its text."""
    parts = [replace(part, text=join_blocks(part.blocks, include)) for part in document.all_parts]
    return with_parts(replace(document, include=frozenset(include)), parts)
