"""The levels of list items, and numbered lines that are headings."""

from inspector.model import BlockKind
from tests.page.layout.pages import FERRY, headings


def items(document):
    return [(block.level, block.marker) for block in document.blocks if block.kind is BlockKind.LIST_ITEM]


def test_a_bullet_that_is_indented_by_less_than_an_em_is_a_level_deeper(pdf):
    y = pdf.paragraph(100)
    for number, x in enumerate([72, 81, 81, 72]):
        pdf.line(x, y + 14 * number, "- Apples from the slope")
    assert [level for level, _ in items(pdf.extract())] == [1, 2, 2, 1]


def test_a_long_roman_number_may_touch_its_text(pdf):
    pdf.lines(72, pdf.paragraph(100), ["i. Pick the fruit.", "ii. Wash the fruit.", "iii.Press the fruit."])
    assert items(pdf.extract()) == [(1, "i."), (1, "ii."), (1, "iii.")]


def test_a_list_that_starts_at_the_foot_of_a_page_goes_a_level_deeper_on_the_next(pdf):
    pdf.paragraph(700)
    pdf.line(72, 770, "1. Pick the fruit before the frost.")
    pdf.new_page()
    pdf.paragraph(pdf.lines(96, 100, ["a. Start at the top.", "b. Leave the windfalls."]), FERRY)
    assert items(pdf.extract()) == [(1, "1."), (2, "a."), (2, "b.")]


def titled(pdf, titles):
    y = 100
    for title in titles:
        pdf.line(72, y, title, font="bold")
        y = pdf.paragraph(y + 20) + 10
    return headings(pdf.extract())


def test_an_article_holds_its_numbered_sections_in_the_same_type(pdf):
    titles = ["Article 1 Harvest", "1.1 Picking", "Article 2 Sale", "2.1 Prices"]
    assert titled(pdf, titles) == list(zip([1, 2, 1, 2], titles, strict=True))


def test_a_bold_number_with_a_bracket_over_running_text_is_a_heading(pdf):
    assert titled(pdf, ["1) Picking", "2) Pressing"]) == [(1, "1) Picking"), (1, "2) Pressing")]
