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
