"""The main window: the menus, the tool bar and the status bar around the central widget."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QMimeData, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon
from PySide6.QtWidgets import QMainWindow

from inspector.gui import theme
from inspector.gui.actions import Actions
from inspector.gui.central import CentralWidget
from inspector.gui.menus import Menus
from inspector.gui.preferences import Preferences
from inspector.gui.resources import ICON
from inspector.gui.state.loader import WorkerPools
from inspector.gui.state.session import Session
from inspector.gui.status import StatusBar
from inspector.intake import is_url

_TITLE = "Document Inspector"
# Dropped while the Compare tab is in front, these are another tool's output and not a new document.
_EXTRACTED = ".txt", ".text", ".md", ".markdown", ".json", ".jsonl", ".ndjson"
_FIRST_SIZE = QSize(1440, 900)


def _dropped(data: QMimeData) -> str | None:
    locations = (url.toLocalFile() if url.isLocalFile() else url.toString() for url in data.urls())
    return next((one for one in locations if is_url(one) or Path(one).is_absolute()), None)


class MainWindow(QMainWindow):
    def __init__(self, pools: WorkerPools) -> None:
        preferences = Preferences()
        theme.prepare(preferences.appearance)
        super().__init__()
        self.preferences, self.session = preferences, Session(pools, self)
        self.central = CentralWidget(self.session, preferences, self)
        self.setCentralWidget(self.central)
        self.status = StatusBar(self.session)
        self.setStatusBar(self.status)
        self.menus = Menus(self, Actions(self.central).menus(), self.central.find_box)
        workspace = self.central.workspace
        for pane in (*workspace.tabs.views, workspace.parts, workspace.outline, workspace.page.view):
            self.menus.add_context_menu(pane)

        self.central.screen_updated.connect(self._update_title_and_menus)
        self.session.location_changed.connect(self.menus.refresh)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system_appearance)
        theme.apply(preferences.appearance)
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(ICON)))
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize()))
        preferences.restore_layout(self, workspace.splitters)
        self.central.update_screen()

    def _follow_system_appearance(self) -> None:
        theme.apply(self.preferences.appearance)

    def _update_title_and_menus(self, name: str) -> None:
        # Qt takes a single "[*]" for the place of its mark for unsaved changes.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} – {_TITLE}" if name else _TITLE)
        self.menus.find_box_action.setVisible(self.central.currentWidget() is self.central.workspace)
        self.menus.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if location := _dropped(event.mimeData()):
            event.acceptProposedAction()
            compare = self.central.workspace.tabs.compare
            if compare.isVisible() and Path(location).suffix.lower() in _EXTRACTED:
                compare.compare_with(location)
            else:
                self.central.open(location)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.save_layout(self, self.central.workspace.splitters)
        self.central.folders.close()
        self.session.shutdown()
