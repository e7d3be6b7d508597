"""Reading the files named on a command line."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence

from inspector.cli.console import ProgressBar
from inspector.cli.standard_input import StandardInput, origins
from inspector.model import ExtractedDocument, Options
from inspector.pipeline import Extraction, extract_each
from inspector.workers import Lanes


@contextlib.contextmanager
def read_all(
    paths: Sequence[str], options: Options, jobs: int | None, name: str | None
) -> Iterator[Iterator[tuple[Extraction, ExtractedDocument]]]:
    """The documents in the order given, with progress. Leaving the block ends all work and removes all snapshots."""

    def documents() -> Iterator[tuple[Extraction, ExtractedDocument]]:
        for result in results:
            bar.file_done()
            yield result

    stdin = StandardInput(options.limits)
    inputs = origins(paths, name, stdin)
    with (
        Lanes(jobs, options.limits) as lanes,
        ProgressBar(len(paths)) as bar,
        contextlib.closing(extract_each(inputs, options, lanes, bar.on_event)) as results,
        contextlib.closing(stdin),
    ):
        yield documents()
