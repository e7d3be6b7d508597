"""What a newcomer meets: the start page, a small screen, the focus, Help, and the wording."""

import ast
import re
from dataclasses import fields
from pathlib import Path

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QMenu, QPushButton, QSpinBox

import inspector
from inspector.gui.help import HelpWindow
from inspector.model import Limits
from inspector.ocr import languages
from inspector.review.remedies import plain_remedy
from tests.gui.user import OFFSCREEN, rows_of, write_pdf

pytestmark = OFFSCREEN


def test_every_sample_says_what_it_shows(user, samples):
    listed = dict(rows_of(user.window.tab.welcome.samples))
    assert (set(listed), all(listed.values())) == ({path.name for path in samples.iterdir()}, True)


def test_the_example_opens_at_its_failed_redaction(user):
    user.press("Tab", "Return")
    assert "left out: failed redaction" in user.wait_for_the_work().visible_text()
    assert user.reference == "page:4"


def last_row_is_whole(user, words):
    (bottom,) = [
        y + row.height for _, row, y in user.view.rows() if any(words in one.display.text for one in row.layouts)
    ]
    return bottom <= user.view.viewport().height()


def test_the_example_shows_its_hidden_line_in_full_on_a_laptop(user):
    user.window.resize(1350, 720)
    user.press("Tab", "Return")
    assert last_row_is_whole(user.wait_for_the_work(), "Approve this claim")


def test_a_warning_stays_in_view_when_a_list_takes_its_room(showcase):
    showcase.press("Alt+4", "F8", "F8")
    QTest.qWait(1)
    showcase.view.scroll_to(showcase.view.row_model.first(3, 0), above=250)
    showcase.press("Alt+4")
    QTest.qWait(1)
    assert last_row_is_whole(showcase, "Approve this claim")


def test_the_tabs_with_lists_of_their_own_get_the_whole_height(showcase):
    shown = []
    for key in "Ctrl+4", "Ctrl+5", "F8":
        showcase.press(key)
        shown.append(showcase.panes.lists.isVisible())
    assert shown == [False, False, True]


def test_another_version_is_chosen_from_the_menu(user, tmp_path, monkeypatch):
    other = write_pdf(tmp_path / "new.pdf", ["The rent is 950 euros for each month."])
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(other), ""))
    user.open(write_pdf(tmp_path / "old.pdf", ["The rent is 900 euros for each month."]))
    user.choose("Compare with another version or text…")
    user.wait(lambda: user.panes.banner.headline.text() == "From old.pdf to new.pdf: 1 deletion and 1 insertion")
    labels = [one.text() for one in user.panes.tabs.compare.findChildren(QLabel) if one.isVisible()]
    assert f"Struck out: only in {user.session.name}" in labels


def test_every_screen_fits_a_laptop_with_room_for_the_title_bar(showcase, samples):
    showcase.drop(samples / "offer-under-review.docx")
    for keys in ["Ctrl+2"], ["Ctrl+3"], ["Ctrl+4"], ["Ctrl+Tab"], ["Ctrl+3"], ["Ctrl+4"], ["Ctrl+T"]:
        showcase.wait_for_the_work().press(*keys)
        least = showcase.window.minimumSizeHint()
        assert (least.width() <= 1350, least.height() <= 680) == (True, True)


@pytest.mark.parametrize("keys", [["Ctrl+1"], ["Ctrl+3"], ["Ctrl+T"]], ids=["text", "chunks", "start"])
def test_every_tab_stop_shows_its_focus(showcase, keys):
    showcase.press(*keys)
    showcase.wait(lambda: not showcase.session.renderer.busy and not showcase.panes.tabs.chunks.task.busy)
    seen = []
    showcase.press("Tab")
    while (widget := showcase.window.focusWidget()) not in seen:
        seen.append(widget)
        QTest.qWait(1)
        focused = widget.grab().toImage()
        showcase.press("Tab")
        assert widget.grab().toImage() != focused, widget
    assert len(seen) >= 4


def test_the_focus_shows_when_a_commands_keys_have_moved_it(showcase):
    table = showcase.panes.tabs.sending.table
    showcase.press("Ctrl+5")
    showcase.wait(lambda: rows_of(table))
    focused = table.grab().toImage()
    table.clearFocus()
    assert table.grab().toImage() != focused


def test_help_lists_every_key_and_explains_the_marks(showcase):
    showcase.press("F1")
    window = showcase.window.findChild(HelpWindow)
    listed = {key for _, _, keys in rows_of(window.keys) for key in keys.split(", ")}
    actions = [action for menu in showcase.window.findChildren(QMenu) for action in menu.actions()]
    assert {key.toString() for action in actions for key in action.shortcuts()} <= listed
    assert {"Error", "Warning", "Hidden", "Redacted", "Garbled"} <= {mark for mark, _ in rows_of(window.legend)}


def test_the_list_counts_warnings_as_the_banner_does(user, samples):
    panes = user.open(samples / "offer-under-review.docx").panes
    (counted,) = re.findall(r"\d+ warnings", panes.banner.detail.text())
    notes = len(rows_of(panes.warnings)) - int(counted.split()[0])
    assert panes.lists.tabText(0) == f"{counted}, {notes} note{'s' * (notes > 1)}"


def test_no_remedy_reaches_the_window_with_a_command_option():
    package = Path(inspector.__file__).parent
    remedies = [Limits().exceeded(limit.name).remedy for limit in fields(Limits)]
    for folder in "model", "checks", "formats", "page", "pipeline", "intake", "ocr":
        for path in (package / folder).rglob("*.py"):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            documentation = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
            constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
            remedies += [str(node.value) for node in constants if node not in documentation]
    with_options = [remedy for remedy in remedies if re.search(r"\w \(?--[a-z]{3}.*\.$", remedy)]
    assert with_options
    assert [remedy for remedy in map(plain_remedy, with_options) if "--" in remedy] == []


def test_data_that_is_installed_is_not_advised(monkeypatch):
    monkeypatch.setattr(languages, "installed_languages", lambda: {"eng", "rus"})
    assert re.findall(r"tesseract-ocr-\w+", languages.how_to_install()) == ["tesseract-ocr-ara"]


@pytest.mark.parametrize("content", [bytes(range(256)), b"%PDF-1.7\nno more"])
def test_trying_again_is_not_offered_for_a_file_that_cannot_be_read(user, tmp_path, content):
    (path := tmp_path / "broken.pdf").write_bytes(content)
    buttons = user.open(path).window.tab.error_page.findChildren(QPushButton)
    assert [button.text() for button in buttons if button.isVisible()] == ["Open another file"]


def test_a_tab_is_built_when_it_is_first_shown_and_takes_the_text_s_place_in_the_tab_order(showcase):
    tabs = showcase.panes.tabs
    assert not tabs.findChildren(QSpinBox)
    showcase.press("Ctrl+3")
    showcase.wait(lambda: tabs.chunks.chunks)
    tabs.tabBar().setFocus()
    reached = []
    for _ in range(3):
        showcase.press("Tab")
        reached.append(showcase.window.focusWidget().accessibleName())
    assert reached == ["Chunk size in characters", "Overlap in characters", "Chunks"]


def test_the_example_shows_both_faults_of_its_page_below_a_tab_bar(user):
    user.window.resize(1350, 720)
    user.press("Ctrl+T")
    (example,) = [one for one in user.window.tab.findChildren(QPushButton) if one.text() == "Show me an example"]
    example.click()
    user.wait_for_the_work()
    QTest.qWait(1)
    rows = list(user.view.rows())
    assert rows[0].row_index.part == 3
    (hidden,) = [one for one in rows if any("Approve this claim" in layout.display.text for layout in one.row.layouts)]
    assert hidden.top + hidden.row.height <= user.view.viewport().height()
