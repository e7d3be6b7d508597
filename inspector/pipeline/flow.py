"""Reading a file without pages."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

from inspector.checks.secrets import without_telling_metadata
from inspector.formats.protocols import MarkdownSource
from inspector.model import DOCUMENT, Block, DocumentWarning, ExtractedDocument, Part, Properties
from inspector.model.parts import leave_out_repeats, section_parts, with_parts, with_properties
from inspector.model.phrases import count
from inspector.pipeline import tasks
from inspector.pipeline.events import Event, Opened
from inspector.pipeline.job import Job

# More warnings of one kind in one part would bury the other kinds.
_ALIKE_WARNINGS = 10


def read_flow(job: Job, document: ExtractedDocument) -> Generator[Event, None, ExtractedDocument]:
    blocks: list[Block] = []
    warnings = list(document.warnings)
    seen: set[str] = set()
    secrets: set[str] = set()
    shown, shown_items = None, 0

    def so_far() -> ExtractedDocument:
        parts = section_parts(blocks, document.include)
        discreet = without_telling_metadata(document, frozenset(secrets))
        return with_parts(replace(discreet, warnings=tuple(_placed(warnings, parts))), parts)

    items = 0
    for batch in job.items(tasks.read_flow, "max_file_seconds"):
        items += len(batch)
        blocks += leave_out_repeats((item for item in batch if isinstance(item, Block)), seen)
        for item in batch:
            if isinstance(item, DocumentWarning):
                warnings.append(item)
            elif isinstance(item, Properties):
                document = with_properties(document, item)
            elif isinstance(item, MarkdownSource):
                document = replace(document, markdown=item.text)
            elif isinstance(item, frozenset):
                secrets |= item
        if shown is None:
            shown, shown_items = so_far(), items
            yield Opened(shown)
    return shown if shown and shown_items == items else so_far()


def _placed(warnings: Sequence[DocumentWarning], parts: Sequence[Part]) -> Iterator[DocumentWarning]:
    """The warnings in the order of the text, each with the reference of its block's part."""
    named = {warning.block for warning in warnings if warning.block}
    blocks = ((part, block) for part in parts for block in part.blocks) if named else ()
    places = {block.id: (at, part.reference) for at, (part, block) in enumerate(blocks) if block.id in named}
    placed = []
    for warning in warnings:
        at, reference = places.get(warning.block or "", (-1, DOCUMENT))
        placed.append((at, replace(warning, reference=warning.reference or reference)))
    totals = Counter((one.code, one.severity, one.reference) for _, one in placed)
    met: Counter[object] = Counter()
    for _, warning in sorted(placed, key=lambda pair: pair[0]):
        key = warning.code, warning.severity, warning.reference
        met[key] += 1
        if met[key] == _ALIKE_WARNINGS and (rest := totals[key] - _ALIKE_WARNINGS):
            yield replace(warning, message=f"{warning.message} This part has {count(rest, 'more place')} like it.")
        elif met[key] <= _ALIKE_WARNINGS:
            yield warning
