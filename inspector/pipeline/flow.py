"""Reading a file without pages."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from inspector.checks.masking import Gate, masking_gate, provisional_gate
from inspector.formats.protocols import MarkdownSource, PartStart, Secret
from inspector.model import DOCUMENT, Block, DocumentWarning, ExtractedDocument, Part, Properties, Reference
from inspector.model.parts import leave_out_repeats, numbered_parts, with_parts, with_properties
from inspector.model.phrases import count
from inspector.pipeline import tasks
from inspector.pipeline.events import Event, Opened
from inspector.pipeline.job import Job
from inspector.pipeline.unpacking import FamilyExchange, UnpackedFile

# More warnings of one kind in one part would bury the other kinds.
_ALIKE_WARNINGS = 10


def read_flow(
    job: Job, document: ExtractedDocument, preview: bool, exchange: FamilyExchange
) -> Generator[Event, None, ExtractedDocument]:
    blocks: list[Block] = []
    starts: dict[Reference, int] = {}
    warnings = list(document.warnings)
    seen: set[str] = set()

    def so_far(gate: Gate) -> ExtractedDocument:
        parts = numbered_parts(list(map(gate.block, blocks)), starts, document.include)
        return with_parts(gate.document(replace(document, warnings=tuple(_placed(warnings, parts)))), parts)

    for number, batch in enumerate(job.items(tasks.read_flow, "max_file_seconds", exchange.allowance)):
        for item in batch.items:
            if isinstance(item, Block):
                blocks += leave_out_repeats([item], seen)
            elif isinstance(item, PartStart):
                starts[item.reference] = len(blocks)
            elif isinstance(item, DocumentWarning):
                warnings.append(item)
            elif isinstance(item, Properties):
                document = with_properties(document, item)
            elif isinstance(item, MarkdownSource):
                document = replace(document, markdown=item.text)
            elif isinstance(item, Secret):
                exchange.secrets.add(item.text)
            elif isinstance(item, UnpackedFile):
                exchange.files.append(item)
        if batch.last:
            result = so_far(masking_gate(exchange.secrets, blocks, job.options))
        if preview and number == 0:
            # An attachment that has yet to be read may have secrets too.
            yield Opened(result if batch.last and not exchange.files else so_far(provisional_gate(job.options)))
    return result


def _placed(warnings: Sequence[DocumentWarning], parts: Sequence[Part]) -> Iterator[DocumentWarning]:
    """The warnings in the order of the text, each with its part's reference. Many alike are cut short."""
    named = {warning.block for warning in warnings if warning.block}
    blocks = ((part, block) for part in parts for block in part.blocks) if named else ()
    places = {block.id: (at, part.reference) for at, (part, block) in enumerate(blocks) if block.id in named}
    # A warning about a whole slide or sheet stands where that part starts.
    starts = dict(
        zip(
            (part.reference for part in parts),
            accumulate((len(part.blocks) for part in parts), initial=0),
            strict=False,
        )
    )
    placed = []
    for warning in warnings:
        at, reference = places.get(warning.block or "", (starts.get(warning.reference, 0) - 1, DOCUMENT))
        placed.append((at, replace(warning, reference=warning.reference or reference)))
    placed.sort(key=lambda pair: pair[0])
    alike: dict[object, list[str]] = defaultdict(list)
    for _, one in placed:
        alike[one.code, one.severity, one.reference].append(one.words)
    met: Counter[object] = Counter()
    for _, warning in placed:
        key = warning.code, warning.severity, warning.reference
        met[key] += 1
        if met[key] == _ALIKE_WARNINGS and (rest := len(alike[key]) - _ALIKE_WARNINGS):
            message = f"{warning.message} This part has {count(rest, 'more place')} like it."
            yield replace(warning, message=message, places=rest + 1, words=" ".join(alike[key][_ALIKE_WARNINGS - 1 :]))
        elif met[key] <= _ALIKE_WARNINGS:
            yield warning
