"""What scientific papers, vignettes and TeX's slides do on their pages."""

import textwrap

import pymupdf
import pytest

from inspector.export.markdown import to_markdown
from inspector.model import BlockKind
from inspector.model.continuation import joined
from tests.page.layout.pages import FERRY, ORCHARD, headings, tables, texts

LINES, NARROW = textwrap.wrap(ORCHARD, 85), textwrap.wrap(ORCHARD, 44)
CONSOLE = ["> weigh(crates, kind = wild)", "        mean  lowest  most", "apples  12.5     3.1  40.2", "> plot(yield)"]


def figure(pdf, top):
    """A drawing with labels that are no numbers, over its caption."""
    pdf.page.draw_circle((300, top + 60), 60)
    pdf.line(270, top + 30, "North Field", 14, "bold")
    pdf.line(290, top + 90, "pond")
    pdf.line(225, top + 90, "Distance", rotate=90)
    pdf.line(200, top + 150, "Figure 1. The orchard from above.")


def test_the_labels_of_a_captioned_drawing_are_one_block_and_no_heading(pdf):
    figure(pdf, pdf.paragraph(100) + 20)
    pdf.paragraph(400, FERRY)
    document = pdf.extract()
    assert texts(document) == [ORCHARD, "North Field\npond\nDistance", "Figure 1. The orchard from above.", FERRY]
    assert not headings(document)


def test_running_text_between_a_drawing_and_a_caption_is_no_label(pdf):
    pdf.page.draw_circle((300, 160), 60)
    pdf.line(290, 160, "pond")
    pdf.line(200, pdf.paragraph(240) + 10, "Figure 1. The orchard from above.")
    assert ORCHARD in texts(pdf.extract())


def test_a_paragraph_goes_on_after_a_labelled_figure_on_the_next_page(pdf):
    pdf.lines(72, 740, LINES[:2])
    pdf.new_page()
    figure(pdf, 100)
    pdf.lines(72, 290, LINES[2:])
    assert ORCHARD in to_markdown(pdf.extract())


def test_a_paragraph_goes_on_past_the_small_print_at_the_foot_of_its_page(pdf):
    pdf.paragraph(100, FERRY)
    pdf.lines(72, 700, LINES[:2])
    pdf.lines(72, 728, ["Published by Harbour Press for the growers of the island", "All rights reserved"], 7)
    pdf.new_page()
    pdf.paragraph(pdf.lines(72, 100, LINES[2:]), FERRY)
    assert ORCHARD in to_markdown(pdf.extract())


def test_a_paragraph_goes_on_below_a_figure_at_the_top_of_the_next_column(pdf):
    pdf.lines(72, pdf.paragraph(100, FERRY, width=44), NARROW[:4])
    pdf.line(320, 100, "Figure 2. The pond in winter.")
    pdf.paragraph(pdf.lines(320, 140, NARROW[4:]), FERRY, x=320, width=44)
    assert ORCHARD in texts(pdf.extract())


def test_a_run_in_title_in_another_size_stays_with_its_paragraph(pdf):
    title = "The orchard on the southern slope and its oldest trees."
    pdf.line(72, 100, title, 10, "bold")
    pdf.line(76 + pymupdf.get_text_length(title, "hebo", 10), 100, "They were planted for cider and")
    pdf.lines(72, 113.75, ["for shade by the miller, who wanted a drink for the harvest and a place for his", "bees."])
    assert len(texts(pdf.extract())) == 1


def test_a_font_whose_letters_all_advance_alike_is_code_though_nothing_says_so(pdf):
    pdf.paragraph(pdf.lines(72, pdf.paragraph(100), CONSOLE, font="code"), FERRY)
    xref = next(font[0] for font in pdf.page.get_fonts() if font[3] == "Courier")
    descriptor = "<</Type/FontDescriptor/FontName/F44/Flags 32/Ascent 750/Descent -250>>"
    widths = {"FirstChar": "32", "LastChar": "126", "Widths": f"[{'525 ' * 95}]"}
    for key, value in {"BaseFont": "/F44", "FontDescriptor": descriptor, **widths}.items():
        pdf.document.xref_set_key(xref, key, value)
    document = pdf.extract()
    assert [text.split() for text in texts(document, BlockKind.CODE)] == [" ".join(CONSOLE).split()]
    assert texts(document, BlockKind.PARAGRAPH) == [ORCHARD, FERRY]


@pytest.mark.parametrize(("line", "is_heading"), [("Crossing in winter", True), ("Nobody crosses in winter.", False)])
def test_an_italic_line_that_opens_a_text_is_a_heading(pdf, line, is_heading):
    y = pdf.paragraph(100) + 8
    pdf.line(72, y, line, font="heit")
    pdf.paragraph(y + 20, FERRY)
    assert headings(pdf.extract()) == [(1, line)] * is_heading


def test_authors_are_no_headings_and_letters_subdivide_roman_numbers(pdf):
    pdf.line(200, 110, "Fruit of the Island", 20, "bold")
    pdf.line(240, 145, "Mara Lindqvist", 14, "bold")
    y = 190
    for title in "Abstract", "I. Orchards", "A. Apples", "B. Pears", "II. Ferries":
        pdf.line(72, y, title, font="bold")
        y = pdf.paragraph(y + 20) + 10
    found = {title: level for level, title in headings(pdf.extract())}
    assert list(found) == ["Fruit of the Island", "Abstract", "I. Orchards", "A. Apples", "B. Pears", "II. Ferries"]
    assert found["I. Orchards"] == found["II. Ferries"] == found["A. Apples"] - 1 == found["B. Pears"] - 1


def test_small_line_numbers_stay_out_of_a_list(pdf):
    items = [f"- Crate {letter} is full." for letter in "ABCDEFGHIJKLMNOPQRSTUV"]
    for number, item in enumerate(items):
        pdf.line(40, 110 + 16 * number, str(38 + number), 6)
        pdf.line(72, 110 + 16 * number, item)
    assert texts(pdf.extract(), BlockKind.LIST_ITEM) == items


def test_a_formula_takes_the_number_at_its_left(pdf):
    y = pdf.paragraph(100) + 10
    pdf.line(72, y, "(4)")
    pdf.line(250, y, "y = a x + b", font="heit")
    pdf.paragraph(y + 35, FERRY)
    assert texts(pdf.extract(), BlockKind.FORMULA) == ["(4) y = a x + b"]


def test_a_small_slide_has_a_title_and_its_footer_bars_are_no_table(pdf):
    pdf.document.delete_page(0)
    for title in "Apples", "Pears", "Plums":
        pdf.page = pdf.document.new_page(width=363, height=272)
        pdf.line(10, 30, title, 14.4)
        pdf.lines(30, 110, ["The frost arrives late on this slope.", "The geese take what falls."])
        for top, shade, left, right in (253, 0.8, "Mara Lindqvist", "Harbour School"), (262.5, 0.7, "Fruit", "May"):
            pdf.page.draw_rect((0, top, 363, top + 9.5), color=None, fill=(shade, shade, 1))
            pdf.line(8, top + 7, left, 6)
            pdf.line(300, top + 7, right, 6)
    document = pdf.extract()
    assert not tables(document)
    assert headings(document) == [(1, "Apples"), (1, "Pears"), (1, "Plums")]


def test_a_subsection_directly_under_its_section_is_a_heading_in_regular_type(pdf):
    y = pdf.lines(72, pdf.paragraph(100) + 10, ["A ORCHARD METHODS", "A.1 Picking"], 13)
    pdf.paragraph(y, FERRY)
    assert [title for _, title in headings(pdf.extract())][-1] == "A.1 Picking"


def test_code_that_ends_a_wrapped_sentence_is_no_code_block(pdf):
    y = pdf.paragraph(100, width=100)
    start = "This command removes the entry of a host: ssh-keygen -R"
    pdf.line(100, y, start)
    pdf.line(86, y + 13, "<hostname>", font="code")
    pdf.line(152, y + 13, ".")
    assert texts(pdf.extract())[1:] == [f"{start} <hostname>."]


def test_code_may_take_its_backslashes_from_another_font(pdf):
    y = pdf.paragraph(100)
    pdf.line(72, y, 'say("', font="code")
    pdf.line(105, y, "\\\\", font="tiro")
    pdf.line(111, y, '")', font="code")
    pdf.line(72, y + 13, "stop()", font="code")
    assert texts(pdf.extract(), BlockKind.CODE) == ['say("\\\\")\nstop()']


@pytest.mark.parametrize(("first", "count"), [("Pressing Cider:", 1), ("Pressing Cider", 2)])
def test_a_title_goes_on_after_its_colon(pdf, first, count):
    second = "A Short Guide"
    pdf.line(72, 120, first, 24, "bold")
    pdf.line(72, 148, second, 18, "bold")
    pdf.paragraph(pdf.paragraph(200), FERRY)
    titles = [title for _, title in headings(pdf.extract())]
    assert (" ".join(titles), len(titles)) == (f"{first} {second}", count)


def test_a_page_number_directly_under_the_text_is_not_in_it(pdf):
    text = FERRY.replace("clears.", "clears and the ferry sails again for the coast.")
    for number in "123":
        y = pdf.paragraph(720, text, width=90)
        pdf.line(490, y - 14, number)
        pdf.new_page()
    assert [text[-6:] for text in texts(pdf.extract())] == ["coast."] * 3


def test_a_run_in_title_does_not_make_the_last_spaced_line_a_footer(pdf):
    for at, line in enumerate(textwrap.wrap(ORCHARD, 85)):
        pdf.line(72, 640 + 24 * at, line)
    first, second = textwrap.wrap(FERRY, 78)[:2]
    pdf.line(100, 742, "Ferries.", font="bold")
    pdf.line(153, 742, first)
    pdf.line(72, 766, second)
    assert texts(pdf.extract())[-1] == f"Ferries. {first} {second}"


@pytest.mark.parametrize(("top", "count"), [(720, 1), (300, 2)])
def test_code_goes_on_from_a_full_page(pdf, top, count):
    code = ["def press(apples):", "    juice = crush(apples) -", "waste = 0", "    return juice"]
    pdf.paragraph(100)
    pdf.lines(72, top, code[:2], font="code")
    pdf.new_page()
    pdf.paragraph(pdf.lines(72, 100, code[2:], font="code"), FERRY)
    pieces = texts(joined(pdf.extract()).document, BlockKind.CODE)
    assert ("\n".join(pieces), len(pieces)) == ("\n".join(code), count)


@pytest.mark.parametrize("end", ["In the", "Its or-"])
def test_a_title_in_smaller_type_runs_into_its_paragraph(pdf, end):
    title = "1.1. How the trees on the southern slope were chosen, planted and pruned."
    y = pdf.paragraph(100, FERRY)
    pdf.line(72, y, title, 10, "bold", color=(0, 0.3, 0.7))
    pdf.line(78 + pymupdf.get_text_length(title, "hebo", 10), y, end)
    pdf.paragraph(y + 13.75, ORCHARD.removeprefix("The or" if end.endswith("-") else "The "))
    _, text = texts(pdf.extract())
    assert text.startswith(title)
    assert text.endswith("by the pond.")


def test_a_letter_that_ends_a_sentence_on_the_next_page_starts_no_item(pdf):
    pdf.lines(72, 700, LINES[:3])
    pdf.new_page()
    pdf.paragraph(100, f"n. {FERRY}")
    assert texts(joined(pdf.extract()).document) == [f"{' '.join(LINES[:3])} n. {FERRY}"]


@pytest.mark.parametrize("markers", [("m.", "n."), ("iv.", "v.")])
def test_a_lettered_list_goes_on_over_a_page_break(pdf, markers):
    pdf.paragraph(700, f"{markers[0]} {ORCHARD}")
    pdf.new_page()
    pdf.paragraph(100, f"{markers[1]} {FERRY}")
    assert tuple(block.marker for block in pdf.extract().blocks) == markers


def test_a_title_with_two_note_marks_is_a_heading(pdf):
    title = "Old Orchards of the Southern Slope"
    end = 150 + pymupdf.get_text_length(title, fontsize=15)
    pdf.line(150, 150, title, 15)
    pdf.line(end, 145, "*", 10)
    pdf.line(end + 4, 144, "§", 10, "tiro")
    pdf.paragraph(pdf.paragraph(200), FERRY)
    assert [text[: len(title)] for _, text in headings(pdf.extract())] == [title]


def test_a_centred_title_of_two_lines_in_the_top_margin_is_one_heading(pdf):
    title = ["OLD ORCHARDS OF THE SOUTHERN SLOPE", "AND THEIR BEES"]
    for y, text in zip((68, 84), title, strict=True):
        pdf.line(297 - pymupdf.get_text_length(text, "hebo", 13) / 2, y, text, 13, "bold")
    pdf.paragraph(pdf.paragraph(130), FERRY)
    assert headings(pdf.extract()) == [(1, " ".join(title))]
