import docx
import pymupdf
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from inspector.model.page_status import PageStatus
from tests.gui.user import OFFSCREEN

pytestmark = OFFSCREEN


def word_file(path, *paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    document.save(path)
    return path


def causes(tab):
    items = map(tab.causes.topLevelItem, range(tab.causes.topLevelItemCount()))
    return [(item.text(0), item.text(1)) for item in items]


def test_another_version_shows_as_a_redline(user, tmp_path):
    user.open(word_file(tmp_path / "a.docx", "The buyer shall pay in ten days.", "No refunds.", "Signed in May."))
    tab = user.switch_to("Compare")
    tab.compare_with(str(word_file(tmp_path / "b.docx", "Draft: The buyer may pay in ten days.", "Signed in May.")))
    user.wait(lambda: tab.compared and tab.compared.comparison.of_versions)
    assert causes(tab) == [("Deletions", "2"), ("Insertions", "2")]
    assert user.visible_text().splitlines()[0] == "Draft: The buyer shall may pay in ten days."
    captions = []
    for _ in range(4):
        user.press("F8")
        captions.append(tab.caption.text()[8:])
    assert captions == ["Inserts “Draft:”", "Deletes “shall”", "Inserts “may”", "Deletes “No refunds.”"]
    tab.swap_button.click()
    user.wait(lambda: user.session.name == "b.docx" and tab.compared)
    assert user.visible_text().splitlines()[0] == "Draft: The buyer may shall pay in ten days."


def test_a_version_that_cannot_be_read_is_named(user, tmp_path):
    user.open(word_file(tmp_path / "a.docx", "The buyer shall pay."))
    (tmp_path / "b.pdf").write_bytes(b"%PDF-1.7 and nothing else")
    tab = user.switch_to("Compare")
    tab.compare_with(str(tmp_path / "b.pdf"))
    user.wait(lambda: not tab.task.busy)
    assert (tab.message.text().startswith("b.pdf: "), tab.causes.isVisible()) == (True, False)


def test_the_tab_leads_with_the_causes_and_a_click_shows_the_example(user, tmp_path):
    user.open(word_file(tmp_path / "a.docx", "The load must stay ≤ 40 tonnes at all times.", "Refunds are never paid."))
    (tmp_path / "b.txt").write_text("The load must stay ≥ 40 tonnes at all times. Refunds are paid.", "utf-8")
    tab = user.switch_to("Compare")
    user.drop(tmp_path / "b.txt")
    user.wait(lambda: tab.compared and tab.compared.comparison.other_name == "b.txt")
    assert causes(tab) == [("Lost text", "1"), ("Changed signs", "1")]
    second = tab.causes.visualItemRect(tab.causes.topLevelItem(1)).center()
    QTest.mouseClick(tab.causes.viewport(), Qt.MouseButton.LeftButton, pos=second)
    assert tab.caption.text() == "1 of 2. Has “≥ 40” for “≤ 40”"


def test_a_replacement_reads_as_one_change_and_as_no_fault(user, tmp_path, monkeypatch):
    for name, who in ("a.pdf", "The Supplier"), ("b.pdf", "Neither party"):
        page = pymupdf.open().new_page()
        page.insert_text((72, 100), "These terms bind both parties.")
        page.insert_text((72, 300), f"{who} may assign this agreement to a bank.")
        page.parent.save(tmp_path / name)
    # The dialog starts in the document's folder.
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda _, __, folder, ___: (f"{folder}/b.pdf", ""))
    user.open(tmp_path / "a.pdf").choose("Compare with another version or text…")
    tab = user.panes.tabs.compare
    user.wait(lambda: tab.compared and tab.compared.comparison.of_versions)
    assert user.panes.banner.headline.text() == "From a.pdf to b.pdf: 1 deletion and 1 insertion"
    assert tab.compared.statuses == [PageStatus.WARNING]
    assert "The Supplier Neither party may assign" in user.visible_text()
    assert [one.label for one in user.session.highlights[tab](1)] == ["changed"]


def test_a_long_text_is_cut_into_rows_that_lose_nothing_and_lead_to_the_difference(user, tmp_path):
    lines = [f"Lot {number} left the store in week {number % 52}." for number in range(9000)]
    (tmp_path / "a.txt").write_text("\n".join([*lines[:8000], "Nobody signed for these.", *lines[8000:]]))
    (tmp_path / "b.txt").write_text("\n".join(lines))
    user.open(tmp_path / "a.txt")
    tab = user.switch_to("Compare")
    tab.compare_with(str(tmp_path / "b.txt"))
    user.wait(lambda: tab.compared)
    cells = [run.text for run in tab.compared.contents.parts[0].blocks[0].runs]
    assert max(map(len, cells)) <= 100_000
    assert "\n".join(cells[::2]).split() == user.session.contents.document.text.split()
    assert "\n".join(cells[1::2]).split() == "\n".join(lines).split()
    user.press("F8")
    assert tab.caption.text() == "1 of 1. Lacks “Nobody signed for these”"
    assert "Nobody signed" in user.visible_text()
