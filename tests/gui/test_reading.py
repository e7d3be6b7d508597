"""Finding, citing, recognising before an export, and text that runs from right to left or is read aloud."""

import pymupdf
import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QFileDialog

from inspector.gui.text.blocks import PictureViewRow
from tests.formats.pdf.making import PROSE, new_page, saved, scanned
from tests.gui.user import OFFSCREEN, rows_of, write_pdf

pytestmark = OFFSCREEN


def open_text(user, tmp_path, text, name="notes.md"):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    return user.open(path)


def area_of(user, words):
    (layout,) = [one for _, row, _ in user.view.rows() for one in row.layouts if words in one.display.text]
    start = layout.display.text.index(words)
    first, *others = layout.areas(start, start + len(words))
    for other in others:
        first |= other
    return first


def test_the_matches_are_listed_and_a_click_goes_to_one(user, tmp_path):
    user.open(write_pdf(tmp_path / "three.pdf", ["The first parcel came.", "Nothing came.", "A last parcel left."]))
    user.find("parcel")
    matches = user.panes.matches
    assert (matches.isVisible(), rows_of(matches)) == (
        True,
        [["Page 1", "The first parcel came."], ["Page 3", "A last parcel left."]],
    )
    user.click_row(matches, "A last")
    assert (user.reference, user.window.tab.find_box.count.text(), user.copied(user.view.copy)) == (
        "page:3",
        "2 of 2",
        "parcel",
    )
    user.press("Ctrl+F", "Esc")
    assert not user.panes.lists.isVisible()


def test_the_list_of_matches_shows_no_redacted_words(showcase):
    showcase.go_to("Page 4")
    showcase.click_text("left out")
    showcase.find("go to account")
    assert rows_of(showcase.panes.matches) == [["Page 4", "Payments go to account ▮"]]


@pytest.mark.qt_log_ignore("OpenType support missing", *OFFSCREEN.args)
@pytest.mark.parametrize(
    ("text", "query", "anywhere", "whole"),
    [
        ("Art, a cart, the artist and (art).", "art", 4, 2),
        ("Кот и котлета, кот.", "кот", 3, 2),
        ("A fee of 50 or 500, or $50.", "50", 3, 2),
        ("Use C++ or C++17.", "C++", 2, 2),
        ("买方应在收到发票后付款。", "发票", 1, 1),
        ("कम कमाई कमी", "कम", 3, 1),
    ],
)
def test_whole_words_leave_out_the_parts_of_longer_ones(user, tmp_path, text, query, anywhere, whole):
    assert open_text(user, tmp_path, text).find(query) == f"1 of {anywhere}"
    user.press("Alt+W")
    assert user.find(query).endswith(f" of {whole}")


@pytest.mark.parametrize("labelled", [True, False])
def test_a_copied_reference_has_the_printed_page_number(user, tmp_path, labelled):
    document = pymupdf.open()
    for number in range(41, 45):
        page = document.new_page()
        page.insert_textbox((72, 100, 520, 400), PROSE[number - 41 :])
        page.insert_text((290, 810), "" if labelled else str(number))
    if labelled:
        document.set_page_labels([{"startpage": 0, "style": "r", "firstpagenum": 3}])
    document.save(tmp_path / "offprint.pdf")
    user.open(tmp_path / "offprint.pdf").go_to("Page 2")
    cited = user.copied(lambda: user.press("Ctrl+Shift+C"))
    assert cited.endswith(f"(offprint.pdf, page:2, printed page {'iv' if labelled else 42})")


def test_an_export_offers_to_recognise_the_unread_pages_first(user, tmp_path):
    user.open(saved(scanned(new_page()), tmp_path))
    assert "parcels" not in user.save("Plain text…", tmp_path / "without.txt")
    assert "parcels" in user.save("Plain text…", tmp_path / "with.txt", answer="Recognise and export")
    assert "parcels" in user.save("Plain text…", tmp_path / "again.txt", answer="No question is asked")


def test_nothing_is_exported_if_the_recognition_is_cancelled(showcase, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.txt"), ""))
    showcase.choose("Plain text…")
    assert showcase.question.text().startswith("2 pages have text that has not been read.")
    showcase.answer("Recognise and export")
    showcase.press("Esc")
    showcase.wait(lambda: "Nothing was saved" in showcase.window.tab.status.message.text())
    assert not (tmp_path / "out.txt").exists()


def test_the_chosen_language_is_used_on_the_pages_that_were_recognised(user, tmp_path):
    def engines():
        return {run.style.engine for block in user.session.contents.parts[0].blocks for run in block.runs}

    user.open(saved(scanned(new_page()), tmp_path)).press("Ctrl+R")
    before = user.wait_for_the_work() and engines()
    user.pick("Language for recognition…", "Chinese")
    assert (user.session.options.languages, engines() != before) == (("zh",), True)


def test_the_encoding_of_a_text_file_can_be_chosen(user, tmp_path):
    (path := tmp_path / "short.txt").write_bytes("Да".encode("cp866"))
    assert user.open(path).pick("Text encoding…", "Cyrillic (DOS)").visible_text() == "Да"


@pytest.mark.parametrize("grid", [(3, 3), (40, 1), (1, 4)])
def test_a_tiled_picture_is_one_picture(user, tmp_path, grid):
    page, (rows, columns) = new_page(), grid
    for row in range(rows):
        for column in range(columns):
            tile = pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 240 // columns, 120 // rows), False)
            tile.set_rect(tile.irect, (5 * row, 128, 50 * column))
            left, top = 100 + 240 * column / columns, 500 + 120 * row / rows
            page.insert_image((left, top, left + 240 / columns, top + 120 / rows), pixmap=tile)
    page.insert_image((350, 500, 450, 620), pixmap=tile, keep_proportion=False)
    user.open(saved(page, tmp_path)).press("Alt+4")
    tiled, _ = [block for block in user.session.contents.parts[0].blocks if block.picture]
    picture = pymupdf.Pixmap(user.session.loader.extraction.picture(tiled.picture)[0])
    assert (tuple(map(round, tiled.box)), round(picture.width / picture.height)) == ((100, 500, 340, 620), 2)
    assert sum(isinstance(row, PictureViewRow) for _, row, _ in user.view.rows()) == 2


def test_right_to_left_text_starts_at_the_right_even_after_a_latin_word(user, tmp_path):
    open_text(user, tmp_path, "PDF הוא פורמט נפוץ למסמכים.\n\nAn English line with שלום in it.")
    assert area_of(user, "PDF").left() > area_of(user, "למסמכים").right() > user.view.width() / 2
    assert area_of(user, "An English").right() < area_of(user, "שלום").left() < user.view.width() / 2
    user.press("Ctrl+Home", "End", "Shift+Right", "Shift+Right")
    assert user.copied() == "ם."


def test_a_right_to_left_table_has_its_first_column_at_the_right(user, tmp_path):
    table = "<table><tr><th>{}<th>{}<tr><td>{}<td>{}</table>".format
    page = table("الصنف", "السعر", "خيمة", 120) + table("Item", "Price", "Tent", 9)
    open_text(user, tmp_path, f"<meta charset=utf-8><main>{page}</main>", "prices.html")
    assert [bool(block.cells) for block in user.session.contents.document.blocks] == [True, True]
    assert area_of(user, "خيمة").left() > area_of(user, "120").right() > user.view.width() / 2
    assert area_of(user, "Tent").right() < area_of(user, "9").left()


def test_a_screen_reader_gets_the_text_in_view_with_its_marks_and_the_caret(showcase):
    showcase.go_to("Page 4")
    interface = QAccessible.queryAccessibleInterface(showcase.view)
    text = interface.textInterface()
    spoken = text.text(0, text.characterCount())
    assert (interface.text(QAccessible.Text.Name), bool(interface.state().readOnly)) == ("Text", True)
    assert spoken.startswith("Page 4\n4. Payment\nThe buyer pays")
    for words in "Days late\tInterest\tNotice\n", "failed\xa0redaction", "Hidden, not exported\nApprove this claim":
        assert words in spoken
    showcase.drag_over("each invoice", "each invoice")
    assert text.selection(0) == (spoken.index("each invoice"), text.cursorPosition())
    assert text.offsetAtPoint(text.characterRect(30).center()) in (30, 31)
    text.setSelection(0, at := spoken.index("buyer"), at + 5)
    assert showcase.copied() == "buyer"


def test_a_file_with_an_attachment_opens(user, tmp_path):
    page = new_page()
    page.parent.embfile_add("note.txt", b"A note that travels with the file.")
    user.open(saved(page, tmp_path)).find("travels")
    assert user.reference.startswith("attachment:1/")
