import itertools
import textwrap

import pymupdf
import pytest

from inspector.model import BlockKind, Box, Layer, Style
from inspector.model.joining import block_text
from inspector.page.judged_page import JudgedPage, Span
from inspector.page.layout.analysis import lay_out
from tests.page.layout.pages import FERRY, ORCHARD, tables, texts


def two_columns(pdf, by_rows):
    lines = [
        [(x, 150 + 14 * number, line) for number, line in enumerate(textwrap.wrap(text, 40))]
        for x, text in ((72, ORCHARD), (310, FERRY))
    ]
    pdf.line(72, 120, "Two notes from the islands, and how both came to be written", 16, "bold")
    for line in itertools.chain(*(itertools.zip_longest(*lines) if by_rows else lines)):
        if line:
            pdf.line(*line)


@pytest.mark.parametrize("by_rows", [False, True])
def test_columns_read_one_after_the_other_however_the_file_stores_them(pdf, by_rows):
    two_columns(pdf, by_rows)
    assert texts(pdf.extract())[1:] == [ORCHARD, FERRY]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_rotated_page_reads_as_the_upright_one_does(pdf, rotation):
    two_columns(pdf, by_rows=True)
    pdf.page.set_rotation(rotation)
    document = pdf.extract()
    assert texts(document)[1:] == [ORCHARD, FERRY]
    start = pymupdf.Point(75, 147) * pdf.page.rotation_matrix
    assert list(document.blocks)[1].box.contains(*start)


def test_text_across_the_page_parts_the_columns_above_from_those_below(pdf):
    pdf.paragraph(100, ORCHARD, 72, 40)
    pdf.paragraph(100, FERRY, 310, 40)
    pdf.paragraph(260, "Across the page. " + ORCHARD)
    pdf.paragraph(360, "Lower left. " + FERRY, 72, 40)
    pdf.paragraph(360, "Lower right. " + ORCHARD, 310, 40)
    starts = [text[:10] for text in texts(pdf.extract())]
    assert starts == [ORCHARD[:10], FERRY[:10], "Across the", "Lower left", "Lower righ"]


def test_a_paragraph_goes_on_in_the_next_column_and_footnotes_come_last(pdf):
    lines = textwrap.wrap(f"{ORCHARD} {FERRY}", 40)
    pdf.lines(72, 560, lines[:9])
    pdf.line(72, 700, "1 The miller died in 1887.", 8)
    pdf.lines(310, 560, lines[9:])
    document = pdf.extract()
    assert texts(document) == [f"{ORCHARD} {FERRY}", "1 The miller died in 1887."]
    note = list(document.blocks)[-1]
    assert (note.kind, note.runs[0].layer) == (BlockKind.FOOTNOTE, Layer.NOTE)


def test_a_stamp_up_the_margin_does_not_cut_into_the_text(pdf):
    pdf.line(40, 200, "Registry copy 17", rotate=90)
    pdf.paragraph(130)
    assert texts(pdf.extract()) == [ORCHARD, "Registry copy 17"]


def laid_out(*spans):
    blocks, _ = lay_out(JudgedPage(1, 600, 800, spans, list, []))
    return [block_text(block) for block in blocks]


def span(text, x0, x1, y, **more):
    return Span(text, Box(x0, y - 9, x1, y + 2), (x0, y), Style("Serif", 11), **more)


def test_right_to_left_columns_read_from_the_right():
    right, left = "שלום עולם ספר בית גדול", "מים אור לילה יום קטן"
    spans = [span(text, x, x + 200, 200 + 14 * row) for row in range(6) for text, x in ((left, 72), (right, 320))]
    assert " ".join(laid_out(*spans)) == " ".join([right] * 6 + [left] * 6)


def test_latin_words_keep_their_order_within_a_right_to_left_line():
    parts = ("סוף המשפט הארוך", 100, 197), ("Open", 200, 227), ("Office", 230, 262), ("התחלה של משפט", 265, 360)
    assert laid_out(*(span(*part, 200) for part in parts)) == ["התחלה של משפט Open Office סוף המשפט הארוך"]


def test_recognised_lines_read_in_order_whatever_order_they_come_in():
    lines = textwrap.wrap(ORCHARD, 60)
    spans = [span(line, 72, 72 + 5 * len(line), 200 + 14 * row, confidence=0.9) for row, line in enumerate(lines)]
    assert laid_out(*reversed(spans)) == [ORCHARD]


def test_a_numbered_title_on_a_scan_is_a_heading_though_its_weight_is_unknown():
    rows = [*textwrap.wrap(ORCHARD, 60), "", "", "2 Ferries", "", *textwrap.wrap(FERRY, 60)]
    spans = [
        span(text, 72, 72 + 5 * len(text), 200 + 14 * row, confidence=0.9) for row, text in enumerate(rows) if text
    ]
    blocks, _ = lay_out(JudgedPage(1, 600, 800, spans, list, []))
    assert [block_text(block) for block in blocks if block.kind is BlockKind.HEADING] == ["2 Ferries"]


def test_vertical_lines_of_single_characters_read_down_and_from_the_right(pdf):
    lines = ["果园坐落在南面的山坡", "上那里的霜来得晚去得", "早。"]
    for column, line in enumerate(lines):
        for row, character in enumerate(line):
            pdf.line(400 - 16 * column, 200 + 11 * row, character, font="china-s")
    assert texts(pdf.extract()) == ["".join(lines)]


def test_an_index_reads_column_by_column(pdf):
    entries = [f"{word}{'s' * (number % 3)}, {number + 1}" for word in ("apple", "pear") for number in range(40)]
    pdf.lines(72, 120, entries[:40])
    pdf.lines(320, 120, entries[40:])
    assert pdf.extract().text.split() == " ".join(entries).split()


def test_two_tables_side_by_side_whose_rows_do_not_line_up_stay_two(pdf):
    sides = [[[f"{name} tree", str(number * 3), "Sound"] for number in range(20, 0, -1)] for name in ("Apple", "Pear")]
    pdf.cells(150, sides[0], (72, 160, 220), step=15)
    pdf.cells(153, sides[1], (330, 420, 480), step=15)
    assert tables(pdf.extract()) == sides


def test_a_sidebar_of_short_lines_and_the_text_beside_it_are_no_table(pdf):
    skills = ["Pruning", "Grafting", "Pressing", "Sailing", "Rowing", "Shearing", "Baking", "Brewing"]
    posts = [f"Gardener at {farm} Farm" for farm in ("Mill", "Pond", "Hill", "Home", "Oak", "Ash", "Elm", "Yew")]
    pdf.lines(72, 150, skills, size=10)
    pdf.lines(220, 152, posts)
    assert pdf.extract().text.split() == " ".join(skills + posts).split()


def test_a_sidebar_that_the_file_stores_first_does_not_prolong_the_columns_above_it(pdf):
    aside = "The office by the church is open from nine until noon on each day of the week but the last."
    pdf.lines(310, 330, textwrap.wrap(aside, 40))
    two_columns(pdf, by_rows=False)
    pdf.paragraph(332, FERRY.upper(), width=28)
    assert texts(pdf.extract())[1:] == [ORCHARD, FERRY, FERRY.upper(), aside]


def test_a_paragraph_that_starts_beside_a_sidebar_goes_on_below_it(pdf):
    first, *rest = textwrap.wrap(FERRY, 85, initial_indent=" " * 40)
    y = pdf.paragraph(150, width=42)
    pdf.line(72, y, first.strip())
    pdf.lines(72, y + 13.75, rest)
    pdf.lines(330, y - 7 * 13.75, [*textwrap.wrap(ORCHARD, 34)[:7], "left for the geese."])
    assert FERRY in texts(pdf.extract())


@pytest.mark.parametrize("degrees", [-6, 3])
def test_sloping_lines_with_several_fonts_are_read_in_order(pdf, degrees):
    turn = {"morph": (pymupdf.Point(72, 200), pymupdf.Matrix(degrees))}
    for number, line in enumerate(textwrap.wrap(ORCHARD, 70)):
        start, last_word = line.rsplit(" ", 1)
        y, width = 200 + 13 * number, pymupdf.get_text_length(f"{start} ", fontsize=11)
        pdf.line(72, y, f"{start} ", **turn)
        pdf.line(72 + width, y, last_word, font="heit", **turn)
    assert texts(pdf.extract()) == [ORCHARD]
