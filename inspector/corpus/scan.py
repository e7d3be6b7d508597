"""A scan from start to end."""

from __future__ import annotations

import os
import queue
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from inspector.corpus.catalogue import Catalogue, open_catalogue_for_writing
from inspector.corpus.errors import ScanError
from inspector.corpus.paths import from_stored, to_stored
from inspector.corpus.scanning.changes import ChangeDetector
from inspector.corpus.scanning.cluster import cluster_runner
from inspector.corpus.scanning.outputs import CLEAN, OutputFolder
from inspector.corpus.scanning.reading import FileResult, FileTask
from inspector.corpus.scanning.runners import BatchRunner, local_runner
from inspector.corpus.scanning.store import ResultStore
from inspector.corpus.scanning.walk import walk
from inspector.corpus.settings import ScanPlan, ScanSettings, make_plan, normalise
from inspector.formats import REGISTRY
from inspector.pipeline import Progress

LISTING, READING = "Listing files", "Reading files"
# A batch of small text files takes about a tenth of a second. That hides its overhead and keeps progress smooth.
_BATCH_FILES, _BATCH_BYTES = 50, 250_000
_SLOW_EXTENSIONS = {extension for kind in REGISTRY if not kind.textual for extension in kind.extensions}
# Looking for this many of a catalogue's files is enough to tell a moved folder from a different one.
_SAMPLE_FILES = 100


@dataclass(frozen=True)
class ScanRequest:
    folder: Path
    output: Path
    settings: ScanSettings = field(default_factory=dict)  # These override those that the catalogue remembers.
    first_settings: ScanSettings = field(default_factory=dict)  # For a catalogue that remembers none.
    forget: bool = False  # Start from the default settings.
    prune: bool = False  # Remove the rows of absent files, even if their disk seems to be unmounted.
    retry: bool = False  # Read the files with an error, a warning or no text again.
    password: str | None = field(default=None, repr=False)
    jobs: int | None = None
    scheduler: str | None = None
    ocr_cache: Path | None = None
    again: frozenset[str] = frozenset()  # The stored paths of files to read again, though they have not changed.


@dataclass(frozen=True, slots=True)
class ScanCounts:
    """What one scan did."""

    files: int
    read: int
    removed: int = 0


class ScanRequestError(ScanError):
    """The folder, the output and the settings do not go together."""


def scan(request: ScanRequest) -> Generator[Progress | ScanCounts, None, None]:
    """Bring the output up to date. Yields progress, and finally the counts. Closing the iterator stops the work."""
    folder, output = Path(os.path.realpath(request.folder)), Path(os.path.realpath(request.output))
    clean = Path(os.path.realpath(output / CLEAN))
    _check_folders(folder, output, clean)
    with open_catalogue_for_writing(output) as catalogue:
        plan = _begin(catalogue, folder, request)
        changes = ChangeDetector(catalogue, request.prune)
        yield Progress(LISTING, 0, 0)
        for found in changes.record_walk(
            walk(folder, [path for path in (output, clean) if path.is_relative_to(folder)])
        ):
            yield Progress(LISTING, found, 0)
        with OutputFolder(catalogue, folder) as outputs:
            store = ResultStore(catalogue, outputs, plan)
            for paths in changes.deleted_paths():
                store.remove(paths)
            if total := changes.choose_tasks(plan, outputs, request.retry):
                yield from _read(changes.tasks(), total, store, plan, request)
            store.finish()
        counts = ScanCounts(files=changes.file_count(), read=store.files_read, removed=store.files_removed)
    yield counts


def _check_folders(folder: Path, output: Path, clean: Path) -> None:
    try:
        os.scandir(folder).close()
    except OSError as error:
        raise ScanError(
            f"The folder {folder} cannot be read: {error.strerror}.", "Check the path, and that its disk is mounted."
        ) from error
    if folder == output or folder.is_relative_to(clean):
        raise ScanRequestError(f"The output would lie among the files of {folder}.", "Give it a folder of its own.")


def _begin(catalogue: Catalogue, folder: Path, request: ScanRequest) -> ScanPlan:
    """Work out the settings and store them at once, so that an interrupted scan resumes with the same ones."""
    facts = catalogue.facts()
    if not request.prune and not _belongs_to(catalogue, folder):
        raise ScanRequestError(
            f"The catalogue in {catalogue.file.parent} is that of {facts.folder}.",
            "Choose another output folder, or replace its contents with --prune.",
        )
    remembered = {} if request.forget else facts.settings
    settings = normalise({**(request.first_settings if remembered is None else remembered), **request.settings})
    try:
        plan = make_plan(folder, settings, request.password)
    except ValueError as error:
        raise ScanRequestError(f"{str(error).rstrip('.')}.", "Give other options.") from error
    with catalogue.transaction():
        if facts.folder != (stored := to_stored(os.fspath(folder))):
            catalogue.execute("DELETE FROM folders WHERE path = ''")
        catalogue.set_fact("folder", stored)
        catalogue.set_fact("settings", settings)
        catalogue.set_fact("complete", False)
        catalogue.execute("DELETE FROM notices")
        catalogue.executemany("UPDATE documents SET stamp = NULL WHERE path = ?", ([path] for path in request.again))
    return replace(plan, options=replace(plan.options, ocr_cache=request.ocr_cache))


def _belongs_to(catalogue: Catalogue, folder: Path) -> bool:
    """Whether this is the catalogue's folder, perhaps moved or copied."""
    if catalogue.facts().folder == to_stored(os.fspath(folder)):
        return True
    sample = catalogue.execute("SELECT path FROM documents ORDER BY sha256 LIMIT ?", (_SAMPLE_FILES,)).fetchall()
    return not sample or 2 * sum(os.path.lexists(folder / from_stored(path)) for (path,) in sample) > len(sample)


def _batches(tasks: Iterable[FileTask]) -> Iterator[list[FileTask]]:
    batch: list[FileTask] = []
    for task in tasks:
        if task.file.size > _BATCH_BYTES or PurePosixPath(task.file.path).suffix.lower() in _SLOW_EXTENSIONS:
            yield [task]
            continue
        batch.append(task)
        if len(batch) >= _BATCH_FILES or sum(one.file.size for one in batch) > _BATCH_BYTES:
            yield batch
            batch = []
    if batch:
        yield batch


def _results(batches: Iterator[list[FileTask]], runner: BatchRunner) -> Iterator[list[FileResult]]:
    """The batches' results as they come. Only a few are under way at a time, which keeps memory flat."""
    ended: queue.SimpleQueue[Future[list[FileResult]]] = queue.SimpleQueue()
    running = 0
    while True:
        capacity = runner.capacity()
        while running < capacity and (batch := next(batches, None)):
            runner.submit(batch).add_done_callback(ended.put)
            running += 1
        if not running:
            return
        yield ended.get().result()
        running -= 1


def _read(
    tasks: Iterable[FileTask], total: int, store: ResultStore, plan: ScanPlan, request: ScanRequest
) -> Iterator[Progress]:
    done = 0
    yield Progress(READING, done, total)
    with cluster_runner(plan, request.scheduler) if request.scheduler else local_runner(plan, request.jobs) as runner:
        for results in _results(_batches(tasks), runner):
            store.save(results)
            done += len(results)
            yield Progress(READING, done, total)
