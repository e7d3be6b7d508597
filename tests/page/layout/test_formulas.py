"""Displayed formulas, and mathematics within sentences."""

import textwrap

import pymupdf
import pytest

from inspector.formats.pdf.evidence import PdfPageEvidence
from inspector.model import BlockKind, Box
from tests.page.layout.pages import FERRY, ORCHARD, tables, texts

# The pieces of each formula as x, y and text, in the order of the file.
TALL = {
    "fraction": [(220, 0, "y ="), (250, -8, "a + b"), (258, 9, "2c"), (285, 0, "+"), (300, -8, "1"), (300, 9, "n")],
    "limits": [(252, -14, "n"), (250, 0, "S"), (246, 15, "i = 1"), (275, 0, "x = m")],
    "matrix": [
        (200, 0, "A ="),
        *[(250 + 40 * column, 14 * row - 14, str(3 * row + column)) for row in range(3) for column in range(3)],
    ],
    "cases": [(180, 0, "f(x) ="), (230, -8, "x + 1"), (290, -8, "if x > 0"), (230, 9, "0"), (290, 9, "otherwise")],
    "aligned": [(200, -16, "y = (a + b)(a - b)"), (209, 0, "= aa - bb"), (230, 16, "+ ab - ba")],
}


def write(pdf, y, pieces):
    for x, shift, text in pieces:
        pdf.line(x, y + shift, text, font="tiit")
    return " ".join(text for _, _, text in pieces)


@pytest.mark.parametrize("number_x", [None, 72, 480])
@pytest.mark.parametrize("shape", TALL)
def test_a_tall_formula_is_one_block(pdf, shape, number_x):
    pdf.paragraph(100)
    expected = write(pdf, 185, TALL[shape])
    if number_x:
        pdf.line(number_x, 185, "(3)")
        expected += " (3)"
    pdf.paragraph(230, FERRY)
    document = pdf.extract()
    assert [block.kind for block in document.blocks] == [BlockKind.PARAGRAPH, BlockKind.FORMULA, BlockKind.PARAGRAPH]
    before, formula, after = texts(document)
    assert (before, formula.split(), after) == (ORCHARD, expected.split(), FERRY)


@pytest.mark.parametrize("word", ["Let", "where", "and"])
def test_a_word_between_two_formulas_parts_them(pdf, word):
    pdf.paragraph(100)
    first = write(pdf, 175, TALL["fraction"])
    pdf.line(72, 200, word)
    second = write(pdf, 225, TALL["limits"])
    pdf.paragraph(270, FERRY)
    assert texts(pdf.extract()) == [ORCHARD, first, word, second, FERRY]


def test_a_number_that_the_file_writes_with_the_text_joins_its_formula(pdf):
    pdf.paragraph(100)
    pdf.line(480, 185, "(3)")
    pdf.paragraph(230, FERRY)
    formula = write(pdf, 185, [(200, -8, "y = a + b"), (209, 9, "= 2c")])
    (found,) = texts(pdf.extract(), BlockKind.FORMULA)
    assert found.split() == ["(3)", *formula.split()]


def test_a_raised_sign_stays_in_its_sentence(pdf):
    y = pdf.lines(72, 100, textwrap.wrap(ORCHARD, 85)[:2]) - 11
    pdf.line(72, y, "the yield of each tree grows with")
    pdf.line(236, y - 9, "+", font="symb")
    pdf.line(246, y, "n, where n counts the years since planting and")
    pdf.line(72, y + 13.75, "pruning.")
    (text,) = texts(pdf.extract())
    assert text.endswith("grows with + n, where n counts the years since planting and pruning.")


def test_a_sentence_with_much_mathematics_is_no_formula(pdf):
    y = pdf.paragraph(100)
    pdf.line(72, y, "For")
    pdf.line(92, y, "b = 0, x = 1, y = 2:", font="tiit")
    assert not texts(pdf.extract(), BlockKind.FORMULA)


EQUATIONS = {
    "a column of equals signs": ([[name, "=", "12.5", "4.25"] for name in ("Mass", "Load", "Span", "Rise")], "plain"),
    "counted numbers": ([[f"Rate {at}", "12.5", "4.25", f"({at + 6})"] for at in range(4)], "plain"),
    "a font of symbols": ([["ab", "gd", "ez", "hq"]] * 4, "symb"),
}


@pytest.mark.parametrize("kind", EQUATIONS)
def test_equations_are_no_table_even_if_the_model_says_so(pdf, monkeypatch, kind):
    monkeypatch.setattr(PdfPageEvidence, "detect_tables", lambda _: [Box(140, 185, 520, 270)])
    rows, font = EQUATIONS[kind]
    pdf.paragraph(100)
    for at, row in enumerate(rows):
        for x, text in zip((150, 250, 350, 490), row, strict=True):
            pdf.line(x, 200 + 20 * at, text, font=font)
    assert not tables(pdf.extract())


@pytest.mark.parametrize(
    "pieces",
    [[(250, -8, "a + b"), (258, 8, "2c"), (280, 0, "+ d")], [(250, 0, "a + b + c"), (480, 0, "(3)")]],
    ids=["tall", "numbered"],
)
def test_a_formula_needs_no_relation(pdf, pieces):
    pdf.paragraph(100)
    for x, shift, text in pieces:
        pdf.line(x, 185 + shift, text, font="symb" if "+" in text else "plain")
    pdf.paragraph(230, FERRY)
    kinds = [block.kind for block in pdf.extract().blocks]
    assert kinds == [BlockKind.PARAGRAPH, BlockKind.FORMULA, BlockKind.PARAGRAPH]


def test_a_tall_formula_within_a_sentence_does_not_cut_its_paragraph(pdf):
    first, second, third, last = textwrap.wrap(ORCHARD, 85)
    pdf.paragraph(100, FERRY)
    pdf.lines(72, 200, [first, second, third])
    pdf.line(72, 250, last)
    pdf.line(75 + pymupdf.get_text_length(last), 245, "2n", size=8, font="tiit")
    assert len(texts(pdf.extract())) == 2


def test_the_gaps_of_a_wide_matrix_do_not_hide_the_columns_above_it(pdf):
    pdf.paragraph(100, ORCHARD, width=44)
    pdf.paragraph(100, FERRY, x=320, width=44)
    pdf.line(72, 225, "The weights of all crates in the store are the entries of the matrix that follows here:")
    write(pdf, 260, [(80 + 38 * column, 16 * row, "xy") for row in range(8) for column in range(12)])
    assert texts(pdf.extract())[:2] == [ORCHARD, FERRY]
