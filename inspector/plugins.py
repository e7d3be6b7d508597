"""Formats, checks and comparison engines that other packages add by entry points."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

T = TypeVar("T")

_GROUP_PREFIX = "inspector."


def _declares_plugins(folder: str) -> bool:
    """A quick look, because importing and running `importlib.metadata` would add a tenth to a small file's time."""
    try:
        packages = [entry.path for entry in os.scandir(folder) if entry.name.endswith((".dist-info", ".egg-info"))]
    except OSError as error:
        return isinstance(error, NotADirectoryError)  # A ZIP file on the import path.
    for package in packages:
        with contextlib.suppress(OSError):
            if f"[{_GROUP_PREFIX}".encode() in Path(package, "entry_points.txt").read_bytes():
                return True
    return False


@functools.cache
def _entry_points(path: tuple[str, ...]) -> list[EntryPoint]:
    if not (folders := [folder for folder in path if folder and _declares_plugins(folder)]):
        return []
    from importlib.metadata import distributions

    found: dict[tuple[str, str, str], EntryPoint] = {}
    for package in distributions(path=folders):
        try:
            for one in package.entry_points:
                found.setdefault((one.group, one.name, one.value), one)  # A package may be on the path twice.
        except (TypeError, ValueError) as error:
            report_skipped(package.name, f"its list of entry points is broken: {error}")
    return [found[key] for key in sorted(found) if found[key].group.startswith(_GROUP_PREFIX)]


def installed_plugins() -> list[str]:
    """The name and version of each, without loading any."""
    return [f"{one.name} {one.dist.version if one.dist else ''}" for one in _entry_points(tuple(sys.path))]


@functools.cache
def report_skipped(name: str, cause: str) -> None:
    """Say so once. Without a logging configuration, this goes to standard error."""
    import logging

    logging.getLogger("inspector").warning("The plug-in '%s' was skipped: %s", name, ascii(cause)[1:-1])


class Extensible(Mapping[str, T]):
    """Built-in items by name, followed by those of an entry-point group. Using a built-in one loads no plug-in."""

    def __init__(self, group: str, built_in: Mapping[str, T], accept: Callable[[EntryPoint, object], T]) -> None:
        """`accept` makes an item of what an entry point loads, or raises an error that says what it should be."""
        self._group, self._built_in, self._accept = _GROUP_PREFIX + group, built_in, accept
        self._loaded: dict[tuple[str, ...], dict[str, T]] = {}

    @property
    def plugins(self) -> Mapping[str, T]:
        path = tuple(sys.path)
        if path not in self._loaded:
            self._loaded[path] = self._load(path)
        return self._loaded[path]

    def _load(self, path: tuple[str, ...]) -> dict[str, T]:
        found: dict[str, T] = {}
        for entry in _entry_points(path):
            if entry.group != self._group:
                continue
            try:
                if entry.name in self._built_in or entry.name in found:
                    raise ValueError(f"its name is already taken in {self._group}")
                with contextlib.redirect_stdout(sys.stderr):  # Standard output holds a command's result alone.
                    found[entry.name] = self._accept(entry, entry.load())
            except (Exception, SystemExit) as error:
                report_skipped(entry.name, f"{entry.value}: {type(error).__name__}: {error}")
        return found

    def __getitem__(self, name: str) -> T:
        return self._built_in[name] if name in self._built_in else self.plugins[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*self._built_in, *self.plugins])

    def __len__(self) -> int:
        return len(self._built_in) + len(self.plugins)
