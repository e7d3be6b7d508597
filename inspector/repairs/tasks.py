"""What a repair asks of workers. Each function here runs in a child process."""

from __future__ import annotations

import importlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from inspector.formats.protocols import Secret
from inspector.intake import Source
from inspector.model import Options, Reference
from inspector.pipeline import Progress
from inspector.pipeline.family import first_allowance
from inspector.pipeline.tasks import read_flow
from inspector.repairs.protocols import RemovedText, Repairer, RepairPlan
from inspector.repairs.repairers import REPAIRABLE
from inspector.repairs.results import Change
from inspector.repairs.search import LeftoverSearch


def _repairer(source: Source) -> Repairer:
    return cast(Repairer, importlib.import_module(REPAIRABLE[source.kind].module))


def flow_secrets(source: Source, options: Options) -> Iterator[str]:
    """The secrets of a file without pages. Its extraction does not keep them."""
    for batch in read_flow(source, replace(options, attachments=False), first_allowance(source, options.limits)):
        yield from (item.text for item in batch.items if isinstance(item, Secret))


def write_copy(
    source: Source, options: Options, plan: RepairPlan, draft: Path
) -> Iterator[Change | RemovedText | Progress]:
    yield from _repairer(source).write_copy(source, options, plan, draft)


def places_with_leftovers(source: Source, options: Options, copy: Path, search: LeftoverSearch) -> Iterator[str]:
    yield from search.places(_repairer(source).stored_content(copy, options))


def changed_looks(
    source: Source, options: Options, copy: Path, changes: Sequence[Change]
) -> Iterator[Reference | Progress]:
    yield from _repairer(source).changed_looks(source, options, copy, changes)
