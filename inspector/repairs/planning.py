"""Deciding what a repair changes, from the findings of an open extraction."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from inspector.model import (
    Block,
    BlockKind,
    Code,
    DocumentWarning,
    ExtractedDocument,
    Layer,
    Run,
    page_reference,
)
from inspector.model.joining import join_blocks
from inspector.model.references import Route
from inspector.pipeline import Extraction
from inspector.repairs.protocols import AttachmentPlan, RepairPlan
from inspector.repairs.repairers import SECRET_CODES, TEXT_LAYER_CODES, mendable_findings

_SEEN_ON_PAGES = frozenset({Layer.DELETED, Layer.FURNITURE, Layer.GARBLED})  # Struck-out words are legible.


class KeptFindings(NamedTuple):
    """The findings that the user wants left alone."""

    codes_and_ids: frozenset[str]

    def has(self, warning: DocumentWarning) -> bool:
        return warning.code in self.codes_and_ids or warning.id in self.codes_and_ids


def pages_to_recognise(extraction: Extraction, document: ExtractedDocument, keep: KeptFindings) -> list[int]:
    """The pages that `--ocr auto` would recognise, unless all their findings of that kind are to be kept."""
    lacking = [one for one in document.warnings if one.code in TEXT_LAYER_CODES]
    kept = {one.reference for one in lacking} - {one.reference for one in lacking if not keep.has(one)}
    return [
        number
        for number, record in extraction.page_records().items()
        if record.awaits_ocr and page_reference(number) not in kept
    ]


def make_plan(extraction: Extraction, document: ExtractedDocument, keep: KeptFindings) -> RepairPlan:
    findings = [one for one in mendable_findings(document) if not one.reference.attachments]
    fixes = tuple(warning for warning in findings if not keep.has(warning))
    kept = tuple(warning for warning in findings if keep.has(warning))
    secrets = secrets_of(extraction, fixes)
    own = [part for part in document.all_parts if not part.reference.attachments]
    wanted = {fix.reference for fix in fixes}
    if secrets:  # Unseen text that is no finding by itself may repeat one.
        wanted |= {part.reference for part in own if any(hidden_runs(part.blocks))}
    records = {
        number: record
        for number, record in extraction.page_records().items()
        if record.recognised or page_reference(number) in wanted
    }
    blocks = (block for part in own for block in part.blocks if block.kind is not BlockKind.COMMENT)
    visible = join_blocks(blocks, _SEEN_ON_PAGES if document.pages else frozenset())
    return RepairPlan(fixes, kept, secrets, visible, records, AttachmentPlan({}, frozenset(), None))


def attached_secrets(
    extraction: Extraction, document: ExtractedDocument, keep: KeptFindings
) -> dict[Route, frozenset[str]]:
    """The secrets that are to go, by the route of the document's own attachment that holds them."""
    leaks = (one for one in mendable_findings(document) if one.code in SECRET_CODES)
    routes = {one.reference.attachments[:1] for one in leaks if not keep.has(one)}
    return {route: frozenset(extraction.member(route).exchange.secrets) for route in routes if route}


def hidden_runs(blocks: Iterable[Block]) -> Iterator[Run]:
    return (run for block in blocks for run in block.runs if run.layer is Layer.HIDDEN)


def secrets_of(extraction: Extraction, findings: Sequence[DocumentWarning]) -> frozenset[str]:
    """The file's own secrets that these findings are about. Without pages, they cannot be told apart."""
    own = [finding for finding in findings if finding.code in SECRET_CODES and not finding.reference.attachments]
    if not (records := extraction.page_records()):
        return frozenset(extraction.member().exchange.secrets if own else ())
    places = {finding.reference for finding in own}
    on_pages = (record.secrets for number, record in records.items() if page_reference(number) in places)
    earlier = any(finding.code is Code.EARLIER_VERSION for finding in own)
    return frozenset().union(*on_pages, extraction.earlier_secrets() if earlier else ())
