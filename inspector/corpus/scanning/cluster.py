"""Reading on a Dask cluster whose workers see the folder under the same path. Only results come back."""

from __future__ import annotations

import contextlib
import functools
import json
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING

from inspector.corpus.errors import ScanError
from inspector.corpus.scanning.reading import FileResult, FileTask, read_files
from inspector.corpus.scanning.runners import BatchRunner
from inspector.corpus.settings import ScanPlan, installed_extractor
from inspector.workers import Lanes

if TYPE_CHECKING:
    import distributed

# A running scheduler answers at once, and workers that were started with it connect within this time.
_CONNECT_SECONDS = 20
# Each thread has a batch waiting while it reads another, which hides the network's delay.
_BATCHES_PER_THREAD = 2


@contextlib.contextmanager
def cluster_runner(plan: ScanPlan, address: str) -> Iterator[BatchRunner]:
    try:
        from distributed import Client
    except ImportError as error:
        raise ScanError("Dask is not installed.", "Run pip install '.[cluster]' in a clone of the project.") from error
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ScanError(f"No Dask scheduler answers at {address}.", "Check the address.") from error

    def submit(batch: Sequence[FileTask]) -> Future[list[FileResult]]:
        future: Future[list[FileResult]] = Future()
        task = client.submit(_ClusterTask(batch, plan), pure=False)
        task.add_done_callback(functools.partial(_collect, future))
        return future

    with client:
        try:
            client.wait_for_workers(1, _CONNECT_SECONDS)
        except TimeoutError as error:
            raise ScanError(f"The scheduler at {address} has no workers.", "Start some with 'dask worker'.") from error
        yield BatchRunner(submit, lambda: _BATCHES_PER_THREAD * sum(client.nthreads().values()) + 1)


def _collect(future: Future[list[FileResult]], task: distributed.Future[list[FileResult]]) -> None:
    try:
        future.set_result(task.result())
    except ScanError as error:
        future.set_exception(error)
    except BaseException as error:  # Dask's cancellation is not an Exception.
        future.set_exception(ScanError(f"The cluster failed: {error}", "Scan again to go on."))


@functools.cache
def _lanes() -> Lanes:
    """Shared by all tasks of one Dask worker, so that OCR models stay loaded. Each task brings its own limits."""
    from distributed import get_worker

    return Lanes(get_worker().state.nthreads)


class _ClusterTask:
    """Runs on a Dask worker. Dask logs a failed task's plain arguments, password included, but not this object's."""

    def __init__(self, batch: Sequence[FileTask], plan: ScanPlan) -> None:
        self._batch, self._plan = batch, plan

    def __call__(self) -> list[FileResult]:
        if json.loads(self._plan.recipe)["extractor"] != (installed := installed_extractor()):
            remedy = "Install the same version and the same plug-ins everywhere."
            raise ScanError(f"A worker has Document Inspector {installed}.", remedy)
        if not self._plan.folder.is_dir() or not any(self._plan.folder.iterdir()):
            raise ScanError(f"A worker does not see {self._plan.folder}.", "Mount it there under the same path.")
        return read_files(self._batch, self._plan, _lanes())
