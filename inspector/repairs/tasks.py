"""What a repair asks of workers. Each function here runs in a child process."""

from __future__ import annotations

import importlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

from inspector.intake import Source
from inspector.model import Options, Reference
from inspector.pipeline import Progress
from inspector.repairs.protocols import RemovedText, Repairer, RepairPlan
from inspector.repairs.repairers import REPAIRABLE
from inspector.repairs.results import Change
from inspector.repairs.search import LeftoverSearch


def _repairer(source: Source) -> Repairer:
    return cast(Repairer, importlib.import_module(REPAIRABLE[source.kind].module))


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
