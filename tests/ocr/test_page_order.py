import random
import re
import textwrap

import pymupdf
import pytest

import inspector
from inspector.ocr import line_search
from tests.formats.pdf.making import OTHER, PROSE
from tests.ocr.scans import DPI, encoded, scan, squeezed, turned

THIRD = (
    "A small boat brings the mail to the island twice a week, unless the wind is too strong for it to leave the "
    "harbour. The keeper of the lighthouse then sorts the letters at his kitchen table and walks from door to door. "
)


def extracted(page, tmp_path, skew=0):
    picture = turned(page.get_pixmap(dpi=DPI, colorspace="gray").pil_image(), skew)
    (path := tmp_path / "scan.png").write_bytes(encoded(picture, dpi=(DPI, DPI)))
    return inspector.extract(path, isolate=False)


@pytest.mark.parametrize(("gutter", "skew"), [(6, 0), (11, 1)])
def test_columns_are_read_one_after_the_other_however_narrow_the_gutter(tmp_path, gutter, skew):
    page, texts = pymupdf.open().new_page(width=400, height=260), [PROSE, THIRD + OTHER]
    page.insert_text((90, 40), "Notes from the harbour office", fontsize=18, fontname="tibo")
    for left, text in zip((30, 190 + gutter), texts, strict=True):
        page.insert_textbox((left, 55, left + 160, 250), text, fontsize=10, fontname="tiro", align=3)
    assert squeezed(extracted(page, tmp_path, skew).text) == " ".join(["Notes from the harbour office", *texts])


def test_a_table_of_short_figures_is_read_row_by_row(tmp_path):
    page, draw = pymupdf.open().new_page(width=300, height=330), random.Random(3)
    rows = [
        [str(draw.randrange(low, high)) for low, high in ((2, 10), (10, 99), (100, 999), (2, 10))] for _ in range(20)
    ]
    for number, row in enumerate(rows):
        for column, figure in enumerate(row):
            page.insert_text((50 + 60 * column, 50 + 12.5 * number), figure, fontname="tiro", fontsize=10)
    assert extracted(page, tmp_path).text.replace("|", " ").split() == [figure for row in rows for figure in row]


def test_a_script_that_no_engine_knows_gives_no_senseless_letters(tmp_path):
    thai = "เรือข้ามฟากออกจากท่าเรือเวลาเจ็ดโมงเช้าทุกวัน และกลับมาพร้อมกับน้ำขึ้นตอนเย็น "
    (path := tmp_path / "thai.png").write_bytes(encoded(scan(thai * 3)))
    document = list(inspector.stream(path, lang="zh", isolate=False))[-1].document
    assert document.text == ""
    assert "not-verified" in [warning.code for warning in document.warnings]


def flow(page, text, slots, size=10):
    """Sets the text in lines, each of which has a left end, a right end and a baseline. Returns the words that fit."""
    words, done = text.split(), 0
    for left, right, baseline in slots:
        count = 1
        while pymupdf.get_text_length(" ".join(words[done : done + count + 1]), "tiro", size) < right - left:
            count += 1
        page.insert_text((left, baseline), " ".join(words[done : done + count]), fontname="tiro", fontsize=size)
        done += count
    return " ".join(words[:done])


def test_columns_that_flow_around_a_pull_quote_stay_whole(tmp_path):
    page, rows = pymupdf.open().new_page(width=460, height=300), range(20)
    left = flow(page, f"{PROSE} " * 4, [(30, 160 if 6 < row < 13 else 222, 40 + 12 * row) for row in rows])
    right = flow(page, THIRD * 8, [(300 if 6 < row < 13 else 234, 430, 40 + 12 * row) for row in rows])
    quote = ["The wind is", "far too strong", "for the mail"]
    for row, text in enumerate(quote):
        page.insert_text((176, 134 + 21 * row), text, fontname="tibo", fontsize=18)
    assert squeezed(extracted(page, tmp_path).text) == " ".join([left, right, *quote])


def test_a_list_of_facts_is_not_read_into_the_summary_beside_it(tmp_path):
    page = pymupdf.open().new_page(width=460, height=240)
    facts = [f"{name}: {1200 + 37 * at}" for at, name in enumerate(["Vessels", "Berths", "Pilots", "Cranes"] * 3)]
    for row, text in enumerate(facts):
        page.insert_text((30, 46 + 14 * row), text, fontname="tiro", fontsize=10)
    summary = flow(page, THIRD * 8, [(150, 430, 40 + 12 * row) for row in range(15)])
    assert squeezed(extracted(page, tmp_path).text) == " ".join([*facts, summary])


def test_numbers_that_hang_before_paragraphs_stay_with_them_in_columns(tmp_path):
    page, expected = pymupdf.open().new_page(width=460, height=200), []
    for at, (left, top) in enumerate([(30, 40), (30, 100), (240, 40), (240, 100)]):
        page.insert_text((left, top), f"{at + 11}.", fontname="tiro", fontsize=10)
        text = flow(page, THIRD * 2, [(left + 30, left + (190 if row < 4 else 90), top + 12 * row) for row in range(5)])
        expected += [f"{at + 11}.", text]
    assert squeezed(extracted(page, tmp_path).text) == " ".join(expected)


def test_a_story_is_read_to_its_end_before_the_headline_under_it(tmp_path):
    page = pymupdf.open().new_page(width=480, height=330)
    page.insert_text((30, 40), "The carrier pays for the goods that are lost", fontname="tibo", fontsize=22)
    upper = flow(page, f"{PROSE} " * 3, [(x, x + 130, 62 + 12 * row) for x in (30, 175, 320) for row in range(7)])
    page.insert_text((30, 175), "Mail by boat", fontname="tibo", fontsize=22)
    lower = flow(page, THIRD * 3, [(30, 160, 197 + 12 * row) for row in range(9)])
    assert squeezed(extracted(page, tmp_path).text).endswith(f"{upper} Mail by boat {lower}")


@pytest.mark.parametrize(("text", "gap"), [("Once a week, " + THIRD, 1), ("Many know it. " + THIRD, 1), (THIRD, 4)])
def test_a_drop_capital_starts_its_paragraph(tmp_path, text, gap):
    page = pymupdf.open().new_page(width=280, height=160)
    page.insert_text((30, 64), text[0], fontname="tiro", fontsize=46)
    indent = 30 + pymupdf.get_text_length(text[0], "tiro", 46) + gap
    rest = flow(page, text[1:] * 2, [(indent if row < 3 else 30, 250, 40 + 12 * row) for row in range(6)])
    assert extracted(page, tmp_path).text == text[0] + " " * (text[1] == " ") + rest


def test_a_heavy_headline_is_read_and_leaves_the_line_under_it_alone(tmp_path):
    page = pymupdf.open().new_page(width=420, height=220)
    page.insert_text((30, 70), "HARBOUR MEN", fontname="hebo", fontsize=44, render_mode=2, border_width=0.05)
    body = flow(page, THIRD * 3, [(30, 390, 90 + 12 * row) for row in range(6)])
    assert [block.text for block in extracted(page, tmp_path).blocks] == ["HARBOUR MEN", body]


def test_bullets_of_closely_set_items_are_found(tmp_path):
    page, items = (
        pymupdf.open().new_page(width=300, height=120),
        ["Pilots sign it", "Invite mariners in", "Ship it"] * 2,
    )
    for row, text in enumerate(items):
        page.draw_oval((30, 24.7 + 10.5 * row, 34.6, 28.7 + 10.5 * row), fill=0, width=0)
        page.insert_text((39, 30 + 10.5 * row), text + " daily, if light is fading", fontname="tiro", fontsize=10)
    blocks = extracted(page, tmp_path).blocks
    assert [block.text for block in blocks] == [f"• {text} daily, if light is fading" for text in items]


def test_a_scan_that_states_too_fine_a_resolution_keeps_its_pixels(tmp_path):
    (path := tmp_path / "scan.png").write_bytes(encoded(scan(THIRD), dpi=(12 * DPI, 12 * DPI)))
    assert squeezed(inspector.extract(path, isolate=False).text) == THIRD.strip()


def test_light_text_in_a_dark_box_is_no_table(tmp_path):
    page = pymupdf.open().new_page(width=400, height=330)
    body = flow(page, THIRD * 4, [(30, 370, 30 + 12 * row) for row in range(8)])
    page.draw_rect((110, 140, 280, 300), fill=0)
    quote = ["The keeper is", "giving almost", "no hint of the", "mail that will", "reach the island"]
    for row, text in enumerate(quote):
        page.insert_text((125, 175 + 25 * row), text, fontname="tiro", fontsize=22, color=1)
    document = extracted(page, tmp_path)
    assert not inspector.tables(document)
    assert squeezed(document.text) == " ".join([body, *quote])


def test_columns_between_lists_that_cross_the_page_are_read_in_their_place(tmp_path):
    page, across = pymupdf.open().new_page(width=460, height=290), [(30, 430), (30, 430), (30, 430), (30, 150)]
    upper = flow(page, PROSE, [(*ends, 30 + 12 * row) for row, ends in enumerate(across)])
    columns = flow(page, THIRD * 6, [(x, x + 190, 86 + 12 * row) for x in (30, 240) for row in range(9)])
    lower = flow(page, PROSE, [(*ends, 202 + 12 * row) for row, ends in enumerate(reversed(across))])
    assert squeezed(extracted(page, tmp_path).text) == " ".join([upper, columns, lower])


def test_a_bold_line_of_the_size_of_the_text_is_a_heading(tmp_path):
    page = pymupdf.open().new_page(width=300, height=240)
    for top, title in (30, "Lost parcels"), (130, "Mail by boat"):
        page.insert_text((30, top), title, fontname="tibo", fontsize=10)
        flow(page, THIRD, [(30, 200, top + 14 + 12 * row) for row in range(5)])
    lines = inspector.to_markdown(extracted(page, tmp_path)).splitlines()
    assert [line.lstrip("# ") for line in lines if line.startswith("#")] == ["Lost parcels", "Mail by boat"]


def test_rows_that_the_detector_misses_are_looked_for_again_or_reported(tmp_path, monkeypatch):
    page = pymupdf.open().new_page(width=400, height=300)
    text = flow(page, THIRD * 3, [(30, 370, 40 + 12 * row) for row in range(6)])
    real, calls = line_search.find_lines, []

    def without_lower_rows(picture, side):
        calls.append(side)
        return real(picture, side)[: 3 if len(calls) == 1 else None if looks_again else 0]

    monkeypatch.setattr(line_search, "find_lines", without_lower_rows)
    looks_again = True
    assert squeezed(extracted(page, tmp_path).text) == text
    calls.clear()
    looks_again = False
    [unread] = [warning for warning in extracted(page, tmp_path).warnings if warning.code == "not-verified"]
    assert unread.severity == "warning"


def test_the_wide_spaces_of_a_typewriter_make_no_cells(tmp_path):
    page = pymupdf.open().new_page(width=420, height=150)
    rows = textwrap.wrap(PROSE.replace(". ", ".  "), 54)
    for row, text in enumerate(rows):
        page.insert_text((30, 30 + 12 * row), text, fontname="cour", fontsize=11)
    document = extracted(page, tmp_path)
    assert not inspector.tables(document)
    assert squeezed(document.text) == squeezed(" ".join(rows))


def test_a_skewed_table_of_short_figures_keeps_its_rows(tmp_path):
    page = pymupdf.open().new_page(width=480, height=240)
    rows = [[str(10 + 7 * row + column) for column in range(6)] for row in range(9)]
    for number, row in enumerate(rows):
        for column, figure in enumerate(row):
            page.insert_text((50 + 70 * column, 60 + 15 * number), figure, fontsize=10)
    [table] = inspector.tables(extracted(page, tmp_path, skew=2))
    assert table.rows == rows


def test_an_index_is_read_column_by_column(tmp_path):
    page, names = pymupdf.open().new_page(width=380, height=200), THIRD.replace(",", "").replace(".", "").split()
    entries = [f"{name}, {112 + 7 * at}" for at, name in enumerate([one for one in names if len(one) > 3][:20])]
    for at, entry in enumerate(entries):
        page.insert_text((40 + 170 * (at // 10), 40 + 13 * (at % 10)), entry, fontname="tiro", fontsize=10)
    assert squeezed(extracted(page, tmp_path).text) == " ".join(entries)


def test_a_story_under_a_modest_heading_follows_both_columns_of_the_one_before(tmp_path):
    page, expected = pymupdf.open().new_page(width=400, height=290), []
    for top, title, text in (30, "Lost parcels", PROSE * 2), (160, "Mail by boat", THIRD * 4):
        page.insert_text((30, top), title, fontname="tibo", fontsize=14.5)
        expected += [
            title,
            flow(page, text, [(x, x + 160, top + 20 + 12 * row) for x in (30, 205) for row in range(8)]),
        ]
    assert squeezed(extracted(page, tmp_path).text) == " ".join(expected)


def test_heavy_dot_leaders_are_not_taken_for_unread_print(tmp_path):
    page, titles = pymupdf.open().new_page(width=420, height=200), ["Boats", "Letters", "Winds", "Tides"] * 2
    for row, title in enumerate(titles):
        page.insert_text((30, 40 + 18 * row), f"{title} of the island", fontname="tiro", fontsize=11)
        page.insert_text((370, 40 + 18 * row), str(12 + 9 * row), fontname="tiro", fontsize=11)
        for x in range(135, 360, 4):
            page.draw_oval((x, 38 + 18 * row, x + 1.6, 40.4 + 18 * row), fill=0, width=0)
    document = extracted(page, tmp_path)
    assert re.findall(r"\d+", document.text) == [str(12 + 9 * row) for row in range(8)]
    assert "not-verified" not in [warning.code for warning in document.warnings]


def test_a_comma_between_thousands_is_told_from_a_point_by_its_depth(tmp_path):
    page, figures = pymupdf.open().new_page(width=200, height=200), ["3,850", "6.091", "2,159", "5.606", "9,741"]
    for row, figure in enumerate(figures):
        page.insert_text((50, 40 + 25 * row), figure, fontname="tiro", fontsize=12)
        page.draw_rect((40, 41.1 + 25 * row, 120, 46 + 25 * row), fill=1, color=None)  # The scan loses the thin tail.
    assert extracted(page, tmp_path).text.split() == figures


def grid(page, xs, ys):
    for x in xs:
        page.draw_line((x, ys[0]), (x, ys[-1]), width=0.6)
    for y in ys:
        page.draw_line((xs[0], y), (xs[-1], y), width=0.6)


def test_a_label_stays_with_the_value_under_it_in_a_box_of_a_form(tmp_path):
    page = pymupdf.open().new_page(width=440, height=160)
    rows = [["Surname HOLT", "First name ELLEN", "Born 1971"], ["Street 9 Elm", "Town RIPON", "Berth 12"]]
    grid(page, [30, 160, 290, 410], [30, 62, 94])
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            page.insert_text((36 + 130 * column, 42 + 32 * row), cell.rsplit(" ", 1), fontsize=9, lineheight=1.5)
    assert [table.rows for table in inspector.tables(extracted(page, tmp_path))] == [rows]


def test_crosses_and_ticks_in_the_cells_of_a_checklist_are_kept(tmp_path):
    page = pymupdf.open().new_page(width=340, height=160)
    grid(page, [30, 130, 220, 310], [30, 52, 74, 96, 118])
    for row, text in enumerate(["Check", "Brakes", "Tyres", "Lights"]):
        page.insert_text((36, 45 + 22 * row), text, fontsize=11)
    page.insert_text((136, 45), "Pass", fontsize=11)
    page.insert_text((226, 45), "Fail", fontsize=11)
    page.insert_text((140, 67), "X", fontsize=11)
    page.draw_polyline([(230, 85), (233, 89), (239, 80)], width=0.9, closePath=False)
    page.draw_polyline([(140, 107), (143, 111), (149, 102)], width=0.9, closePath=False)
    [table] = inspector.tables(extracted(page, tmp_path))
    assert [[bool(cell) for cell in row[1:]] for row in table.rows[1:]] == [[True, False], [False, True], [True, False]]


def test_notes_in_the_margin_stay_out_of_the_sentences_beside_them(tmp_path):
    page = pymupdf.open().new_page(width=420, height=200)
    page.insert_text((25, 40), ["How the mail", "reaches us"], fontname="tiro", fontsize=8)
    text = flow(page, THIRD * 4, [(100, 390, 40 + 12 * row) for row in range(10)])
    assert squeezed(extracted(page, tmp_path).text) == f"How the mail reaches us {text}"
