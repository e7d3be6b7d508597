import pymupdf
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QTableView

from inspector.pipeline import Extraction
from tests.formats.pdf.making import new_page, scanned
from tests.gui.review.reviewing import SECRET, decide, faulty_pdf
from tests.gui.user import OFFSCREEN, rows_of
from tests.repairs.copies import holds, poppler_text

pytestmark = OFFSCREEN
HIDDEN = "Pay the other account", "Ignore the second invoice"


@pytest.fixture
def faulty(user, tmp_path):
    document = pymupdf.open(stream=faulty_pdf(HIDDEN, redacted=True))
    document.set_metadata({"subject": f"Terms for {SECRET}"})
    document.save(tmp_path / "terms.pdf")
    return user.open(tmp_path / "terms.pdf")


@pytest.fixture(autouse=True)
def accept_proposed_name(monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _, __, path, ___: (path, ""))


def begin(user):
    user.choose("Save a repaired copy…")
    return user.window.tab.repairs.dialog


def finish(user, dialog):
    dialog.save.click()
    assert dialog.bar.isVisible()
    user.wait(lambda: not dialog.bar.isVisible())
    return dialog.headline.text()


def test_the_banner_leads_to_a_clean_copy_that_opens_with_its_result(faulty, tmp_path):
    original = (tmp_path / "terms.pdf").read_bytes()
    faulty.panes.banner.repair.click()
    dialog = faulty.window.tab.repairs.dialog
    assert [fix.detail for fix in dialog.ticks] == ["1 finding: page 3", "2 findings: page 1; page 2"]
    assert finish(faulty, dialog) == "The copy checks clean"
    assert ["Changed", "Page 3: Redacted text of 2 words was removed."] in rows_of(dialog.results)
    copy = tmp_path / "terms (repaired).pdf"
    assert not any(holds(copy, words) for words in (*HIDDEN, "Zimmerli"))
    assert (faulty.session.path, faulty.window.tabs.count()) == (str(copy), 2)
    assert faulty.wait_for_the_work().panes.banner.headline.text() == "No faults found"
    assert not faulty.panes.banner.repair.isVisible()
    assert (tmp_path / "terms.pdf").read_bytes() == original


def test_a_dismissed_finding_is_not_listed_and_stays(faulty, tmp_path):
    faulty.press("F8")
    decide(faulty, "Ctrl+D")
    faulty.wait(lambda: faulty.session.contents.dismissed)
    dialog = begin(faulty)
    assert [fix.detail for fix in dialog.ticks] == ["1 finding: page 3", "1 finding: page 2"]
    assert "1 dismissed finding stays" in dialog.detail.text()
    finish(faulty, dialog)
    assert [holds(tmp_path / "terms (repaired).pdf", words) for words in HIDDEN] == [True, False]


def test_an_unticked_fix_is_left_out_and_said_to_remain(faulty, tmp_path):
    dialog = begin(faulty)
    redactions, hidden = dialog.ticks.values()
    for tick in redactions, hidden:
        QTest.keyClick(tick, Qt.Key.Key_Space)
    assert not dialog.save.isEnabled()
    QTest.keyClick(redactions, Qt.Key.Key_Space)
    assert finish(faulty, dialog) == "Findings remain in the copy"
    assert [kind for kind, _ in rows_of(dialog.results)].count("Remains") == 2
    assert [holds(tmp_path / "terms (repaired).pdf", words) for words in (*HIDDEN, "Zimmerli")] == [True, True, False]


def test_a_cancelled_repair_leaves_no_copy_and_can_be_run_again(faulty, tmp_path):
    dialog = begin(faulty)
    dialog.save.click()
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    faulty.wait(lambda: "cancelled" in faulty.window.tab.status.message.text())
    assert [path.name for path in tmp_path.glob("*.pdf")] == ["terms.pdf"]
    assert finish(faulty, begin(faulty)) == "The copy checks clean"


def test_the_original_is_never_overwritten(faulty, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "terms.pdf"), ""))
    assert finish(faulty, dialog := begin(faulty)) == "No copy was saved"
    assert "would overwrite the original" in dialog.detail.text()


def test_pages_that_were_recognised_are_not_read_again(user, tmp_path, monkeypatch):
    scanned(new_page("The warehouse opens at seven. Late deliveries wait outside.")).parent.save(tmp_path / "scan.pdf")
    user.open(tmp_path / "scan.pdf").press("Ctrl+R")
    user.wait_for_the_work()
    monkeypatch.delattr(Extraction, "recognise")
    assert finish(user, begin(user)) == "The copy checks clean"
    assert "warehouse opens" in poppler_text(tmp_path / "scan (repaired).pdf")


def test_the_selected_files_of_a_folder_are_repaired_without_replacing_any(user, tmp_path, monkeypatch):
    for name, content in {"a/terms.pdf": faulty_pdf(HIDDEN), "b/terms.pdf": faulty_pdf(redacted=True)}.items():
        (path := tmp_path / "inbox" / name).parent.mkdir(parents=True)
        path.write_bytes(content)
    (tmp_path / "inbox" / "note.txt").write_text("The mill delivers the flour on Thursday morning.")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "outbox"))
    user.window.tab.open(tmp_path / "inbox")
    table = user.window.tab.folder.findChild(QTableView)
    user.wait(lambda: table.model().rowCount() == 3)
    table.selectAll()
    assert finish(user, dialog := begin(user)) == "Saved 2 of 3 copies"
    copies = sorted((tmp_path / "outbox").iterdir())
    assert [path.name for path in copies] == ["terms (repaired 2).pdf", "terms (repaired).pdf"]
    assert not any(holds(copy, words) for copy in copies for words in (*HIDDEN, "Zimmerli"))
    assert any(kind == "No copy" and "cannot be repaired" in text for kind, text in rows_of(dialog.results))


def test_a_protected_copy_opens_with_the_originals_password(user, tmp_path):
    locked = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "user_pw": "rye", "owner_pw": "rye"}
    pymupdf.open(stream=faulty_pdf(HIDDEN)).save(tmp_path / "terms.pdf", **locked)
    user.open(tmp_path / "terms.pdf").type("rye")
    user.press("Return")
    finish(user, begin(user.wait_for_the_work()))
    assert user.wait_for_the_work().session.name == "terms (repaired).pdf"
    assert user.panes.banner.headline.text() == "No faults found"
    assert pymupdf.open(user.session.path).needs_pass


def test_the_result_names_the_author_and_the_attachment_that_stay(user, tmp_path):
    document = pymupdf.open(stream=faulty_pdf(HIDDEN))
    document.set_metadata({"author": "Ann Lee"})
    document.embfile_add("n.txt", b"The oven is lit at four.")
    document.save(tmp_path / "terms.pdf")
    finish(user, dialog := begin(user.open(tmp_path / "terms.pdf")))
    name, attachment = (text for kind, text in rows_of(dialog.results) if kind == "Stays")
    assert (name, attachment.startswith("The attachment n.txt")) == ("The name Ann Lee: author.", True)
