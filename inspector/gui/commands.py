"""The records in which commands and menus are declared."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtGui import QKeySequence


class ToolButton(NamedTuple):
    """How a command or a menu appears on the tool bar."""

    position: int
    title: str
    icon: str


class Command(NamedTuple):
    title: str
    run: Callable[[], object]
    keys: str = ""  # Alternatives are separated by "; ".
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    tool: ToolButton | None = None
    hidden_if_disabled: bool = False
    in_context_menu: bool = False
    needs: str = "an open document"  # What the status bar says is lacking, if a key is pressed while it is disabled.

    @property
    def name(self) -> str:
        """Its title without the marks that only a menu needs."""
        return self.title.replace("&", "").rstrip("…")

    @property
    def shortcuts(self) -> list[QKeySequence]:
        return QKeySequence.listFromString(self.keys) if self.keys else []

    @property
    def native_keys(self) -> str:
        """As this system writes them: macOS has ⌘ for Ctrl."""
        return ", ".join(one.toString(QKeySequence.SequenceFormat.NativeText) for one in self.shortcuts)


class Menu(NamedTuple):
    """None among the entries is a separator. Entries that a function gives are made anew each time the menu opens."""

    title: str
    entries: Sequence[Command | Menu | None] | Callable[[], Sequence[Command | None]]
    enabled: Callable[[], object] = lambda: True
    tool: ToolButton | None = None


def declared(entries: Sequence[Command | Menu | None]) -> Iterator[Command | Menu]:
    """These entries and all the fixed ones that they hold, each menu before its own."""
    for entry in filter(None, entries):
        yield entry
        if isinstance(entry, Menu) and not callable(entry.entries):
            yield from declared(entry.entries)
