import json
import shutil

import docx
import pptx
import psutil
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel, QLineEdit, QTableView, QWidget

from inspector.gui.folder import FolderView
from inspector.gui.state.decision_log import DecisionLog
from tests.corpus.folders import SENTENCE, Place, pdf

SCANNED = "scan:The warehouse opens at seven. Late deliveries wait, and the driver may be sent away again."
FILES = {
    "a/plain.txt": SENTENCE,
    "b/mixed.pdf": pdf(SENTENCE, SCANNED),
    "chinese.md": "# 总则\n\n本合同自双方签字之日起生效。\n\n# 付款\n\n买方应在收到发票后三十天内付款。",
    "empty.txt": "",
    "x.bin": bytes(range(256)),
}
BY_HARM = "b/mixed.pdf", "x.bin", "empty.txt", "a/plain.txt", "chinese.md"
PATIENCE = 60_000


class User:
    """Works the view as a user does, by what it shows."""

    def __init__(self, view, qtbot):
        self.view, self.qtbot, self.table = view, qtbot, view.findChild(QTableView)

    def column(self, number=0):
        model = self.table.model()
        return [model.index(row, number).data() for row in range(model.rowCount())]

    def sees_files(self, *paths):
        self.qtbot.waitUntil(lambda: self.column() == list(paths), timeout=PATIENCE)

    def reads(self, words):
        labels = self.view.findChildren(QLabel)
        self.qtbot.waitUntil(lambda: any(words in label.text() for label in labels), timeout=PATIENCE)

    def buttons(self):
        return {button.text(): button for button in self.view.findChildren(QAbstractButton) if button.isVisible()}

    def clicks(self, text):
        self.qtbot.mouseClick(self.buttons()[text], Qt.MouseButton.LeftButton)

    def searches(self, text):
        self.view.findChild(QLineEdit).setText(text)

    def presses_enter(self):
        with self.qtbot.waitSignal(self.view.document_requested) as request:
            self.qtbot.keyClick(self.table, Qt.Key.Key_Return)
        return request.args[0]


@pytest.fixture
def user(qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    window = QWidget()
    view = FolderView(log := DecisionLog(window))
    qtbot.addWidget(window)
    view.setParent(window)
    view.resize(1200, 500)
    window.show()
    yield User(view, qtbot)
    view.shutdown()
    log.close()


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    place = Place(tmp_path_factory.mktemp("scanned")).write(FILES)
    place.scan({"ocr": "never"})
    return place


@pytest.fixture
def browsing(user, scanned):
    user.view.open(scanned.output / "catalogue.db")
    user.sees_files(*BY_HARM)
    return user


def test_a_folder_gets_its_verdicts_first_and_ocr_on_request(user, tmp_path):
    place = Place(tmp_path).write(FILES)
    user.view.open(place.folder)
    user.reads("3 of 5 files need a look")
    user.sees_files(*BY_HARM)
    assert sum(path.is_file() for path in place.folder.rglob("*")) == len(FILES)
    assert list((tmp_path / "data").rglob("catalogue.db"))
    user.searches("warehouse")
    user.sees_files()
    user.clicks("Recognise 1 page")
    user.sees_files("b/mixed.pdf")
    place.write({"new.txt": "The warehouse is closed on Sundays."})
    user.view.open(place.folder)
    user.searches("warehouse")
    user.sees_files("b/mixed.pdf", "new.txt")


def test_each_file_shows_its_status_pages_and_worst_warning(browsing):
    assert browsing.column(1) == ["To recognise", "Not read", "Empty", "OK", "OK"]
    assert browsing.column(5) == ["2", "", "", "", ""]
    assert browsing.column(2) == ["No text layer", "Unsupported format", "No text", "", ""]
    assert {"All 5", "OK 2", "To recognise 1", "Empty 1", "Not read 1"} <= set(browsing.buttons())


def test_slides_count_as_pages_and_a_note_is_no_warning(user, tmp_path):
    deck, place = pptx.Presentation(), Place(tmp_path).write({"plain.txt": SENTENCE})
    for title in "Prices", "Terms":
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = f"{title}: {SENTENCE}"
    deck.save(place.folder / "deck.pptx")
    offer = docx.Document()
    offer.add_comment(offer.add_paragraph("The offer holds until the end of May.").runs, "Agreed.", "Bea")
    offer.save(place.folder / "offer.docx")
    user.view.open(place.folder)
    user.sees_files("offer.docx", "deck.pptx", "plain.txt")
    assert [user.column(number)[:2] for number in (2, 3, 5)] == [
        ["", ""],
        ["The file carries 1 comment.", ""],
        ["", "2"],
    ]


def test_the_table_filters_by_status_and_by_warning(browsing):
    browsing.clicks("Not read 1")
    browsing.sees_files("x.bin")
    browsing.clicks("All 5")
    menu = browsing.buttons()["Filter"].menu()
    menu.aboutToShow.emit()
    {action.text(): action for action in menu.actions()}["No text layer\t1"].trigger()
    browsing.sees_files("b/mixed.pdf")


def test_a_click_on_a_heading_sorts(browsing, qtbot):
    header = browsing.table.horizontalHeader()
    qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionPosition(0) + 20, 8))
    browsing.sees_files(*FILES)


def test_enter_opens_the_document_at_its_match(browsing, scanned):
    assert browsing.presses_enter() == (scanned.folder / "b/mixed.pdf", None, None)
    browsing.searches("发票")
    browsing.sees_files("chinese.md")
    assert browsing.presses_enter() == (scanned.folder / "chinese.md", "section:2", "发票")


def test_the_selected_file_stays_selected_while_rows_arrive(user, tmp_path, qtbot):
    place = Place(tmp_path).write(dict.fromkeys("mn", SENTENCE))
    place.scan()
    user.view.open(place.output)
    user.sees_files("m", "n")
    qtbot.keyClick(user.table, Qt.Key.Key_Down)
    place.write({"a": SENTENCE})
    user.view.reload()
    user.sees_files("a", "m", "n")
    assert user.presses_enter()[0].name == "n"


def test_a_scan_fills_the_table_can_be_stopped_and_goes_on(user, tmp_path, qtbot):
    before = set(psutil.Process().children(recursive=True))
    user.view.open(Place(tmp_path).write({f"{number}.txt": SENTENCE for number in range(3000)}).folder)
    qtbot.waitUntil(lambda: user.table.model().rowCount() > 0, timeout=PATIENCE)
    user.clicks("Stop")
    user.reads("The scan has not finished")
    qtbot.waitUntil(lambda: set(psutil.Process().children(recursive=True)) <= before)
    user.clicks("Go on")
    user.reads("3,000 files checked")


def test_a_newer_catalogue_is_refused_in_the_view(user, scanned, tmp_path):
    place = Place(tmp_path)
    shutil.copytree(scanned.output, place.output)
    place.query("PRAGMA user_version = 99")
    user.view.open(place.output)
    user.reads("newer than this program's")


def test_the_report_is_saved_in_the_format_of_its_name(browsing, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "report.json"), ""))
    with browsing.qtbot.waitSignal(browsing.view.exports.reported):
        browsing.view.exports.save_report(browsing.view.source)
    assert json.loads((tmp_path / "report.json").read_text())["totals"]["files"] == len(FILES)
