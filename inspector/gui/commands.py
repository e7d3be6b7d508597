"""The records in which commands and menus are declared."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple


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


class Menu(NamedTuple):
    """None among the entries is a separator. Entries that a function gives are made anew each time the menu opens."""

    title: str
    entries: Sequence[Command | Menu | None] | Callable[[], Sequence[Command | None]]
    enabled: Callable[[], object] = lambda: True
    tool: ToolButton | None = None
