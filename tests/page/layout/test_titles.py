"""Large or bold lines that head no section, and headings that only the whole document shows."""

import pytest

from inspector.model import BlockKind, Layer
from tests.page.layout.pages import FERRY, ORCHARD, headings, texts


def section(pdf, y, title, size=14, font="bold"):
    pdf.line(72, y, title, size, font)
    return pdf.paragraph(y + 20) + 10


def test_the_author_and_the_date_on_a_title_page_are_no_headings(pdf):
    for y, text, size in [(200, "Harbour Press", 16), (260, "The Orchard Year", 26), (320, "Ada Marsh", 19)]:
        pdf.line(200, y, text, size, "bold")
    pdf.line(200, 370, "4 May 2021", 17)
    pdf.paragraph(400, FERRY)
    pdf.new_page()
    section(pdf, section(pdf, 120, "Spring"), "Autumn")
    assert headings(pdf.extract()) == [(1, "The Orchard Year"), (2, "Spring"), (2, "Autumn")]


def test_the_first_section_under_a_title_stays_a_heading(pdf):
    pdf.line(72, 120, "The Orchard Year", 26, "bold")
    pdf.line(72, 170, "Spring", 18, "bold")
    section(pdf, 200, "March")
    pdf.new_page()
    pdf.line(72, 170, "Autumn", 18, "bold")
    section(pdf, 200, "October")
    assert [text for _, text in headings(pdf.extract())] == ["The Orchard Year", "Spring", "March", "Autumn", "October"]


def test_no_section_is_part_of_the_contents(pdf):
    pdf.line(72, 120, "Contents", 22, "bold")
    y = pdf.lines(72, 150, ["Spring " + "." * 60 + " 1", "Autumn " + "." * 60 + " 2"])
    pdf.line(72, y + 20, "List of tables", 22, "bold")
    y = pdf.lines(72, y + 50, ["Harvests " + "." * 60 + " 1", "Prices " + "." * 60 + " 2"])
    section(pdf, y + 20, "Spring")
    assert headings(pdf.extract()) == [(1, "Contents"), (1, "List of tables"), (1, "Spring")]


@pytest.mark.parametrize(("titles", "count"), [(["Orchard Handbook"] * 4, 0), (["March", "April", "May", "June"], 4)])
def test_a_large_line_that_heads_every_page_is_a_running_header(pdf, titles, count):
    for at, title in enumerate(titles):
        if at:
            pdf.new_page()
        pdf.line(72, 50, title, 16, "bold")
        pdf.paragraph(120)
    assert len(headings(pdf.extract())) == count


def test_numbered_titles_that_run_into_their_paragraphs(pdf):
    y = section(pdf, 120, "2 Trees")
    for title in "2.1. Apples. ", "2.2. Pears. ":
        pdf.pieces(72, y, [(title, "bold"), ("They stand on the southern slope.", "plain")])
        y += 30
    section(pdf, y + 10, "References")
    document = pdf.extract()
    assert headings(document) == [(1, "2 Trees"), (2, "2.1. Apples."), (2, "2.2. Pears."), (1, "References")]
    assert texts(document).count("They stand on the southern slope.") == 2


def test_a_heading_over_text_that_starts_with_a_bold_word(pdf):
    y = pdf.paragraph(100)
    pdf.line(72, y, "2. The Press", font="bold")
    pdf.pieces(
        72, y + 16, [("cider ", "bold"), ("is made in the barn behind the mill, from the fruit that is not", "plain")]
    )
    pdf.line(72, y + 30, "sold at the fair.")
    assert headings(pdf.extract()) == [(1, "2. The Press")]


def test_a_level_of_headings_that_the_outline_leaves_out(pdf):
    for at, title in enumerate(["Spring", "Autumn"]):
        if at:
            pdf.new_page()
        y = section(pdf, 120, title, 18)
        for topic in "Work", "Weather":
            y = section(pdf, y, f"{topic} in {title}", 11, "heit")
    pdf.document.set_toc([[1, "Spring", 1], [1, "Autumn", 2]])
    assert [level for level, _ in headings(pdf.extract())] == [1, 2, 2, 1, 2, 2]


def test_a_page_number_above_a_footer_and_a_footer_on_a_blank_page(pdf):
    for number in range(1, 6):
        if number > 1:
            pdf.new_page()
        if number != 3:
            pdf.paragraph(600, ORCHARD)
            pdf.line(500, 730, str(number))
        pdf.line(72, 810, "Harbour Press reprints", 9)
    blocks = pdf.extract().blocks
    body = [block for block in blocks if block.runs[0].layer is Layer.BODY]
    assert [block.kind for block in body] == [BlockKind.PARAGRAPH] * 4


@pytest.mark.parametrize(
    ("form", "font", "count"),
    [
        ("5.4.{n} {title}", "plain", 3),
        ("Article {n}. {title}", "plain", 3),
        ("({letter}) {title}", "bold", 3),
        ("({letter}) {title}", "plain", 0),
    ],
)
def test_numbered_lines_over_texts_are_headings_in_the_size_of_the_body(pdf, form, font, count):
    y = pdf.paragraph(100, FERRY)
    for n, (letter, title) in enumerate(zip("abc", ["Apples", "Pears", "Plums"], strict=True), 1):
        y = section(pdf, y, form.format(n=n, letter=letter, title=title), 11, font)
    assert len(headings(pdf.extract())) == count


def test_a_double_spaced_title_is_one_heading(pdf):
    pdf.line(72, 120, "Keeping bees on a small island with much wind", 14, "bold")
    pdf.line(72, 152, "and few flowers", 14, "bold")
    pdf.paragraph(190)
    assert headings(pdf.extract()) == [(1, "Keeping bees on a small island with much wind and few flowers")]


@pytest.mark.parametrize("kind", ["chapter and page", "far into a book", "under a stamp"])
def test_more_forms_of_page_numbers(pdf, kind):
    for number in range(1, 5):
        if number > 1:
            pdf.new_page()
        pdf.paragraph(300)
        if kind == "chapter and page":
            pdf.line(290, 730, f"5-{number + 14}")
        elif kind == "far into a book":
            pdf.line(pdf.pieces(300, 800, [("Chapter 17: Bees", "plain")]) + 14, 800, str(number + 274))
        else:
            pdf.line(200, 15, "Lent by the harbour library", 8)
            pdf.line(72, 50, str(number + 146))
            pdf.line(105, 50, "Marsh on bees")
    document = pdf.extract()
    assert [block.runs[0].layer for block in document.blocks].count(Layer.BODY) == 4
    assert not any(text in document.text for text in ("5-16", "276", "148"))


def test_an_unnumbered_title_subdivides_a_subsection_in_the_same_type(pdf):
    y = 100
    for title, size in [("5.2 Fruit", 15), ("5.2.1 Apples", 11), ("Early kinds", 11), ("5.2.2 Pears", 11)]:
        y = section(pdf, y, title, size)
    assert [level for level, _ in headings(pdf.extract())] == [1, 2, 3, 2]


@pytest.mark.parametrize(("start", "count"), [("sold at the fair.", 0), ("Due within a month.", 4)])
def test_a_very_large_line_on_every_page_is_a_header_only_if_it_parts_a_sentence(pdf, start, count):
    for at in range(4):
        if at:
            pdf.new_page()
        pdf.line(72, 55, "Harbour Notice", 22, "bold")
        pdf.paragraph(pdf.lines(72, 120, [start]))
    assert len(headings(pdf.extract())) == count


def test_numbered_sections_keep_their_level_after_a_stray_large_line(pdf):
    y = 100
    for title, size in [("1 Fruit", 14), ("1.1 Apples", 12), ("Yield", 20), ("1.2 Pears", 12), ("2 Bees", 14)]:
        y = section(pdf, y, title, size)
    assert [level for level, _ in headings(pdf.extract())] == [1, 2, 1, 2, 1]


@pytest.mark.parametrize(
    ("below", "captions"), [("Figure ES1. What the orchard bears.", 1), ("Source: the parish book", 0)]
)
def test_the_title_within_a_figure_is_no_heading(pdf, below, captions):
    y = pdf.paragraph(100)
    pdf.line(240, y + 10, "Yield of each tree", 14, "bold")
    pdf.line(270, y + 170, "Years since planting")
    pdf.line(72, y + 200, below)
    pdf.paragraph(y + 230, FERRY)
    document = pdf.extract()
    assert (headings(document), len(texts(document, BlockKind.CAPTION))) == ([], captions)


def test_a_rare_label_in_the_type_of_a_frequent_one_is_no_heading(pdf):
    for at, title in enumerate(["Spring", "Autumn"]):
        if at:
            pdf.new_page()
        y = section(pdf, 120, title, 20)
        for label in "Note", "Note", "Note", "Warning" if at else "Tip":
            y = section(pdf, y, label, 13)
    pdf.document.set_toc([[1, "Spring", 1], [1, "Autumn", 2]])
    assert headings(pdf.extract()) == [(1, "Spring"), (1, "Autumn")]


def test_the_title_of_an_axis_is_no_heading(pdf):
    pdf.paragraph(100)
    pdf.page.draw_polyline([(150, 190), (150, 330), (400, 330)])
    for y in 210, 250:
        pdf.page.draw_bezier((150, 328), (220, y), (300, 330), (400, y - 15))
    for at in range(5):
        pdf.line(128, 333 - 32 * at, str(10 * at), 9)
        pdf.line(150 + 58 * at, 343, str(2001 + at), 9)
    pdf.line(235, 364, "Year of Harvest", 11, "bold")
    pdf.paragraph(395, FERRY)
    assert not headings(pdf.extract())
