import pymupdf
import pytest

from inspector.model import Layer
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.heading_score import FontStyle
from inspector.page.layout.document.heading_levels import DetectedHeading, heading_levels
from inspector.page.layout.document.numbering import section_number
from tests.page.layout.pages import FERRY, ORCHARD, headings, texts


def sections(pdf, *titles):
    y = 130
    for title, size, font in titles:
        pdf.line(72, y, title, size, font)
        y = pdf.paragraph(y + 22) + 18


def test_levels_follow_the_type_across_pages(pdf):
    sections(pdf, ("Fruit", 20, "bold"), ("Apples", 14, "bold"), ("Early kinds", 11, "bold"))
    pdf.new_page()
    sections(pdf, ("Pears", 14, "bold"), ("Boats", 20, "bold"))
    document = pdf.extract()
    assert headings(document) == [(1, "Fruit"), (2, "Apples"), (3, "Early kinds"), (2, "Pears"), (1, "Boats")]
    assert next(document.blocks).reason is LayoutReason.LARGER_AND_BOLD


def test_numbers_give_the_levels_where_the_type_is_the_same(pdf):
    sections(pdf, *((title, 13, "bold") for title in ("1 Fruit", "1.1 Apples", "1.1.1 Early", "2 Boats")))
    assert [level for level, _ in headings(pdf.extract())] == [1, 2, 3, 1]


def test_a_bold_sentence_is_no_heading(pdf):
    sections(pdf, ("Never leave the gate open while the geese are out on the slope above the pond.", 11, "bold"))
    assert headings(pdf.extract()) == []


def test_a_title_alone_on_its_page_is_judged_by_the_other_pages(pdf):
    pdf.line(72, 300, "The Islands", 22)
    pdf.new_page()
    pdf.paragraph(pdf.paragraph(100), FERRY)
    assert headings(pdf.extract()) == [(1, "The Islands")]


def test_a_label_that_recurs_is_no_heading(pdf):
    for _ in range(5):
        pdf.paragraph(100)
        pdf.line(72, 200, "Note", font="bold")
        pdf.paragraph(218, FERRY)
        pdf.new_page()
    assert headings(pdf.extract()) == []


def test_the_outline_gives_headings_and_levels_whatever_their_type(pdf):
    sections(pdf, ("1.4 Fruit", 11, "plain"), ("Apples", 18, "bold"))
    pdf.document.set_toc([[1, "Fruit", 1], [2, "Apples", 1]])
    document = pdf.extract()
    assert headings(document) == [(1, "1.4 Fruit"), (2, "Apples")]
    assert not next(document.blocks).inferred


def test_an_entry_parts_its_title_from_the_paragraph_that_it_starts(pdf):
    pdf.line(72, 120, "Frost.", font="bold")
    pdf.line(107, 120, "It arrives late on the southern slope.")
    pdf.document.set_toc([[1, "Frost", 1]])
    document = pdf.extract()
    assert headings(document) == [(1, "Frost.")]
    assert texts(document) == ["Frost.", "It arrives late on the southern slope."]
    assert len({block.id for block in document.blocks}) == 2


def test_an_entry_whose_title_is_not_printed_adds_a_heading_but_no_text(pdf):
    pdf.paragraph(100)
    pdf.paragraph(300, FERRY)
    pdf.document.set_toc([[1, "Exhibit B", 1, 290]])
    document = pdf.extract()
    assert [block.title for block in document.blocks] == [None, "Exhibit B", None]
    assert document.text == f"{ORCHARD}\n\n{FERRY}"


def test_an_entry_does_not_bring_back_a_redacted_title(pdf):
    sections(pdf, ("Operation Heron", 16, "bold"))
    pdf.page.draw_rect(pymupdf.Rect(70, 112, 220, 136), fill=(0, 0, 0))
    pdf.document.set_toc([[1, "Operation Heron", 1]])
    assert "Heron" not in repr(list(pdf.extract().blocks))


def test_a_cyclic_outline_falls_back_to_the_type(pdf):
    sections(pdf, ("Fruit", 20, "bold"), ("Apples", 14, "bold"))
    pdf.document.set_toc([[1, "Fruit", 1], [2, "Apples", 1]])
    first, second = pdf.document.get_outline_xrefs()
    pdf.document.xref_set_key(second, "Next", f"{first} 0 R")
    assert headings(pdf.extract()) == [(1, "Fruit"), (2, "Apples")]


def book(pdf, header, footer, pages=4):
    for number in range(1, pages + 1):
        pdf.line(72, 45, header(number), 9)
        pdf.paragraph(pdf.paragraph(100), "Island Almanac is sold at the harbour.")
        pdf.line(280, 805, footer(number), 9)
        if number < pages:
            pdf.new_page()
    return pdf.extract()


def test_a_running_header_is_kept_once_and_the_same_words_in_the_body_stay(pdf):
    document = book(pdf, lambda _: "Island Almanac", lambda number: f"Page {number} of 4")
    assert document.text.count("Island Almanac") == 1 + 4
    assert "Page" not in document.text
    numbers = [run.text for block in document.blocks for run in block.runs if run.reason is LayoutReason.PAGE_NUMBER]
    assert numbers == [f"Page {number} of 4" for number in range(1, 5)]


def test_a_page_number_is_taken_out_of_its_footer(pdf):
    document = book(pdf, lambda number: f"Part {'AABB'[number - 1]}", lambda number: f"{number + 40} | Harbour Press")
    kept = [
        run.text for block in document.blocks for run in block.runs if run.layer is Layer.FURNITURE and not run.left_out
    ]
    assert kept == ["Part A", "Harbour Press", "Part B"]


def test_a_number_that_is_not_the_pages_stays(pdf):
    document = book(pdf, lambda number: f"Invoice {1000 + number}", lambda number: f"Total {7 * number}")
    assert all(
        f"Invoice {1000 + number}" in document.text and f"Total {7 * number}" in document.text for number in range(1, 5)
    )


def test_a_last_line_that_refers_to_a_page_is_no_footer(pdf):
    document = book(pdf, lambda _: "Island Almanac", lambda number: f"See the tide tables (p. {number + 7}).")
    assert all(f"(p. {number + 7})." in document.text for number in range(1, 5))


def test_a_last_line_that_recurs_by_chance_stays(pdf):
    endings = ["Sold.", "For example:", "Rain.", "Gone.", "For example:", "Ferry.", "Geese."]
    document = book(pdf, lambda _: "Island Almanac", lambda number: endings[number - 1], len(endings))
    assert document.text.count("For example:") == 2


def footed(pdf, footers):
    for number, footer in enumerate(footers):
        if number:
            pdf.new_page()
        pdf.paragraph(150)
        pdf.line(72, 800, footer)
    return pdf.extract()


@pytest.mark.parametrize("footer", ["Page layout", "O. Sanni, A.P.I. Popoola"])
def test_letters_that_resemble_a_roman_page_number_stay(pdf, footer):
    assert footed(pdf, [footer]).text.endswith(footer)


def test_a_word_that_starts_like_a_roman_number_does_not_fail_the_file(pdf):
    assert "the page itself" in footed(pdf, ["Turn the page itself", "See p. lower down"]).text


def test_a_total_that_happens_to_recur_is_no_footer(pdf):
    document = footed(pdf, [f"Amount due: {amount} EUR" for amount in (120, 75, 310, 120)])
    assert document.text.count("Amount due: 120 EUR") == 2


def test_a_reference_to_the_page_it_stands_on_is_no_page_number(pdf):
    assert "See also: [eq], page 2." in footed(pdf, ["", "See also: [eq], page 2.", ""]).text


def test_a_chapters_number_and_title_are_one_heading(pdf):
    pdf.line(72, 150, "Chapter 3", 20, "bold")
    pdf.line(72, 200, "Orchards", 24, "bold")
    pdf.paragraph(250)
    assert headings(pdf.extract()) == [(1, "Chapter 3 Orchards")]


def test_a_lettered_title_in_italics_is_a_heading(pdf):
    sections(pdf, ("A. Early Kinds", 11, "heit"), ("B. Late Kinds", 11, "heit"))
    for _ in range(4):
        pdf.new_page()
    assert headings(pdf.extract()) == [(1, "A. Early Kinds"), (1, "B. Late Kinds")]


def test_the_larger_label_of_a_recurring_box_is_no_heading(pdf):
    sections(pdf, ("Fruit", 20, "bold"), *[("Tip", 13, "plain")] * 5)
    assert headings(pdf.extract()) == [(1, "Fruit")]


def test_an_entry_that_points_a_page_too_early_finds_its_title(pdf):
    sections(pdf, ("Fruit", 20, "bold"))
    pdf.new_page()
    sections(pdf, ("Boats", 20, "bold"))
    pdf.document.set_toc([[1, "Fruit", 1], [1, "Boats", 1]])
    assert headings(pdf.extract()) == [(1, "Fruit"), (1, "Boats")]


def test_a_sentence_about_a_section_is_no_heading(pdf):
    sections(pdf, ("Fruit", 20, "bold"), ("Section 4 was postponed", 11, "heit"))
    for _ in range(4):
        pdf.new_page()
    assert headings(pdf.extract()) == [(1, "Fruit")]


def test_numbered_titles_on_a_scan_are_siblings_though_their_sizes_scatter():
    sizes = {"Agreement": 17, "5. Term": 15, "6. Quality": 13, "6.1 Tests": 14, "7. Insurance": 18}
    found = [
        DetectedHeading(text, section_number(text), FontStyle(size, False, False, "", 0), None, False)
        for text, size in sizes.items()
    ]
    assert heading_levels(found) == [1, 2, 2, 3, 2]


@pytest.mark.parametrize(
    ("subsection", "following", "levels"),
    [("8.3 Tests", "9 Term", [1, 1]), ("9.3 Tests", "10 Term", [1, 1]), ("10.2 Tests", "3 Weigh it", [1, 2])],
)
def test_section_numbers_are_compared_by_their_value(subsection, following, levels):
    found = [
        DetectedHeading(text, section_number(text), FontStyle(size, False, False, "", 0), None, False)
        for text, size in [(subsection, 14), (following, 12)]
    ]
    assert heading_levels(found) == levels


@pytest.mark.parametrize(
    ("title", "size", "font"),
    [
        ("Early kinds", 12, "plain"),
        ("2.1 Early kinds", 11, "plain"),
        ("Nationality:", 11, "bold"),
        ("Note", 11, "bold"),
    ],
)
def test_a_page_with_a_doubtful_heading_gets_the_same_blocks_in_a_short_file_and_a_long_one(pdf, title, size, font):
    def first_page():
        blocks = (block for block in pdf.extract().blocks if block.page == 1)
        return [(block.kind, block.level, block.reason, block.runs) for block in blocks]

    y = pdf.paragraph(130, FERRY) + 12
    pdf.line(72, y, title, size, font)
    pdf.paragraph(y + 22)
    short = first_page()
    for _ in range(6):
        pdf.new_page()
        pdf.paragraph(pdf.paragraph(130), FERRY)
    assert len(short) == 3
    assert first_page() == short


def test_a_large_line_over_a_larger_title_is_no_heading(pdf):
    pdf.line(72, 100, "Notes from the valley", size=16)
    pdf.line(72, 130, "The miller's orchard", size=24, font="bold")
    pdf.paragraph(pdf.paragraph(170, size=9), FERRY, size=9)
    assert [title for _, title in headings(pdf.extract())] == ["The miller's orchard"]


@pytest.mark.parametrize(("font", "is_heading"), [("bold", True), ("plain", False)])
def test_a_line_at_the_foot_of_a_page_is_a_heading_if_it_looks_like_the_others(pdf, font, is_heading):
    sections(pdf, ("1.1 Orchards", 11, "bold"), ("1.2 Ferries", 11, "bold"))
    pdf.line(72, 800, "1.3 Geese", font=font)
    pdf.new_page()
    pdf.paragraph(100)
    assert [title for _, title in headings(pdf.extract())] == ["1.1 Orchards", "1.2 Ferries"] + [
        "1.3 Geese"
    ] * is_heading


def test_a_title_in_the_type_of_its_numbered_sections_is_above_them(pdf):
    pdf.line(230, 45, "ORCHARD LEASE", font="bold")
    sections(pdf, ("1. RENT", 11, "bold"), ("2. REPAIRS", 11, "bold"))
    assert headings(pdf.extract()) == [(1, "ORCHARD LEASE"), (2, "1. RENT"), (2, "2. REPAIRS")]
