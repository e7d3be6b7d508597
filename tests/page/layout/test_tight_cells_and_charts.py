"""Tables with little padding or one row, and the charts that look like tables or headings."""

import pymupdf
import pytest

from inspector.model import BlockKind
from tests.page.layout.pages import FERRY, ORCHARD, headings, tables, texts

KINDS = ["Russet", "Pippin", "Codling", "Costard"]


def between_paragraphs(pdf):
    pdf.paragraph(100)
    pdf.paragraph(450, FERRY)
    return pdf.extract()


def test_figures_half_an_em_apart_are_cells(pdf):
    rows = [[kind, *(f"{10 + 7 * row + column},250" for column in range(3))] for row, kind in enumerate(KINDS)]
    pdf.cells(200, rows, xs=(72, 130, 169, 208))
    assert tables(between_paragraphs(pdf)) == [rows]


@pytest.mark.parametrize("gap", [2.8, 3.5])
def test_cells_that_the_file_jumps_between_are_cells_however_close(pdf, gap):
    rows = [["Model", "Supply", "Weight"], *([f"TX-{at}29", f"2{at}0 V", f"1{at} kg"] for at in range(4))]
    xs = [72]
    for column in zip(*rows, strict=True):
        xs.append(xs[-1] + max(pymupdf.get_text_length(text, "helv", 11) for text in column) + gap)
    pdf.cells(200, rows, xs, step=16)
    assert tables(between_paragraphs(pdf)) == [rows]


def test_a_label_that_is_centred_on_two_header_rows_does_not_join_them(pdf):
    pdf.line(72, 206.5, "Kind", font="bold")
    for x, season in (150, "Early harvest"), (290, "Later harvest"):
        pdf.line(x + 15, 200, season, font="bold")
        pdf.line(x, 213, "Crates", font="bold")
        pdf.line(x + 65, 213, "Sacks", font="bold")
    rows = [[kind, *(f"{10 + 7 * row + column},250" for column in range(4))] for row, kind in enumerate(KINDS)]
    pdf.cells(230, rows, xs=(72, 150, 215, 290, 355), step=16)
    headers = [["Kind", "Early harvest", "Later harvest"], ["Crates", "Sacks", "Crates", "Sacks"]]
    assert tables(between_paragraphs(pdf)) == [headers + rows]


def test_written_spaces_that_line_up_make_no_cells(pdf):
    pdf.lines(72, 200, [f"TX-{at}29 2{at}0 V 1{at} kg" for at in range(4)])
    assert not tables(between_paragraphs(pdf))


@pytest.mark.parametrize("gap", [pymupdf.get_text_length(" ", "hebo", 11), 40])
@pytest.mark.parametrize("row", [["1", "16 ml", "0 ml"], ["Ann", "Cider", "Mill"]])
def test_a_bold_header_over_one_row_is_a_table(pdf, gap, row):
    header, xs = ["Press number", "Apple juice", "Spring water"], [72]
    for name in header:
        pdf.line(xs[-1], 200, name, font="bold")
        xs.append(xs[-1] + pymupdf.get_text_length(name, "hebo", 11) + gap)
    pdf.cells(217, [row], xs)
    assert tables(between_paragraphs(pdf)) == [[header, row]]


def test_names_that_are_centred_over_their_towns_are_no_table(pdf):
    for centre, name, town in (140, "Ann Miller", "Ely"), (290, "Bea Cooper", "Rye"), (440, "Cy Baker", "Wem"):
        pdf.line(centre - pymupdf.get_text_length(name, "hebo", 11) / 2, 200, name, font="bold")
        pdf.line(centre - pymupdf.get_text_length(town, "helv", 11) / 2, 215, town)
    assert not tables(between_paragraphs(pdf))


@pytest.mark.parametrize("font", ["plain", "bold"])
def test_bars_on_an_axis_are_no_table_and_their_labels_no_headings(pdf, font):
    pdf.rule(110, 190, 110, 400)
    pdf.rule(110, 400, 500, 400)
    for step in range(5):
        pdf.line(85, 404 - 50 * step, str(25 * step), font=font)
    for at, (kind, value) in enumerate(zip(KINDS, (82, 45, 63, 30), strict=True)):
        pdf.page.draw_rect((130 + 90 * at, 400 - 2 * value, 180 + 90 * at, 400), color=None, fill=(0.2, 0.4, 0.7))
        pdf.line(143 + 90 * at, 394 - 2 * value, f"{value}%", font=font)
        pdf.line(135 + 90 * at, 416, kind, font=font)
    document = between_paragraphs(pdf)
    before, labels, after = texts(document, BlockKind.PARAGRAPH)
    assert (before, after, headings(document), tables(document)) == (ORCHARD, FERRY, [], [])
    assert {*KINDS, "82%", "100", "0"} <= set(labels.split())


def test_the_stored_labels_of_a_chart_that_is_a_picture_are_one_paragraph(pdf):
    picture = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 30, 18), False)
    picture.clear_with(230)
    pdf.page.insert_image((150, 200, 450, 380), pixmap=picture)
    for at, kind in enumerate(KINDS):
        pdf.line(98, 225 + 45 * at, kind, 13)
        pdf.line(300 + 30 * at, 225 + 45 * at, f"{72 + 6 * at}.5", 10)
    for step in range(5):
        pdf.line(148 + 72 * step, 391, str(60 + 10 * step), 10)
    document = between_paragraphs(pdf)
    _, labels, _ = texts(document, BlockKind.PARAGRAPH)
    assert not headings(document)
    assert {*KINDS, "72.5", "60"} <= set(labels.split())
