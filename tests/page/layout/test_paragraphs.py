import textwrap

import pytest

from inspector.model import BlockKind, Box, Layer, Style
from inspector.model.joining import block_text
from inspector.page.judged_page import JudgedPage, Span
from inspector.page.layout.analysis import lay_out
from tests.page.layout.pages import FERRY, ORCHARD, tables, texts

LEAD = "The keys of the store and the forms of the day are taken every morning to the"


def test_a_gap_or_an_indent_starts_a_paragraph(pdf):
    y = pdf.paragraph(pdf.paragraph(100), FERRY) - 13.75
    first, *rest = textwrap.wrap(ORCHARD, 85, initial_indent="    ")
    pdf.line(90, y, first.strip())
    pdf.lines(72, y + 13.75, rest)
    assert texts(pdf.extract()) == [ORCHARD, FERRY, ORCHARD]


def test_double_spaced_lines_are_one_paragraph(pdf):
    for number, line in enumerate(textwrap.wrap(ORCHARD, 80)):
        pdf.line(72, 120 + 24 * number, line)
    assert texts(pdf.extract()) == [ORCHARD]


def test_the_lines_of_an_address_stay_lines(pdf):
    pdf.paragraph(pdf.lines(72, 120, ["Harbour Office", "12 Quay Street", "Port Ellen"]))
    assert texts(pdf.extract())[0] == "Harbour Office\n12 Quay Street\nPort Ellen"


def test_chinese_lines_join_without_a_space(pdf):
    lines = ["果园坐落在南面的山坡上那里的霜来得晚去得", "早最老的果树是磨坊主亲手栽下的每到秋天全", "村人都来摘果子。"]
    pdf.lines(72, 120, lines, font="china-s")
    assert texts(pdf.extract()) == ["".join(lines)]


@pytest.mark.parametrize(
    ("end", "start", "word"),
    [
        ("ware-", "house", "warehouse"),
        ("deco-", "rators", "decorators"),
        ("well-", "known", "well-known"),
        ("Anglo-", "Saxon", "Anglo-Saxon"),
        ("state-of-", "the-art", "state-of-the-art"),
        ("pre-", "and", "pre- and"),
        ("1914-", "1918", "1914-1918"),
    ],
)
def test_a_broken_word_is_joined_and_a_compound_keeps_its_hyphen(pdf, end, start, word):
    pdf.lines(72, 120, [f"{LEAD} {end}", f"{start} and left with the porter."])
    assert pdf.extract().text == f"{LEAD} {word} and left with the porter."


def test_the_spelling_elsewhere_in_the_document_decides_about_a_hyphen(pdf):
    pdf.lines(72, 120, [f"{LEAD} data-", f"base. {LEAD} salt-", "store and left with the porter."])
    pdf.new_page()
    pdf.line(72, 120, "Our data-base is kept in the saltstore.")
    text = pdf.extract().text
    assert (text.count("data-base"), text.count("saltstore")) == (2, 2)


def test_a_joined_word_keeps_its_stored_text(pdf):
    pdf.lines(72, 120, [f"{LEAD} ware-", "house."])
    assert next(pdf.extract().blocks).runs[0].original == f"{LEAD} ware-"


def test_a_word_broken_across_pages_is_whole_on_the_first(pdf):
    pdf.line(72, 700, f"{LEAD} ware-")
    pdf.new_page()
    pdf.line(72, 120, "house and left with the porter.")
    assert [part.text for part in pdf.extract().parts] == [f"{LEAD} warehouse", "and left with the porter."]


def test_a_drop_capital_starts_its_word(pdf):
    lines = textwrap.wrap(ORCHARD[1:], 70)
    pdf.line(72, 134, "T", 34)
    pdf.lines(96, 120, lines[:2])
    pdf.lines(72, 147.5, lines[2:])
    assert texts(pdf.extract()) == [ORCHARD]


def test_list_items_have_their_marker_and_depth(pdf):
    y = pdf.paragraph(100)
    for row, (x, marker, text) in enumerate([(72, "1.", "Apples"), (96, "a)", "Early ones"), (72, "2.", "Pears")]):
        pdf.line(x, y + 14 * row, marker)
        pdf.line(x + 22, y + 14 * row, text)
    document = pdf.extract()
    items = [(b.marker, b.level, b.tight) for b in document.blocks if b.kind is BlockKind.LIST_ITEM]
    assert items == [("1.", 1, False), ("a)", 2, True), ("2.", 1, True)]
    assert document.text.endswith("\n\n1. Apples\na) Early ones\n2. Pears")


def test_a_number_that_happens_to_start_a_line_is_no_list_item(pdf):
    pdf.lines(72, 120, [f"{LEAD} room", "12. They are left with the porter."])
    assert texts(pdf.extract(), BlockKind.PARAGRAPH) == [f"{LEAD} room 12. They are left with the porter."]


def test_code_keeps_its_indents_and_blank_lines(pdf):
    code = ["def pick(tree):", "    for apple in tree:", "        yield apple", "", "pick(oldest)   # first"]
    pdf.paragraph(pdf.lines(90, pdf.paragraph(100), code, 10, "code"), FERRY)
    assert texts(pdf.extract(), BlockKind.CODE) == ["\n".join(code)]


def test_a_typewritten_page_is_not_code(pdf):
    pdf.lines(72, 120, textwrap.wrap(ORCHARD, 65), font="code")
    assert texts(pdf.extract(), BlockKind.PARAGRAPH) == [ORCHARD]


def test_a_caption_is_told_from_a_sentence_about_its_figure(pdf):
    pdf.lines(72, pdf.lines(72, pdf.paragraph(100), ["Figure 2. The old trees"]), ["Figure 2 shows the old trees."])
    assert texts(pdf.extract(), BlockKind.CAPTION) == ["Figure 2. The old trees"]


def test_hidden_words_keep_their_place_in_the_sentence(pdf):
    pdf.line(72, 120, "Pay the supplier")
    pdf.line(155, 120, "twice", render_mode=3)
    pdf.line(184, 120, "by Friday.")
    pdf.paragraph(160)
    document = pdf.extract()
    assert texts(document)[0] == "Pay the supplier by Friday."
    assert [run.layer for run in next(document.blocks).runs] == [Layer.BODY, Layer.HIDDEN, Layer.BODY]
    assert pdf.extract(include=["hidden"]).text.startswith("Pay the supplier twice by Friday.")


def test_bullets_that_are_drawn_make_list_items(pdf):
    y = pdf.paragraph(100)
    pdf.lines(96, y, ["red apples", "green pears"])
    for row in range(2):
        pdf.page.draw_circle((86, y - 3.5 + 13.75 * row), 2, color=None, fill=(0, 0, 0))
    assert texts(pdf.extract(), BlockKind.LIST_ITEM) == ["red apples", "green pears"]


def test_the_large_bullets_of_a_slide_make_list_items(pdf):
    for y, text in ((200, "Revenue grew"), (230, "Costs fell")):
        pdf.page.draw_circle((80, y - 8), 4, fill=(0, 0, 0))
        pdf.line(98, y, text, 24)
    assert texts(pdf.extract(), BlockKind.LIST_ITEM) == ["Revenue grew", "Costs fell"]


def test_an_address_with_lines_of_one_length_stays_lines(pdf):
    address = ["Mill Farm Ltd", "12 Pond Lane", "Leeds LS2 7AB"]
    pdf.lines(72, 200, address)
    assert texts(pdf.extract()) == ["\n".join(address)]


def test_the_line_numbers_of_a_court_filing_stay_out_of_its_sentences(pdf):
    lines = textwrap.wrap(ORCHARD, 70)
    for number in range(28):
        pdf.line(40, 100 + 24 * number, str(number + 1))
        pdf.line(90, 100 + 24 * number, lines[number] if number < len(lines) else "")
    text, numbers = pdf.extract().blocks
    assert block_text(text) == ORCHARD
    assert [(run.text.strip(), run.layer) for run in numbers.runs] == [(str(n), Layer.FURNITURE) for n in range(1, 29)]


def test_the_serial_numbers_of_rows_are_no_line_numbers(pdf):
    rows = [[str(number), "Russet", str(number * 7 % 10)] for number in range(1, 29)]
    pdf.cells(120, rows, step=22)
    assert tables(pdf.extract()) == [rows]


def laid_out(text, font):
    span = Span(text, Box(72, 192, 72 + 5 * len(text), 202), (72, 200), Style(font, 10))
    (block,), _ = lay_out(JudgedPage(1, 595, 842, [span], list, ()))
    return block


def test_a_letter_that_tex_circles_is_its_sign():
    pieces = [("Copyright c", 72, 130, "CMR10"), ("\u20dd", 123, 133, "CMSY10"), (" 1999", 133, 160, "CMR10")]
    spans = [Span(text, Box(x0, 192, x1, 202), (x0, 200), Style(font, 10)) for text, x0, x1, font in pieces]
    (block,), _ = lay_out(JudgedPage(1, 595, 842, spans, list, ()))
    assert block_text(block) == "Copyright © 1999"


def test_a_lone_glyph_without_a_character_is_kept_out_of_the_text():
    assert [run.layer for run in laid_out("\ufffd", "CMEX10").runs] == [Layer.GARBLED]


def test_chinese_labels_and_their_values_stay_lines(pdf):
    parties = ["甲方：北京示例有限公司", "乙方：上海样本有限公司"]
    pdf.lines(72, 200, parties, font="china-s")
    assert texts(pdf.extract()) == ["\n".join(parties)]


@pytest.mark.parametrize("width", [70, 85])
@pytest.mark.parametrize(("number", "x"), [("1.1", 60), ("Figure 4", 40)])
def test_a_number_that_is_centred_beside_its_text_starts_it(pdf, width, number, x):
    lines = textwrap.wrap(ORCHARD, width)
    pdf.line(x, 200 + 13.75 * (len(lines) - 1) / 2, number)
    pdf.lines(100, 200, lines)
    assert texts(pdf.extract()) == [f"{number} {ORCHARD}"]


def test_the_middle_item_of_a_close_list_keeps_its_number(pdf):
    items = [["1.", "Apples"], ["2.", "Pears"], ["3.", "Plums"]]
    pdf.cells(200, items, (60, 100), step=13)
    assert texts(pdf.extract()) == [" ".join(item) for item in items]


def test_a_number_that_touches_its_text_starts_an_item(pdf):
    pdf.lines(72, pdf.paragraph(100), ["9. Pick the fruit.", "10.Press it.", "11.Fill the casks."])
    assert [block.marker for block in pdf.extract().blocks if block.marker] == ["9.", "10.", "11."]


def test_display_type_does_not_fuse_with_the_small_print_beside_it(pdf):
    pdf.line(72, 200, "2031", 24)
    pdf.line(126, 200, "harvest", 7)
    assert texts(pdf.extract()) == ["2031 harvest"]
