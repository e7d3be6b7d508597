"""The main window: the menus and the tool bar above the tabs."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from inspector.gui import actions, theme
from inspector.gui.actions.review import REVIEW_MENU
from inspector.gui.documents.tab import DocumentTab
from inspector.gui.documents.tab_bar import DocumentTabs
from inspector.gui.menus import Menus
from inspector.gui.preferences import Preferences
from inspector.gui.resources import ICON
from inspector.gui.state.loader import WorkerPools
from inspector.gui.state.titles import location_title
from inspector.gui.text import accessible
from inspector.gui.widgets.focus import FocusMarker
from inspector.intake import is_url
from inspector.text.scripts import RIGHT_TO_LEFT

if TYPE_CHECKING:
    from inspector.gui.folder import FolderView

_TITLE = "Document Inspector"
# Dropped while the Compare tab is in front, these are another tool's output and not a new document.
_EXTRACTED = ".txt", ".text", ".md", ".markdown", ".json", ".jsonl", ".ndjson"
_FIRST_SIZE = QSize(1440, 900)
# Room for the title bar and the frame, whose size is not known until the window is shown.
_FRAME = QSize(16, 48)


def _dropped(data: QMimeData) -> list[str]:
    locations = (url.toLocalFile() if url.isLocalFile() else url.toString() for url in data.urls())
    return [one for one in locations if is_url(one) or Path(one).is_absolute()]


class MainWindow(QMainWindow):
    def __init__(self, pools: WorkerPools) -> None:
        preferences = Preferences()
        theme.prepare(preferences.appearance)
        accessible.install()
        super().__init__()
        FocusMarker(self)
        self.preferences, self.tabs = preferences, DocumentTabs(pools, preferences)
        self.setCentralWidget(self.tabs)
        self._find_boxes, self._no_find_box = QStackedWidget(), QWidget()
        self._find_boxes.addWidget(self._no_find_box)
        self.menus = Menus(self, actions.menus(self.tabs), self._find_boxes)
        self._adopt(self.tab)
        self.tabs.tab_created.connect(self._adopt)
        self.tabs.switched.connect(self._follow_tab)
        self.tabs.screen_updated.connect(self._update_title_and_menus)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system_appearance)
        theme.apply(preferences.appearance)
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(ICON)))
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self.restoreGeometry(preferences.geometry)
        self._update_title_and_menus()

    @property
    def tab(self) -> DocumentTab:
        """The one in front."""
        return self.tabs.current

    def _adopt(self, tab: DocumentTab) -> None:
        workspace = tab.workspace
        for pane in (workspace.tabs.view, workspace.parts, workspace.outline, workspace.page.view):
            self.menus.add_context_menu(pane)
        workspace.tabs.view_created.connect(self.menus.add_context_menu)
        self.menus.add_context_menu(workspace.warnings, REVIEW_MENU)
        workspace.warnings.selectionModel().selectionChanged.connect(self.menus.refresh)
        tab.folders.view_created.connect(self._adopt_folder)
        self._find_boxes.addWidget(tab.find_box)
        tab.session.location_changed.connect(self.menus.refresh)
        workspace.panes_changed.connect(self.menus.refresh)

    def _adopt_folder(self, view: FolderView) -> None:
        self.menus.add_context_menu(view.table)
        view.state_changed.connect(self.menus.refresh)

    def _follow_tab(self) -> None:
        self.menus.rebind(actions.menus(self.tabs))
        self._update_title_and_menus()

    def _follow_system_appearance(self) -> None:
        theme.apply(self.preferences.appearance)

    def _update_title_and_menus(self) -> None:
        name = location_title(address.location) if (address := self.tab.address) else ""
        if RIGHT_TO_LEFT.search(name):
            name = f"\u200e{name}"  # This mark keeps the whole title running from left to right.
        # Qt takes a single "[*]" for the place of its mark for unsaved changes.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} – {_TITLE}" if name else _TITLE)
        self._find_boxes.setCurrentWidget(self.tab.find_box if self.tab.shows_workspace() else self._no_find_box)
        self.menus.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that no command and no pane has taken come here."""
        if reason := self.menus.why_disabled(QKeySequence(event.keyCombination())):
            self.tab.session.message_posted.emit(reason)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if locations := _dropped(event.mimeData()):
            event.acceptProposedAction()
            tabs = self.tab.workspace.tabs
            if tabs.shows_comparison and Path(locations[0]).suffix.lower() in _EXTRACTED:
                tabs.compare.compare_with(locations[0])
            else:
                self.tabs.open(*locations)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():  # A window can be closed twice, and has nothing left to save the second time.
            self.preferences.geometry = self.saveGeometry()
            self.tabs.save()
        self.tabs.shutdown()
        self.preferences.write()
