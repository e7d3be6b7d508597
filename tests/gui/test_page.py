"""The page pane: zooming and turning, selecting on it, and the pages that LibreOffice lays out."""

import shutil

import docx
import pymupdf
import pytest
from docx.enum.text import WD_COLOR_INDEX
from PySide6.QtCore import QRectF
from PySide6.QtTest import QTest

from inspector.gui.page import overlays
from inspector.gui.page.scroller import rectangle
from inspector.model import Box
from tests.formats.pdf.making import PROSE, new_page, saved, scanned
from tests.gui.user import LEFT, OFFSCREEN, write_pdf

pytestmark = OFFSCREEN

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


def settled(user):
    """The page view, once it has its picture and its words."""
    view = user.panes.page.view
    user.wait(lambda: view.images.whole and view.images.words.words and not user.session.renderer.busy)
    return view


def box_of(user, text):
    return next(word.box for word in settled(user).images.words.words if word.text == text)


def greys(view, box):
    """The grey levels in this part of the page's picture."""
    image = view.images.whole.image
    area = rectangle(box.scaled(image.width() / view.images.whole.width)).toRect()
    return {
        image.pixelColor(x, y).lightness()
        for x in range(area.left(), area.right())
        for y in range(area.top(), area.bottom())
    }


def test_the_whole_page_fits_upright_and_turned(showcase):
    view = settled(showcase)
    for key, is_tall in ("Ctrl+9", True), ("Ctrl+]", False), ("Ctrl+[", True):
        showcase.press(key)
        place = view.page_rect()
        assert (QRectF(view.viewport().rect()).contains(place), place.height() > place.width()) == (True, is_tall)


def test_full_screen_is_left_with_escape(showcase):
    showcase.press("F11")
    assert showcase.window.isFullScreen()
    showcase.press("Esc")
    assert not showcase.window.isFullScreen()


@pytest.mark.parametrize("turns", range(4))
def test_words_dragged_over_on_the_page_are_selected_in_the_text_and_copied(showcase, turns):
    showcase.go_to("Page 4")
    showcase.press("Ctrl+9", *["Ctrl+]"] * turns)
    view = settled(showcase)
    first, last = (showcase.point_on_page(box_of(showcase, word)) for word in ("invoice", "payments"))
    QTest.mousePress(view.viewport(), LEFT, pos=first)
    QTest.mouseMove(view.viewport(), last)
    QTest.mouseRelease(view.viewport(), LEFT, pos=last)
    assert showcase.view.selection == showcase.session.selected_text
    showcase.panes.tabs.setCurrentIndex(1)
    view.setFocus()
    assert showcase.copied() == "invoice within thirty days of its receipt by the finance office. Late payments"


def test_a_drag_over_a_redaction_and_hidden_text_copies_neither(showcase):
    showcase.go_to("Page 4")
    showcase.press("Ctrl+9")
    view = settled(showcase)
    QTest.mousePress(view.viewport(), LEFT, pos=showcase.point_on_page(box_of(showcase, "Payments")))
    QTest.mouseMove(view.viewport(), showcase.point_on_page(box_of(showcase, "review")))
    assert showcase.copied() == "Payments go to account [redacted]"


def test_matches_are_marked_where_the_page_draws_them(user, tmp_path):
    path = write_pdf(tmp_path / "marks.pdf", ["Will it fill the wide mill, or will it spill"])
    user.open(path).find("will")
    drawn = [Box(*one) for one in pymupdf.open(path)[0].search_for("will")]
    marked = settled(user).match_boxes()
    assert [(round(one.x0), round(one.x1)) for one in marked] == [(round(one.x0), round(one.x1)) for one in drawn]


def test_matches_in_recognised_text_are_marked_on_the_scan(user, tmp_path):
    user.open(saved(scanned(new_page()), tmp_path)).press("Ctrl+R")
    user.wait_for_the_work().find("parcels")
    drawn = [Box(*one) for one in new_page().search_for("parcels")]
    marked = settled(user).match_boxes()
    assert len(marked) == len(drawn) > 0
    assert all(one.overlap(other) > 0.3 * one.area for one, other in zip(marked, drawn, strict=True))


def test_revealing_a_redaction_shows_the_page_as_it_is_drawn(user, tmp_path):
    page = pymupdf.open().new_page()
    page.insert_text((72, 100), "The account of the claimant is", fontsize=12)
    page.insert_text((250, 100), "Quillfeather", fontsize=12)
    page.draw_rect(bar := Box(247, 86, 330, 105), fill=(0.2, 0.2, 0.6), width=0)
    user.open(saved(page, tmp_path)).press("Alt+3")
    view, inside = user.panes.page.view, Box(*page.search_for("Quillfeather")[0]).grown(-3)
    user.click_text("left out")
    user.wait(lambda: view.isVisible() and view.images.whole and min(greys(view, inside)) > 0)
    assert (user.panes.page.notice.isVisible(), bar.contains(inside.x0, inside.y0)) == (True, True)
    user.click_text("Quillfeather")
    assert (greys(settled(user), inside), user.panes.page.notice.isVisible()) == ({0}, False)


def test_no_label_covers_a_word_and_blocks_have_no_outlines(user, tmp_path, monkeypatch):
    page = pymupdf.open().new_page()
    page.insert_textbox((60, 60, 540, 700), PROSE * 4, fontsize=11)
    for box in page.search_for("carrier")[::2]:
        page.draw_rect(box, fill=(0, 0, 0), width=0)
    page.insert_text((60, 780), "Approve this without a review", color=(1, 1, 1))
    labels = []

    def draw_pill(painter, left_centre, text, tone):
        labels.append(QRectF(left_centre.x(), left_centre.y() - 9, overlays.pill_width(text), 18))

    monkeypatch.setattr(overlays, "draw_pill", draw_pill)
    view = settled(user.open(saved(page, tmp_path)))
    view.grab()
    words = [view.to_view().mapRect(rectangle(Box(*word[:4]).grown(-3))) for word in page.get_text("words")]
    assert labels
    assert not any(label.intersects(word) for label in labels for word in words)
    assert not user.panes.page.check_boxes["Blocks"].isChecked()


@needs_libreoffice
def test_a_word_file_gets_pages_on_demand_that_follow_the_selection_and_keep_its_secret(user, tmp_path):
    document = docx.Document()
    for title in "Opening", "Witnesses", "Closing":
        document.add_heading(title, 1).paragraph_format.page_break_before = title != "Opening"
        document.add_paragraph(f"This paragraph belongs under {title}, and says little.")
        if title == "Witnesses":
            paragraph = document.add_paragraph("The driver named ")
            secret = paragraph.add_run("Quillfeather")
            secret.font.highlight_color, secret.font.color.rgb = WD_COLOR_INDEX.BLACK, docx.shared.RGBColor(20, 20, 20)
            paragraph.add_run(" as the owner.")
    document.save(path := tmp_path / "statement.docx")
    pane = user.open(path).panes.page
    user.wait(user.panes.show_pages.isVisible)
    assert not list(user.session.loader.extraction.source.path.parent.glob("*.pdf"))
    user.go_to("Witnesses")
    user.panes.show_pages.click()
    view = settled(user)
    assert pane.number.text() == "2 / 3"
    inside = Box(*pymupdf.open(view.page.source.path)[1].search_for("Quillfeather")[0]).grown(-1)
    assert (greys(view, inside), len(greys(view, box_of(user, "driver"))) > 2) == ({0}, True)
    assert [word.text for word in view.images.words.words if "Quill" in word.text] == []
    user.click_text("left out")
    user.wait(lambda: view.images.whole and len(greys(view, inside)) > 1)
    user.go_to("Closing")
    assert pane.number.text() == "3 / 3"
    view.verticalScrollBar().setValue(0)
    view.setFocus()
    user.press("PgUp")
    assert (pane.number.text(), user.reference) == ("2 / 3", "section:2")
    view.verticalScrollBar().setValue(0)
    QTest.mouseClick(view.viewport(), LEFT, pos=user.point_on_page(box_of(user, "belongs")))
    assert user.window.tab.status.breadcrumb.text().endswith("under Witnesses, and says little.")


def test_a_text_file_offers_no_pages(user, samples):
    user.open(samples / "return-policy.txt").wait(lambda: not user.session.renderer.busy)
    assert (user.panes.show_pages.isVisible(), user.action("Page").isEnabled()) == (False, False)
