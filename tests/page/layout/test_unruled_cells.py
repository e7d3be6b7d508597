"""Headers that span columns, cells of several lines and broken words, where no grid shows the cells."""

import textwrap

import pymupdf
import pytest

import inspector
from inspector.formats.pdf.evidence import PdfPageEvidence
from inspector.model import BlockKind, Box
from tests.page.layout.pages import FERRY, ORCHARD, tables, texts

FIGURES = [
    ["Russet", "120", "4.5", "310", "7.5"],
    ["Pippin", "85", "3.1", "96", "2.2"],
    ["Codling", "7", "0.4", "11", "1.0"],
]
RIGHT_EDGES = 240, 320, 400, 480


def aligned(pdf, x, y, text, share=1.0, font="plain"):
    """Writes a text with this share of its width to the left of `x`."""
    width = pymupdf.get_text_length(text, "hebo" if font == "bold" else "helv", 11)
    pdf.line(x - share * width, y, text, font=font)


def figures(pdf, y, rows):
    for number, (label, *values) in enumerate(rows):
        if label:
            pdf.line(76, y + 16 * number, label)
        for x, value in zip(RIGHT_EDGES, values, strict=True):
            aligned(pdf, x, y + 16 * number, value)


def spans(document):
    [table] = [block for block in document.blocks if block.cells]
    return [(cell.column, cell.column_span) for cell in table.cells if cell.column_span > 1]


@pytest.mark.parametrize("names", [["Tons", "Share", "Tons", "Share"], ["Tons", "Share", "Kegs", "Rate"]])
def test_a_short_header_spans_the_columns_that_it_is_centred_over(pdf, names):
    pdf.paragraph(100)
    aligned(pdf, 245, 200, "Sold", 0.5)
    aligned(pdf, 405, 200, "Kept", 0.5)
    figures(pdf, 216, [["Kind", *names], *FIGURES])
    document = pdf.extract()
    assert tables(document) == [[["Kind", "Sold", "Kept"], names, *FIGURES]]
    assert spans(document) == [(1, 2), (3, 2)]


def test_a_header_that_wraps_spans_nothing(pdf):
    pdf.paragraph(100)
    aligned(pdf, 320, 203, "Share of")
    aligned(pdf, 480, 203, "Rate of")
    figures(pdf, 216, [["Kind", "Tons", "crop", "Kegs", "loss"], *FIGURES])
    document = pdf.extract()
    assert tables(document) == [[["Kind", "Tons", "Share of crop", "Kegs", "Rate of loss"], *FIGURES]]
    assert not spans(document)


def test_a_subtitle_under_a_header_without_a_name_for_the_labels_is_a_row(pdf):
    pdf.paragraph(100)
    rows = [["", "2021", "2022", "2023", "2024"], ["Apples", "", "", "", ""], *FIGURES]
    figures(pdf, 200, rows)
    assert tables(pdf.extract()) == [rows]


@pytest.mark.parametrize("place", [0, 0.5, 1], ids=["top", "middle", "bottom"])
def test_a_table_of_prose_that_is_written_cell_by_cell_keeps_its_rows(pdf, place):
    pdf.paragraph(100)
    header, xs = ["Place", "In summer", "In winter"], (76, 130, 340)
    sentences = [f"{sentence.rstrip('.')}." for sentence in f"{ORCHARD} {FERRY}".split(". ")]
    rows = [[name, *sentences[2 * at : 2 * at + 2]] for at, name in enumerate(["Slope", "Village", "Port"])]
    for x, name in zip(xs, header, strict=True):
        pdf.line(x, 200, name, font="bold")
    y = 216
    for row in rows:
        cells = [textwrap.wrap(text, 36) for text in row]
        height = max(map(len, cells))
        for x, lines in zip(xs, cells, strict=True):
            pdf.lines(x, y + 13.75 * place * (height - len(lines)), lines)
        y += 13.75 * height + 1
    assert tables(pdf.extract()) == [[header, *rows]]


def narrow_table(pdf, headers):
    pdf.paragraph(100)
    for x, lines in zip((76, 176, 276), headers, strict=True):
        pdf.lines(x, 200, lines, font="bold")
    pdf.cells(234, [row[:3] for row in FIGURES], xs=(76, 176, 276))
    return tables(pdf.extract())[0][0]


def test_a_word_that_a_narrow_cell_breaks_is_put_together(pdf):
    header = narrow_table(pdf, [["Kind"], ["Administr", "ation"], ["Pomologi", "sts"]])
    assert header == ["Kind", "Administration", "Pomologists"]


@pytest.mark.parametrize("words", [["Opening", "balance"], ["Carry", "over"], ["Venturia", "inaequalis"]])
def test_two_words_in_a_narrow_cell_stay_apart(pdf, words):
    assert narrow_table(pdf, [["Kind"], words, ["Share"]]) == ["Kind", " ".join(words), "Share"]


def test_a_header_at_the_top_of_every_page_is_no_running_header(pdf):
    for page in range(3):
        if page:
            pdf.new_page()
        aligned(pdf, 245, 50, "Sold", 0.5)
        aligned(pdf, 405, 50, "Kept", 0.5)
        for number, row in enumerate([["Kind", "Tons", "Share", "Tons", "Share"], *FIGURES * 11], 1):
            figures(pdf, 50 + 21 * number, [row])
    document = pdf.extract()
    assert not texts(document, BlockKind.PARAGRAPH)
    assert [table[0] for table in tables(document)] == [["Kind", "Sold", "Kept"]] * 3


def test_a_header_of_three_rows_spans_on_both_levels(pdf):
    pdf.paragraph(100)
    edges = range(190, 541, 50)
    for x, year in (275, "2023"), (475, "2024"):
        aligned(pdf, x - 20, 200, year, 0.5)
    for x, name in zip(edges[::2], ["Sold", "Kept"] * 2, strict=True):
        aligned(pdf, x + 5, 216, name, 0.5)
    rows = [["Kind", *["n", "%"] * 4], *([label, *values * 2] for label, *values in FIGURES)]
    for number, (label, *values) in enumerate(rows):
        pdf.line(76, 232 + 16 * number, label)
        for x, value in zip(edges, values, strict=True):
            aligned(pdf, x, 232 + 16 * number, value)
    document = pdf.extract()
    assert spans(document) == [(1, 4), (5, 4), (1, 2), (3, 2), (5, 2), (7, 2)]
    assert {cell.row for block in document.blocks for cell in block.cells if cell.header} == {0, 1, 2}


def test_a_first_row_with_empty_cells_stays_out_of_the_header(pdf):
    pdf.paragraph(100)
    rows = [["", "Tons", "Share", "Kegs", "Rate"], ["None", "", "", "99", "129.4"], *FIGURES]
    figures(pdf, 200, rows)
    assert tables(pdf.extract()) == [rows]


def test_numbered_equations_are_no_table(pdf):
    pdf.paragraph(100)
    rows = [[f"rate {at}", "~", f"Normal(0, {at})", f"({at + 6})"] for at in range(1, 5)]
    pdf.cells(200, rows, xs=(150, 210, 250, 490))
    assert not tables(pdf.extract())


def test_a_numbered_heading_below_a_table_is_no_row(pdf):
    pdf.paragraph(100)
    rows = [["Kind", "Tons", "Share", "Kegs", "Rate"], *FIGURES]
    figures(pdf, 200, rows)
    pdf.line(76, 280, "2.4", 14, "bold")
    pdf.line(115, 280, "Pears", 14, "bold")
    pdf.paragraph(300, FERRY)
    assert tables(pdf.extract()) == [rows]


def test_a_box_of_the_layout_model_does_not_draw_paragraphs_into_the_table(pdf, monkeypatch):
    monkeypatch.setattr(PdfPageEvidence, "detect_tables", lambda _: [Box(60, 80, 540, 400)])
    pdf.paragraph(100)
    pdf.line(72, 180, "Table 1: Harvest")
    rows = [["Kind", "Tons", "Share", "Kegs", "Rate"], *FIGURES]
    figures(pdf, 200, rows)
    pdf.paragraph(280, FERRY)
    document = pdf.extract()
    assert tables(document) == [rows]
    assert texts(document, BlockKind.PARAGRAPH) == [ORCHARD, FERRY]


def test_headers_flush_left_keep_their_figures_flush_right_above_the_totals():
    page = (document := pymupdf.open()).new_page()
    header = ["Item", "Description", "Qty", "Price", "Amount"]
    rows = [["A12", "Oak board", "4", "32.50", "130.00"], ["B07", "Pine batten", "12", "3.10", "37.20"]] * 2
    for x, text in zip((50, 100, 280, 320, 400), header, strict=True):
        page.insert_text((x, 100), text, fontsize=10)
    for number, row in enumerate([*rows, ["", "", "", "", "334.40"], ["", "", "", "", "66.88"]]):
        for column, (x, text) in enumerate(zip((50, 100, 315, 395, 475), row, strict=True)):
            width = pymupdf.get_text_length(text, fontsize=10) if column > 1 else 0
            page.insert_text((x - width, 120 + 16 * number), text, fontsize=10)
    page.insert_text((320, 184), ["Subtotal", "Tax"], fontsize=10, lineheight=1.6)
    for y in 88, 106, 208:
        page.draw_line((48, y), (478, y))
    [table] = inspector.tables(inspector.extract(document.tobytes(), name="invoice.pdf", isolate=False))
    assert table.rows == [header, *rows, ["", "", "", "Subtotal", "334.40"], ["", "", "", "Tax", "66.88"]]
