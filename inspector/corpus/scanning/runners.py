"""Where files are read. The local runner uses this machine's worker processes; `cluster` has the other."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from inspector.corpus.scanning.reading import FileResult, FileTask, read_files
from inspector.corpus.settings import ScanPlan
from inspector.workers import Lanes

# One batch is being read, one is waiting, and one is being stored.
_BATCHES_PER_LANE = 3


class BatchRunner(NamedTuple):
    submit: Callable[[Sequence[FileTask]], Future[list[FileResult]]]
    capacity: Callable[[], int]  # How many batches must be under way to keep all its workers busy.


@contextlib.contextmanager
def local_runner(plan: ScanPlan, jobs: int | None) -> Iterator[BatchRunner]:
    lanes = Lanes(jobs, plan.options.limits)
    # The lanes must close first, because the threads wait for them and would otherwise not end.
    with ThreadPoolExecutor(lanes.count, "scan") as threads, lanes:
        yield BatchRunner(
            lambda batch: threads.submit(read_files, batch, plan, lanes), lambda: _BATCHES_PER_LANE * lanes.count
        )
