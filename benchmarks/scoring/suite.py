"""What all scorers share: reading a suite's folder, and averaging its scores."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import msgspec

T = TypeVar("T")
Figures = dict[str, float]


def read_labels(file: Path, shape: type[T]) -> T:
    try:
        labels = msgspec.json.decode(file.read_bytes(), type=shape)
    except (OSError, msgspec.DecodeError) as error:
        raise SystemExit(f"{file} could not be read: {error}. docs/benchmarks.md describes it.") from error
    if not labels:
        raise SystemExit(f"{file} lists no files.")
    return labels


def pdfs(location: Path) -> list[Path]:
    """The PDFs of a folder, or the one that is named."""
    if files := [location] if location.is_file() else sorted(location.glob("*.pdf")):
        return files
    raise SystemExit(f"There is no PDF in {location}.")


def means(scores: Mapping[str, Sequence[float]]) -> Figures:
    """The mean of each measure. One that applies to no file is left out."""
    return {name: fmean(values) for name, values in scores.items() if values}


def describe(scores: Figures) -> Iterable[str]:
    return (f"{name} {value:.2f}" for name, value in scores.items())


def squeeze(text: str) -> str:
    return " ".join(text.split())
