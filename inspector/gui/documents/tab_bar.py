"""The row of tabs. A tab's panes are built, and its file is read, only when it first comes to the front."""

from __future__ import annotations

import os
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabBar, QTabWidget, QWidget

from inspector.gui.documents.tab import DocumentTab, absolute
from inspector.gui.preferences import OpenTabs, Preferences, TabAddress
from inspector.gui.review.rows import FindingFilter
from inspector.gui.state.decision_log import DecisionLog
from inspector.gui.state.loader import DocumentLoader, WorkerPools
from inspector.gui.state.titles import location_title
from inspector.gui.widgets import column, icon_button, timer, tooltip
from inspector.intake import is_url, without_credentials

_TITLE_WIDTH = 220  # Pixels. A longer name is shortened in the middle.
_SPARE_DELAY_MS = 700  # By then a tab that has just been shown has settled.


class _TabPage(QWidget):
    """Holds a tab's place in the row. It is empty until the tab is first shown."""

    def __init__(self, pending: TabAddress | None, password: str | None) -> None:
        super().__init__()
        self.pending, self.password = pending, password
        self.tab: DocumentTab | None = None
        self.setLayout(column())

    @property
    def address(self) -> TabAddress | None:
        return self.tab.address if self.tab else self.pending


class DocumentTabs(QTabWidget):
    """There is always at least one tab. All tabs share one arrangement of the panes."""

    tab_created = Signal(object)  # With the `DocumentTab`.
    switched = Signal()  # Another tab is in front.
    screen_updated = Signal()  # Of the tab in front.

    def __init__(self, pools: WorkerPools, preferences: Preferences) -> None:
        super().__init__()
        self._pools, self.preferences = pools, preferences
        self.decision_log = DecisionLog(self)
        self.decision_log.reported.connect(lambda message: self.current.session.message_posted.emit(message))
        self.decision_log.failed.connect(lambda message: self.current.session.error_reported.emit(message))
        self.setObjectName("documents")
        self.tabBar().setObjectName("documents")
        self.tabBar().setAccessibleName("Open documents")
        self.setTabBarAutoHide(True)
        self.setMovable(True)
        # The Tab key would stop for good at a widget that passes its focus on to a hidden bar.
        self.setFocusProxy(None)  # type: ignore[arg-type]
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Building a tab and showing it would together be a noticeable pause, so the next one is built ahead.
        self._spare: DocumentTab | None = None
        self._spare_timer = timer(self, _SPARE_DELAY_MS, self._build_spare)
        page = self._add(None)
        self.current: DocumentTab = self._build(page)
        self.current.workspace.arrange(preferences.layout)
        self.currentChanged.connect(self._switch)

    def open(
        self, *locations: str | os.PathLike[str], started: DocumentLoader | None = None, password: str | None = None
    ) -> None:
        """Open each in a tab, and show the first. `started` is a loader that is already at work on the first."""
        pages = []
        for location in map(absolute, locations):
            page = next((one for one in self._pages() if one.address and one.address.location == location), None)
            if not page and not self.current.has_content():
                page = self._pages()[self.currentIndex()]
                self.current.open(location, started=started, password=password)
            pages.append(page or self._add(TabAddress(location), password))
        if pages:
            self.setCurrentWidget(pages[0])

    def add_start_page(self) -> None:
        self.setCurrentWidget(self._add(None))

    def step(self, direction: int) -> None:
        self.setCurrentIndex((self.currentIndex() + direction) % self.count())

    def close_current(self) -> None:
        """A document that was opened from a folder returns to that folder, and the last tab to the start page."""
        if self.current.came_from_folder() or self.count() == 1:
            self.current.close_document()
        else:
            self._close(self._pages()[self.currentIndex()])

    def restore(self) -> None:
        """Bring back the tabs of the last run, without those whose files have gone."""
        saved = self.preferences.tabs
        pages = {at: self._add(address) for at, address in enumerate(saved.addresses) if _still_exists(address)}
        if pages:
            start, front = self._pages()[0], pages.get(saved.current) or next(iter(pages.values()))
            assert front.pending
            # The tab that is already built takes the place of the one in front, which saves building a second.
            self.current.restore(front.pending)
            self.tabBar().moveTab(self.indexOf(start), self.indexOf(front))
            self._close(front)
        self.current.update_screen()

    def save(self) -> None:
        pages = [page for page in self._pages() if page.address]
        current = next((at for at, page in enumerate(pages) if page.tab is self.current), 0)
        self.preferences.tabs = OpenTabs([page.address for page in pages if page.address], current)
        self.preferences.layout = self.current.workspace.arrangement

    def forget_everything(self) -> None:
        """The tabs are closed first, or they would be remembered again."""
        for page in self._pages():
            if page.tab is not self.current:
                self._close(page)
        while self.current.has_content():
            self.current.close_document()
        self.current.workspace.warnings.set_filter(FindingFilter())
        self.preferences.forget_everything()
        self.current.update_screen()
        self.decision_log.forget_everything()

    def shutdown(self) -> None:
        self._spare_timer.stop()
        if self._spare:
            self._spare.deleteLater()
            self._spare = None
        for page in self._pages():
            if page.tab:
                page.tab.shutdown(wait=True)
        self.decision_log.close()

    def _pages(self) -> Sequence[_TabPage]:
        return [page for page in map(self.widget, range(self.count())) if isinstance(page, _TabPage)]

    def _add(self, address: TabAddress | None, password: str | None = None) -> _TabPage:
        page = _TabPage(address, password)
        close = icon_button("Close the tab", "close", lambda: self._close(page))
        close.setParent(self)  # PySide does not hand a tab's button over to the tab bar.
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setTabButton(self.addTab(page, ""), QTabBar.ButtonPosition.RightSide, close)
        self._label(page)
        return page

    def _new_tab(self) -> DocumentTab:
        return DocumentTab(self._pools, self.preferences, self.decision_log, self.open)

    def _build_spare(self) -> None:
        if self.current.session.progress:
            self._spare_timer.start()
        else:
            self._spare = self._new_tab()

    def _build(self, page: _TabPage) -> DocumentTab:
        page.tab = tab = self._spare or self._new_tab()
        self._spare = None
        self._spare_timer.start()
        page.layout().addWidget(tab)
        tab.screen_updated.connect(lambda: self._label(page))
        self.tab_created.emit(tab)
        if page.pending:
            tab.restore(page.pending, page.password)
        page.password = None
        return tab

    def _switch(self) -> None:
        page = self._pages()[self.currentIndex()]
        if page.tab is not self.current:
            layout = self.current.workspace.arrangement
            self.current = page.tab or self._build(page)
            self.current.workspace.arrange(layout)
            self.current.update_screen()
            self.current.show()
            self.switched.emit()
            self.current.focus_screen()

    def _close(self, page: _TabPage) -> None:
        if page.tab:
            page.tab.shutdown(wait=False)
            page.tab.find_box.deleteLater()  # It sits in the tool bar.
        self.removeTab(self.indexOf(page))
        page.deleteLater()

    def _label(self, page: _TabPage) -> None:
        at, address = self.indexOf(page), page.address
        title = location_title(address.location) if address else "New tab"
        title = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, _TITLE_WIDTH).replace("&", "&&")
        if title != self.tabText(at):
            self.setTabText(at, title)
        self.setTabToolTip(at, tooltip(without_credentials(address.location)) if address else "")
        if at == self.currentIndex():
            self.screen_updated.emit()


def _still_exists(address: TabAddress) -> bool:
    return is_url(address.location) or os.path.exists(address.location)  # noqa: PTH110 (it never raises)
