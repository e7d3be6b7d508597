"""Output files: their names, and keeping them from overwriting an input."""

from __future__ import annotations

import os
import re
import stat
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from inspector.cli.console import UsageError
from inspector.cli.standard_input import STANDARD_INPUT, stdin_file_name
from inspector.intake import is_url, without_credentials
from inspector.model.file_names import portable_name

# A step of an address is cut to this length, which leaves room for a suffix within a file system's limit of 255.
_MAX_NAME_LENGTH = 150


def _path_components(location: str) -> tuple[str, ...]:
    if is_url(location):
        steps = without_credentials(location).split("//", 1)[1].split("/")
        return tuple(portable_name(re.sub(r"[^\w.-]+", "_", step)[:_MAX_NAME_LENGTH]) for step in steps if step)
    path = Path(os.path.abspath(location))  # noqa: PTH100 - a link keeps its own name
    return tuple(filter(None, [re.sub(r"\W", "", path.drive), *path.parts[1:]]))


def output_names(locations: Sequence[str], stdin_name: str | None = None) -> dict[str, str]:
    """Each input's file name. Inputs whose names differ at most in case keep the folders that tell them apart."""
    groups: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for location in locations:
        is_piped = location == STANDARD_INPUT
        steps = (portable_name(stdin_file_name(stdin_name)),) if is_piped else _path_components(location) or ("_",)
        groups[steps[-1].casefold()][location] = steps
    names: dict[str, str] = {}
    for group in groups.values():
        levels = list(zip(*group.values(), strict=False))[:-1]
        shared = next((depth for depth, folders in enumerate(levels) if len(set(folders)) > 1), len(levels))
        names |= {location: "/".join(steps[shared:]) for location, steps in group.items()}
    return dict(_numbered({location: names[location] for location in locations}))


def _numbered(names: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Different inputs that still share a name, such as addresses with different queries, get `~2`, `~3` and so on."""
    inputs: dict[str, dict[object, int]] = defaultdict(dict)
    for location, name in names.items():
        sharing = inputs[name]
        number = sharing.setdefault(_identity(location) or location, len(sharing) + 1)
        yield location, name if number == 1 else f"{name}~{number}"


def _identity(location: str | Path) -> tuple[int, int] | None:
    """The device and inode of a regular file, which are the same under all its names."""
    try:
        status = os.fstat(0) if location == STANDARD_INPUT else Path(location).stat()
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) and status.st_ino else None


def protect_inputs(inputs: Iterable[str | Path], outputs: Iterable[Path | None]) -> None:
    """Refuse, before any work, to write over a file that is to be read."""
    read = set(map(_identity, inputs)) - {None}
    for output in outputs:
        if output and _identity(output) in read:
            raise UsageError(f"the output would overwrite the input {output}; choose another --output")
