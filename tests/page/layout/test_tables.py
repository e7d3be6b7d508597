import pytest

from inspector.formats.pdf import table_model
from inspector.model import BlockKind
from tests.page.layout.pages import FERRY, ORCHARD, headings, tables, texts

CROP = [["Kind", "Trees", "Crates"], ["Russet", "12", "140"], ["Pippin", "7", "95"], ["Codling", "3", "31"]]


def lattice(pdf, top=200, rows=4):
    for row in range(rows + 1):
        pdf.rule(72, top + 20 * row, 522, top + 20 * row)
    for x in (72, 222, 372, 522):
        pdf.rule(x, top, x, top + 20 * rows)


def three_rules(pdf):
    for y in (200, 220, 280):
        pdf.rule(72, y, 522, y)


def stripes(pdf):
    for y in (200, 240):
        pdf.page.draw_rect((72, y, 522, y + 20), color=None, fill=(0.9, 0.9, 0.9))


@pytest.fixture
def no_model(monkeypatch):
    monkeypatch.setattr(table_model, "detect_tables", lambda page: pytest.fail("the layout model was asked"))


@pytest.mark.usefixtures("no_model")
@pytest.mark.parametrize("draw", [lattice, three_rules, stripes, lambda pdf: None])
def test_a_table_is_found_by_the_rules_alone_however_it_is_drawn(pdf, draw):
    pdf.paragraph(100)
    draw(pdf)
    pdf.cells(214, CROP)
    pdf.paragraph(330, FERRY)
    document = pdf.extract()
    assert tables(document) == [CROP]
    assert texts(document)[::2] == [ORCHARD, FERRY]
    assert [cell.header for cell in list(document.blocks)[1].cells] == [True] * 3 + [False] * 9


def test_missing_rules_merge_cells(pdf):
    for x0, y in ((72, 200), (222, 220), (72, 240), (72, 260), (72, 280)):
        pdf.rule(x0, y, 522, y)
    for x, top in ((72, 200), (222, 200), (372, 220), (522, 200)):
        pdf.rule(x, top, x, 280)
    pdf.cells(214, [["Kind", "Harvest"], ["", "Trees", "Crates"], *CROP[1:3]])
    document = pdf.extract()
    assert tables(document) == [[["Kind", "Harvest"], ["Trees", "Crates"], *CROP[1:3]]]
    kind, harvest, trees = next(document.blocks).cells[:3]
    assert (kind.row_span, harvest.column_span, trees.header) == (2, 2, True)
    assert harvest.box == pytest.approx((222, 200, 522, 220), abs=1)


def test_the_lines_of_a_cell_are_joined_in_an_unruled_table(pdf):
    pdf.cells(200, [CROP[0], ["Russet from the old mill", "12", "140"], ["garden"], *CROP[2:]], step=14)
    assert tables(pdf.extract()) == [[CROP[0], ["Russet from the old mill garden", "12", "140"], *CROP[2:]]]


def test_a_table_on_a_rotated_page_keeps_its_rows(pdf):
    lattice(pdf)
    pdf.cells(214, CROP)
    pdf.page.set_rotation(90)
    assert tables(pdf.extract()) == [CROP]


def test_a_blank_form_is_a_table(pdf):
    lattice(pdf)
    pdf.cells(214, [CROP[0], *(row[:1] for row in CROP[1:])])
    assert tables(pdf.extract()) == [[CROP[0], *([row[0], "", ""] for row in CROP[1:])]]


def test_a_heading_between_two_tables_belongs_to_neither(pdf):
    pdf.paragraph(100)
    for top in (200, 350):
        lattice(pdf, top)
        pdf.cells(top + 14, CROP)
    pdf.line(72, 325, "2.1", 14, "bold")
    pdf.line(110, 325, "Next year", 14, "bold")
    document = pdf.extract()
    assert (tables(document), headings(document)) == ([CROP, CROP], [(1, "2.1 Next year")])


def test_a_table_of_contents_is_lines(pdf):
    pdf.cells(200, [["Orchards", "3"], ["Ferries", "9"], ["Geese", "14"], ["Weather", "20"]], xs=(72, 500))
    assert pdf.extract().text == "Orchards 3\nFerries 9\nGeese 14\nWeather 20"


def test_a_bar_chart_is_no_table_and_its_labels_stay_together(pdf):
    for step in range(5):
        pdf.rule(100, 300 - 25 * step, 400, 300 - 25 * step)
        pdf.line(80, 303 - 25 * step, str(10 * step), 9)
    for place, (kind, height) in enumerate([("Russet", 90), ("Pippin", 60), ("Codling", 35)]):
        pdf.page.draw_rect((130 + 90 * place, 300 - height, 170 + 90 * place, 300), color=None, fill=(0.2, 0.4, 0.8))
        pdf.line(132 + 90 * place, 312, kind, 9)
    assert texts(pdf.extract(), BlockKind.PARAGRAPH) == ["40\n30\n20\n10\n0\nRusset Pippin Codling"]


def test_the_layout_model_finds_tables_and_leaves_the_file_alone(pdf):
    pdf.line(72, 90, "1 The harvest", 16, "bold")
    pdf.paragraph(120)
    three_rules(pdf)
    pdf.cells(214, CROP)
    pdf.paragraph(330, FERRY)
    before = pdf.document.tobytes(no_new_id=True)
    found = table_model.detect_tables(pdf.page)
    assert not any(box.contains(100, 85) for box in found)
    assert [box.contains(230, 245) for box in found] == [True]
    assert pdf.document.tobytes(no_new_id=True) == before


def test_the_layout_model_leaves_a_crowded_page_alone(pdf, monkeypatch):
    three_rules(pdf)
    pdf.cells(214, CROP)
    pdf.paragraph(330, FERRY)
    assert table_model.detect_tables(pdf.page)
    monkeypatch.setattr(table_model, "_MOST_LINES", 5)
    assert table_model.detect_tables(pdf.page) == []


@pytest.fixture
def rules_only(monkeypatch):
    monkeypatch.setattr(table_model, "detect_tables", lambda _: [])


def bold_cells(pdf, y, row, xs):
    for x, text in zip(xs, row, strict=True):
        pdf.line(x, y, text, font="bold")


@pytest.mark.usefixtures("rules_only")
def test_each_entry_of_a_statement_is_a_row_though_dates_and_amounts_leave_gaps(pdf):
    xs, header = (72, 140, 340, 420, 490), ["Date", "Details", "Out", "In", "Balance"]
    entries = [
        ["", "Rent", "500.00", "", ""],
        ["", "Wages", "", "900.00", "1,400.00"],
        ["02 Mar", "Gas", "40.00", "", ""],
        ["", "Refund", "", "15.00", ""],
        ["", "Grocer", "25.00", "", "1,350.00"],
        ["03 Mar", "Interest", "", "1.00", ""],
        ["", "Baker", "6.00", "", "1,345.00"],
    ]
    bold_cells(pdf, 200, header, xs)
    pdf.cells(216, entries, xs, step=16)
    assert tables(pdf.extract()) == [[header, *entries]]


@pytest.mark.usefixtures("rules_only")
def test_a_header_and_one_row_of_figures_are_a_table(pdf):
    pdf.paragraph(100)
    bold_cells(pdf, 220, CROP[0], (76, 226, 376))
    pdf.cells(240, CROP[1:2])
    assert tables(pdf.extract()) == [CROP[:2]]


@pytest.mark.usefixtures("rules_only")
def test_the_addresses_of_an_invoice_are_no_rows_of_its_table(pdf):
    addresses = [["Mill Farm", "Invoice: 17"], ["Pond Lane", "Date: 3 May"], ["Leeds", "Due: 2 June"]]
    pdf.cells(150, addresses, (76, 376), step=14)
    pdf.cells(210, CROP)
    assert tables(pdf.extract())[-1] == CROP


def test_a_currency_sign_in_a_cell_of_its_own_stays_with_its_amount(pdf):
    lattice(pdf, rows=3)
    pdf.cells(214, [["Russet", "$", "140"], ["Pippin", "", "95"], ["Total", "$", "235"]])
    assert tables(pdf.extract()) == [[["Russet", "$ 140"], ["Pippin", "95"], ["Total", "$ 235"]]]


def test_a_subtitle_below_close_rows_does_not_make_them_one(pdf):
    rows = [["Key", "Action"], ["Up", "Go on top."], ["In", "Go inside."], ["On", "Go ahead."], ["By", "Go beside."]]
    for y in (200, 216, 290):
        pdf.rule(72, y, 522, y)
    pdf.cells(212, rows[:1])
    pdf.cells(228, rows[1:], step=13)
    pdf.line(76, 284, "Others")
    assert tables(pdf.extract()) == [[*rows, ["Others", ""]]]


def test_two_chapters_in_the_contents_do_not_load_the_model(pdf, monkeypatch):
    asked = []
    monkeypatch.setattr(table_model, "detect_tables", lambda page: asked.append(page) or [])
    pdf.cells(200, [["1", "Orchards", "3"], ["2", "Ferries", "9"]], (72, 95, 500))
    for _ in range(4):
        pdf.new_page()
    assert (tables(pdf.extract()), asked) == ([], [])


def test_a_column_with_one_value_throughout_does_not_undo_a_table(pdf):
    rows = [[*row, "Paid"] for row in CROP[1:]]
    pdf.cells(200, rows, (76, 200, 300, 400))
    assert tables(pdf.extract()) == [rows]


def test_a_page_that_the_model_fails_on_keeps_its_text(pdf):
    pdf.line(72, 100, "Table 1. Crates by kind")
    pdf.paragraph(140)
    note = pdf.page.add_text_annot((400, 400), "Check this")
    pdf.document.xref_set_key(note.xref, "NM", "<FEFFD800>")
    assert ORCHARD in pdf.extract().text


def test_a_bold_subtitle_is_a_row_of_its_own(pdf):
    pdf.cells(200, CROP[:3], step=16)
    pdf.line(76, 248, "Late kinds and others", font="bold")
    pdf.cells(264, [["codling", "3", "31"]])
    assert tables(pdf.extract())[0][3:] == [["Late kinds and others", "", ""], ["codling", "3", "31"]]
