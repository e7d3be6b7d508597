"""Tables that rules and alignment alone do not make plain, and things that only look like them."""

import random

import pymupdf
import pytest

from inspector.formats.pdf import table_model
from inspector.model import BlockKind, Layer
from inspector.model.joining import block_text
from tests.page.layout.pages import FERRY, ORCHARD, tables, texts

CROP = [["Kind", "Trees", "Crates"], ["Russet", "12", "140"], ["Pippin", "7", "95"], ["Codling", "3", "31"]]
PALE = (0.85, 0.9, 1)


@pytest.fixture(autouse=True)
def _model_sees_nothing(monkeypatch):
    monkeypatch.setattr(table_model, "detect_tables", lambda page: [])


def grid(pdf, xs, ys):
    for y in ys:
        pdf.rule(xs[0], y, xs[-1], y)
    for x in xs:
        pdf.rule(x, ys[0], x, ys[-1])


def flush_right(pdf, x, y, text, font="helv"):
    pdf.line(x - pymupdf.get_text_length(text, font, 11), y, text, font=font)


def bold_row(pdf, y, row, xs=(76, 226, 376)):
    for x, text in zip(xs, row, strict=False):
        pdf.line(x, y, text, font="bold")


def test_typewritten_tables_lose_their_leaders_and_dashes(pdf):
    typed = [
        "Kind            Trees Crates",
        "----------------------------",
        "Russet ........    12    140",
        "Pippin ........ 1,070 12,950",
        "Codling .......     3     31",
    ]
    pdf.lines(72, pdf.lines(72, 100, typed, font="code") + 10, typed, font="code")
    document = pdf.extract()
    rows = [CROP[0], CROP[1], ["Pippin", "1,070", "12,950"], CROP[3]]
    assert tables(document) == [rows, rows]
    assert "".join(block_text(next(document.blocks), {Layer.FURNITURE}).split()).count(".") == 23


@pytest.mark.parametrize("dots", ["." * 40, " ." * 20])
def test_leaders_run_from_labels_to_amounts(pdf, dots):
    rows = [["Cider", "$12.50"], ["Perry", "$9.75"], ["Vinegar", "$3.20"]]
    pdf.lines(72, 100, [f"{name}{dots} {price}" for name, price in rows[:2]])
    pdf.line(72, 127.5, f"Vinegar{dots[:-4]} $3.20")
    assert tables(pdf.extract()) == [rows]


@pytest.mark.parametrize(
    "pages", [["31", "7", "112", "9"], ["3, 17", "8, 9, 40", "5", "2, 6"], ["1-1", "1-4", "2-1", "3-2"]]
)
def test_leaders_to_page_numbers_make_no_table(pdf, pages):
    for at, (word, page) in enumerate(zip(["Apples", "Bees", "Cider", "Drains"], pages, strict=True)):
        pdf.line(72, 100 + 14 * at, f"{word} {'.' * 40}")
        pdf.line(260, 100 + 14 * at, page)
    assert not tables(pdf.extract())


def test_striped_accounts_keep_their_years_and_their_total(pdf):
    rows = [["", "2031", "2030"], ["Sales", "900", "800"], ["Wages", "(310)", "(290)"], ["Rent", "(40)", "(35)"]]
    rows.append(["Profit", "550", "475"])
    for at, (label, *figures) in enumerate(rows):
        y = 200 + 14 * at
        for x0, x1 in [(72, 300), (300, 380), (380, 388), (388, 410), (410, 490), (490, 498)] if at % 2 else ():
            pdf.page.draw_rect((x0, y - 11, x1, y + 3), color=None, fill=PALE)
        pdf.line(72, y, label)
        for x, figure in zip((380, 490), figures, strict=True):
            flush_right(pdf, x + 3.7 * figure.endswith(")"), y, figure)
    assert tables(pdf.extract()) == [rows]


def test_rows_go_on_below_a_shaded_header(pdf):
    for x in (72, 222, 372):
        pdf.page.draw_rect((x, 186, x + 150, 206), color=None, fill=PALE)
    rows = CROP + [[f"Graft {at}", str(at), str(9 * at)] for at in range(1, 6)]
    pdf.cells(200, rows)
    assert tables(pdf.extract()) == [rows]


def test_a_header_above_the_first_rule_may_be_wider_than_its_columns(pdf):
    rows = [["Kind of apple in the old garden", "Trees still standing there", "Crates"], *CROP[1:]]
    pdf.cells(200, rows, xs=(76, 246, 396))
    for y in range(206, 267, 20):
        pdf.rule(72, y, 522, y)
    assert tables(pdf.extract()) == [rows]


def test_labels_belong_to_figures_that_alone_are_ruled(pdf):
    rows = [*CROP[1:], ["Total", "22", "266"]]
    pdf.cells(200, rows)
    for y in (186, 246, 266):
        pdf.rule(220, y, 420, y)
    assert tables(pdf.extract()) == [rows]


def test_accounts_with_subtitles_are_one_table(pdf):
    pdf.paragraph(100)
    flush_right(pdf, 500, 200, "2031", "hebo")
    rows = [["", "2031"]]
    for top, title in ((224, "Orchard"), (322, "Dairy")):
        pdf.line(72, top, title, font="bold")
        rows.append([title, ""])
        for at, row in enumerate([["Sales", "9,100"], ["Wages", "310"], ["Rent", "40"]], 1):
            pdf.line(72, top + 19 * at, row[0])
            flush_right(pdf, 500, top + 19 * at, row[1])
            rows.append(row)
    assert tables(pdf.extract()) == [rows]


def test_a_currency_sign_in_the_first_row_does_not_cut_off_the_header(pdf):
    pdf.cells(188, [["", "Price for"]], xs=(76, 300))
    pdf.cells(200, [["Kind", "one crate"], ["Russet", "$"], ["Pippin"], ["Codling"]], xs=(76, 300), step=16)
    for y, price in ((216, "7.15"), (232, "1,142.30"), (248, "54.00")):
        flush_right(pdf, 346, y, price)
    expected = [["Kind", "Price for one crate"], ["Russet", "$ 7.15"], ["Pippin", "1,142.30"], ["Codling", "54.00"]]
    assert tables(pdf.extract()) == [expected]


def test_a_checklist_is_a_table_though_most_cells_are_empty(pdf):
    xs = (76, 226, 276, 326, 376)
    rows = [["Task", "Mon", "Tue", "Wed", "Thu"]]
    rows += [
        [task, *("x" * (day == at) for day in range(4))] for at, task in enumerate(["Prune", "Spray", "Pick", "Mow"])
    ]
    bold_row(pdf, 200, rows[0], xs)
    pdf.cells(216, rows[1:], xs, step=16)
    assert tables(pdf.extract()) == [rows]


def test_shading_within_ruled_cells_adds_no_columns_and_is_no_chart(pdf):
    rows = [CROP[0], ["Russet", "", ""], ["Pippin", "7", ""], ["Codling", "", ""]]
    for y in (220, 240, 260):
        pdf.page.draw_rect((378, y + 1, 500, y + 19), color=None, fill=PALE)
    grid(pdf, (72, 222, 372, 522), range(200, 281, 20))
    pdf.cells(214, rows)
    assert tables(pdf.extract()) == [rows]


@pytest.mark.parametrize(
    ("entries", "is_table"),
    [(["Pruning", "Grafting", "Picking"], True), (["Name:", "Street:", "Town:"], False), (["Mind the geese."], False)],
)
def test_one_ruled_column_is_a_table_unless_it_is_a_form_or_a_note(pdf, entries, is_table):
    grid(pdf, (72, 300), range(200, 221 + 20 * len(entries), 20))
    bold_row(pdf, 214, ["Skills"])
    pdf.cells(234, [[entry] for entry in entries])
    assert tables(pdf.extract()) == [[["Skills"], *([entry] for entry in entries)]] * is_table


def test_rows_of_prose_need_no_rules_between_them(pdf):
    grid(pdf, (72, 222, 522), (200, 220, 310))
    lines = [
        ["Term", "Meaning"],
        ["Scion", "A shoot that is cut from one tree in winter and then"],
        ["", "grafted on another."],
    ]
    lines += [["Stock", "The rooted stem that takes the graft and that sets the"], ["", "size of the tree."]]
    lines += [["Spur", "A short and slow branch on which the tree bears most"], ["", "of its fruit."]]
    pdf.cells(214, lines[:1])
    pdf.cells(234, lines[1:], step=13)
    [table] = tables(pdf.extract())
    assert [row[0] for row in table] == ["Term", "Scion", "Stock", "Spur"]
    assert table[2][1].endswith("sets the size of the tree.")


def test_operators_and_their_meanings_are_a_table_and_no_list(pdf):
    rows = [["-", "Take away"], ["+", "Add up"], ["!", "Negate"], ["%%", "Remainder"], ["*", "Multiply"]]
    for at, (sign, meaning) in enumerate(rows):
        pdf.line(90, 200 + 14 * at, sign, font="code")
        pdf.line(150, 200 + 14 * at, meaning)
    assert tables(pdf.extract()) == [rows]


@pytest.mark.parametrize("font", ["bold", "code"])
def test_fixed_width_cells_are_a_table_only_under_a_header_in_another_font(pdf, font):
    pdf.paragraph(100)
    rows = [["type", "mode", "store"]] + [
        [kind, "plain", "heap"] for kind in ("int", "real", "char", "bool", "list", "raw")
    ]
    for at, row in enumerate(rows):
        for x, text in zip((90, 170, 250), row, strict=True):
            pdf.line(x, 200 + 14 * at, text, font="code" if at else font)
    assert tables(pdf.extract()) == [rows] * (font == "bold")


def test_a_title_and_a_note_within_the_frame_are_no_rows(pdf):
    grid(pdf, (72, 522), (180, 300))
    grid(pdf, (72, 222, 372, 522), range(200, 281, 20))
    pdf.cells(194, [["Table 4: The crop"], *CROP, ["Source: the miller's books."]])
    document = pdf.extract()
    assert tables(document) == [CROP]
    assert texts(document, BlockKind.CAPTION) == ["Table 4: The crop"]
    assert "the miller's books" in document.text


def test_a_table_in_a_cell_leaves_the_outer_table_whole(pdf):
    grid(pdf, (60, 140, 220, 540), (160, 180, 300, 320))
    grid(pdf, (240, 330, 420, 510), range(205, 286, 20))
    outer = [["Year", "Field", "Remarks"], ["2030", "North", "A good crop:"], ["2031", "South", "Frost"]]
    for y, row in zip((174, 194, 314), outer, strict=True):
        pdf.cells(y, [row], xs=(64, 144, 224))
    pdf.cells(219, CROP, xs=(244, 334, 424))
    assert tables(pdf.extract()) == [outer, CROP]


def test_thin_pictures_are_rules(pdf):
    black = pymupdf.Pixmap(pymupdf.csGRAY, 1, 1, b"\0", False)
    boxes = [(72, y, 162, y + 0.4) for y in range(200, 281, 20)] + [(x, 200, x + 0.4, 280) for x in (72, 102, 132, 162)]
    for box in boxes:
        pdf.page.insert_image(box, pixmap=black, keep_proportion=False)
    rows = [["Oak", "Ash", "Elm"], ["Hut", "Inn", "Mill"], ["Cow", "Ewe", "Hen"], ["Oat", "Rye", "Hay"]]
    pdf.cells(214, rows, xs=(76, 104, 134))
    assert tables(pdf.extract()) == [rows]


def test_text_that_overflows_its_cell_stays_out_of_the_next(pdf):
    grid(pdf, (72, 222, 372, 522), range(200, 281, 20))
    pdf.cells(214, [CROP[0], [], *CROP[2:]], xs=(76, 228, 376))
    pdf.line(76, 231, "russet-of-the-old-mills", font="code")
    pdf.cells(236, [["", "Many", "140"]], xs=(76, 228, 376))
    assert tables(pdf.extract()) == [[CROP[0], ["russet-of-the-old-mills", "Many", "140"], *CROP[2:]]]


def test_headers_flush_left_stand_over_figures_flush_right(pdf):
    pdf.cells(200, [CROP[0], *(row[:1] for row in CROP[1:])])
    for at, (_, trees, crates) in enumerate(CROP[1:], 1):
        flush_right(pdf, 360, 200 + 20 * at, trees)
        flush_right(pdf, 510, 200 + 20 * at, crates)
    for y in (186, 206, 266):
        pdf.rule(72, y, 522, y)
    assert tables(pdf.extract()) == [CROP]


def test_stacked_bars_are_no_table(pdf):
    pdf.paragraph(100)
    pdf.rule(90, 400, 420, 400)
    for at, parts in enumerate([(32, 21, 44), (53, 37, 28), (24, 61, 39), (45, 26, 70)]):
        x, y = 110 + 80 * at, 400
        for part in parts:
            pdf.page.draw_rect((x, y - part, x + 36, y), fill=PALE)
            pdf.line(x + 10, y - part / 2 + 4, str(part))
            y -= part
    pdf.paragraph(450, FERRY)
    document = pdf.extract()
    assert not tables(document)
    assert {ORCHARD, FERRY} <= set(texts(document))


def test_a_word_that_overflows_two_rules_keeps_the_cells_under_it_apart(pdf):
    grid(pdf, (72, 150, 200, 300), range(200, 281, 20))
    xs = (76, 156, 206)
    pdf.cells(214, [CROP[0], [], *CROP[2:]], xs)
    pdf.line(76, 231, "russet-of-the-mills", font="code")
    pdf.cells(236, [["", "Many", "Few"]], xs)
    assert tables(pdf.extract()) == [[CROP[0], ["russet-of-the-mills", "Many", "Few"], *CROP[2:]]]


def test_a_row_whose_cells_nearly_touch_does_not_end_the_table(pdf):
    rows = [
        ["-a", "Show all"],
        ["-l", "Long form"],
        ["--sort=KEY", "Sort by the given key and not by name"],
        ["-r", "Reverse"],
    ]
    for at, (option, effect) in enumerate(rows):
        pdf.line(72, 214 + 20 * at, option, font="code")
        pdf.line(142, 214 + 20 * at, effect)
    for y in range(200, 281, 20):
        pdf.rule(72, y, 330, y)
    assert tables(pdf.extract()) == [rows]


def test_shorter_rules_within_groups_of_rows_make_no_table_of_their_own(pdf):
    rows = [["Stage", "Step", "Share"], ["Harvest", "Cutting", "12%"], ["", "Binding", "8%"], ["", "Carting", "15%"]]
    rows += [["Milling", "Grinding", "40%"], ["", "Sifting", "25%"]]
    pdf.cells(214, rows)
    for y, x0 in zip(range(200, 321, 20), (72, 72, 222, 222, 72, 222, 72), strict=True):
        pdf.rule(x0, y, 522, y)
    assert tables(pdf.extract()) == [[list(filter(None, row)) for row in rows]]


@pytest.mark.parametrize("ys", [(200, 220, 280), range(200, 281, 20)])
def test_a_blank_form_needs_no_vertical_rules(pdf, ys):
    for y in ys:
        pdf.rule(72, y, 522, y)
    bold_row(pdf, 214, CROP[0])
    pdf.cells(234, [row[:1] for row in CROP[1:]])
    assert tables(pdf.extract()) == [[CROP[0], *([row[0], "", ""] for row in CROP[1:])]]


@pytest.mark.parametrize("seed", range(12))
def test_no_character_is_lost_among_leaders_and_typed_rules(pdf, seed):
    choose = random.Random(seed).choice
    typed = ""
    for row in range(25):
        label = choose(["Russet", "Old Pippin.", "", "-" * 30, "1.5"]) + choose(["." * 9, " ." * 6, "", "...."])
        figures = [choose(["", " ", "    "]) + choose(["12.50", "1,070 95", "$ 3", "", "......"]) for _ in range(3)]
        pdf.line(72, 150 + 14 * row, label + "".join(figures), font=choose(["code", "plain"]))
        typed += label + "".join(figures)
    kept = "".join(run.original or run.text for block in pdf.extract().blocks for run in block.runs)
    assert sorted("".join(kept.split())) == sorted("".join(typed.split()))
