"""A validated file, as the workers get it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from inspector.intake.file_types import FileType
from inspector.model import Code, DocumentWarning, warn


@dataclass(frozen=True, slots=True)
class Source:
    """A validated file, as extractors get it. They may use the snapshot's folder for scratch files."""

    path: Path
    name: str
    kind: str
    size: int
    sha256: str
    warnings: tuple[DocumentWarning, ...] = ()
    encoding: str | None = None  # The charset that a server declared.
    address: str | None = field(default=None, repr=False)  # Where it was downloaded from, with any credentials.
    folder: Path | None = None  # Where a local file lies.


def extension_warnings(extension: str, kind: FileType, kinds: Sequence[FileType]) -> tuple[DocumentWarning, ...]:
    if extension in kind.extensions or all(extension not in other.extensions for other in kinds):
        return ()
    return (warn(Code.WRONG_EXTENSION, f"The name ends in {extension}, but the content was read as: {kind.name}."),)
