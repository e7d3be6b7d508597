import textwrap

import pytest
import yaml

from inspector.export import ExportOptions
from inspector.export.chunks import to_chunks
from inspector.export.markdown import to_markdown
from inspector.export.outline import to_outline
from inspector.export.tables import grid
from inspector.model import BlockKind
from inspector.model.continuation import whole_table
from tests.page.layout.pages import FERRY, ORCHARD

LINES = textwrap.wrap(ORCHARD, 85)
HEADER = ["Kind", "Crates", "Price"]
XS = (72, 222, 372, 522)


def squeezed(text):
    return " ".join(text.split())


def broken_paragraph(pdf):
    pdf.paragraph(100, FERRY)
    pdf.lines(72, 700, LINES[:2])
    pdf.rule(72, 735, 200, 735)
    pdf.line(72, 748, "1 The miller kept no record of the kinds.", 8)
    pdf.line(72, 810, "Harbour Press")
    pdf.new_page()
    pdf.paragraph(pdf.lines(72, 100, LINES[2:]), FERRY)
    pdf.line(72, 810, "Harbour Press")
    return pdf.extract()


def test_a_paragraph_that_goes_on_is_one_in_every_export_and_parts_stay_pages(pdf):
    document = broken_paragraph(pdf)
    assert [LINES[2] in part.text for part in document.parts] == [False, True]
    assert ORCHARD in squeezed(document.text)
    assert f"\n\n{ORCHARD}\n\n" in to_markdown(document)
    (section,) = yaml.safe_load(to_outline(document))
    assert ORCHARD in section["content"]
    joint = f"{LINES[1][-9:]} {LINES[2][:9]}"
    (chunk,) = [chunk for chunk in to_chunks(document, ExportOptions(200, 0)) if joint in chunk.content]
    assert chunk.references == ["page:1", "page:2"] == section["references"]
    assert [page for page, _ in chunk.boxes] == [1, 2]
    assert squeezed(document.text[chunk.start : chunk.end]) == squeezed(chunk.content)
    for text in document.text, to_markdown(document), section["content"]:
        assert (text.count("Harbour Press"), text.count("no record")) == (1, 1)


def test_a_paragraph_goes_on_below_a_figure(pdf):
    pdf.lines(72, 740, LINES[:2])
    pdf.new_page()
    pdf.line(72, 300, "Figure 1. The orchard from the mill.")
    pdf.lines(72, 340, LINES[2:])
    assert to_markdown(pdf.extract()) == f"{ORCHARD}\n\nFigure 1. The orchard from the mill.\n"


@pytest.mark.parametrize(("last", "y"), [(LINES, 700), (["Signed for the miller"], 760), (LINES[:2], 200)])
def test_a_paragraph_that_has_ended_is_not_joined_to_the_next_page(pdf, last, y):
    pdf.lines(72, y, last)
    pdf.new_page()
    pdf.paragraph(100, FERRY)
    assert not any(block.continues for block in pdf.extract().blocks)


def test_a_list_keeps_its_nesting_and_no_footer_interrupts_it(pdf):
    pdf.paragraph(600)
    pdf.line(72, 740, "1. Pick the fruit")
    pdf.line(100, 755, "- apples first")
    pdf.line(72, 810, "Harbour Press")
    pdf.new_page()
    pdf.line(100, 100, "- pears last")
    pdf.line(72, 115, "2. Press it")
    pdf.paragraph(150, FERRY)
    pdf.line(72, 810, "Harbour Press")
    assert "1. Pick the fruit\n   - apples first\n   - pears last\n2. Press it\n" in to_markdown(pdf.extract())


def ruled(pdf, y, rows):
    for number in range(len(rows) + 1):
        pdf.rule(XS[0], y + 20 * number, XS[-1], y + 20 * number)
    for x in XS:
        pdf.rule(x, y, x, y + 20 * len(rows))
    pdf.cells(y + 14, rows)


def crates(page):
    return [[f"Kind {page}-{row}", str(row), f"{row}.50"] for row in range(30)]


@pytest.mark.parametrize("repeats", [True, False])
def test_a_long_table_is_one_and_every_chunk_has_its_caption_and_header(pdf, repeats):
    pdf.line(72, 110, "Table 1: The harvest")
    for page in range(3):
        if page:
            pdf.new_page()
        ruled(pdf, 120, [HEADER] * (repeats or not page) + crates(page))
        pdf.line(72, 810, f"Counted by {('Ann', 'Bea', 'Cy')[page]} Miller | {page + 1}")
    document = pdf.extract()
    rows = [row for page in range(3) for row in crates(page)]
    last = [block for block in document.blocks if block.kind is BlockKind.TABLE][-1]
    assert grid(whole_table(document, last)) == [HEADER, *rows]
    assert "\n".join(f"| {' | '.join(row)} |" for row in rows) in to_markdown(document)
    chunks = to_chunks(document, ExportOptions(300))
    tables = [chunk for chunk in chunks if ".50" in chunk.content]
    assert all("Table 1: The harvest\n\nKind | Crates | Price\nKind" in chunk.content for chunk in tables)
    assert [line.split(" | ") for chunk in tables for line in chunk.content.split("\n") if ".50" in line] == rows
    assert ["page:2", "page:3"] in [chunk.references for chunk in tables]
    assert [chunk.references for chunk in chunks if "Bea" in chunk.content] == [["page:2"]]


def test_a_frame_that_reaches_the_foot_of_the_page_adds_no_row(pdf):
    ruled(pdf, 120, [HEADER, *crates(0)])
    for line in (XS[0], 740, XS[0], 758), (XS[-1], 740, XS[-1], 758), (XS[0], 758, XS[-1], 758):
        pdf.rule(*line)
    pdf.new_page()
    ruled(pdf, 120, [HEADER, *crates(1)])
    document = pdf.extract()
    first = next(block for block in document.blocks if block.kind is BlockKind.TABLE)
    assert grid(whole_table(document, first)) == [HEADER, *crates(0), *crates(1)]


def test_the_tables_of_two_invoices_stay_apart(pdf):
    for page in range(2):
        if page:
            pdf.new_page()
        pdf.line(72, 50, f"Invoice {4711 + page}")
        ruled(pdf, 120, [HEADER, *crates(page)])
    assert not any(block.continues for block in pdf.extract().blocks)


def test_a_table_with_another_header_is_another_table(pdf):
    ruled(pdf, 120, [HEADER, *crates(0)])
    pdf.new_page()
    ruled(pdf, 120, [["Field", "Trees", "Rent"], *crates(1)])
    assert not any(block.continues for block in pdf.extract().blocks)


@pytest.mark.parametrize("step", [14, 26])
def test_the_last_lines_of_a_paragraph_close_to_the_top_edge_are_no_header(pdf, step):
    for at, line in enumerate([*textwrap.wrap(FERRY, 85), "", *LINES[:2]]):
        pdf.line(72, 790 + step * (at - 6), line)
    pdf.new_page()
    for at, line in enumerate([*LINES[2:], "", *textwrap.wrap(FERRY, 85)]):
        pdf.line(72, 50 + step * at, line)
    assert to_markdown(pdf.extract()) == f"{FERRY}\n\n{ORCHARD}\n\n{FERRY}\n"


def test_a_column_that_is_empty_on_the_next_page_keeps_its_place(pdf):
    xs = 72, 200, 330, 450
    first = [["Day", "Crop", "Loss", "Sum"], *([f"May {day}", "Apples", "2.00", f"{day}.50"] for day in range(1, 31))]
    second = [[f"June {day}", "Pears", "", f"{day}.25"] for day in range(1, 9)]
    pdf.cells(130, first, xs)
    pdf.new_page()
    pdf.cells(130, second, xs)
    document = pdf.extract()
    assert grid(whole_table(document, next(document.blocks))) == first + second


def test_a_long_header_that_occurs_once_is_no_part_of_the_paragraph(pdf):
    pdf.lines(72, 740, LINES[:2])
    pdf.new_page()
    pdf.line(72, 50, "A. Miller and B. Ferris, On the first frost in the hill orchards of the far north", 10)
    pdf.paragraph(pdf.lines(72, 100, LINES[2:]), FERRY)
    assert to_markdown(pdf.extract()).startswith(f"{ORCHARD}\n")


def terms(pdf, y, rows):
    """A ruled table of two columns, whose second has up to two lines in a cell."""
    for number, (term, *lines) in enumerate(rows):
        pdf.line(76, y + 36 * number + 14, term)
        pdf.lines(176, y + 36 * number + 14, lines)
    for number in range(len(rows) + 1):
        pdf.rule(72, y + 36 * number, 522, y + 36 * number)
    for x in 72, 172, 522:
        pdf.rule(x, y, x, y + 36 * len(rows))


@pytest.mark.parametrize("repeats", [True, False])
@pytest.mark.parametrize(
    ("end", "start", "expected"),
    [
        (
            "It is picked late and keeps",
            ["", "until the spring."],
            [["Pippin", "It is picked late and keeps until the spring."]],
        ),
        ("It is picked very late.", ["", "It keeps well."], [["Pippin", "It is picked very late. It keeps well."]]),
        (
            "It is picked very late.",
            ["Codling", "It keeps well."],
            [["Pippin", "It is picked very late."], ["Codling", "It keeps well."]],
        ),
    ],
)
def test_a_row_that_the_break_cuts_is_one(pdf, repeats, end, start, expected):
    header, first, last = ["Kind", "Notes"], ["Russet", "It is brown and sweet."], ["Costard", "It is large and sour."]
    terms(pdf, 660, [header, first, ["Pippin", end]])
    pdf.new_page()
    terms(pdf, 100, [header] * repeats + [start, last])
    document = pdf.extract()
    rows = [header, first, *expected, last]
    assert grid(whole_table(document, next(document.blocks))) == rows
    (chunk,) = to_chunks(document)
    assert chunk.content == "\n".join(map(" | ".join, rows))
    assert (chunk.references, chunk.start, chunk.end) == (["page:1", "page:2"], 0, len(document.text))


def test_a_table_goes_on_in_the_next_column(pdf):
    rows = crates(0)[:8]
    pdf.paragraph(100, ORCHARD + " " + FERRY, width=42)
    pdf.cells(340, [HEADER, *rows[:4]], xs=(72, 160, 230))
    pdf.cells(100, [HEADER, *rows[4:]], xs=(320, 408, 478))
    pdf.paragraph(220, FERRY + " " + ORCHARD, x=320, width=42)
    document = pdf.extract()
    assert grid(whole_table(document, next(block for block in document.blocks if block.cells))) == [HEADER, *rows]


def test_a_sentence_goes_on_in_the_next_column_with_a_name(pdf):
    left = [*textwrap.wrap(ORCHARD, 42)[:-1], "geese that are counted every spring by old"]
    right = textwrap.wrap(f"Morag Bell. {FERRY}", 42)
    pdf.lines(72, 100, left)
    pdf.lines(320, 100, right)
    assert squeezed(to_markdown(document := pdf.extract())) == " ".join(left + right)
    assert len(list(document.blocks)) == 1


def test_an_item_with_a_drawn_bullet_at_the_top_of_a_page_is_no_header(pdf):
    pdf.page.draw_circle((80, 37), 1.7, fill=(0, 0, 0))
    pdf.line(90, 40, "Press the fruit before the frost.")
    pdf.paragraph(75)
    assert to_markdown(pdf.extract()).startswith("- Press the fruit before the frost.\n")


def test_a_line_far_to_the_right_does_not_go_on_over_the_page(pdf):
    pdf.paragraph(640)
    pdf.line(340, 715, "Printed by the Harbour Press at Lerwick")
    pdf.new_page()
    pdf.paragraph(100, FERRY)
    assert not any(block.continues for block in pdf.extract().blocks)
