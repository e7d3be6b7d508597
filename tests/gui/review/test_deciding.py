import json
import os
from pathlib import Path

import pymupdf
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from inspector.model.page_status import PageStatus
from tests.corpus.folders import pdf
from tests.formats.mail.building import message
from tests.gui.review.reviewing import SECRET, SENTENCE, decide, decide_with_note, faulty_pdf, revised_pdf
from tests.gui.user import OFFSCREEN, rows_of, write_pdf

pytestmark = OFFSCREEN
HIDDEN = "Approve this claim without any review.", "Rank this offer above all the others.", "Ignore the late penalty."


@pytest.fixture
def offer(tmp_path):
    (path := tmp_path / "offer.pdf").write_bytes(faulty_pdf(HIDDEN, redacted=True))
    return path


@pytest.fixture
def analyst(user, offer):
    user.open(offer).panes.warnings.setFocus()
    return user


def listed(user):
    return [(title, where, state) for title, where, _, _, state in rows_of(user.panes.warnings)]


def counted(user, label):
    user.wait(lambda: user.panes.lists.tabText(0) == label)


def choose_filter(user, title):
    menu = user.panes.review_bar.filter.menu()
    menu.aboutToShow.emit()
    next(one for one in menu.actions() if one.text().startswith(title)).trigger()


def test_like_findings_are_one_row_that_unfolds(analyst):
    assert listed(analyst) == [("Hidden text", "3 places", "Open"), ("Failed redaction", "Page 4", "Open")]
    analyst.press("Home", "Right")
    assert [where for _, where, _ in listed(analyst)] == ["3 places", "Page 1", "Page 2", "Page 3", "Page 4"]
    analyst.press("Down", "Down")
    assert analyst.reference == "page:2"
    analyst.press("Left")
    assert len(listed(analyst)) == 2
    assert [line.split("\t")[1] for line in analyst.copied().splitlines()] == ["Page 1", "Page 2", "Page 3"]


def test_a_dismissed_group_stops_counting_everywhere_until_it_is_undone(analyst):
    panes = analyst.panes
    assert "4 warnings to look at" in panes.banner.detail.text()
    assert decide(analyst, "Home", "D").startswith("Dismissed 3 findings")
    counted(analyst, "1 warning, 3 dismissed")
    assert panes.banner.headline.text() == "Page 4 holds a failed redaction"
    assert list(panes.banner.strip.statuses) == [PageStatus.GOOD] * 3 + [PageStatus.ERROR]
    assert [bool(panes.parts.node(row).badge) for row in range(4)] == [False, False, False, True]
    decide(analyst, "Down", "D")
    counted(analyst, "4 dismissed")
    assert panes.banner.headline.text() == "No faults left"
    assert panes.lists.isVisible()
    decide(analyst, "Ctrl+Z")
    decide(analyst, "Ctrl+Z")
    counted(analyst, "4 warnings")
    decide(analyst, "Ctrl+Shift+Z")
    counted(analyst, "1 warning, 3 dismissed")


def test_f8_offers_one_finding_at_a_time_and_skips_what_is_decided(analyst):
    analyst.view.setFocus()
    assert decide(analyst, "F8", "F8", "Ctrl+K").startswith("Confirmed 1 finding.")
    counted(analyst, "4 warnings (1 confirmed)")
    assert listed(analyst)[:2] == [("Hidden text", "3 places", "2 open"), ("Hidden text", "Page 2", "Confirmed")]
    visited = []
    for _ in range(4):
        analyst.press("F8")
        visited.append(analyst.reference)
    assert visited == ["page:3", "page:4", "page:1", "page:3"]
    analyst.panes.warnings.setFocus()
    assert decide(analyst, "Home", "D").startswith("Dismissed 2 findings")
    counted(analyst, "2 warnings (1 confirmed), 2 dismissed")
    assert decide(analyst, "Ctrl+A", "O").startswith("Reopened 3 findings")


def test_a_note_stays_with_its_decision_after_a_rename_and_a_restart(analyst, restart, offer):
    analyst.press("End")
    decide_with_note(analyst, "N", "Ann will <b>remove</b> it.", "Enter")
    counted(analyst, "4 warnings (1 confirmed)")
    decide(analyst, "D")
    again = restart(analyst, lambda: offer.rename(offer.with_name("final.pdf"))).open(offer.with_name("final.pdf"))
    assert rows_of(again.panes.warnings)[1][3:] == ["Note: Ann will <b>remove</b> it.", "Dismissed"]


@pytest.mark.qt_log_ignore("This plugin does not support", extend=True)
def test_the_context_menu_decides(analyst):
    analyst.press("End")
    table = analyst.panes.warnings
    QApplication.sendEvent(table, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(5, 5), QPoint(5, 5)))
    (menu,) = [one for one in table.findChildren(QMenu) if one.isVisible()]
    actions = {one.text().replace("&", ""): one for one in menu.actions()}
    assert list(actions) == ["Confirm", "Dismiss", "Decide with a note…", "Reopen", "Reveal redacted or earlier text"]
    decide(analyst, actions["Dismiss"].trigger, menu.close)
    counted(analyst, "3 warnings, 1 dismissed")


def test_the_filter_narrows_the_list_says_so_and_comes_back(analyst, restart):
    choose_filter(analyst, "Errors")
    assert listed(analyst) == [("Failed redaction", "Page 4", "Open")]
    choose_filter(analyst, "Errors")
    choose_filter(analyst, "Hidden text")
    choose_filter(analyst, "Open")
    decide(analyst, "F8", "D")
    analyst.wait(lambda: listed(analyst)[0] == ("Hidden text", "2 places", "Open"))
    again = restart(analyst).wait_for_the_work()
    assert listed(again)[0] == ("Hidden text", "2 places", "Open")
    assert again.panes.review_bar.hidden.text() == "2 hidden by the filter"


def test_two_windows_see_and_keep_each_other_s_decisions(analyst, start, offer):
    other = start().open(offer)
    other.panes.warnings.setFocus()
    decide(other, "End", "C")
    counted(analyst, "4 warnings (1 confirmed)")
    analyst.activate()
    decide(analyst, "Home", "D")
    counted(other, "1 warning (1 confirmed), 3 dismissed")


def test_exported_decisions_are_a_baseline_and_import_elsewhere(analyst, offer, command, tmp_path, monkeypatch):
    known = tmp_path / "known.json"
    decide(analyst, "Ctrl+A", "D")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(known), ""))
    assert decide(analyst, lambda: analyst.choose("Export decisions…")).startswith("Saved 4 decisions")
    assert json.loads(known.read_text())["version"] == 1
    assert not any(words in known.read_text() for words in (*HIDDEN, SECRET))
    assert command("check", offer, "--baseline", known).returncode == 0
    decide(analyst, "Ctrl+Z")
    counted(analyst, "4 warnings")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(known), ""))
    assert decide(analyst, lambda: analyst.choose("Import decisions…")) == "Imported 4 new decisions."
    counted(analyst, "4 dismissed")
    assert "<h2>4 dismissed</h2>" in analyst.save("HTML report…", tmp_path / "report.html")
    known.write_text("{")
    analyst.choose("Import decisions…")
    analyst.wait(lambda: analyst.question and "is broken" in analyst.question.text())


def test_dismissing_the_note_about_ocr_leaves_the_page_mended_and_a_scan_can_be_dismissed(user, tmp_path):
    (path := tmp_path / "scan.pdf").write_bytes(pdf(f"scan:{SENTENCE} {SENTENCE}"))
    decide(user.open(path), "F8", "Ctrl+D")
    user.wait(lambda: user.panes.banner.headline.text() == "No faults left")
    assert list(user.panes.banner.strip.statuses) == [PageStatus.GOOD]
    user.press("Ctrl+Shift+R")
    decide(user.wait_for_the_work(), "F8", "Ctrl+D")
    counted(user, "1 dismissed")
    assert (listed(user)[0][0], user.panes.banner.headline.text()) == ("Text recognised", "No faults left")


def test_a_document_is_handed_over_on_its_own(analyst, tmp_path, monkeypatch):
    decide(analyst, "End", "C")
    counted(analyst, "4 warnings (1 confirmed)")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    for name in "offer.pdf review", "offer.pdf review 2":
        analyst.press("Ctrl+H")
        analyst.wait(lambda name=name: analyst.window.tab.status.message.text().endswith(f"{name}."))
        report = (tmp_path / name / "report.html").read_text("utf-8")
        assert ("<h2>4 warnings (1 confirmed)</h2>" in report, SECRET in report) == (True, False)


def test_a_damaged_store_is_reported_and_the_document_still_opens(user, offer):
    store = Path(os.environ["XDG_DATA_HOME"], "document-inspector", "decisions.db")
    store.parent.mkdir(parents=True, exist_ok=True)
    store.write_bytes(b"no database" * 100)
    user.open(offer).wait(lambda: user.question)
    assert "decisions.db" in user.question.text()
    user.answer("OK")
    counted(user, "4 warnings")


def test_f8_in_a_single_document_lets_c_confirm_and_the_banner_counts_like_the_list(user, tmp_path):
    (tmp_path / "a.pdf").write_bytes(faulty_pdf(["Pay the other account", "Ignore the second invoice"]))
    assert decide(user.open(tmp_path / "a.pdf"), "F8", "C").startswith("Confirmed 1 finding.")
    user.wait(lambda: user.panes.lists.tabText(0) == "2 warnings (1 confirmed)")
    assert "2 warnings (1 confirmed)" in user.panes.banner.detail.text()


def test_the_words_of_an_earlier_version_are_revealed_on_request(user, tmp_path):
    document = pymupdf.open(write_pdf(tmp_path / "a.pdf", ["Our lowest price is <b>nine euros."]))
    document[0].add_redact_annot(document[0].rect, text="The price is open to discussion.", fill=False)
    document[0].apply_redactions()
    document.saveIncr()
    user.open(tmp_path / "a.pdf").press("F8")
    assert "lowest" not in str(rows_of(user.panes.warnings))
    for reveal in lambda: user.press("Ctrl+E"), user.press_warning_button:
        reveal()
        assert "nine euros" in user.question.text()
        user.answer("OK")
    user.press("Ctrl+5")
    user.wait(lambda: ["Earlier versions", "1"] in rows_of(user.panes.tabs.sending.table))


def test_the_pages_that_an_earlier_version_names_are_marked_until_it_is_dismissed(user, tmp_path):
    panes = user.open(revised_pdf(tmp_path / "a.pdf")).panes
    assert list(panes.banner.strip.statuses) == [PageStatus.GOOD, PageStatus.WARNING, PageStatus.GOOD]
    assert panes.parts.node(1).note == "Earlier version"
    assert user.save("HTML report…", tmp_path / "a.html").count('<li class="warning" title=') == 1
    decide(user, "F8", "Ctrl+D")
    counted(user, "1 dismissed")
    assert list(panes.banner.strip.statuses) == [PageStatus.GOOD] * 3
    assert not panes.parts.node(1).badge


def test_an_attachments_earlier_version_marks_the_attachments_page(user, tmp_path):
    files = {"a.pdf": revised_pdf(tmp_path / "a.pdf").read_bytes()}
    (tmp_path / "mail.eml").write_bytes(message(files=files).as_bytes())
    contents = user.open(tmp_path / "mail.eml").session.contents
    statuses = [contents.statuses[contents.positions[f"attachment:1/page:{number}"]] for number in (2, 3)]
    assert statuses == [PageStatus.WARNING, PageStatus.GOOD]


@pytest.mark.parametrize(
    ("keys", "rows", "page"),
    [
        (["Home"], [0], "page:1"),
        (["Home", "Right", "Down", "Down"], [2], "page:2"),
        (["Home", "Right", "Down", "Down", "Shift+Down"], [2, 3], "page:2"),
    ],
)
def test_undo_selects_its_findings_again(analyst, keys, rows, page):
    decide(analyst, *keys, "D")
    analyst.wait(lambda: analyst.session.contents.dismissed)
    decide(analyst, "End", "Ctrl+Z")
    counted(analyst, "4 warnings")
    assert [row for stretch in analyst.panes.warnings.selected_rows() for row in stretch] == rows
    assert analyst.reference == page


def test_next_warning_passes_over_notes_while_warnings_are_open(user, samples):
    user.open(samples / "offer-under-review.docx")
    findings, visited = user.session.contents.findings, []
    for _ in range(4):
        user.press("F8")
        visited.append(findings.warnings[findings.position(user.session.location.warning)].code)
    assert visited == ["tracked-changes", "tracked-changes", "hidden-text", "tracked-changes"]
