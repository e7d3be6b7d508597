"""The registry of formats."""

from __future__ import annotations

import importlib
import importlib.util
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from inspector.intake import FileType, Probe
from inspector.model import DocumentExtractionError
from inspector.plugins import Extensible, report_skipped

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@dataclass(frozen=True)
class Format(FileType):
    paged: bool = False
    module: str | None = None  # By default the one named after the kind, or for a plug-in its entry point's.

    @property
    def extractor(self) -> Any:
        """The module, a `PagedExtractor` or a `FlowExtractor`, imported on first use."""
        return importlib.import_module(self.module or f"inspector.formats.{self.kind}")


def _guarded(name: str, signature: Callable[[Probe], bool]) -> Callable[[Probe], bool]:
    """A plug-in's signature sees every file, so its faults must not keep the other formats from being read."""

    def matches(probe: Probe) -> bool:
        try:
            return bool(signature(probe))
        except DocumentExtractionError:
            return False  # The file is damaged, which the built-in formats report.
        except Exception as error:
            report_skipped(name, f"its signature failed: {type(error).__name__}: {error}")
            return False

    return matches


def _accept(entry: EntryPoint, loaded: object) -> Format:
    if not isinstance(loaded, Format):
        raise TypeError("a format must be an inspector.Format")
    if loaded.kind != entry.name:
        raise ValueError(f"the entry point must be named after the format's kind, '{loaded.kind}'")
    if not importlib.util.find_spec(module := loaded.module or entry.module):
        raise ModuleNotFoundError(f"there is no module {module}")
    given = [loaded.extensions] if isinstance(loaded.extensions, str) else loaded.extensions
    extensions = tuple("." + one.lower().removeprefix(".") for one in given)
    return replace(loaded, module=module, extensions=extensions, signature=_guarded(entry.name, loaded.signature))


class Registry:
    def __init__(self, *formats: Format) -> None:
        self._formats: dict[str, Format] = {}
        self._all = Extensible("formats", self._formats, _accept)
        for one in formats:
            self.register(one)

    def register(self, new: Format) -> None:
        """For the built-in formats. Workers know of any other only through its entry point."""
        if new.kind in self._formats:
            raise ValueError(f"The kind '{new.kind}' already has an extractor.")
        self._formats[new.kind] = new

    @property
    def extensions(self) -> set[str]:
        return {extension for one in self for extension in one.extensions}

    def __getitem__(self, kind: str) -> Format:
        return self._all[kind]

    def __iter__(self) -> Iterator[Format]:
        """Plug-ins come first, since theirs is often a special case of a built-in format such as ZIP or text."""
        return iter([*self._all.plugins.values(), *self._formats.values()])
