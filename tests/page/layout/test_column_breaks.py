"""Text that goes on in the next column, below a figure or on the next page, and columns that are hard to tell apart."""

import textwrap

import pytest

from inspector.export.markdown import to_markdown
from inspector.model import BlockKind
from tests.page.layout.pages import FERRY, ORCHARD, texts

NARROW, CROSSING = textwrap.wrap(ORCHARD, 44), textwrap.wrap(FERRY, 44)
START = ["The miller kept his bees behind the barn, and", "sold the honey at the autumn fair to the"]
REST = ["Harbour Guild, which shipped it over the sound", "before the first storms of the winter came."]


def test_code_goes_on_in_the_next_column_with_its_indents(pdf):
    pdf.lines(72, pdf.paragraph(600, width=44), ["def weigh(crates):", "    total = 0"], 10, "code")
    pdf.lines(344, 600, ["for crate in crates:", "    total += crate"], 10, "code")
    pdf.paragraph(650, FERRY, x=320, width=44)
    code = "def weigh(crates):\n    total = 0\n    for crate in crates:\n        total += crate"
    assert texts(pdf.extract()) == [ORCHARD, code, FERRY]


def test_code_keeps_its_indent_on_the_next_page(pdf):
    pdf.lines(72, pdf.paragraph(640), ["def weigh(crates):", "    total = 0"], 10, "code")
    pdf.new_page()
    pdf.paragraph(pdf.lines(96, 120, ["for crate in crates:", "    total += crate"], 10, "code"), FERRY)
    assert "    total = 0\n    for crate in crates:\n        total += crate\n```" in to_markdown(pdf.extract())


@pytest.mark.parametrize("x", [72, 320], ids=["same column", "next column"])
def test_a_sentence_goes_on_with_a_name_below_a_figure(pdf, x):
    y = pdf.lines(72, pdf.paragraph(100, FERRY, width=44), START) if x == 72 else 100
    if x != 72:
        pdf.lines(72, pdf.paragraph(100, FERRY, width=44), START)
    pdf.line(x, y + 10, "Figure 2. The hives in winter.")
    pdf.paragraph(pdf.lines(x, y + 45, REST), x=x, width=44)
    assert " ".join(START + REST) in texts(pdf.extract())


@pytest.mark.parametrize(("indent", "count"), [(0, 3), (15, 4)])
def test_after_a_full_stop_a_missing_indent_shows_that_a_paragraph_goes_on(pdf, indent, count):
    def paragraph(x, y, lines, indent=15):
        y = pdf.justified(x + indent, y, lines[:1], 230 - indent)
        y = pdf.justified(x, y, lines[1:-1], 230)
        pdf.line(x, y, lines[-1])
        return y + 13.75

    y = paragraph(60, 560, NARROW)
    y = pdf.justified(75, y, START[:1], 215)
    pdf.justified(60, y, ["sold the honey at the fair in the late autumn."], 230)
    paragraph(310, paragraph(310, 560, CROSSING, indent), NARROW)
    assert len(texts(pdf.extract())) == count


def test_a_sentence_that_stops_after_an_article_goes_on_on_the_next_page(pdf):
    pdf.lines(72, pdf.paragraph(100), ["The miller kept his bees behind the barn and sold the honey to the"])
    pdf.new_page()
    pdf.paragraph(pdf.lines(72, 120, [" ".join(REST)]), FERRY)
    assert "honey to the Harbour Guild" in to_markdown(pdf.extract())


def test_entries_with_a_hanging_indent_are_not_joined_over_a_page_break(pdf):
    pdf.justified(72, pdf.justified(72, 660, textwrap.wrap(ORCHARD, 85)[:3], 440), [" ".join(START) + " guild."], 440)
    pdf.new_page()
    pdf.line(72, 120, "Marsh, Ada. Keeping bees on a small island, and what the wind does to them in the")
    pdf.line(90, 133.75, "winter. Harbour Press.")
    assert not any(block.continues for block in pdf.extract().blocks)


def test_a_line_that_runs_over_the_gutter_does_not_mix_the_columns(pdf):
    y = pdf.lines(72, 100, NARROW[:2])
    pdf.line(72, y, "weigh(crates, kind=wild, unit=pound, by=tree)", 10, "code")
    pdf.paragraph(y + 2 * 13.75, width=44)
    pdf.paragraph(pdf.paragraph(100, FERRY, x=320, width=44), x=320, width=44)
    first, code, *rest = texts(pdf.extract())
    assert (first, rest) == (" ".join(NARROW[:2]), [ORCHARD, FERRY, ORCHARD])
    assert code.startswith("weigh")


def test_notes_in_the_margin_stay_out_of_the_sentences(pdf):
    for at, line in enumerate(textwrap.wrap(ORCHARD, 55)):
        pdf.line(72, 200 + 13.75 * at, line)
        if at in (1, 3):
            pdf.line(400, 197 + 13.75 * at, str(at), 5)
            pdf.line(405, 200 + 13.75 * at, "See the parish book.", 8)
    document = pdf.extract()
    assert texts(document, BlockKind.PARAGRAPH) == [ORCHARD]
    assert len(texts(document, BlockKind.FOOTNOTE)) == 2


@pytest.mark.parametrize("rule", [True, False])
def test_a_note_as_large_as_the_text_needs_a_rule_above_it(pdf, rule):
    pdf.paragraph(640)
    if rule:
        pdf.rule(72, 706, 150, 706)
    pdf.line(72, 716, "1", 7)
    pdf.line(78, 720, "The parish book names an earlier owner.")
    assert len(texts(pdf.extract(), BlockKind.FOOTNOTE)) == rule


def test_a_note_under_a_line_of_underscores(pdf):
    pdf.lines(72, pdf.paragraph(640), ["_______________", "* The parish book names an earlier owner."], 8)
    assert texts(pdf.extract(), BlockKind.PARAGRAPH) == [ORCHARD]


@pytest.mark.parametrize(("between", "is_joined"), [("Figure 3. The hives.", True), ("The hives stand apart.", False)])
def test_a_paragraph_goes_on_after_a_page_of_figures(pdf, between, is_joined):
    pdf.lines(
        72,
        pdf.paragraph(640, FERRY),
        ["The miller kept his bees behind the barn, and sold all of the honey at the au-"],
    )
    pdf.new_page()
    pdf.page.draw_circle((300, 300), 100)
    pdf.line(72, 430, between)
    pdf.new_page()
    pdf.paragraph(pdf.lines(72, 120, ["tumn fair, which is held on the quay."]))
    document = pdf.extract()
    assert ("the autumn fair, which is held on the quay.\n\n" + between in to_markdown(document)) == is_joined


def test_a_paragraph_flows_around_a_sidebar_at_a_line_that_starts_with_a_name(pdf):
    wide = [
        *textwrap.wrap(ORCHARD, 85)[:2],
        "autumn the village gathers to pick the fruit, and sells what it cannot press to the",
    ]
    y = pdf.lines(72, 100, wide) - 13.75
    pdf.lines(72, y, [*REST[:1], *NARROW[1:]])
    pdf.paragraph(y + 10, FERRY, x=340, width=40, size=9)
    assert " ".join([*wide, *REST[:1], *NARROW[1:]]) in texts(pdf.extract())


def test_line_numbers_between_two_columns(pdf):
    pdf.lines(60, 100, textwrap.wrap(f"{ORCHARD} {FERRY}", 44))
    for at, line in enumerate(textwrap.wrap(f"{FERRY} {ORCHARD}", 40)):
        pdf.line(320, 100 + 13.75 * at, line)
        if at % 5 == 1:
            pdf.line(303, 100 + 13.75 * at, str(19 + at), 5)
    assert texts(pdf.extract())[:2] == [f"{ORCHARD} {FERRY}", f"{FERRY} {ORCHARD}"]


def test_a_justified_paragraph_goes_on_though_code_above_it_is_wider(pdf):
    pdf.line(72, 660, "weigh(crates, kind=wild, unit=pound, by=tree, year=last, scale=old)", 11, "code")
    pdf.justified(72, 700, START, 250)
    pdf.new_page()
    pdf.lines(72, 120, REST)
    assert " ".join(START + REST) in to_markdown(pdf.extract())


def test_in_justified_text_a_short_last_line_ends_its_paragraph_without_a_stop(pdf):
    y = pdf.justified(72, 660, textwrap.wrap(ORCHARD, 85)[:3], 440)
    pdf.justified(72, y, ["left for the geese, which winter by the pond with the ducks of Northport"], 410)
    pdf.new_page()
    pdf.paragraph(120, "Shepherds" + FERRY[7:])
    assert not any(block.continues for block in pdf.extract().blocks)
