import pytest

from inspector.model import BlockKind
from tests.page.layout.pages import headings, texts


def titled(pdf, titles):
    y = 120
    for text, size in titles:
        if y > 650:
            pdf.new_page()
            y = 120
        pdf.line(72, y, text, size, "bold" if text.isascii() else "china-s")
        y = pdf.paragraph(y + 22) + 15
    return pdf.extract()


@pytest.mark.parametrize(
    "expected",
    [
        [
            (1, "第一章 总则"),
            (2, "第一节 范围"),
            (3, "一、果园"),
            (4, "（一）苹果"),
            (4, "（二）梨"),
            (3, "二、渡船"),
            (1, "第二章 付款"),
        ],
        [(1, "1 果园"), (2, "1.1苹果树"), (2, "1.2梨树"), (1, "2 渡船")],
        [(1, "Part I Land"), (2, "Chapter 1 Fruit"), (3, "1.1 Apples"), (4, "1.1.1 Russets"), (2, "Chapter 2 Geese")],
    ],
)
def test_levels_follow_the_numbering_where_the_type_is_the_same(pdf, expected):
    assert headings(titled(pdf, [(text, 16) for _, text in expected])) == expected


def test_sections_of_one_series_are_level_though_their_type_differs(pdf):
    document = titled(pdf, [("2.1 Apples", 16), ("2.2 Pears", 14), ("2.3 Plums", 16)])
    assert [level for level, _ in headings(document)] == [1, 1, 1]


def test_bold_items_that_count_from_one_within_a_section_are_no_headings(pdf):
    document = titled(pdf, [("2.1 Apples", 16), ("1. Picking", 11), ("2. Pressing", 11), ("2.2 Pears", 16)])
    assert headings(document) == [(1, "2.1 Apples"), (1, "2.2 Pears")]
    assert texts(document, BlockKind.LIST_ITEM) == ["1. Picking", "2. Pressing"]


def test_a_chapters_number_in_words_belongs_to_its_title(pdf):
    pdf.line(450, 100, "CHAPTER", 10, "bold")
    pdf.line(465, 122, "TWO", 15, "bold")
    pdf.line(420, 175, "ORCHARDS", 15, "bold")
    pdf.paragraph(230)
    assert headings(pdf.extract()) == [(1, "CHAPTER TWO ORCHARDS")]


def test_a_slides_title_is_a_heading_however_it_is_worded(pdf):
    titles = ["Why the frost matters.", "2025", "Sales rose, costs fell, and we hired two pickers:"]
    pdf.document.delete_page(0)
    for number, title in enumerate(titles):
        pdf.page = pdf.document.new_page(width=720, height=405)
        pdf.line(40, 40, title, 30 - 2 * number)
        pdf.lines(60, 120, ["- Apples are up", "- Pears are down"], 22)
    assert headings(pdf.extract()) == [(1, title) for title in titles]


def test_the_bold_entries_of_the_contents_are_no_headings(pdf):
    pdf.line(72, 120, "Contents", 20, "bold")
    for number, entry in enumerate(["Chapter 1 Orchards 3", "Chapter 2 Ferries 9", "Chapter 3 Geese 12"]):
        pdf.line(72, 170 + 35 * number, entry, 14, "bold")
    pdf.paragraph(pdf.paragraph(320))
    assert headings(pdf.extract()) == [(1, "Contents")]
