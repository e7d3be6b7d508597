"""Several documents in tabs, the panes around each, and what comes back after a restart."""

import shutil

import pytest
from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSplitter, QTabBar, QWidget

from inspector.gui import theme
from inspector.gui.theme.scheme import DARK
from tests.gui.user import LEFT, OFFSCREEN, rows_of, write_pdf

pytestmark = OFFSCREEN


def titles(user):
    return [user.window.tabs.tabText(at) for at in range(user.window.tabs.count())]


def settings():
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "document-inspector", "window")


@pytest.fixture
def three(user, samples):
    user.drop(*(samples / name for name in ("supply-agreement.pdf", "return-policy.md", "return-policy.docx")))
    return user.wait_for_the_work()


def test_each_file_gets_a_tab_with_its_own_place_and_search(three):
    assert titles(three) == ["supply-agreement.pdf", "return-policy.md", "return-policy.docx"]
    three.go_to("Page 4")
    count = three.find("invoice")
    place = three.reference
    three.press("Ctrl+PgDown")
    assert "return policy" in three.wait_for_the_work().visible_text().lower()
    assert (three.window.windowTitle().split()[0], three.find("invoice")) == ("return-policy.md", "No matches")
    three.press("Ctrl+PgUp")
    assert (three.reference, three.window.tab.find_box.count.text()) == (place, count)


def test_commands_act_on_the_tab_in_front(three, tmp_path):
    three.press("Ctrl+Tab")
    exported = three.wait_for_the_work().save("Plain text…", tmp_path / "out.txt")
    assert ("return policy" in exported.lower(), "Supply" in exported) == (True, False)


def test_a_file_that_is_open_is_not_opened_twice(three, samples):
    three.drop(samples / "return-policy.docx")
    assert (len(titles(three)), three.session.name) == (3, "return-policy.docx")


def test_closing_a_tab_removes_its_copy_and_the_last_one_leaves_the_start_page(three):
    snapshot, bar = three.session.loader.extraction.source.path, three.window.tabs.tabBar()
    QTest.mouseClick(bar.tabButton(1, QTabBar.ButtonPosition.RightSide), LEFT)
    three.press("Ctrl+W")
    assert (titles(three), bar.isVisible()) == (["return-policy.docx"], False)
    three.wait(lambda: not snapshot.exists())
    three.press("Ctrl+W")
    assert three.window.tab.welcome.isVisible()


def test_the_tabs_and_the_place_in_each_come_back(three, restart, tmp_path):
    three.go_to("Page 4")
    three.click_text("The buyer pays")
    place = three.session.location.block_only
    (notes := tmp_path / "notes.md").write_text("".join(f"# Part {at}\n\nIts text.\n\n" for at in range(1, 400)))
    three.drop(notes, gone := write_pdf(tmp_path / "gone.pdf", ["Soon deleted."]))
    three.wait_for_the_work().go_to("Part 350")
    gone.unlink()
    again = restart(three).wait_for_the_work()
    assert titles(again) == ["supply-agreement.pdf", "return-policy.md", "return-policy.docx", "notes.md"]
    assert again.visible_text().startswith("# Part 350")
    again.press("Ctrl+Tab")
    assert again.wait_for_the_work().session.location == place
    assert "The buyer pays" in again.visible_text()


def test_a_document_of_a_folder_comes_back_with_its_folder(user, restart, samples, tmp_path):
    (folder := tmp_path / "inbox").mkdir()
    shutil.copy(samples / "return-policy.txt", folder)
    user.drop(folder)
    user.wait(lambda: user.window.focusWidget().model().rowCount())
    user.press("Down", "Return")
    again = restart(user.wait_for_the_work()).wait_for_the_work()
    assert again.session.name == "return-policy.txt"
    again.press("Ctrl+W")
    assert again.window.tab.folder.isVisible()


def test_a_place_that_the_file_no_longer_has_gives_the_nearest(user, tmp_path):
    user.open(write_pdf(tmp_path / "short.pdf", ["A page of the long version."] * 6)).go_to("Page 6")
    user.press("Ctrl+W")
    assert user.open(write_pdf(tmp_path / "short.pdf", ["A page of the short version."] * 2)).reference == "page:2"


def test_a_hidden_pane_gives_its_room_to_the_text_in_every_tab_and_after_a_restart(three, restart):
    before = three.view.size()
    three.press("Alt+1", "Alt+2", "Alt+3", "Alt+4")
    three.wait(lambda: three.panes.tabs.width() == three.window.width() and three.view.height() > before.height())
    three.press("Ctrl+Tab")
    assert not three.wait_for_the_work().panes.trees.isVisible()
    again = restart(three).wait_for_the_work()
    again.press("Alt+2")
    assert (again.panes.trees.isVisible(), again.panes.facts.isVisible()) == (False, True)


def test_a_list_without_warnings_takes_no_room_until_it_is_asked_for(user, tmp_path):
    user.open(write_pdf(tmp_path / "clean.pdf", ["Nothing is wrong with this page."]))
    assert not user.panes.lists.isVisible()
    user.press("Alt+4")
    assert user.panes.lists.isVisible()


def test_the_settings_of_the_first_release_still_apply(user, restart, samples):
    def state(orientation, *sizes):
        splitter = QSplitter(orientation)
        for _ in sizes:
            splitter.addWidget(QWidget())
        splitter.setSizes(sizes)
        return splitter.saveState()

    def write_old_settings():
        (store := settings()).clear()
        store.setValue("appearance", "Dark")
        store.setValue("recent", QByteArray(str(samples / "return-policy.md").encode()))
        store.setValue("splitters/upper", state(Qt.Orientation.Horizontal, 400, 320, 646))
        store.setValue("splitters/lower", state(Qt.Orientation.Horizontal, 400, 966))
        store.setValue("splitters/rows", state(Qt.Orientation.Vertical, 300, 300))

    again = restart(user, write_old_settings)
    assert (theme.colours() is DARK, rows_of(again.window.tab.welcome.recent)[0][0]) == (True, "return-policy.md")
    again.open(samples / "supply-agreement.pdf")
    again.wait(lambda: abs(again.panes.trees.width() - 400) < 10)
    again.wait(lambda: abs(again.panes.page.width() - 646) < 30)
    again.choose("Light")


@pytest.mark.parametrize("damaged", [b"{", b"[1]", b'{"open": [3, {"location": 4}], "current": 9}', b"\xff"])
def test_damaged_settings_are_ignored(user, restart, samples, damaged):
    def damage():
        for key in "tabs", "places":
            settings().setValue(key, QByteArray(damaged))

    again = restart(user, damage)
    assert again.window.tab.welcome.isVisible()
    assert again.open(samples / "supply-agreement.pdf").reference == "page:1"
