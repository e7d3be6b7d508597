"""One tab of the window. It shows one of four screens, and sends each command to the one in front."""

from __future__ import annotations

import functools
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from inspector.gui.dialogs import Dialogs, LocationOpener
from inspector.gui.documents.status import StatusBar
from inspector.gui.exporter import Exporter
from inspector.gui.find.box import FindBox
from inspector.gui.folder_navigator import FolderNavigator, is_folder_or_catalogue
from inspector.gui.preferences import Preferences, TabAddress
from inspector.gui.state.decision_log import DecisionLog
from inspector.gui.state.loader import OPTIONS, DocumentLoader, WorkerPools
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.widgets import column
from inspector.gui.workspace import Workspace
from inspector.intake import is_url

if TYPE_CHECKING:
    from inspector.gui.folder import FolderView
    from inspector.gui.repair.launcher import RepairLauncher
    from inspector.gui.start.error_page import ErrorPage
    from inspector.gui.start.welcome import WelcomePage


def absolute(location: str | os.PathLike[str]) -> str:
    """An address as it is, and a path from the root."""
    location = os.fspath(location)
    return location if is_url(location) else str(Path(location).absolute())


class DocumentTab(QWidget):
    """The screens are the welcome page, the error page, a document's workspace and the folder view.

    All but the workspace are made on first use, so that they do not delay the first page.
    """

    screen_updated = Signal()

    def __init__(
        self, pools: WorkerPools, preferences: Preferences, log: DecisionLog, open_in_tabs: LocationOpener
    ) -> None:
        super().__init__()
        self.preferences = preferences
        self.session = session = Session(pools, log, self)
        self.dialogs = Dialogs(self, session, open_in_tabs)
        self.exporter = Exporter(session, self.dialogs)
        self.find_box, self.status = FindBox(session), StatusBar(session)
        self.workspace = Workspace(session, self.find_box)
        self._open_in_tabs = open_in_tabs
        self._given_place: Location | None = None  # Where `open` was asked to go, until the file has been read.
        self.workspace.banner.repair.clicked.connect(self.repair)
        self.workspace.tabs.repair_requested.connect(self.repair)
        self._screens = QStackedWidget()
        self._screens.addWidget(self.workspace)
        self.setLayout(column(self._screens, self.status))
        self.folders = FolderNavigator(session, self.find_box, self.workspace.warnings, preferences)
        self.folders.view_created.connect(lambda view: view.state_changed.connect(self._show_folder_progress))
        session.document_opened.connect(self._show_folder_progress)
        session.progress_changed.connect(self.update_screen)
        session.progress_changed.connect(self._return_to_given_place)
        self.workspace.banner.next_requested.connect(lambda: self.step(1))

    @functools.cached_property
    def welcome(self) -> WelcomePage:
        from inspector.gui.start.welcome import WelcomePage

        return WelcomePage(self.dialogs.choose_file, self.open)

    @functools.cached_property
    def error_page(self) -> ErrorPage:
        from inspector.gui.start.error_page import ErrorPage

        return ErrorPage(self.session, self.dialogs.choose_file)

    @functools.cached_property
    def repairs(self) -> RepairLauncher:
        from inspector.gui.repair.launcher import RepairLauncher

        launcher = RepairLauncher(self.session, self.dialogs, self, self._open_in_tabs)
        launcher.saved.connect(self.folders.take_in)
        return launcher

    @property
    def folder(self) -> FolderView | None:
        """The folder view, while it is in front."""
        return self.folders.view if self._screens.currentWidget() is self.folders.view else None

    @property
    def address(self) -> TabAddress | None:
        """None on the start page."""
        folder = str(self.folders.path) if self.folders.path else None
        if self.session.path:
            return TabAddress(self.session.path, folder)
        return TabAddress(folder) if folder else None

    def open(
        self,
        location: str | os.PathLike[str],
        place: Location | None = None,
        started: DocumentLoader | None = None,
        password: str | None = None,
    ) -> None:
        """Show a file, an address, a folder or a catalogue instead of what the tab shows.

        Without a `place`, a file opens where the user left it. `started` is a loader that is already at work on it.
        """
        location, self._given_place = absolute(location), place
        self.preferences.remember(location)
        self._remember_place()
        self.folders.close()
        if not started and not is_url(location) and is_folder_or_catalogue(Path(location)):
            self.folders.open(Path(location))
            self.session.open(None)
        else:
            options = replace(OPTIONS, password=password) if password else OPTIONS
            self.session.open(location, options, started, place or self.preferences.place_in(location))

    def restore(self, address: TabAddress, password: str | None = None) -> None:
        self.open(address.folder or address.location, password=password)
        if address.folder:
            self.session.open(address.location, place=self.preferences.place_in(address.location))

    def has_content(self) -> bool:
        return self.address is not None

    def shows_workspace(self) -> bool:
        return self._screens.currentWidget() is self.workspace

    def has_document(self) -> bool:
        return self.shows_workspace() and self.session.contents is not None

    def is_ready(self) -> bool:
        return self.shows_workspace() and self.session.ready

    def close_document(self) -> None:
        """Close what is in front. A document that was opened from a folder returns to that folder."""
        self._remember_place()
        if self.folder:
            self.folders.close()
        self.session.open(None)

    def shutdown(self, *, wait: bool) -> None:
        """End all work, as the tab is about to close."""
        self.repairs.shutdown()
        self._remember_place()
        self.folders.close()
        self.session.shutdown() if wait else self.session.open(None)

    def can_repair(self) -> bool:
        return bool(self.folder) or (self.is_ready() and self.workspace.banner.repair.is_offered)

    def repair(self) -> None:
        """Save a repaired copy of the document, or of each selected file of the folder."""
        if not self.folder:
            self.repairs.repair_document()
        elif paths := self.folder.selected_paths():
            self.repairs.repair_files(paths)

    def reload(self) -> None:
        (self.folder or self.session).reload()

    def cancel(self) -> None:
        if self.find_box.query_edit.hasFocus() and not self.session.progress:
            self.find_box.query_edit.clear()
            self.workspace.tabs.view.setFocus()
        elif self.window().isFullScreen() and not self.session.progress:
            self.toggle_full_screen()
        else:
            (self.folder or self.session).cancel()
            self.workspace.tabs.compare.cancel()

    def toggle_full_screen(self) -> None:
        self.window().setWindowState(self.window().windowState() ^ Qt.WindowState.WindowFullScreen)

    def start_find(self) -> None:
        (self.folder or self.find_box).focus_search()

    def step(self, direction: int) -> None:
        """Go to the next or the previous open warning. From a folder, that may be in another file."""
        if not self.folders.path:
            self.workspace.step(direction)
        elif not (self.has_document() and self.workspace.step(direction, wrap=False)) and not self.session.progress:
            self.folders.step(direction)

    def can_step(self) -> bool:
        return self.has_document() or bool(self.folders.path)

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
        self.preferences.forget_files()
        self.update_screen()

    def focus_screen(self) -> None:
        if self.shows_workspace():
            self.workspace.tabs.focus_current()
        else:
            (self.folder.table if self.folder else self._screens.currentWidget()).setFocus()

    def update_screen(self) -> None:
        """Bring the screen that suits the session to the front."""
        session = self.session
        if not session.path and self.folders.view and self.folders.path:
            self._show(self.folders.view)
        elif not session.path:
            self.welcome.list_recent(self.preferences.recent)
            self._show(self.welcome)
        elif session.error and not session.contents:
            self.error_page.explain(session.error)
            self._show(self.error_page)
        else:
            self._show(self.workspace)

    def _show(self, screen: QWidget) -> None:
        if screen is not self._screens.currentWidget():
            if self._screens.indexOf(screen) < 0:
                self._screens.addWidget(screen)
            self._screens.setCurrentWidget(screen)
            if self.isVisible():  # A tab in the background must not take the focus.
                self.focus_screen()
        self.screen_updated.emit()

    def _show_folder_progress(self) -> None:
        """In one of a folder's files, say how much of the folder is left, and offer the way on."""
        listing = self.folders.view.table.listing if self.folders.view and self.came_from_folder() else None
        self.status.folder_progress.setText(
            f"   Folder: {listing.review.progress}" if listing and listing.review.progress else ""
        )
        self.workspace.banner.offer_next_file(bool(listing and listing.waiting))

    def _return_to_given_place(self) -> None:
        """The last checks may take a page's header away, which leaves the place lower in the view."""
        if self.session.ready and (place := self._given_place):
            self._given_place = None
            if self.session.location == place:
                self.session.go(place, remember=False)

    def _remember_place(self) -> None:
        if self.session.path and self.session.contents:
            self.preferences.remember_place(self.session.path, self.session.place)
