"""The window's central widget. It shows one of four screens, and sends each command to the one in front."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from inspector.gui import theme
from inspector.gui.dialogs import Dialogs
from inspector.gui.find.box import FindBox
from inspector.gui.folder_navigator import FolderNavigator, is_folder_or_catalogue
from inspector.gui.preferences import Preferences
from inspector.gui.start.error_page import ErrorPage
from inspector.gui.start.welcome import WelcomePage
from inspector.gui.state.loader import DocumentLoader
from inspector.gui.state.session import Session
from inspector.gui.workspace import Workspace
from inspector.intake import is_url

if TYPE_CHECKING:
    from inspector.gui.folder import FolderView


class CentralWidget(QStackedWidget):
    """The screens are the welcome page, the error page, a document's workspace and the folder view."""

    screen_updated = Signal(str)  # With the name of the file or folder that is shown, if any.

    def __init__(self, session: Session, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(parent)
        self.session, self.preferences = session, preferences
        self.dialogs = Dialogs(parent, session, self.open)
        self.workspace, self.find_box = Workspace(session), FindBox()
        self.welcome = WelcomePage(self.dialogs.choose_file, self.open)
        self.error_page = ErrorPage(session, self.dialogs.choose_file)
        for screen in self.welcome, self.error_page, self.workspace:
            self.addWidget(screen)
        self.folders = FolderNavigator(session, self.find_box, self.addWidget)
        tabs = self.workspace.tabs
        for view in tabs.views:
            self.find_box.watch(view)
        self.find_box.search_in(tabs.view)
        tabs.currentChanged.connect(lambda: self.find_box.search_in(tabs.view))
        session.progress_changed.connect(self.update_screen)

    @property
    def folder(self) -> FolderView | None:
        """The folder view, while it is in front."""
        return self.folders.view if self.currentWidget() is self.folders.view else None

    def open(self, location: str | os.PathLike[str], started: DocumentLoader | None = None) -> None:
        """Open a file, an address, a folder or a catalogue. `started` is a loader that is already at work on it."""
        location = os.fspath(location)
        location = location if is_url(location) else str(Path(location).absolute())
        self.preferences.remember(location)
        self.folders.close()
        if not started and not is_url(location) and is_folder_or_catalogue(Path(location)):
            self.folders.open(Path(location))
            self.session.open(None)
        else:
            self.session.open(location, started=started)

    def has_content(self) -> bool:
        return self.currentWidget() is not self.welcome

    def close_document(self) -> None:
        """Close what is in front. A document that was opened from a folder returns to that folder."""
        if self.folder:
            self.folders.close()
        self.session.open(None)

    def reload(self) -> None:
        (self.folder or self.session).reload()

    def cancel(self) -> None:
        if self.find_box.query_edit.hasFocus() and not self.session.progress:
            self.find_box.query_edit.clear()
            self.workspace.tabs.view.setFocus()
        else:
            (self.folder or self.session).cancel()
            self.workspace.tabs.compare.cancel()

    def start_find(self) -> None:
        (self.folder or self.find_box).focus_search()

    def can_go_back(self) -> bool:
        return self.session.history.can_step(-1) or self.came_from_folder()

    def came_from_folder(self) -> bool:
        return bool(self.session.path and self.folders.path)

    def go_back(self) -> None:
        if self.session.history.can_step(-1):
            self.session.step_history(-1)
        else:
            self.close_document()

    def forget_recent(self) -> None:
        self.preferences.remember(None)
        self.welcome.list_recent(())

    def set_appearance(self, appearance: str) -> None:
        self.preferences.appearance = appearance
        theme.apply(appearance)

    def update_screen(self) -> None:
        """Bring the screen that suits the session to the front."""
        session = self.session
        if not session.path and self.folders.view and self.folders.path:
            self._show(self.folders.view, self.folders.path.name)
        elif not session.path:
            self.welcome.list_recent(self.preferences.recent)
            self._show(self.welcome, "")
        elif session.error and not session.contents:
            self.error_page.explain(session.error)
            self._show(self.error_page, session.name)
        else:
            self._show(self.workspace, session.name)

    def _show(self, screen: QWidget, name: str) -> None:
        if screen is not self.currentWidget():
            self.setCurrentWidget(screen)
            (self.workspace.tabs.view if screen is self.workspace else screen).setFocus()
        self.screen_updated.emit(name)
