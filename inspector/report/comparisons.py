"""The report of a comparison: its causes, and then the files in the order given."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path, PurePath

from inspector.comparison import LOSSES, Difference
from inspector.comparison.batch import FileComparison
from inspector.comparison.batch.writing import folder_causes, folder_verdict, percent
from inspector.model.phrases import need_a_look
from inspector.report.templating import render_page

# A browser shows this many differences without delay. They are shared among the files, but each has at least a few.
_MOST_DIFFERENCES, _FEWEST_OF_A_FILE = 2000, 10


def _gravest(file: FileComparison, most: int) -> list[Difference]:
    """The differences to show, in reading order. Losses are chosen before all others."""
    chosen = sorted(file.differences.values(), key=lambda one: one.kind not in LOSSES)[:most]
    return sorted(chosen, key=lambda one: one.start)


def comparison_page(files: Sequence[FileComparison], folder: Path | None) -> str:
    def name(path: str) -> str:
        return PurePath(path).relative_to(folder).as_posix() if folder else PurePath(path).name

    flagged = sum(bool(file.severity) for file in files)
    most = max(_MOST_DIFFERENCES // max(flagged, 1), _FEWEST_OF_A_FILE)
    all_well = "No new differences" if any(file.known for file in files) else "No differences"
    return render_page(
        "compare.html",
        title=folder.resolve().name if folder else name(files[0].path),
        is_folder=bool(folder),
        headline=need_a_look(flagged, len(files)) if flagged else all_well,
        detail=folder_verdict(files),
        files=files,
        causes=folder_causes(files),
        name=name,
        percent=percent,
        shown=lambda file: _gravest(file, most),
    )
