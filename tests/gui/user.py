"""Someone at the window: finds things by their labels, and uses the mouse and the keys."""

import pymupdf
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu, QMessageBox

from inspector.gui.text.rows import WarningRow

LEFT = Qt.MouseButton.LeftButton
# The platform without a screen remarks on this for every window that has a least size.
OFFSCREEN = pytest.mark.qt_log_ignore("This plugin does not support propagateSizeHints")
PATIENCE_MS = 60_000


def write_pdf(path, pages, rotation=0, **saving):
    """A PDF with one line on each page."""
    document = pymupdf.open()
    for text in pages:
        page = document.new_page()
        page.insert_text((72, 300), text, fontsize=14)
        page.set_rotation(rotation)
    document.save(path, **saving)
    return path


def rows_of(table):
    model = table.model()
    return [[model.index(row, at).data() for at in range(model.columnCount())] for row in range(model.rowCount())]


class User:
    def __init__(self, qtbot, window, monkeypatch):
        self._qtbot, self._monkeypatch = qtbot, monkeypatch
        self.window = window

    @property
    def session(self):
        return self.window.tab.session

    @property
    def panes(self):
        return self.window.tab.workspace

    @property
    def view(self):
        return self.panes.tabs.view

    @property
    def reference(self):
        return self.session.contents.parts[self.session.location.part].reference

    def wait(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def wait_for_the_work(self):
        self.wait(lambda: not self.session.progress)
        return self

    def open(self, path):
        self.window.tab.open(path)
        return self.wait_for_the_work()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier(0)))

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(key))

    def type(self, text):
        QTest.keyClicks(self.window.focusWidget(), text)

    def action(self, title) -> QAction:
        menus = self.window.menuBar().findChildren(QMenu)
        for menu in menus:
            menu.aboutToShow.emit()
        (found,) = [one for menu in menus for one in menu.actions() if one.text().replace("&", "") == title]
        return found

    def choose(self, title):
        action = self.action(title)
        assert action.isEnabled()
        action.trigger()

    def save(self, title, path, answer="Export without it"):
        self._monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        self.choose(title)
        if self.question:
            self.answer(answer)
        self.wait(lambda: str(path) in self.window.tab.status.message.text())
        return path.read_text(encoding="utf-8")

    @property
    def question(self):
        return next((box for box in self.window.findChildren(QMessageBox) if box.isVisible()), None)

    def answer(self, label):
        (button,) = [one for one in self.question.buttons() if one.text().replace("&", "") == label]
        button.click()
        self.activate()

    def pick(self, title, choice):
        """Choose a command that asks for one of a list, and answer it."""
        self.choose(title)
        self.wait(lambda: any(one.isVisible() for one in self.window.findChildren(QInputDialog)))
        (dialog,) = [one for one in self.window.findChildren(QInputDialog) if one.isVisible()]
        assert choice in dialog.comboBoxItems()
        dialog.setTextValue(choice)
        dialog.accept()
        self.activate()
        return self.wait_for_the_work()

    def activate(self):
        """Without a window manager, nothing hands the focus back after a dialog."""
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def switch_to(self, title):
        if title == "Fonts" and not self.panes.lists.isVisible():
            self.choose("Warnings, fonts and matches")
        for tabs in self.panes.tabs, self.panes.trees, self.panes.facts, self.panes.lists:
            for at in range(tabs.count()):
                if tabs.tabText(at) == title:
                    QTest.mouseClick(tabs.tabBar(), LEFT, pos=tabs.tabBar().tabRect(at).center())
                    return tabs.front_pane if tabs is self.panes.tabs else tabs.currentWidget()
        raise LookupError(title)

    def click_row(self, table, text):
        QTest.qWait(1)  # A pane that has just appeared gets its size from the event loop.
        row = next(at for at, cells in enumerate(rows_of(table)) if any(text in cell for cell in cells))
        table.scrollTo(index := table.model().index(row, 0))
        QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())

    def go_to(self, title):
        self.click_row(self.panes.parts, title)

    def visible_text(self):
        layouts = (layout for _, row, _ in self.view.rows() for layout in row.layouts)
        return "\n".join(layout.display.text[layout.start : layout.stop] for layout in layouts).replace("\xa0", " ")

    def point_of(self, text, after=False):
        """Where these words start in the view, or end."""
        for _, row, y in self.view.rows():
            for layout in row.layouts:
                if (at := layout.display.text.replace("\xa0", " ").find(text, layout.start, layout.stop)) >= 0:
                    return layout.caret(at + after * len(text)).topLeft().toPoint() + QPoint(
                        -1 if after else 1, round(y) + 8
                    )
        raise LookupError(text)

    def point_on_page(self, box):
        return self.panes.page.view.to_view().map(QPointF(box.x0 + box.x1, box.y0 + box.y1) / 2).toPoint()

    def click_text(self, text):
        QTest.mouseClick(self.view.viewport(), LEFT, pos=self.point_of(text))

    def drag_over(self, first, last):
        QTest.mousePress(self.view.viewport(), LEFT, pos=self.point_of(first))
        QTest.mouseMove(self.view.viewport(), self.point_of(last, after=True))
        QTest.mouseRelease(self.view.viewport(), LEFT, pos=self.point_of(last, after=True))

    def press_warning_button(self):
        """Click the first button that stands beside a warning in the text."""
        for _, row, y in self.view.rows():
            if isinstance(row, WarningRow) and row.action_at(point := QPointF(row.right - 20, row.height / 2)):
                return QTest.mouseClick(self.view.viewport(), LEFT, pos=(point + QPointF(0, y)).toPoint())
        raise LookupError("no button")

    def copied(self, action=None):
        clipboard = QGuiApplication.clipboard()
        clipboard.setText("nothing yet")
        action() if action else self.press("Ctrl+C")
        self.wait(lambda: clipboard.text() != "nothing yet")
        return clipboard.text()

    def find(self, query):
        """Search, and return what the count says."""
        self.press("Ctrl+F")
        self.window.tab.find_box.query_edit.setText(query)
        self.wait(lambda: self.window.tab.find_box.count.text() not in ("", "Searching…"))
        return self.window.tab.find_box.count.text()
