"""Watermarks, line numbers and formulas: what lies among the sentences and is no part of them."""

import textwrap

import pymupdf
import pytest

from inspector.export.markdown import to_markdown
from inspector.model import BlockKind
from tests.page.layout.pages import FERRY, ORCHARD, tables, texts

LINES = textwrap.wrap(f"{ORCHARD} {FERRY}", 60)


@pytest.mark.parametrize("degrees", [0, 30])
def test_a_watermark_is_in_no_sentence_and_no_cell(pdf, degrees):
    rows = [[f"Kind {number}", str(number), "4.50"] for number in range(5)]
    for y in 150, 370:
        turn = pymupdf.Point(100, y), pymupdf.Matrix(degrees)
        pdf.line(100, y, "DRAFT COPY", 50, color=(0.85, 0.85, 0.85), morph=turn)
    pdf.paragraph(120)
    for number in range(6):
        pdf.rule(72, 280 + 20 * number, 522, 280 + 20 * number)
    for x in 72, 222, 372, 522:
        pdf.rule(x, 280, x, 380)
    pdf.cells(294, rows)
    document = pdf.extract()
    assert (texts(document)[0], tables(document), texts(document)[-1]) == (ORCHARD, [rows], "DRAFT COPY")


@pytest.mark.parametrize(("first", "step", "x"), [(1, 1, 50), (212, 1, 50), (1, 5, 50), (41, 5, 450), (1, 10, 50)])
def test_line_numbers_stay_out_of_the_sentences(pdf, first, step, x):
    for at, line in enumerate(LINES):
        if (first + at) % step == 0:
            pdf.line(x, 80 + 24 * at, str(first + at))
        pdf.line(90, 80 + 24 * at, line)
    assert texts(pdf.extract())[0] == f"{ORCHARD} {FERRY}"


def test_the_numbers_of_a_list_or_of_quantities_are_no_line_numbers(pdf):
    for at, line in enumerate(["The miller plants the trees", "The village picks the fruit", "The geese eat the rest"]):
        for y, number in (200, at + 1), (400, 5 * at + 5):
            pdf.line(60, y + 14 * at, str(number))
            pdf.line(90, y + 14 * at, line)
    text = pdf.extract().text.replace(" | ", " ")
    assert "2 The village" in text
    assert "10 The village" in text


def test_a_displayed_formula_is_one_block_of_its_own_kind(pdf):
    pdf.paragraph(100)
    pdf.line(250, 190, "y =", font="tiit")
    pdf.line(275, 182, "a + b", font="tiit")
    pdf.line(282, 198, "2c", font="tiit")
    pdf.line(470, 190, "(3)")
    pdf.paragraph(230, f"With n = 4 crossings it pays. {FERRY}")
    document = pdf.extract()
    (formula,) = texts(document, BlockKind.FORMULA)
    assert sorted(formula.split()) == sorted(["y", "=", "a", "+", "b", "2c", "(3)"])
    assert "*" not in to_markdown(document)
