"""The menu bar, the tool bar and the context menu, built from the declared commands."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from inspector.gui import theme
from inspector.gui.commands import Command, Menu, declared


class Menus(QObject):
    def __init__(self, window: QMainWindow, menus: Sequence[Menu], find_box: QWidget) -> None:
        super().__init__(window)

        self._actions: dict[QAction, Command | Menu] = {}  # In the order of `declared`.
        for menu in menus:
            self._fill(window.menuBar().addMenu(menu.title), menu)
        tools = QToolBar("Tools")
        tools.setMovable(False)
        tools.setIconSize(QSize(18, 18))
        tools.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        tools.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        on_bar = {entry.tool: action for action, entry in self._actions.items() if entry.tool}
        for button in sorted(on_bar, key=lambda one: one.position):
            action = on_bar[button]
            theme.set_icon(action, button.icon)
            action.setIconVisibleInMenu(False)  # It would push this one title out of line.
            action.setIconText(f" {button.title}")
            tools.addAction(action)
            if isinstance(tool := tools.widgetForAction(action), QToolButton):
                tool.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        find_box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        tools.addWidget(find_box)
        window.addToolBar(tools)

    def rebind(self, menus: Sequence[Menu]) -> None:
        """Have the same entries act on another tab."""
        self._actions = dict(zip(self._actions, declared(menus), strict=True))

    def refresh(self) -> None:
        for action, entry in self._actions.items():
            if isinstance(entry, Command) and entry.hidden_if_disabled:
                action.setVisible(bool(entry.enabled()))
            action.setEnabled(bool(entry.enabled()))
            if isinstance(entry, Command) and entry.checked:
                action.setChecked(entry.checked())

    def why_disabled(self, keys: QKeySequence) -> str | None:
        """What to tell a user who has pressed the keys of a disabled command."""
        disabled = (entry for action, entry in self._actions.items() if not action.isEnabled())
        command = next((one for one in disabled if isinstance(one, Command) and keys in one.shortcuts), None)
        return f"“{command.name}” needs {command.needs}." if command else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt shows the focus only after the Tab key, but a command's keys move it too."""
        if event.type() is QEvent.Type.Shortcut and isinstance(window := self.parent(), QWidget):
            window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        return False

    def add_context_menu(self, widget: QWidget, only: str | None = None) -> None:
        """With `only`, it has just the commands of the menu of that title."""
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(functools.partial(self._pop_up, widget, only))

    def _pop_up(self, widget: QWidget, only: str | None, point: QPoint) -> None:
        self.refresh()
        wanted = [one for one in self._actions.values() if isinstance(one, Menu) and only in (None, one.title)]
        commands = list(declared(wanted))
        menu = QMenu(widget)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for action, entry in self._actions.items():
            if isinstance(entry, Command) and entry.in_context_menu and action.isEnabled() and entry in commands:
                menu.addAction(action)
        menu.popup(widget.mapToGlobal(point)) if menu.actions() else menu.deleteLater()

    def _fill(self, target: QMenu, menu: Menu) -> None:
        self._actions[target.menuAction()] = menu
        target.aboutToShow.connect(self.refresh)
        if callable(menu.entries):
            target.aboutToShow.connect(functools.partial(self._refill, target))
            return
        for entry in menu.entries:
            if entry is None:
                target.addSeparator()
            elif isinstance(entry, Menu):
                self._fill(target.addMenu(entry.title), entry)
            else:
                action = _add(target, entry)
                action.triggered.connect(lambda _=False, action=action: self._run(self._actions[action]))
                if entry.keys:
                    action.installEventFilter(self)
                self._actions[action] = entry

    def _refill(self, target: QMenu) -> None:
        target.clear()
        menu = self._actions[target.menuAction()]
        for entry in menu.entries() if isinstance(menu, Menu) and callable(menu.entries) else ():
            if entry:
                _add(target, entry).triggered.connect(lambda _=False, entry=entry: self._run(entry))
            else:
                target.addSeparator()

    def _run(self, entry: Command | Menu) -> None:
        if isinstance(entry, Command):
            entry.run()
        self.refresh()


def _add(target: QMenu, command: Command) -> QAction:
    action = target.addAction(command.title)
    action.setShortcuts(command.shortcuts)
    action.setCheckable(command.checked is not None)
    action.setChecked(bool(command.checked and command.checked()))
    action.setToolTip(f"{command.name}  {command.native_keys}".strip())
    return action
