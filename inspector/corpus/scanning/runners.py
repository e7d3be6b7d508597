"""Where files are read: in this machine's children, or on a Dask cluster."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from inspector.corpus.scanning.reading import FileResult, FileTask, read_files
from inspector.corpus.settings import ScanPlan
from inspector.workers import Lanes


class BatchRunner(NamedTuple):
    submit: Callable[[Sequence[FileTask]], Future[list[FileResult]]]
    width: Callable[[], int]  # So many batches at a time keep all its workers busy.


@contextlib.contextmanager
def local_runner(plan: ScanPlan, jobs: int | None) -> Iterator[BatchRunner]:
    lanes = Lanes(jobs, plan.options.limits)
    # The lanes close first, which ends what the threads wait for.
    with ThreadPoolExecutor(lanes.count, "scan") as threads, lanes:
        yield BatchRunner(lambda batch: threads.submit(read_files, batch, plan, lanes), lambda: 3 * lanes.count)
