"""The registry of formats."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from inspector.intake import FileType


@dataclass(frozen=True)
class Format(FileType):
    paged: bool = False
    module: str | None = None  # By default the one named after the kind.

    @property
    def extractor(self) -> Any:
        """The module, a `PagedExtractor` or a `FlowExtractor`, imported on first use."""
        return importlib.import_module(self.module or f"inspector.formats.{self.kind}")


class Registry:
    def __init__(self, *formats: Format) -> None:
        self._formats: dict[str, Format] = {}
        for one in formats:
            self.register(one)

    def register(self, new: Format) -> None:
        if new.kind in self._formats:
            raise ValueError(f"The kind '{new.kind}' already has an extractor.")
        self._formats[new.kind] = new

    def __getitem__(self, kind: str) -> Format:
        return self._formats[kind]

    def __iter__(self) -> Iterator[Format]:
        return iter(self._formats.values())
