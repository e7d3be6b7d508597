import contextlib
import os
import shutil
import signal
import sys
import time
from dataclasses import replace

import psutil
import pymupdf
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QMenu

from inspector.gui import theme
from inspector.gui.state.loader import OPTIONS, LoadEnded
from inspector.gui.theme.scheme import DARK, LIGHT
from inspector.gui.window import MainWindow
from inspector.model import Limits, Verdict
from inspector.pipeline import PageRead
from tests.formats.pdf.making import new_page, scanned
from tests.gui.review.reviewing import SECRET, faulty_pdf
from tests.gui.user import OFFSCREEN, User, rows_of, write_pdf

pytestmark = OFFSCREEN

linux = pytest.mark.skipif(sys.platform != "linux", reason="stops a worker with a signal, or needs X11")


@pytest.fixture(scope="module")
def long_pdf(tmp_path_factory):
    lines = [f"The parcel number {number} left the depot." for number in range(1, 201)]
    return write_pdf(tmp_path_factory.mktemp("long") / "long.pdf", lines)


def open_and_stall(user, path):
    """Open a file, and stop its worker in the middle of a page."""
    pool = user.session.pools.extraction
    worker = psutil.Process(pool.submit(os.getpid).result())
    user.window.tab.open(path)
    events = user.session.loader.events  # The window takes none until its event loop runs.
    while not any(isinstance(one, PageRead | LoadEnded) for one in events.copy()):
        time.sleep(0.001)
    worker.suspend()
    user.wait(lambda: user.session.contents)
    QTest.qWait(100)  # By then the worker has been handed a page.
    return worker


def test_the_empty_window_offers_the_samples_and_then_recent_files(user):
    welcome = user.window.tab.welcome
    assert (welcome.isVisible(), welcome.samples.verticalScrollBar().maximum()) == (True, 0)
    assert user.window.minimumSizeHint().height() < 600
    assert not user.action("Reload").isEnabled()
    user.click_row(welcome.samples, "return-policy.md")
    user.wait_for_the_work()
    assert user.window.windowTitle().startswith("return-policy.md")
    user.press("Ctrl+W")
    assert rows_of(welcome.recent) == [["return-policy.md"]]


def test_a_pdf_shows_its_verdict_pages_metadata_and_warnings(showcase):
    panes = showcase.panes
    assert panes.banner.headline.text() == "Page 4 holds a failed redaction"
    assert panes.banner.detail.text().startswith("2 of 12 pages have text that cannot be extracted. The document also")
    assert panes.banner.button.text() == "Recognise 2 pages"
    assert [title for (title,) in rows_of(panes.parts)] == [f"Page {number}" for number in range(1, 13)]
    assert dict(rows_of(panes.metadata)).items() >= {("Title", "Supply Agreement"), ("Language", "English")}
    assert ["No text layer", "2 places"] in [row[:2] for row in rows_of(panes.warnings)]
    showcase.wait(lambda: panes.page.view.images.whole)


@pytest.mark.parametrize("kind", ["txt", "md", "docx", "html"])
def test_a_file_without_pages_has_no_page_pane(user, samples, kind):
    user.drop(samples / f"return-policy.{kind}")
    user.wait_for_the_work()
    assert "return policy" in user.visible_text().lower()
    assert not user.panes.page.isVisible()
    assert not user.panes.banner.strip.isVisible()


def test_an_empty_file_says_so(user, tmp_path):
    (path := tmp_path / "empty.txt").touch()
    user.open(path).press("Ctrl+A", "Down", "F8", "Ctrl+2", "Ctrl+3", "Ctrl+4")
    assert user.panes.banner.headline.text() == "The file has no text"


def test_a_missing_file_gives_its_cause_and_remedy_in_the_window(user, tmp_path):
    error_page = user.open(tmp_path / "<b>gone.pdf").window.tab.error_page
    assert error_page.isVisible()
    assert error_page.headline.text() == "<b>gone.pdf could not be opened"
    assert (error_page.cause.text(), bool(error_page.remedy.text())) == ("There is no such file.", True)


def test_no_label_reads_markup(showcase):
    labels = [label for label in showcase.window.findChildren(QLabel) if label.text()]
    assert {label.textFormat().name for label in labels} == {"PlainText"}


def test_a_password_is_asked_for_until_it_is_right(user, tmp_path):
    lock = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "user_pw": "sesame", "owner_pw": "owner"}
    user.open(write_pdf(tmp_path / "locked.pdf", ["The code of the gate is written here."], **lock))
    for password, cause in ("guess", "The file is encrypted."), ("sesame", "That password is wrong."):
        assert user.window.tab.error_page.cause.text() == cause
        user.type(password)
        user.press("Return")
        user.wait_for_the_work()
    assert "code of the gate" in user.visible_text()


def test_a_limit_can_be_raised_from_its_error(user, tmp_path):
    path = write_pdf(tmp_path / "three.pdf", ["One of the three pages of this file."] * 3)
    user.session.open(str(path), replace(OPTIONS, limits=Limits(max_pages=2)))
    user.wait_for_the_work()
    assert user.window.tab.error_page.button.text() == "Raise the limit"
    user.press("Return")
    assert len(user.wait_for_the_work().session.contents.pages) == 3


@linux
def test_escape_cancels_and_keeps_the_pages_that_were_read(user, long_pdf):
    worker = open_and_stall(user, long_pdf)
    user.press("Esc")
    banner = user.wait_for_the_work().panes.banner
    assert banner.headline.text() == "Reading was cancelled"
    assert "parcel number 1 " in user.visible_text()
    assert not user.action("Export").isEnabled()
    user.wait(lambda: not worker.is_running())
    assert banner.button.text() == "Read again"


@linux
def test_a_crashing_worker_costs_one_page(user, long_pdf):
    worker = open_and_stall(user, long_pdf)
    worker.rlimit(psutil.RLIMIT_CORE, (0, 0))
    worker.send_signal(signal.SIGSEGV)
    with contextlib.suppress(psutil.NoSuchProcess):
        worker.resume()
    verdicts = [page.verdict for page in user.wait_for_the_work().session.contents.pages]
    assert (verdicts.count(Verdict.UNREADABLE), verdicts.count(Verdict.OK)) == (1, 199)
    ((title, _, message, _, _),) = rows_of(user.panes.warnings)
    assert (title, "crashed" in message) == ("Unreadable page", True)


@linux
def test_a_second_file_never_mixes_with_one_that_is_loading(user, long_pdf, tmp_path):
    open_and_stall(user, long_pdf)
    snapshot = user.session.loader.extraction.source.path
    user.open(write_pdf(tmp_path / "second.pdf", ["Only this belongs to the second file."]))
    assert [part.text for part in user.session.contents.parts] == ["Only this belongs to the second file."]
    user.wait(lambda: not snapshot.exists())


def test_a_changed_file_is_reloaded_at_the_same_place(user, tmp_path):
    sections = "".join(f"# Part {number}\n\nThe text of part {number}.\n\n" for number in range(1, 80))
    (path := tmp_path / "notes.md").write_text(sections)
    user.open(path).go_to("Part 50")
    before = user.point_of("# Part 51")
    (draft := tmp_path / "draft").write_text(sections.replace("of part 50", "as it was saved again"))
    draft.replace(path)
    user.wait(lambda: "saved again" in user.visible_text())
    assert (user.reference, user.point_of("# Part 51")) == ("section:50", before)


def test_a_file_that_vanishes_stays_on_screen(user, samples, tmp_path):
    user.open(shutil.copy(samples / "return-policy.txt", tmp_path))
    (tmp_path / "return-policy.txt").unlink()
    user.wait(lambda: "deleted" in user.window.tab.status.message.text())
    user.press("F5")
    assert user.wait_for_the_work().panes.banner.headline.text() == "The file could not be read again"
    assert "return policy" in user.visible_text().lower()


def test_a_folder_opens_its_documents_at_their_warning_and_back_returns(user, samples, tmp_path):
    (folder := tmp_path / "inbox").mkdir()
    shutil.copy(samples / "offer-under-review.docx", folder)
    user.drop(folder)
    table = user.window.focusWidget()
    user.wait(lambda: table.model().rowCount())
    user.press("Down", "Return")
    user.wait_for_the_work()
    assert user.session.location.warning
    assert user.action("Back to folder").isVisible()
    user.press("Alt+Left")
    assert user.window.tab.folder.isVisible()


def test_the_appearance_and_the_splitters_are_remembered(showcase, qtbot, pools):
    showcase.choose("Dark")
    showcase.panes.splitters[1].moveSplitter(400, 1)
    showcase.window.close()
    theme.apply("Light")
    qtbot.addWidget(again := MainWindow(pools))
    assert theme.colours() is DARK
    assert again.tab.workspace.splitters[1].saveState() == showcase.panes.splitters[1].saveState()
    User(qtbot, again, None).choose("Light")
    assert theme.colours() is LIGHT


@linux
def test_without_a_display_the_command_says_so(command):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    result = command(env={name: value for name, value in os.environ.items() if name not in hidden})
    assert (result.returncode, "needs a display" in result.stderr, "Traceback" in result.stderr) == (2, True, False)


@linux
def test_a_library_that_does_not_load_is_named(command, tmp_path):
    (tmp_path / "libEGL.so.1").write_text("not a library")
    result = command(env=os.environ | {"LD_LIBRARY_PATH": str(tmp_path)})
    assert (result.returncode, "libEGL.so.1" in result.stderr, "apt-get" in result.stderr) == (2, True, True)


def test_the_manual_lists_every_key(user, samples):
    manual = "".join(
        (samples.parents[1] / "docs" / page).read_text(encoding="utf-8") for page in ("window.md", "review.md")
    )
    actions = [action for menu in user.window.findChildren(QMenu) for action in menu.actions()]
    keys = [key for action in actions if (key := action.shortcut().toString())]
    assert len(keys) == len(set(keys)) > 20
    assert [key for key in keys if key not in manual] == []


def test_the_tree_names_blocks_that_print_no_words(user, tmp_path):
    document = pymupdf.open(stream=faulty_pdf(redacted=True))
    document.new_page().insert_text((72, 100), "The ferry leaves at noon.")
    document.set_toc([[1, "Exhibit B", 2], [1, "Another issue", 2]])
    document.xref_set_key(document.get_outline_xrefs()[1], "A", "<</S/GoToR/F(other.pdf)/D[1/Fit]>>")
    document.save(tmp_path / "a.pdf")
    tree = user.open(tmp_path / "a.pdf").panes.parts
    for row in 1, 0:
        tree.toggle(row)
    titles = [title for (title,) in rows_of(tree)]
    assert titles[2:] == ["Redacted text", "Page 2", "Exhibit B", "The ferry leaves at noon."]


def test_the_banner_keeps_a_scan_apart_from_its_failed_redaction(user, tmp_path):
    page = scanned(new_page("The warehouse opens at seven. Late deliveries wait outside."))
    page.insert_text((72, 600), SECRET)
    page.draw_rect((70, 588, 190, 605), fill=(0, 0, 0))
    page.parent.save(tmp_path / "a.pdf")
    banner = user.open(tmp_path / "a.pdf").panes.banner
    assert banner.headline.text() == "Page 1 holds a failed redaction"
    assert banner.detail.text() == "It also has text that cannot be extracted."
