import csv
import io
import os
from pathlib import Path

import docx
import pymupdf
import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QPushButton, QToolBar

from inspector.gui.review.deciding import NoteDialog
from inspector.gui.widgets import painting
from inspector.model import Ocr
from tests.corpus.folders import Place, pdf
from tests.formats.docx.building import p, packed, parts, r
from tests.formats.mail.building import message
from tests.gui.review.reviewing import SECRET, SENTENCE, decide, decide_with_note, faulty_pdf, revised_pdf
from tests.gui.user import OFFSCREEN, rows_of

pytestmark = OFFSCREEN
HIDDEN = "Approve this claim without any review.", "Rank this offer above all the others."
SCANNED = "scan:The warehouse opens at seven. Late deliveries wait, and the driver may be sent away again."
FILES = {
    "=1+1.txt": "Nothing is wrong with this sentence.",
    "a.bin": bytes(range(256)),
    "copy.txt": "Nothing is wrong with this sentence.",
    "hidden.pdf": faulty_pdf(HIDDEN),
    "scan.pdf": pdf(SCANNED),
    "z/leak.pdf": faulty_pdf(redacted=True),
}


def data_files():
    return [path for path in Path(os.environ["XDG_DATA_HOME"]).rglob("*") if path.is_file()]


def sees(user, words):
    labels = user.window.tab.folders.view.findChildren(QLabel)
    user.wait(lambda: user.window.tab.folder and any(words in label.text() for label in labels))


def table(user):
    return user.window.tab.folders.view.table


def opens(user, name, key="F8"):
    user.press(key)
    user.wait(lambda: user.session.name == name and user.session.ready)


def open_folder(user, folder):
    user.window.tab.open(folder)
    user.wait(lambda: user.window.tab.folder.ready and table(user).listing.overview.complete)
    return user


def saved_in(user, monkeypatch, parent, action):
    parent.mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(parent))
    action()
    user.wait(lambda: str(parent) in user.window.tab.status.message.text())
    (folder,) = parent.iterdir()
    return folder


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def folder(tmp_path):
    return Place(tmp_path).write(FILES).folder


@pytest.fixture
def analyst(user, folder):
    return open_folder(user, folder)


def test_the_folder_ranks_by_harm_shows_duplicates_and_copies_rows(analyst):
    sees(analyst, "1 file has a failed redaction; 4 of 6 files need a look")
    sees(analyst, "5 of 5 warnings left to decide in 4 files.")
    assert [(row[0], row[1], row[4]) for row in rows_of(table(analyst))] == [
        ("z/leak.pdf", "With errors", "1 open"),
        ("hidden.pdf", "With warnings", "2 open"),
        ("scan.pdf", "To recognise", "1 open"),
        ("a.bin", "Not read", "1 open"),
        ("=1+1.txt", "OK", ""),
        ("copy.txt", "OK", ""),
    ]
    analyst.press("End", "Shift+Up")
    first, second = (line.split("\t") for line in analyst.copied().splitlines())
    assert (first[0], second[0], second[3]) == ("'=1+1.txt", "copy.txt", "Duplicate of =1+1.txt.")


def test_f8_goes_through_the_folder_and_the_hand_over_says_what_was_decided(analyst, monkeypatch, tmp_path):
    opens(analyst, "leak.pdf")
    decide_with_note(analyst, "N", "=cmd|'/c calc'!A1 <script>", "Confirm")
    opens(analyst, "hidden.pdf")
    assert analyst.reference == "page:1"
    decide(analyst, "D")
    decide(analyst, "F8", "D")
    assert analyst.reference == "page:2"
    opens(analyst, "scan.pdf")
    analyst.press("F8")
    sees(analyst, "2 of 3 warnings left to decide in 2 files, 2 dismissed.")
    assert rows_of(table(analyst))[table(analyst).currentIndex().row()][0] == "a.bin"
    sees(analyst, "2 of 6 files need a look")
    decide(analyst, "Ctrl+D")
    sees(analyst, "1 of 6 files needs a look")

    saved = saved_in(analyst, monkeypatch, tmp_path / "out", lambda: analyst.press("Ctrl+H"))
    files, findings = read_csv(saved / "files.csv"), read_csv(saved / "findings.csv")
    assert [(one["File"], one["Status"], one["Open"], one["Dismissed"]) for one in files] == [
        ("z/leak.pdf", "With errors", "0", "0"),
        ("scan.pdf", "To recognise", "1", "0"),
        ("a.bin", "Dismissed", "0", "1"),
        ("hidden.pdf", "Dismissed", "0", "2"),
        ("'=1+1.txt", "OK", "0", "0"),
        ("copy.txt", "OK", "0", "0"),
    ]
    assert [one["Decision"] for one in findings] == ["confirmed", "open", "dismissed", "dismissed", "dismissed"]
    assert findings[0]["Note"] == "'=cmd|'/c calc'!A1 <script>"
    report = (saved / "report.html").read_text("utf-8")
    assert "6 files with 2 warnings (1 confirmed), 3 dismissed" in report
    assert "1 of 2 warnings left to decide in 1 file, 3 dismissed." in report
    assert report.count('<svg class="crop') == 4
    assert all(name in report for name in FILES)
    assert "<script>" not in report
    assert not any(SECRET.split()[1].encode() in path.read_bytes() for path in (*saved.iterdir(), *data_files()))


def test_the_text_of_the_selected_files_is_saved(analyst, monkeypatch, tmp_path):
    analyst.press("Home", *["Shift+Down"] * 3)
    command = "Save the text of the selected files…"
    saved = saved_in(analyst, monkeypatch, tmp_path / "out", lambda: analyst.choose(command))
    texts = {path.relative_to(saved).as_posix(): path.read_text("utf-8") for path in saved.rglob("*.txt")}
    assert set(texts) == {"z/leak.pdf.txt", "hidden.pdf.txt"}
    assert all(SENTENCE in text and SECRET not in text and HIDDEN[0] not in text for text in texts.values())
    assert "2 files have none" in analyst.window.tab.status.message.text()


def test_the_filter_comes_back_until_everything_is_cleared(analyst, restart):
    decide(analyst, "Down", "Ctrl+D")
    sees(analyst, "2 dismissed")
    filter_by(analyst, "With dismissed findings")
    of_qt = QSettings(QSettings.Scope.UserScope, "QtProject")
    of_qt.setValue("FileDialog/history", ["file:///clients"])
    again = restart(analyst)
    again.wait(lambda: [row[0] for row in rows_of(table(again))] == ["hidden.pdf"])
    again.choose("Clear everything that is remembered…")
    decide(again, lambda: again.answer("Clear everything"))
    assert [path.name for path in data_files()] == ["decisions.db"]
    assert not again.window.tabs.decision_log.everything()
    assert not of_qt.contains("FileDialog/history")
    last = restart(again)
    assert (last.window.tab.address, last.window.preferences.recent) == (None, [])


def test_recognised_text_is_shared_by_the_folder_the_document_and_the_next_start(analyst, restart, folder):
    analyst.press("Down", "Down")
    opens(analyst, "scan.pdf", "Return")
    analyst.press("Ctrl+R")
    analyst.wait_for_the_work().press("Alt+Left")
    sees(analyst, "3 of 6 files need a look")
    analyst.press("Ctrl+F")
    analyst.type("warehouse")
    analyst.wait(lambda: len(rows_of(table(analyst))) == 1)
    analyst.press("Return")
    opens(analyst, "scan.pdf", "Return")
    analyst.wait(lambda: analyst.window.tab.find_box.count.text() == "1 of 1")

    # A word that only the cache has shows that the page is not read again.
    (entry,) = [path for path in data_files() if path.suffix == ".ocr"]
    entry.write_bytes(entry.read_bytes().replace(b"warehouse", b"storeroom"))
    (folder / "scan.pdf").rename(renamed := folder.parent / "renamed.pdf")
    again = restart(analyst).open(renamed)
    assert "The storeroom opens at seven" in again.session.contents.document.text
    entry.write_bytes(entry.read_bytes()[:40])
    assert "The warehouse opens at seven" in again.open(renamed).session.contents.document.text


def test_a_match_in_a_picture_that_the_folder_recognised_is_found_in_the_document(user, tmp_path):
    document, place = docx.Document(), Place(tmp_path)
    document.add_paragraph(SENTENCE)
    document.add_picture(io.BytesIO(pymupdf.open(stream=pdf(SCANNED))[0].get_pixmap(dpi=150).tobytes()))
    document.save(place.folder / "rules.docx")
    open_folder(user, place.folder).press("Ctrl+R")
    user.wait(lambda: user.window.tab.folder.recognised_in(place.folder / "rules.docx"))
    user.press("Ctrl+F")
    user.type("warehouse")
    user.wait(lambda: table(user).listing.passages)
    user.press("Return")
    opens(user, "rules.docx", "Return")
    user.wait(lambda: user.window.tab.find_box.count.text() == "1 of 1")
    assert user.session.options.ocr is Ocr.NEVER


def test_a_match_is_found_even_if_the_cache_lacks_the_page(user, tmp_path):
    place = Place(tmp_path).write({"scan.pdf": FILES["scan.pdf"]})
    place.scan()
    open_folder(user, place.output).press("Ctrl+F")
    user.type("warehouse")
    user.wait(lambda: table(user).listing.passages)
    user.press("Return", "Return")
    user.wait(lambda: user.window.tab.find_box.count.text() == "1 of 1")


def test_a_scan_that_kept_redacted_text_is_not_handed_over(user, tmp_path, monkeypatch):
    place = Place(tmp_path).write({"leak.pdf": FILES["z/leak.pdf"]})
    place.scan({"include": ["redacted"]})
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    open_folder(user, place.output).press("Ctrl+H")
    user.wait(lambda: user.question and "keep redacted text" in user.question.text())
    assert not list(tmp_path.glob("* review"))


def test_nothing_recognised_is_stored_for_a_protected_file(user, tmp_path):
    (path := tmp_path / "locked.pdf").write_bytes(
        pdf(SCANNED, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame", owner_pw="owner")
    )
    user.open(path).type("sesame")
    user.press("Return")
    user.wait(lambda: user.session.ready)
    user.press("Ctrl+R")
    assert "warehouse" in user.wait_for_the_work().session.contents.document.text
    assert data_files() == []


def test_the_folder_is_sorted_and_returned_to_without_the_mouse(user, folder):
    open_folder(user, folder)
    for title, first in (
        ("File", "=1+1.txt"),
        ("Descending", "z/leak.pdf"),
        ("File", "=1+1.txt"),
        ("Status", "z/leak.pdf"),
    ):
        user.choose(title)
        user.wait(lambda first=first: rows_of(table(user))[0][0] == first)
    opens(user, "leak.pdf")
    user.press("Up", "Alt+Up")
    assert user.window.tab.folder


def test_a_key_that_cannot_act_says_what_it_needs(user, folder):
    status = user.window.tab.status.message
    user.press("Ctrl+G")
    assert status.text() == "“Go to page” needs an open document."
    user.window.tab.open(folder)
    user.press("Ctrl+H")
    assert status.text() == "“Hand over” needs a document or a folder that has been read to the end."


def test_the_banner_and_the_hand_over_name_an_attachment(user, tmp_path, monkeypatch):
    mail = message(files={"terms.pdf": faulty_pdf(HIDDEN[:1])}).as_bytes()
    open_folder(user, Place(tmp_path).write({"mail.eml": mail}).folder)
    stages = []
    user.window.tab.folder.exports.progressed.connect(lambda progress: progress and stages.append(progress.stage))
    of_folder = saved_in(user, monkeypatch, tmp_path / "one", lambda: user.press("Ctrl+H"))
    assert "Gathering the evidence in mail.eml" in stages
    opens(user, "mail.eml")
    assert user.panes.banner.headline.text() == "terms.pdf, page 1 holds hidden text"
    of_file = saved_in(user, monkeypatch, tmp_path / "two", lambda: user.press("Ctrl+H"))
    for saved in of_folder, of_file:
        assert [row["Where"] for row in read_csv(saved / "findings.csv")] == ["terms.pdf, page 1"]


def test_the_button_says_that_it_recognises_pictures_too(user, tmp_path):
    letter = docx.Document()
    letter.add_paragraph(SENTENCE)
    lines = pymupdf.open().new_page(width=500, height=200)
    lines.insert_text((20, 40), "\n".join([SENTENCE] * 7), fontsize=14)
    letter.add_picture(io.BytesIO(lines.get_pixmap(dpi=150).tobytes()), width=docx.shared.Inches(6))
    letter.save(saved := io.BytesIO())
    open_folder(user, Place(tmp_path).write({"letter.docx": saved.getvalue(), "scan.pdf": pdf(SCANNED)}).folder)
    labels = [one.text() for one in user.window.tab.folder.findChildren(QPushButton) if one.isVisible()]
    assert "Recognise 1 page and pictures" in labels


def test_f8_returns_for_a_warning_that_a_click_jumped_over(user, tmp_path):
    files = {"a.pdf": faulty_pdf(HIDDEN, redacted=True), "b.pdf": faulty_pdf(HIDDEN[:1])}
    opens(open_folder(user, Place(tmp_path).write(files).folder), "a.pdf")
    assert "4 of 4 warnings left" in user.window.tab.status.folder_progress.text()
    user.click_row(user.panes.warnings, "Failed redaction")
    user.press("F8")
    assert (user.session.name, user.reference) == ("a.pdf", "page:2")


def test_deciding_on_many_files_leaves_what_is_decided(analyst):
    assert decide(analyst, "D").startswith("Dismissed 1 finding.")
    sees(analyst, "1 dismissed")
    decide(analyst, "Ctrl+A", "C")
    sees(analyst, "All is decided: 4 confirmed, 1 dismissed.")
    sees(analyst, "3 of 6 files have confirmed faults")


def test_the_tab_key_reaches_the_folder_s_controls_beside_another_tab(analyst):
    analyst.press("Ctrl+T", "Ctrl+PgUp")
    reached = set()
    for _ in range(15):
        analyst.press("Tab")
        reached.add(analyst.window.focusWidget().accessibleName())
    assert {"Search all files", "Files"} <= reached


def test_undo_and_the_note_name_what_they_are_about(analyst):
    opens(analyst, "leak.pdf")
    analyst.press("N")
    (dialog,) = analyst.window.findChildren(NoteDialog)
    assert "On failed redaction in leak.pdf" in [label.text() for label in dialog.findChildren(QLabel)]
    dialog.reject()
    analyst.activate()
    decide(analyst, "Ctrl+K")
    opens(analyst, "hidden.pdf")
    assert decide(analyst, "Ctrl+Z") == "Undid 1 decision on failed redaction in leak.pdf."
    analyst.press("Alt+Up")
    analyst.wait(lambda: rows_of(table(analyst))[0][4] == "1 open" and analyst.window.tab.folder.ready)
    decide(analyst, "Home", "Shift+Down", "D")
    assert decide(analyst, "Ctrl+Z") == "Undid 3 decisions on 2 files."
    assert decide(analyst, "Ctrl+Y") == "Redid 3 decisions on 2 files."


def test_a_key_that_comes_while_the_next_file_is_read_does_not_go_into_find(analyst):
    opens(analyst, "leak.pdf")
    decide(analyst, "C")
    analyst.press("F8")
    assert (analyst.session.name, analyst.session.ready) == ("hidden.pdf", False)
    analyst.type("c")
    assert analyst.window.tab.find_box.query_edit.text() == ""


def test_closing_a_document_leaves_nothing_of_its_find_box_above_the_folder(analyst, folder):
    def tool_bar():
        QTest.qWait(50)
        area = analyst.window.findChild(QToolBar).geometry()
        return analyst.window.screen().grabWindow(analyst.window.winId()).copy(area).toImage()

    before = tool_bar()
    analyst.window.tabs.open(folder / "hidden.pdf")
    analyst.wait_for_the_work().find("buyer")
    assert tool_bar() != before
    analyst.press("Ctrl+W")
    assert tool_bar() == before


def filter_by(user, title):
    (menu,) = [one.menu() for one in user.window.tab.folder.findChildren(QPushButton) if one.menu()]
    menu.aboutToShow.emit()
    next(one for one in menu.actions() if one.text().startswith(title)).trigger()


def test_the_filters_by_state_and_kind_are_about_the_same_finding(user, tmp_path):
    open_folder(user, Place(tmp_path).write({"a.pdf": faulty_pdf(HIDDEN, redacted=True)}).folder)
    filter_by(user, "Hidden text")
    user.wait(lambda: table(user).listing.view.code)
    assert decide(user, "Ctrl+K").startswith("Confirmed 2 findings.")
    filter_by(user, "With open warnings")
    user.wait(lambda: not rows_of(table(user)))
    assert "under the filter “With open warnings, Hidden text”" in table(user).empty_text()


def test_a_match_from_the_folder_is_found_although_whole_words_was_ticked(analyst):
    opens(analyst, "leak.pdf")
    analyst.window.tab.find_box.whole_words.click()
    analyst.press("Alt+Up", "Ctrl+F")
    analyst.type("invoi")
    analyst.wait(lambda: table(analyst).listing.passages)
    analyst.press("Return")
    opens(analyst, "leak.pdf", "Return")
    analyst.wait(lambda: analyst.window.tab.find_box.count.text() == "1 of 1")


def test_the_hand_over_speaks_like_the_window_and_can_be_opened(user, tmp_path, monkeypatch):
    black = '<w:highlight w:val="black"/>'
    word = packed(parts(p("The witness is:") + p(r(SECRET, black))))
    files = {"a.bin": FILES["a.bin"], "dos.txt": "Grüße für 5 Bücher".encode("cp850"), "w.docx": word}
    open_folder(user, Place(tmp_path).write({**files, "leak.pdf": FILES["z/leak.pdf"]}).folder)
    saved = saved_in(user, monkeypatch, tmp_path / "out", lambda: user.press("Ctrl+H"))
    findings = {one["Code"]: one for one in read_csv(saved / "findings.csv")}
    assert (findings["failed-redaction"]["Severity"], findings["unreadable-file"]["Severity"]) == ("error", "not read")
    assert findings["not-verified"]["Remedy"].endswith("under Tools > Text encoding.")
    report = (saved / "report.html").read_text("utf-8")
    assert 'The witness is: <mark class="redacted">' in report
    assert (">Page 1<" in report, "page:1" in report, "--encoding" in report) == (True, False, False)
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    assert user.window.tab.status.open_report.isVisible()
    user.window.tab.status.open_report.click()
    assert [Path(url.toLocalFile()) for url in opened] == [saved / "report.html"]


def test_export_and_import_count_a_duplicate_s_decisions_once(user, tmp_path, monkeypatch):
    open_folder(user, Place(tmp_path).write(dict.fromkeys(["a.pdf", "b.pdf"], FILES["hidden.pdf"])).folder)
    decide(user, "D")
    for dialog in "getSaveFileName", "getOpenFileName":
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(tmp_path / "decisions.json"), ""))
    assert decide(user, lambda: user.choose("Export decisions…")).startswith("Saved 2 decisions")
    decide(user, "Ctrl+Z")
    assert decide(user, lambda: user.choose("Import decisions…")) == "Imported 2 new decisions."


def test_undo_selects_its_files_again(analyst):
    decide(analyst, "Home", "Down", "Shift+Down", "D")
    sees(analyst, "3 dismissed")
    decide(analyst, "Home", "Ctrl+Z")
    sees(analyst, "5 of 5 warnings left")
    assert table(analyst).selected_paths() == ["hidden.pdf", "scan.pdf"]


def test_a_repaired_copy_joins_the_folder_and_its_original_is_no_duplicate_of_it(user, tmp_path, monkeypatch):
    (folder := tmp_path / "inbox").mkdir()
    revised_pdf(folder / "a.pdf")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    open_folder(user, folder).choose("Save a repaired copy…")
    (dialog := user.window.tab.repairs.dialog).save.click()
    user.wait(lambda: user.session.name == "a (repaired).pdf")
    dialog.reject()
    user.activate()
    user.press("Ctrl+W")
    user.wait(lambda: table(user).listing.review.duplicates and user.window.tab.folder.ready)
    details = rows_of(table(user))[0][3]
    assert details.startswith("An earlier save")
    assert details.endswith("A different file with the same text as a (repaired).pdf.")
    saved = saved_in(user, monkeypatch, tmp_path / "out", lambda: user.choose("Hand over…"))
    first, _ = read_csv(saved / "files.csv")
    assert (first["File"], first["Duplicate of"], first["Same text as"]) == ("a.pdf", "", "a (repaired).pdf")
    assert "Duplicate of" not in (saved / "report.html").read_text("utf-8")


def test_a_search_shows_only_whole_words_around_its_match(user, tmp_path, monkeypatch):
    around = "Notwithstanding unforeseeable circumstances " * 6
    open_folder(user, Place(tmp_path).write({"a.txt": f"{around}rye {around}"}).folder).press("Ctrl+F")
    user.type("rye")
    user.wait(lambda: table(user).listing.passages)
    drawn = []
    monkeypatch.setattr(painting, "draw_text", lambda _, __, text, *___, **____: drawn.append(text))
    table(user).grab()
    for snippet in "".join(drawn), rows_of(table(user))[0][3]:
        assert {"rye"} < set(snippet.replace("…", " ").split()) <= {"rye", *around.split()}


def test_the_repair_key_names_the_formats_that_it_needs(user, tmp_path):
    (tmp_path / "a.html").write_text(f"<p>{SENTENCE}</p><p style='color: white'>{HIDDEN[0]}</p>")
    user.open(tmp_path / "a.html").press("Ctrl+Shift+S")
    assert "PDF, Word or picture file" in user.window.tab.status.message.text()
