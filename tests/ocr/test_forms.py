import numpy as np
import pymupdf
import pytest

from inspector.ocr.engines.pp_ocr import PpOcr
from inspector.ocr.forms.comb_fields import join_combs
from inspector.ocr.forms.ruling_lines import find_rules, without_form_rules
from inspector.ocr.page import read_picture
from tests.ocr.scans import DPI, ENGLISH, RUSSIAN, turned


def new_page():
    page = pymupdf.open().new_page(width=460, height=160)
    page.insert_text((30, 40), ENGLISH, fontsize=10)
    return page


def pixels(page, skew=0):
    return np.array(turned(page.get_pixmap(dpi=DPI, colorspace="gray").pil_image(), skew))


def read(page, skew=0):
    """The words after the page's first sentence."""
    text = " ".join(placed.line.text for placed in read_picture(pixels(page, skew), ["eng"]).lines)
    return " ".join(text.split()[len(ENGLISH.split()) :])


@pytest.mark.parametrize("skew", [0, 1.5])
def test_check_boxes_are_read_as_empty_or_ticked(skew):
    page = new_page()
    for x, label in (30, "Single"), (130, "Return"), (230, "Season"):
        page.draw_rect((x, 70, x + 11, 81))
        page.insert_text((x + 19, 80), label, fontsize=10)
    page.draw_line((131, 71), (140, 80))
    page.draw_line((131, 80), (140, 71))
    page.draw_polyline([(232, 75), (235, 79), (244, 65)], closePath=False)
    assert read(page, skew) == "☐ Single ☒ Return ☒ Season"


def test_the_keys_of_a_legend_give_no_letters():
    page = new_page()
    for x, label, grey in (30, "Imports", 0), (130, "Exports", 0.4), (230, "Balance", 0.65):
        page.draw_rect((x, 73, x + 7, 80), color=None, fill=(grey,) * 3)
        page.insert_text((x + 11, 80), label, fontsize=10)
    assert read(page) == "Imports Exports Balance"


@pytest.mark.parametrize("size", [10, 16])
def test_letters_that_stand_alone_are_no_marks(size):
    page = new_page()
    page.insert_text((30, 80), "Decks D and B and O and H and R and M", fontsize=size, fontname="hebo")
    assert read(page).replace(" ", "") == "DecksDandBandOandHandRandM"


def test_only_a_rule_that_is_written_on_is_erased():
    page = new_page()
    page.draw_line((30, 120), (400, 120))
    assert without_form_rules(pixels(page), 0, 44) is None
    page.insert_text((40, 79), "Harbour master on the north island", fontsize=10, fontname="cour")
    page.draw_line((30, 80), (400, 80))
    clean, scale = without_form_rules(pixels(page), 0, 44), DPI / 72
    assert [bool(clean[round(y * scale), round(350 * scale)] > 200) for y in (80, 120)] == [True, False]
    assert read(page) == "Harbour master on the north island"


@pytest.mark.parametrize("drop", [0, 1, 2])
def test_typing_that_crosses_its_rule_keeps_its_descenders(drop):
    page = new_page()
    for y, value in (80, "Lighthouse keeping supply"), (110, "Gregory paying eighty"):
        page.insert_text((40, y + drop), value, fontsize=11, fontname="cobo")
        page.draw_line((30, y + 1), (400, y + 1))
    assert read(page) == "Lighthouse keeping supply Gregory paying eighty"


def test_a_wide_gap_parts_a_label_from_its_value():
    page = new_page()
    page.insert_text((30, 80), "COMPANY", fontsize=9)
    page.insert_text((84, 80), "360-4010", fontsize=11, fontname="cour")
    line = PpOcr().read_line(pixels(page)[192:232, 75:390])
    assert [word.text for word in line.words] == ["COMPANY ", "360-4010"]


def test_check_boxes_are_read_without_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    page = new_page()
    for x, label in (30, "Single"), (130, "Return"):
        page.draw_rect((x, 70, x + 11, 81))
        page.insert_text((x + 19, 80), label, fontsize=10)
    page.draw_line((131, 71), (140, 80))
    page.draw_line((131, 80), (140, 71))
    assert read(page) == "☐ Single ☒ Return"


def test_clear_values_are_kept_on_a_page_that_is_mostly_unreadable():
    page = pymupdf.open().new_page(width=460, height=200)
    page.insert_htmlbox((30, 20, 430, 130), f"{RUSSIAN}<br>" * 4)
    page.insert_text((30, 160), "Freight", fontsize=11)
    page.insert_text((230, 160), "490-9181", fontsize=11)
    result = read_picture(pixels(page), ["eng"])
    assert [placed.line.text for placed in result.lines] == ["Freight", "490-9181"]
    assert result.unread


def draw_cells(page, texts, top=70):
    for at, text in enumerate(texts):
        page.draw_rect((90 + 18 * at, top, 108 + 18 * at, top + 18))
        page.insert_text((99 + 18 * at - 3 * len(text), top + 13), text, fontsize=10, fontname="cour")


@pytest.mark.parametrize("skew", [0, 1.5])
@pytest.mark.parametrize("entry", ["HARBOUR", "NORTH GATE", "4071-2269", "1250.75"])
def test_the_letters_of_a_comb_are_read_as_words(entry, skew):
    page = new_page()
    page.insert_text((30, 83), "Entry", fontsize=10)
    draw_cells(page, f"{entry}  ")
    assert read(page, skew) == f"Entry {entry}"
    box = read_picture(pixels(page, skew), ["eng"]).lines[-1].line.words[-1].box.scaled(72 / DPI)
    assert (box.x0, box.x1) == pytest.approx((96 + 18 * (entry.rfind(" ") + 1), 84 + 18 * len(entry)), abs=3)
    assert not find_rules(pixels(page, skew), -skew, 10 * DPI / 72)


@pytest.mark.parametrize("rows", [["1234567", "7654321"], [["12", "13", "14", "15", "16", "17"]], ["       "], ["123"]])
def test_tables_and_empty_combs_are_left_as_they_are(rows):
    page = new_page()
    for at, row in enumerate(rows):
        draw_cells(page, row, 70 + 18 * at)
    assert not join_combs(pixels(page), 44).letters


def test_large_check_boxes_right_before_their_labels_are_read_with_a_loose_tick():
    page = new_page()
    for at, label in enumerate(["by road", "by ferry", "by air"]):
        x = 30 + 70 * at
        page.draw_rect((x, 70, x + 14, 84), width=0.6)
        page.insert_text((x + 15.5, 82), label, fontsize=10)
    page.draw_polyline([(103, 77), (106, 81), (111, 73)], width=1.2, closePath=False)
    assert read(page) == "☐ by road ☒ by ferry ☐ by air"


def test_a_square_letter_within_a_loosely_set_word_is_no_box():
    page = new_page()
    page.insert_text((30, 60), "The ferry leaves the harbour at seven", fontsize=11)
    page.insert_text((30, 83), "Back at n", fontsize=11)
    page.draw_rect((78.6, 77.6, 84, 83), width=0.8)
    page.insert_text((85.8, 83), "on today", fontsize=11)
    assert "☐" not in read(page)
