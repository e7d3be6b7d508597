"""The menu bar, the tool bar and the context menu, built from the declared commands."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from PySide6.QtCore import QObject, QPoint, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from inspector.gui import theme
from inspector.gui.commands import Command, Menu


class Menus(QObject):
    def __init__(self, window: QMainWindow, menus: Sequence[Menu], find_box: QWidget) -> None:
        super().__init__(window)

        self._actions: list[tuple[QAction, Command | Menu]] = []
        for menu in menus:
            self._fill(window.menuBar().addMenu(menu.title), menu)
        tools = QToolBar("Tools")
        tools.setMovable(False)
        tools.setIconSize(QSize(18, 18))
        tools.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        tools.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        on_bar = {entry.tool: action for action, entry in self._actions if entry.tool}
        for button in sorted(on_bar, key=lambda one: one.position):
            action = on_bar[button]
            theme.set_icon(action, button.icon)
            action.setIconText(f" {button.title}")
            tools.addAction(action)
            if isinstance(tool := tools.widgetForAction(action), QToolButton):
                tool.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        find_box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.find_box_action = tools.addWidget(find_box)
        window.addToolBar(tools)

    def refresh(self) -> None:
        for action, entry in self._actions:
            if isinstance(entry, Command) and entry.hidden_if_disabled:
                action.setVisible(bool(entry.enabled()))
            action.setEnabled(bool(entry.enabled()))
            if isinstance(entry, Command) and entry.checked:
                action.setChecked(entry.checked())

    def add_context_menu(self, widget: QWidget) -> None:
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(functools.partial(self._pop_up, widget))

    def _pop_up(self, widget: QWidget, point: QPoint) -> None:
        menu = QMenu(widget)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        commands = (action for action, entry in self._actions if isinstance(entry, Command) and entry.in_context_menu)
        menu.addActions([action for action in commands if action.isEnabled()])
        menu.popup(widget.mapToGlobal(point))

    def _fill(self, target: QMenu, menu: Menu) -> None:
        target.aboutToShow.connect(self.refresh)
        if callable(menu.entries):
            target.aboutToShow.connect(functools.partial(self._refill, target, menu))
            return
        for entry in menu.entries:
            if entry is None:
                target.addSeparator()
            elif isinstance(entry, Menu):
                self._fill(inner := target.addMenu(entry.title), entry)
                self._actions.append((inner.menuAction(), entry))
            else:
                self._actions.append((self._add(target, entry), entry))

    def _refill(self, target: QMenu, menu: Menu) -> None:
        target.clear()
        for entry in menu.entries() if callable(menu.entries) else ():
            self._add(target, entry) if isinstance(entry, Command) else target.addSeparator()

    def _add(self, target: QMenu, command: Command) -> QAction:
        action = target.addAction(command.title)
        action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
        action.setCheckable(command.checked is not None)
        action.triggered.connect(lambda: command.run())
        action.triggered.connect(self.refresh)
        action.setToolTip(f"{command.title.replace('&', '')}  {command.keys}".strip())
        return action
