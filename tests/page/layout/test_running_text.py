"""Where paragraphs and code start and end, if their type or their spacing misleads."""

import textwrap

import pymupdf
import pytest

from inspector.model import BlockKind
from tests.page.layout.pages import FERRY, ORCHARD, headings, texts

LINES, CROSSING = textwrap.wrap(ORCHARD, 85), textwrap.wrap(FERRY, 85)


@pytest.mark.parametrize(
    "code",
    [
        ["> table(crates)", "> sum(crates)", "[1] 1 0 0 . . . . 1"],
        ["1> Crates = weigh(apples).", "{ok,12}"],
        ["import scales", "", "", "def weigh(crates):", "    pass"],
    ],
    ids=["ends with a number", "starts with a number", "two blank lines"],
)
def test_small_code_at_the_foot_is_one_block_of_code(pdf, code):
    pdf.lines(72, pdf.paragraph(620), code, 9, "code")
    assert texts(pdf.extract(), BlockKind.CODE) == ["\n".join(code)]


def test_a_listing_with_small_line_numbers_is_code(pdf):
    y = pdf.paragraph(100)
    for at, line in enumerate(["def weigh(crates):", "    return sum(crates)"]):
        pdf.line(72, y + 12 * at, str(at + 11), 6)
        pdf.line(86, y + 12 * at, line, 10, "code")
    (code,) = texts(pdf.extract(), BlockKind.CODE)
    assert [line.split() for line in code.splitlines()] == [
        ["11", "def", "weigh(crates):"],
        ["12", "return", "sum(crates)"],
    ]


def test_an_address_that_wraps_stays_in_its_paragraph(pdf):
    pdf.lines(72, 100, LINES[:2])
    pdf.line(72, 127.5, "https://orchard.example/trees", font="code")
    pdf.line(72, 180, LINES[0] + " the old mill.")
    pdf.line(72, 193.75, "https://orchard.example/mill", font="code")
    assert len(texts(pdf.extract())) == 2


def test_a_justified_paragraph_ends_at_a_short_line_though_no_word_would_fit(pdf):
    y = pdf.justified(72, 100, LINES[:3], 440)
    y = pdf.justified(72, y, [CROSSING[0] + "."], 415)
    y = pdf.justified(72, y, ["Shepherds cross the sound twice a day in summer and once a week after that, with"], 440)
    pdf.line(72, y, "their dogs.")
    assert [text.split()[0] for text in texts(pdf.extract())] == ["The", "Shepherds"]


@pytest.mark.parametrize(
    ("line", "font"),
    [
        ("Fig. 2a is a drawing of the trees that the miller planted on the southern slope, and", "plain"),
        ("Russet, Pippin, Costard, Codlin, Pearmain, Biffin, Quarrenden, Nonpareil, Redstreak,", "bold"),
    ],
)
def test_a_justified_paragraph_goes_on_whatever_its_next_line_starts_with(pdf, line, font):
    y = pdf.justified(
        72, 100, [*LINES[:2], "autumn the village gathers to pick the fruit, which is of the following kinds:"], 440
    )
    pdf.line(72, pdf.justified(72, y, [line], 440, font), "others that have no name.")
    assert [block.kind for block in pdf.extract().blocks] == [BlockKind.PARAGRAPH]


def test_a_clause_starts_after_a_full_line(pdf):
    pdf.lines(72, 100, ["3.9 " + LINES[0], LINES[1] + ".", "3.10 " + CROSSING[0], "doctor."])
    assert [text.split()[0] for text in texts(pdf.extract())] == ["3.9", "3.10"]


def test_a_title_in_smaller_type_runs_into_its_paragraph(pdf):
    x = pdf.pieces(
        72, 100, [("Keeping the geese away from the youngest of the apple trees and pear trees. ", "bold")], 9
    )
    pdf.line(x, 100, "As told by Ada and")
    pdf.lines(72, 113.75, ["Ben Marsh, a fence of hazel is enough for that, if it is mended in spring."])
    assert len(texts(pdf.extract())) == 1


def test_a_short_word_after_a_bold_title_starts_its_paragraph(pdf):
    y = pdf.paragraph(100, width=40)
    pdf.pieces(72, y, [("Tax on cider has been reduced. ", "bold"), ("The", "plain")])
    pdf.lines(72, y + 13.75, ["5% rate is now charged on every barrel", "that leaves the island."])
    document = pdf.extract()
    assert (len(texts(document)), headings(document)) == (2, [])


def test_chinese_clauses_and_items_are_blocks_of_their_own(pdf):
    full = "果园在南坡上这里的霜来得晚去得早最老的树是磨坊主种的他想要"
    rows = [(94, full[:-2]), (72, full), (72, "苹果酒；"), (94, "秋天全村一起摘果子；"), (94, "落果留给鹅。")]
    rows += [(94, "1．修剪树枝；"), (94, "2．收集果子。")]
    for at, (x, text) in enumerate(rows):
        pdf.line(x, 100 + 16 * at, text, font="china-s")
    kinds = [block.kind for block in pdf.extract().blocks]
    assert kinds == [BlockKind.PARAGRAPH] * 3 + [BlockKind.LIST_ITEM] * 2


@pytest.mark.parametrize("after", [" of the crop is left for the geese and", ""], ids=["within", "at the end"])
def test_a_fraction_stays_in_its_sentence(pdf, after):
    pdf.lines(72, 100, LINES[:1])
    start = "trees were planted by the miller" + ("" if after else ", who wanted cider for the harvest") + " so that"
    x = pdf.pieces(72, 118, [(start, "plain")])
    pdf.line(x + 4, 109, "a + b", 8, "symb")
    pdf.line(x + 4, 126.5, "g + d", 8, "symb")
    pdf.line(x + 25, 118, after)
    pdf.lines(72, 136, [CROSSING[1], CROSSING[2]])
    (text,) = texts(pdf.extract())
    assert text.index("so that") < text.index("α") < text.index("γ") < text.index(CROSSING[1])


def test_text_in_a_font_that_also_sets_mathematics_is_no_formula(pdf):
    y = pdf.paragraph(100)
    pdf.line(250, y, "y = 2x + 1", font="tiit")
    pdf.paragraph(y + 25, FERRY)
    (number,) = (font[0] for font in pdf.page.get_fonts() if font[3] == "Helvetica")
    pdf.document.xref_set_key(number, "BaseFont", "/STIXTwoText-Regular")
    assert texts(pdf.extract(), BlockKind.PARAGRAPH) == [ORCHARD, FERRY]


def test_a_bitmap_font_without_a_size_gets_one_for_all_its_words(pdf):
    """Each word is drawn by itself, in a font whose stated size is far too small."""
    document, letters = pdf.document, sorted(set(ORCHARD) - {" "})
    widths = {code: round(pymupdf.get_text_length(chr(code), "helv", 100)) for code in range(32, 127)}

    def glyph(width):
        number = document.get_new_xref()
        document.update_object(number, "<<>>")
        document.update_stream(number, f"{width} 0 0 0 {width} 70 d1 2 0 {width - 4} 60 re f".encode())
        return number

    names = {letter: {".": "period", ",": "comma"}.get(letter, letter) for letter in letters}
    procedures = " ".join(f"/{name} {glyph(widths[ord(letter)])} 0 R" for letter, name in names.items())
    differences = " ".join(f"{ord(letter)} /{name}" for letter, name in names.items())
    font = (
        f"<</Type/Font/Subtype/Type3/FontBBox[0 0 100 70]/FontMatrix[1 0 0 1 0 0]/CharProcs<<{procedures}>>"
        f"/Encoding<</Differences[{differences}]>>/FirstChar 32/LastChar 126/Widths{list(widths.values())}>>"
    )
    pdf.line(72, 100, " ")
    document.xref_set_key(pdf.page.xref, "Resources", f"<</Font<</B {font.replace(',', '')}>>>>")
    content = ""
    for row, line in enumerate(LINES):
        x = 72
        for word in line.split():
            content += f"BT /B 0.11 Tf {x:.2f} {700 - 13.75 * row} Td ({word}) Tj ET\n"
            x += pymupdf.get_text_length(word + " ", "helv", 11)
    document.update_stream(pdf.page.get_contents()[0], content.encode())
    assert texts(pdf.extract()) == [ORCHARD]


def test_text_that_starts_at_the_bullets_is_no_part_of_the_last_item(pdf):
    y = pdf.lines(72, 100, [LINES[0] + ":"]) - 13.75
    for at, item in enumerate(["Apples", "Pears"]):
        pdf.line(72, y + 13.75 * at, "·")
        pdf.line(86, y + 13.75 * at, item)
    pdf.lines(72, y + 27.5, CROSSING)
    assert texts(pdf.extract())[-1] == FERRY


def test_double_spaced_lines_that_go_on_with_capitals(pdf):
    for at, text in enumerate(["Island Institute of Bees, Harbour Road, Northport,", "Outer Isles."] * 2):
        pdf.line(72, 150 + 24 * at + 10 * (at // 2), text)
    assert texts(pdf.extract()) == ["Island Institute of Bees, Harbour Road, Northport, Outer Isles."] * 2


@pytest.mark.parametrize(("count", "items"), [(3, 3), (1, 0)])
def test_a_bullet_that_is_stored_as_another_sign(pdf, count, items):
    y = pdf.paragraph(100)
    for at, item in enumerate(["apples from the slope,", "pears from the wall, and", "plums."][:count]):
        pdf.line(72, y + 14 * at, "¦", font="tiro")
        pdf.line(80, y + 14 * at, item)
    assert len(texts(pdf.extract(), BlockKind.LIST_ITEM)) == items


def test_the_title_under_a_captions_label_is_part_of_it(pdf):
    y = pdf.paragraph(100)
    pdf.line(72, y, "Figure 1.", 13, "bold")
    pdf.line(72, y + 18, "The orchard from above", 10)
    pdf.paragraph(y + 200, FERRY)
    assert texts(pdf.extract(), BlockKind.CAPTION) == ["Figure 1. The orchard from above"]


def test_an_icon_beside_the_first_lines_parts_no_paragraph(pdf):
    y = pdf.justified(110, 200, ["Weighs the crates of the chosen tree, and adds them to the list of the year."], 402)
    y = pdf.justified(110, y, ["The list is then sent to the press, where the miller keeps it in the big book"], 402)
    pdf.line(72, y, "(see the last page).")
    icon = pymupdf.Pixmap(pymupdf.csRGB, pymupdf.IRect(0, 0, 32, 32))
    icon.clear_with(90)
    pdf.page.insert_image((72, 195, 97, 218), pixmap=icon, keep_proportion=False)
    assert len(texts(pdf.extract())) == 1


def test_the_author_of_a_motto_is_no_list_item(pdf):
    pdf.line(420, pdf.paragraph(100), "— Ada", font="china-s")
    assert not texts(pdf.extract(), BlockKind.LIST_ITEM)


def test_references_with_a_hanging_indent_and_no_space_between_them(pdf):
    entries = [
        ("Marsh, Ada. 1998. Keeping bees on a small island with much wind and", "Few Flowers. Harbour Press."),
        ("Miller, Ben. 2001. Cider, perry and other drinks from the outer isles.", "Journal of Fruit 12, 3-19."),
        (
            "North, Cai. 2004. Sheep on the ferry, and how to count them all, in",
            "Island Studies, second series, 40-52.",
        ),
        ("Oakes, Dee. 2010. The pond in winter. Retrieved in May from https:", "//orchard.example/pond"),
        ("Price, Eli. 2012. Geese as mowers, with a note on the old fences of", "Northport. Harbour Press."),
    ]
    for at, (first, rest) in enumerate(entries):
        pdf.line(84, pdf.justified(72, 100 + 27.5 * at, [first], 350), rest)
    assert texts(pdf.extract()) == [" ".join(entry).replace(": //", "://") for entry in entries]


def test_a_widely_spaced_paragraph_among_closely_spaced_ones(pdf):
    y = pdf.paragraph(pdf.paragraph(100))
    pdf.line(72, y, CROSSING[0])
    for at, line in enumerate(CROSSING[1:], 1):
        pdf.line(72, y + 19.6 + 19.9 * (at - 1), line)
    assert texts(pdf.extract()) == [ORCHARD, ORCHARD, FERRY]


def test_code_with_chinese_strings_and_comments(pdf):
    y = pdf.lines(72, pdf.paragraph(100), ["draw(tree);"], 11, "code") - 13.75
    for at, code in enumerate(["label(", "plant(tree); %"]):
        pdf.line(pdf.pieces(72, y + 13.75 * at, [(code, "code")]), y + 13.75 * at, "苹果树", font="china-s")
    assert [block.kind for block in pdf.extract().blocks] == [BlockKind.PARAGRAPH, BlockKind.CODE]


def test_a_reference_goes_on_with_an_address_or_after_bold_names(pdf):
    y = pdf.justified(72, 100, ["Marsh, Ada (1998). Keeping bees on a small island. Harbour Press, URL"], 400)
    pdf.line(84, y, "https://orchard.example/bees", font="code")
    y = pdf.justified(72, y + 30, ["Miller, Ben (2001). Cider and other drinks, with notes on the kinds"], 400)
    y = pdf.justified(84, y, ["that the miller planted for the harvest on the southern slope:"], 388)
    y = pdf.justified(84, y, ["Russet, Pippin, Costard, Codlin, Pearmain, Biffin, Redstreak,"], 388, "bold")
    pdf.line(84, y, "Harbour Press.")
    assert len(texts(pdf.extract())) == 2
