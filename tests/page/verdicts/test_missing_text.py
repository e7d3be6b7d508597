import random

import pymupdf
import pytest

from inspector.formats.pdf.evidence import PdfPageEvidence
from inspector.model import Severity
from inspector.page.verdicts.missing import image_text
from inspector.page.verdicts.missing.search_area import search_area
from tests.formats.pdf.making import (
    BODY,
    OTHER,
    PROSE,
    add_content,
    alarms,
    check,
    new_page,
    only,
    outlined,
    read,
    scanned,
    words,
)


def paste(page, source, area, at):
    page.insert_image(pymupdf.Rect(area) + pymupdf.Rect(0, at, 0, at), pixmap=source.get_pixmap(dpi=120, clip=area))


def photo():
    noise = pymupdf.Pixmap(pymupdf.csRGB, 12, 16, random.Random(1).randbytes(12 * 16 * 3), False)
    return pymupdf.Pixmap(noise, 360, 480, None)


@pytest.mark.parametrize("turn", [0, 90, 180])
@pytest.mark.parametrize("text", [PROSE * 3, "Annual report"], ids=["a page of print", "two words"])
def test_a_scan_has_no_text_layer(text, turn, tmp_path):
    report = check(scanned(new_page(text), turn), tmp_path)
    assert report.pages[0].verdict == "missing"
    assert "picture" in only(report, "no-text-layer").message


def test_outlined_letters_have_no_text_layer(tmp_path):
    warning = only(check(outlined(new_page()), tmp_path), "no-text-layer")
    assert "outlines" in warning.message
    assert all(pymupdf.Rect(box) in BODY + pymupdf.Rect(-12, -12, 12, 12) for box in warning.boxes)


def test_a_digital_stamp_on_a_scan_is_only_part_of_its_text(tmp_path):
    page = scanned(new_page())
    page.insert_text((72, 820), "Filed with the registry as number 4471")
    report = check(page, tmp_path)
    assert (report.pages[0].verdict, alarms(report)) == ("partial", ["partial-text-layer"])


@pytest.mark.parametrize(
    ("digital", "verdict", "code"),
    [(OTHER, "partial", "partial-text-layer"), (OTHER * 12, "ok", "text-in-image")],
    ids=["most of the page", "little of the page"],
)
def test_a_pasted_passage_is_reported_and_recognised(digital, verdict, code, tmp_path):
    page = new_page(digital)
    paste(page, new_page(), (66, 66, 526, 160), 400)
    report = check(page, tmp_path)
    assert (report.pages[0].verdict, alarms(report)) == (verdict, [code])
    assert all(box.y0 > 450 for box in only(report, code).boxes)
    assert "collects the parcels" in words(read(page, tmp_path, ocr="auto"))


def test_a_charts_labels_do_not_spoil_a_page_and_are_recognised(tmp_path):
    chart = new_page("")
    chart.insert_text((100, 115), "Parcels delivered late in each month", fontsize=9)
    for at, month in enumerate(["January", "February", "March", "April", "May", "June"]):
        chart.draw_rect((100 + 70 * at, 240 - 20 * at, 140 + 70 * at, 280), fill=(0.2, 0.4, 0.8))
        chart.insert_text((100 + 70 * at, 295), month, fontsize=9)
        chart.insert_text((72, 280 - 30 * at), str(100 * at), fontsize=9)
    page = new_page(OTHER)
    paste(page, chart, (66, 100, 526, 300), 300)
    report = check(page, tmp_path)
    assert (report.pages[0].verdict, alarms(report)) == ("ok", [])
    assert "January February March April May June" in words(read(page, tmp_path, ocr="auto"))


def test_a_page_that_is_mostly_a_chart_is_not_partial(tmp_path):
    chart, chance = new_page(""), random.Random(2)
    for top in (100, 300, 500):
        for at, name in enumerate(PROSE.split()[:22]):
            left = 110 + 16 * at
            chart.draw_rect((left, top + chance.randrange(90), left + 9, top + 100), fill=(0.2, 0.4, 0.8))
            chart.insert_text((left + 8, top + 165), f"{name} rate", fontsize=8, rotate=90)
        for row in range(5):
            chart.insert_text((470, top + 11 * row), f"Region {row} total", fontsize=8)
    page = new_page("")
    page.insert_text((72, 720), "Figure 3: Parcels by region and cause")
    paste(page, chart, (66, 80, 540, 690), 0)
    report = check(page, tmp_path)
    assert (report.pages[0].verdict, alarms(report)) == ("ok", [])


def test_a_picture_of_a_table_is_reported(tmp_path):
    table, chance = new_page(""), random.Random(3)
    for row in range(16):
        table.draw_line((70, 103 + 13 * row), (400, 103 + 13 * row))
        for column in range(4):
            table.insert_text((75 + 85 * column, 100 + 13 * row), f"{chance.randrange(10**7):,}", fontsize=10)
    page = new_page(OTHER * 4)
    paste(page, table, (66, 80, 410, 310), 300)
    assert alarms(check(page, tmp_path)) == ["partial-text-layer"]


def test_a_picture_of_a_small_table_amid_much_text_is_reported(tmp_path):
    table = new_page("")
    for row, name in enumerate(["Harbour", "Station", "Market", "Airfield", "Library"]):
        table.draw_line((70, 104 + 16 * row), (400, 104 + 16 * row))
        for column, text in enumerate([name, f"{row + 2}1 parcels", f"{row + 1},450", f"{row + 3} days"]):
            table.insert_text((75 + 85 * column, 100 + 16 * row), text, fontsize=10)
    page = new_page(OTHER * 8)
    paste(page, table, (66, 80, 410, 180), 450)
    assert alarms(check(page, tmp_path)) == ["text-in-image"]


def with_drawn_line(text, form, y=166):
    page, source, area = new_page(), new_page(""), pymupdf.Rect(70, y - 11, 76 + 5.6 * len(text), y + 4)
    source.insert_text((72, y), text)
    page.insert_text((72, 186), OTHER[:80])
    if form == "picture":
        paste(page, source, area, 0)
    else:
        page.show_pdf_page(page.rect, outlined(source).parent)
    return page


@pytest.mark.parametrize("form", ["picture", "outlines"])
@pytest.mark.parametrize("text", ["The penalty for late delivery is 900 euros a week.", "Never pay cash here"])
def test_one_drawn_line_amid_text_is_reported_and_recognised(text, form, tmp_path):
    document = read(with_drawn_line(text, form), tmp_path, ocr="auto")
    assert "A line of words" in only(document, "text-in-image").message
    assert f"month. {text} Snow" in words(document)


@pytest.mark.parametrize("form", ["picture", "outlines"])
@pytest.mark.parametrize(
    ("text", "y"), [("Northern Harbour Freight and Storage", 50), ("y = 3x + 4z - (a + b) / 7", 166)]
)
def test_a_letterhead_or_a_formula_is_no_missing_line(text, y, form, tmp_path):
    assert alarms(check(with_drawn_line(text, form, y), tmp_path)) == []


@pytest.mark.parametrize("content", ["nothing", "spaces", "photo", "grid"])
def test_a_page_without_words_is_blank(content, tmp_path):
    page = new_page("   " if content == "spaces" else "")
    if content == "photo":
        page.insert_image(page.rect, pixmap=photo())
    for at in range(8 if content == "grid" else 0):
        page.draw_rect((72, 72 + 20 * at, 300 + 30 * (at % 2), 92 + 20 * at))
    report = check(page, tmp_path)
    assert report.pages[0].verdict == "blank"
    assert [warning.code for warning in report.warnings if warning.reference == "page:1"] == []


def test_a_form_whose_only_text_is_in_its_fields_is_not_blank(tmp_path):
    page = new_page("")
    field = pymupdf.Widget()
    field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "note", OTHER[:40]
    field.rect = pymupdf.Rect(72, 72, 400, 92)
    page.add_widget(field)
    assert check(page, tmp_path).pages[0].verdict == "ok"


@pytest.mark.parametrize(
    "printing", [{"render_mode": 3}, {"fill_opacity": 0}, {"overlay": False}], ids=["invisible", "clear", "beneath"]
)
@pytest.mark.parametrize("shift", [0, 6])
def test_an_ocr_layer_is_text_and_not_hidden(printing, shift, tmp_path):
    page = scanned(new_page())
    page.insert_textbox(BODY + (shift,) * 4, PROSE, fontsize=11, **printing)
    document = read(page, tmp_path)
    assert (document.pages[0].verdict, words(document)) == ("ocr", PROSE)
    assert [(warning.code, warning.severity) for warning in document.warnings] == [("ocr-layer", Severity.INFO)]


def test_an_ocr_layer_that_stops_early_is_partial(tmp_path):
    page = scanned(new_page(PROSE * 3))
    page.insert_textbox(BODY, PROSE, fontsize=11, render_mode=3)
    assert check(page, tmp_path).pages[0].verdict == "partial"


def test_text_printed_on_a_picture_of_itself_is_not_missing(tmp_path):
    page = scanned(new_page())
    page.insert_textbox(BODY + (0.5,) * 4, PROSE, fontsize=11, color=(0.6, 0, 0))
    report = check(page, tmp_path)
    assert (report.pages[0].verdict, alarms(report)) == ("ok", [])


def test_a_dense_pattern_is_no_passage(tmp_path):
    page = new_page("")
    add_content(page, " ".join(f"{x % 500} {x // 500} m {x % 500} {x // 500 + 1} l S" for x in range(4000)))
    assert check(page, tmp_path).pages[0].verdict == "blank"


def test_a_scan_of_few_words_with_a_stamp_in_its_margin_is_partial(tmp_path):
    page = scanned(new_page("Certificate of completion\nawarded to Jane Doe"))
    page.insert_text((200, 820), "Scanned at the office")
    assert check(page, tmp_path).pages[0].verdict == "partial"


def test_a_small_picture_of_words_on_an_empty_page_is_missing_text(tmp_path):
    page = new_page("")
    page.insert_image((72, 72, 200, 110), pixmap=new_page().get_pixmap(dpi=150, clip=(70, 70, 400, 140)))
    assert check(page, tmp_path).pages[0].verdict == "missing"


def test_a_cover_with_one_large_word_is_missing_text(tmp_path):
    cover = new_page("")
    cover.insert_text((60, 400), "Harvest", fontsize=110)
    report = check(scanned(cover), tmp_path)
    assert [box.contains(250, 370) for box in only(report, "no-text-layer").boxes] == [True]


def test_a_scan_is_searched_for_words_once_although_it_is_read_again_for_ocr(tmp_path, monkeypatch):
    searches, search = [], image_text.find_image_text
    monkeypatch.setattr(image_text, "find_image_text", lambda *given: searches.append(given) or search(*given))
    assert "mountain road" in words(read(scanned(new_page(OTHER)), tmp_path, ocr="auto"))
    assert len(searches) == 1


def test_the_borders_of_a_listing_are_not_searched_for_words():
    page = new_page()
    add_content(page, "3 w " + " ".join(f"{x} {y} m {x} {y + 14} l S" for x in (70, 520) for y in range(14, 500, 14)))
    assert search_area(PdfPageEvidence(page), has_text=True) is None
