import json
import os
import pickle
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import docx
import psutil
import pymupdf
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox

import inspector
from inspector.gui.state.pickling import in_pickle_batches
from inspector.gui.text.blocks import PictureViewRow
from inspector.model.page_status import PageStatus
from tests.formats.pdf.making import BODY, PROSE, new_page, saved, scanned, shifted
from tests.gui.user import OFFSCREEN, rows_of, write_pdf

pytestmark = OFFSCREEN

ARTICLE = "<p>" + "The tent is light, and it keeps out the rain for a whole season of walking. " * 6 + "</p>"


def word_file(path, picture):
    document = docx.Document()
    document.add_paragraph("The picture below came with the order.")
    document.add_picture(str(picture), width=docx.shared.Inches(4))
    document.save(path)
    return path


def test_the_markdown_tab_shows_what_is_exported_at_the_selection(showcase, tmp_path):
    showcase.go_to("Page 4")
    showcase.press("Ctrl+2")
    showcase.wait(lambda: showcase.view.row_model)
    assert "| Days late | Interest | Notice |" in showcase.visible_text()
    showcase.view.setFocus()
    showcase.press("Ctrl+A")
    assert showcase.copied() + "\n" == showcase.save("Markdown…", tmp_path / "out.md")


def test_chunks_follow_their_size_live_over_the_page_and_into_the_export(showcase, tmp_path):
    tab = showcase.switch_to("Chunks")
    showcase.wait(lambda: tab.chunks)
    before = len(tab.chunks)
    tab.size_box.setValue(120)
    showcase.wait(lambda: len(tab.chunks) > before)
    assert len({highlight.label for highlight in showcase.session.highlights[tab](4)}) > 1
    exported = json.loads(showcase.save("Chunks…", tmp_path / "chunks.json"))
    assert [chunk["content"] for chunk in exported] == [chunk.content for chunk in tab.chunks]


def test_a_click_in_the_chunks_leaves_their_colours_alone(showcase):
    tab = showcase.switch_to("Chunks")
    showcase.wait(lambda: tab.chunks)
    beside = QPoint(showcase.view.viewport().width() - 22, showcase.point_of("Supply").y())
    before = showcase.view.viewport().grab().toImage().pixelColor(beside)
    showcase.click_text("Supply")
    assert showcase.session.location.block is not None
    assert showcase.view.viewport().grab().toImage().pixelColor(beside) == before


def test_a_dropped_output_is_compared_and_f8_finds_what_it_lost(showcase, tmp_path):
    contents = showcase.session.contents
    lost = max(contents.parts[2].text.split("\n\n"), key=len)
    (theirs := tmp_path / "pipeline.txt").write_text(contents.document.text.replace(lost, ""), encoding="utf-8")
    tab = showcase.switch_to("Compare")
    showcase.drop(theirs)
    showcase.wait(lambda: tab.compared and tab.compared.comparison.other_name == "pipeline.txt")
    strip = showcase.panes.banner.strip
    assert [at + 1 for at, status in enumerate(strip.statuses) if status is PageStatus.ERROR] == [3]
    banner = showcase.panes.banner
    assert (banner.headline.text(), banner.button.text()) == ("1 difference from pipeline.txt", "Next difference")
    showcase.press("F8")
    assert (showcase.reference, tab.caption.text()[:7]) == ("page:3", "1 of 1.")
    assert lost[:40] in showcase.visible_text()
    assert showcase.session.location.boxes
    showcase.switch_to("Text")
    assert (strip.statuses[5], banner.button.text()) == (PageStatus.ERROR, "Recognise 2 pages")


def test_escape_kills_the_worker_that_is_comparing(user, samples):
    user.open(samples / "return-policy.txt")
    worker = psutil.Process(user.session.pools.extraction.submit(os.getpid).result())
    worker.suspend()
    tab = user.switch_to("Compare")
    user.drop(samples / "return-policy.md")
    QTest.qWait(200)  # By then the worker has been handed the work.
    user.press("Esc")
    user.wait(lambda: not worker.is_running())
    assert ("cancelled" in tab.message.text(), "Drop your own" in tab.message.text()) == (True, True)


def test_a_comparison_past_a_limit_points_to_the_command(user, samples):
    extraction = user.open(samples / "return-policy.txt").session.loader.extraction
    extraction.options = replace(extraction.options, limits=inspector.Limits(max_file_seconds=0.1))
    psutil.Process(extraction.pool.submit(os.getpid).result()).suspend()
    tab = user.switch_to("Compare")
    user.drop(samples / "return-policy.md")
    user.wait(lambda: not tab.task.busy)
    assert tab.message.text().endswith("Use the command 'inspector compare' for these.")


def test_a_file_that_cannot_be_compared_says_why(showcase, tmp_path):
    tab = showcase.switch_to("Compare")
    showcase.drop(tmp_path / "gone.txt")
    showcase.wait(lambda: not tab.task.busy)
    assert (tab.message.isVisible(), "gone.txt" in tab.message.text()) == (True, True)


def test_a_page_is_recognised_on_request_and_its_text_layer_stays_a_click_away(user, tmp_path):
    page = scanned(new_page())
    page.insert_textbox(BODY, "".join(map(shifted, PROSE)), fontsize=11, render_mode=3)
    garbled = "".join(map(shifted, "carrier collects"))
    assert garbled in user.open(saved(page, tmp_path)).visible_text()
    user.press_warning_button()
    user.wait_for_the_work()
    assert ("parcels" in user.visible_text(), garbled in user.visible_text()) == (True, False)
    assert [row[0] for row in rows_of(user.panes.warnings)] == ["Text recognised"]
    user.press_warning_button()
    assert ("parcels" in user.visible_text(), garbled in user.visible_text()) == (False, True)


def test_a_recovered_page_has_its_text_and_asks_for_no_ocr(showcase):
    showcase.go_to("Page 9")
    assert "each policy in January" in showcase.visible_text()
    assert showcase.panes.banner.strip.statuses[8] is PageStatus.ERROR
    (warning,) = showcase.session.contents.warnings_of(8)
    assert (warning.severity, "garbled text" in showcase.panes.banner.detail.text()) == ("error", True)


def test_a_reload_keeps_recognised_pages_until_they_get_a_text_layer(user, tmp_path):
    write_pdf(path := tmp_path / "notice.pdf", ["The warehouse opens at seven in the morning."])
    digital, scan = path.read_bytes(), pymupdf.open()
    for _ in range(2):
        page = scan.new_page()
        page.insert_image(page.rect, pixmap=pymupdf.open(stream=digital)[0].get_pixmap(dpi=120))
    scan.save(path)

    def recognised_after(*keys):
        user.press(*keys)
        return [page.recognised for page in user.wait_for_the_work().session.contents.pages]

    user.open(path)
    assert recognised_after("Ctrl+Shift+R") == recognised_after("F5") == [True, False]
    scan.delete_page(1)
    path.write_bytes(scan.tobytes())
    assert (recognised_after("F5"), "warehouse" in user.visible_text()) == ([True], True)
    path.write_bytes(digital)
    assert recognised_after("F5") == [False]


def test_cancelled_recognition_leaves_the_document_whole(showcase):
    showcase.panes.banner.button.click()
    showcase.press("Esc")
    showcase.wait(lambda: showcase.session.ready)
    assert showcase.panes.banner.button.text() == "Recognise 2 pages"


def test_boilerplate_is_shown_and_can_be_brought_back(user, tmp_path):
    page = f"<nav><a href='/'>Home of the shop</a></nav><main><h1>Tents</h1>{ARTICLE}</main>"
    page += "<aside id='note'><p>A note aside.</p></aside>"
    (path := tmp_path / "shop.html").write_text(page)
    pane = user.open(path).panes.tabs.text
    assert ("Home of the shop" in user.visible_text(), "Home of the shop" in user.session.contents.document.text) == (
        True,
        False,
    )
    pane.boilerplate.click()
    assert "Home of the shop" in user.wait_for_the_work().save("Plain text…", tmp_path / "out.txt")
    pane.boilerplate.click()
    user.wait_for_the_work()
    pane.selector.setFocus()
    user.type("#note")
    user.wait(lambda: user.session.contents.document.text == "A note aside.")
    user.type("[")
    user.wait(lambda: user.session.error)
    banner = user.panes.banner
    assert (pane.selector.hasFocus(), "#note[" in banner.detail.text()) == (True, True)
    assert (banner.headline.text(), banner.button.isVisible()) == ("The selector was not applied", False)


def test_a_script_only_page_at_an_address_is_run_in_a_browser_on_request(user, tmp_path):
    script = f"document.getElementById('root').innerHTML = `{ARTICLE}`"
    (tmp_path / "app.js").write_text(script)
    (tmp_path / "app.html").write_text("<div id='root'></div><script src='app.js'></script>")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        user.press("Ctrl+L")
        dialog = user.window.findChild(QInputDialog)
        dialog.setTextValue(f"http://reader:secret@127.0.0.1:{server.server_port}/app.html")
        dialog.accept()
        assert rows_of(user.wait_for_the_work().panes.warnings)[0][0] == "Needs JavaScript"
        assert "secret" not in user.window.windowTitle() + user.window.preferences.recent[0]
        user.press_warning_button()
        assert "The tent is light" in user.wait_for_the_work().visible_text()
        server.shutdown()


def test_a_word_file_s_picture_is_shown_and_saved(user, tmp_path, monkeypatch):
    Image.new("RGB", (90, 60), "teal").save(tmp_path / "teal.png")
    user.open(word_file(tmp_path / "colours.docx", tmp_path / "teal.png"))
    (y,) = [y for _, row, y in user.view.rows() if isinstance(row, PictureViewRow)]
    user.wait(lambda: user.view.viewport().grab().toImage().pixelColor(50, round(y) + 30).name() == "#008080")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    user.choose("Pictures…")
    user.wait(lambda: "Saved 1 picture" in user.window.tab.status.message.text())
    assert len(list((tmp_path / "colours.docx.pictures").iterdir())) == 1


def test_zooming_the_text_enlarges_its_pictures(user, tmp_path):
    Image.new("RGB", (600, 800), "teal").save(tmp_path / "teal.png")
    user.open(word_file(tmp_path / "colours.docx", tmp_path / "teal.png")).press(*["Ctrl+="] * 3)
    (y,) = [y for _, row, y in user.view.rows() if isinstance(row, PictureViewRow)]
    user.wait(lambda: user.view.viewport().grab().toImage().pixelColor(200, round(y) + 30).name() == "#008080")


def test_an_export_never_replaces_the_document(user, tmp_path, monkeypatch):
    (path := tmp_path / "notes.txt").write_text("Words that must stay as they are.\r\n", newline="")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    user.open(path).choose("Plain text…")
    user.wait(lambda: user.window.findChild(QMessageBox))
    assert "Nothing was saved" in user.window.findChild(QMessageBox).text()
    assert path.read_bytes().endswith(b"\r\n")


def test_a_tag_in_a_file_s_name_does_not_reach_the_save_dialog(user, tmp_path, monkeypatch):
    (path := tmp_path / "<h1>notes.txt").write_text("Some words.")
    proposals = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *asked: proposals.append(asked[2]) or ("", ""))
    user.open(path).choose("Markdown…")
    assert proposals == [str(tmp_path / "_h1_notes.txt.md")]


def test_a_word_file_s_picture_of_text_is_recognised_on_request(user, tmp_path):
    lines = ["The warehouse opens at seven.", "Late deliveries wait until noon.", "Drivers sign at the gate."] * 2
    page = pymupdf.open().new_page(width=300, height=180)
    page.insert_text((20, 35), lines, fontsize=15)
    page.get_pixmap(dpi=200).save(tmp_path / "notice.png")
    user.open(word_file(tmp_path / "notice.docx", tmp_path / "notice.png"))
    assert "warehouse" not in user.visible_text()
    user.press_warning_button()
    assert "The warehouse opens at seven" in user.wait_for_the_work().session.contents.document.text


def test_a_long_table_arrives_whole_in_the_worker_that_compares(tmp_path):
    rows = "".join(f"<tr><td>Item {number}</td><td>{number}</td></tr>" for number in range(600))
    (path := tmp_path / "items.html").write_text(f"<main>{ARTICLE * 600}<table>{rows}</table></main>")
    document = inspector.extract(path, isolate=False)
    assert max(len(block.runs) for block in document.blocks) >= 1200
    assert pickle.loads(pickle.dumps(in_pickle_batches(document))) == document
