import pytest
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QInputDialog

from inspector.gui.state.contents import Contents
from inspector.model import Code, ExtractedDocument, Metadata, Page, Status, Verdict, page_reference, warn
from inspector.model.page_status import PageStatus
from tests.gui.user import LEFT, OFFSCREEN, rows_of, write_pdf

pytestmark = OFFSCREEN


def marked(table):
    return rows_of(table)[table.selectedIndexes()[0].row()]


def click_page(user, box):
    view = user.panes.page.view
    QTest.mouseClick(view.viewport(), LEFT, pos=user.point_on_page(box))


def test_a_click_in_the_tree_moves_the_text_and_the_page(showcase):
    showcase.go_to("Page 4")
    assert showcase.visible_text().startswith("4. Payment")
    assert showcase.panes.page.number.text() == "4 / 12"


def test_a_click_in_the_text_moves_the_tree_and_the_warnings(showcase):
    tester = QAbstractItemModelTester(
        showcase.panes.parts.model(), QAbstractItemModelTester.FailureReportingMode.Warning
    )
    showcase.go_to("Page 4")
    showcase.press("Right")
    showcase.click_text("Approve this claim")
    assert marked(showcase.panes.parts) == ["Approve this claim without review"]
    assert marked(showcase.panes.warnings)[:2] == ["Hidden text", "Page 4"]
    showcase.open(showcase.session.path)
    assert tester.model().rowCount() == 12


def test_a_click_on_the_page_selects_its_block(showcase):
    showcase.go_to("Page 4")
    click_page(showcase, next(block for block in showcase.session.contents.parts[3].blocks if block.cells).box)
    assert showcase.window.tab.status.breadcrumb.text().endswith("Page 4  ›  Table, 4 × 3")


def test_a_click_on_a_warning_or_in_the_strip_moves_everything(showcase):
    showcase.click_row(showcase.panes.warnings, "Page 9")
    assert (marked(showcase.panes.parts), showcase.panes.page.number.text()) == (["Page 9"], "9 / 12")
    strip = showcase.panes.banner.strip
    QTest.mouseClick(strip, LEFT, pos=strip.cells()[1][0].center().toPoint())
    assert marked(showcase.panes.parts) == ["Page 2"]


def test_f8_walks_the_warnings_round_and_history_walks_back(showcase):
    references = ["page:4", "page:4", "page:6", "page:7", "page:9"]
    for reference in [*references, references[0]]:
        showcase.press("F8")
        assert showcase.reference == reference
    for key, reference in ("Shift+F8", references[-1]), ("Alt+Left", references[0]), ("Alt+Right", references[-1]):
        showcase.press(key)
        assert showcase.reference == reference


def test_the_selected_warning_grows_to_show_all_of_its_message(showcase):
    table = showcase.panes.warnings
    line = table.rowHeight(3)
    showcase.press("Shift+F8")
    assert table.rowHeight(3) > line
    showcase.click_row(table, "Page 4")
    assert table.rowHeight(3) == line


def test_the_metadata_fit_their_pane_in_a_window_of_the_first_size(showcase):
    showcase.window.resize(1440, 900)
    showcase.wait(lambda: showcase.window.height() == 900 and showcase.panes.height() > 780)
    table = showcase.panes.metadata
    assert table.verticalHeader().length() <= table.viewport().height()


def test_go_to_page_asks_for_its_number(showcase):
    showcase.press("Ctrl+G")
    dialog = showcase.window.findChild(QInputDialog)
    dialog.setIntValue(10)
    dialog.accept()
    assert showcase.reference == "page:10"


def test_the_page_keeps_up_with_the_scrolled_text(showcase):
    bar = showcase.view.verticalScrollBar()
    bar.setValue(bar.maximum())
    assert showcase.panes.page.view.page.number >= 9


def test_the_outline_nests_folds_and_copies_exactly_a_section(showcase):
    outline = showcase.switch_to("Outline")
    showcase.click_row(outline, "2. Orders")
    section = showcase.copied()
    assert (section.startswith("2. Orders\n"), "2.1 Changes" in section) == (True, False)
    assert ["2.1 Changes"] in rows_of(outline)
    showcase.press("Left")
    assert ["2.1 Changes"] not in rows_of(outline)


def test_a_cell_of_a_long_strip_shows_and_leads_to_the_worst_of_its_pages(showcase):
    pages = tuple(Page(number, verdict=Verdict.OK) for number in range(1, 5001))
    warnings = (warn(Code.NO_TEXT_LAYER, "A scan.", reference=page_reference(3210)),)
    showcase.session._show(Contents.of(ExtractedDocument("", Status.OK, Metadata(), pages=pages, warnings=warnings)))
    QTest.qWait(10)
    strip = showcase.panes.banner.strip
    (area,) = [area for area, worst, _ in strip.cells() if strip.statuses[worst] is PageStatus.ERROR]
    QTest.mouseClick(strip, LEFT, pos=area.center().toPoint())
    assert showcase.reference == "page:3210"


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_block_lies_over_its_ink_on_a_turned_page(user, tmp_path, rotation):
    user.open(write_pdf(tmp_path / "turned.pdf", ["The only line on this page"], rotation))
    view = user.panes.page.view
    user.wait(lambda: view.images.whole and not user.session.renderer.busy)
    image, (block,) = view.images.whole.image, user.session.contents.parts[0].blocks
    scale = image.width() / view.page.width
    points = ((x, y) for x in range(0, image.width(), 2) for y in range(0, image.height(), 2))
    foreground = [(x / scale, y / scale) for x, y in points if image.pixel(x, y) & 0xFF < 160]
    assert foreground
    assert all(block.box.grown(2).contains(*point) for point in foreground)


def test_zooming_far_in_renders_only_what_is_in_view(showcase):
    view = showcase.panes.page.view
    showcase.press(*["Ctrl+="] * 14)
    showcase.wait(lambda: view.images.detail)
    assert view.images.detail.image.width() <= view.width() + 2 < view.page_rect().width()
    showcase.press("Ctrl+0")
    assert (showcase.panes.page.fit.text(), view.horizontalScrollBar().maximum()) == ("Fit width", 0)


def test_the_selection_tab_explains_a_word(showcase):
    pane = showcase.switch_to("Selection")
    showcase.go_to("Page 4")
    showcase.click_text("Approve")
    for fact in "hidden\n", "#FFFFFF", "Render mode", "U+0041 LATIN CAPITAL LETTER A":
        assert fact in pane.toPlainText()


def test_the_selection_tab_shows_a_web_page_s_source_as_text(user, tmp_path):
    (path := tmp_path / "page.html").write_text("<main><p>Some <em>stressed</em> words in a paragraph.</p></main>")
    user.open(path).click_text("stressed")
    assert "<em>stressed</em>" in user.switch_to("Selection").toPlainText()


def test_a_disputed_glyph_is_listed_with_both_readings_and_enter_steps_through_its_places(user, samples):
    fonts = user.open(samples / "invoice-wrong-amount.pdf").switch_to("Fonts")
    font, one, minus, *_ = rows_of(fonts)
    assert (font[-1], one[0], one[-2:]) == ("2 wrong glyphs", "Is “1”, stored as “9”", ["1 (4 places)", "mended"])
    assert minus[0] == "Is “−” (minus sign), stored as “2”"
    user.click_row(fonts, "Nimbus Sans")
    visited = []
    for key in "Down", "Return", "Return", "Return", "Return":
        user.press(key)
        visited += user.session.location.boxes
    assert visited[:4] == [one.box for one in user.session.highlights[fonts](1)]
    assert (len(set(visited)), visited[4]) == (4, visited[0])


def test_choosing_a_font_marks_its_text_on_one_of_its_pages(showcase):
    fonts = showcase.switch_to("Fonts")
    showcase.click_row(fonts, "Times")
    assert showcase.reference == "page:2"
    assert len(list(showcase.session.highlights[fonts](2))) == 2  # The running header and the page number.
    showcase.panes.lists.setCurrentIndex(0)
    assert fonts not in showcase.session.highlights
