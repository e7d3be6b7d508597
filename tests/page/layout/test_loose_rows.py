"""Rows that a page break parts from their table, and text that only stands near one."""

import pytest

from inspector.export.tables import grid
from inspector.model import BlockKind
from inspector.model.continuation import whole_table
from tests.page.layout.pages import FERRY, texts

HEADER = ["Kind", "Use", "Crates"]
ROWS = [["Russet", "Sold at the gate", "12"], ["Pippin", "Kept for the fair", "30"], ["Codling", "Pressed in the", "7"]]


def whole_tables(document):
    firsts = (block for block in document.blocks if block.cells and not block.continues)
    return [grid(whole_table(document, block)) for block in firsts]


def table_at_foot(pdf):
    pdf.paragraph(100)
    pdf.cells(690, [HEADER, *ROWS])
    pdf.new_page()


def test_a_last_row_alone_on_its_page_belongs_to_the_table(pdf):
    table_at_foot(pdf)
    total = ["Total", "All kinds", "49.5"]
    pdf.cells(100, [total])
    pdf.paragraph(160, FERRY)
    assert whole_tables(pdf.extract()) == [[HEADER, *ROWS, total]]


def test_the_rest_of_a_cell_alone_on_its_page_ends_that_cell(pdf):
    table_at_foot(pdf)
    pdf.lines(226, 100, ["mill and sent to the", "harbour."])
    pdf.paragraph(160, FERRY)
    last = ["Codling", "Pressed in the mill and sent to the harbour.", "7"]
    assert whole_tables(pdf.extract()) == [[HEADER, *ROWS[:2], last]]


@pytest.mark.parametrize("count", [1, 3])
def test_the_rest_of_a_cell_is_followed_by_further_rows(pdf, count):
    table_at_foot(pdf)
    pdf.lines(226, 100, ["mill and sent to the", "harbour."])
    more = [[f"Costard {at}", "Left for geese", f"{at}.5"] for at in range(count)]
    pdf.cells(134, more)
    pdf.paragraph(240, FERRY)
    last = ["Codling", "Pressed in the mill and sent to the harbour.", "7"]
    assert whole_tables(pdf.extract()) == [[HEADER, *ROWS[:2], last, *more]]


def test_a_header_alone_at_the_foot_of_a_page_starts_the_table(pdf):
    pdf.paragraph(100)
    pdf.cells(740, [HEADER])
    pdf.new_page()
    pdf.cells(100, ROWS)
    pdf.paragraph(200, FERRY)
    assert whole_tables(pdf.extract()) == [[HEADER, *ROWS]]


@pytest.mark.parametrize(("x", "text"), [(76, "All were sold."), (260, "Ann Miller"), (76, FERRY[:80])])
def test_text_that_is_no_row_stays_out_of_the_table(pdf, x, text):
    table_at_foot(pdf)
    pdf.line(x, 100, text)
    pdf.paragraph(160, FERRY)
    document = pdf.extract()
    assert whole_tables(document) == [[HEADER, *ROWS]]
    assert text.strip() in texts(document, BlockKind.PARAGRAPH)


@pytest.mark.parametrize("crates", ["2", "49"])
def test_a_last_row_in_the_top_margin_is_no_header_with_a_page_number(pdf, crates):
    table_at_foot(pdf)
    total = ["Total", "All kinds", crates]
    pdf.cells(60, [total])
    pdf.paragraph(120, FERRY)
    assert whole_tables(pdf.extract()) == [[HEADER, *ROWS, total]]


def test_a_running_header_in_line_with_a_table_is_no_row(pdf):
    pdf.cells(60, [["Harvest", "Second draft", "1"]])
    table_at_foot(pdf)
    pdf.cells(60, [["Harvest", "Second draft", "2"]])
    pdf.paragraph(120, FERRY)
    assert whole_tables(pdf.extract()) == [[HEADER, *ROWS]]


def test_a_header_of_several_lines_alone_at_the_foot_of_a_page_starts_the_table(pdf):
    pdf.paragraph(100)
    for x, lines in zip((76, 226, 376), (["Kind of", "apple"], ["Use after the", "harvest"], ["Crates"]), strict=True):
        pdf.lines(x, 730, lines)
    pdf.new_page()
    pdf.cells(100, ROWS)
    pdf.paragraph(200, FERRY)
    assert whole_tables(pdf.extract()) == [[["Kind of apple", "Use after the harvest", "Crates"], *ROWS]]


def test_the_rest_of_a_label_on_the_next_page_ends_that_label(pdf):
    table_at_foot(pdf)
    more = [[f"Costard {at}", "Left for geese", f"{at}.5"] for at in range(3)]
    rows = [["from the slope above the mill", "", ""], *more]
    pdf.cells(100, rows)
    for y in range(86, 167, 20):
        pdf.rule(72, y, 450, y)
    for x in 72, 222, 372, 450:
        pdf.rule(x, 86, x, 166)
    last = ["Codling from the slope above the mill", *ROWS[2][1:]]
    assert whole_tables(pdf.extract()) == [[HEADER, *ROWS[:2], last, *more]]


def test_a_repeated_header_stays_apart_from_the_rest_of_a_cell_under_it(pdf):
    table_at_foot(pdf)
    pdf.cells(100, [HEADER])
    pdf.lines(226, 116, ["mill and sent to the", "harbour."])
    pdf.paragraph(190, FERRY)
    last = ["Codling", "Pressed in the mill and sent to the harbour.", "7"]
    assert whole_tables(pdf.extract()) == [[HEADER, *ROWS[:2], last]]


def test_a_repeated_row_of_units_is_written_once(pdf):
    units = ["", "by harvest", "per tree"]
    pdf.paragraph(100)
    for y in 670, 100:
        pdf.cells(y, [HEADER, units, *ROWS])
        for top in range(y - 14, y + 87, 20):
            pdf.rule(72, top, 450, top)
        for x in 72, 222, 372, 450:
            pdf.rule(x, y - 14, x, y + 86)
        pdf.new_page()
    assert whole_tables(pdf.extract()) == [[HEADER, units, *ROWS, *ROWS]]
