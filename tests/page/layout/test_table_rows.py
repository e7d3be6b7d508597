"""Where a table's rows part, which of them are its header, and what only looks like a table."""

import random

import pymupdf
import pytest

from inspector.export.chunks import to_chunks
from inspector.export.markdown import to_markdown
from inspector.export.options import ExportOptions
from inspector.formats.pdf import table_model
from inspector.model import BlockKind
from tests.page.layout.pages import FERRY, tables, texts

CROP = [["Kind", "Trees", "Crates"], ["Russet", "12", "140"], ["Pippin", "7", "95"], ["Codling", "3", "31"]]
TOOLS = [
    ["Tool", "Use"],
    ["saw", "cuts the thick branches"],
    ["shears", "trim the young shoots"],
    ["knife", "prepares the graft"],
    ["spade", "digs the planting hole"],
    ["rake", "gathers fallen leaves"],
    ["basket", "carries the fruit home"],
    ["ladder", "reaches the crown"],
    ["press", "gives the first juice"],
]
XS = 72, 222, 372, 522


@pytest.fixture(autouse=True)
def _model_sees_nothing(monkeypatch):
    monkeypatch.setattr(table_model, "detect_tables", lambda page: [])


def rules(pdf, ys, xs=()):
    for y in ys:
        pdf.rule(XS[0], y, XS[-1], y)
    for x in xs:
        pdf.rule(x, ys[0], x, ys[-1])


def ruled(pdf, rows, xs=XS, top=186):
    pdf.cells(top + 14, rows, [x + 4 for x in xs])
    rules(pdf, range(top, top + 1 + 20 * len(rows), 20), xs)


def header_rows(document):
    (table,) = (block for block in document.blocks if block.kind is BlockKind.TABLE)
    return len({cell.row for cell in table.cells if cell.header})


@pytest.mark.parametrize("xs", [(), (72, 222, 522)])
def test_rules_may_part_groups_of_rows_in_lower_case(pdf, xs):
    pdf.cells(200, TOOLS, step=14)
    rules(pdf, [189 + 14 * row for row in (0, 1, 3, 5, 7, 9)], xs)
    assert tables(pdf.extract()) == [TOOLS]


def test_cells_that_wrap_between_two_rules_stay_one_row(pdf):
    lines = [["Task", "Reason"], *[["Cut back the old", "Light must reach the middle"], ["wood", "of the crown"]] * 3]
    pdf.cells(200, lines, step=14)
    rules(pdf, [189 + 14 * row for row in (0, 1, 3, 5, 7)])
    row = ["Cut back the old wood", "Light must reach the middle of the crown"]
    assert tables(pdf.extract()) == [[lines[0], row, row, row]]


def test_rows_without_the_name_of_their_group_are_rows(pdf):
    groups = [("Apple", "Russet", "Pippin", "Codling"), ("Pear", "Warden", "Bergamot", "Jargonelle")]
    lines = [[name * (not at), kind, "Stored"] for name, *kinds in groups for at, kind in enumerate(kinds)]
    pdf.cells(200, [["Fruit", "Kind", "State"], *lines], step=14)
    rules(pdf, [189 + 14 * row for row in (0, 1, 4, 7)], XS)
    (rows,) = tables(pdf.extract())
    assert [row[-2] for row in rows[1:]] == [line[1] for line in lines]


def test_a_justified_cell_does_not_end_its_table(pdf):
    pdf.paragraph(110)
    pdf.cells(200, [["Kind", "Trees", "Grown in"], ["Russet", "12", "Kent and Devon and Fife"]], step=14)
    pdf.cells(228, [["Pippin", "7", "Kent", "or", "in", "Fife"]], xs=(76, 226, 376, 415, 445, 475))
    pdf.cells(242, [["", "", "and all over the west coast"], ["Codling", "3", "Devon"]], step=14)
    assert [[row[0] for row in rows] for rows in tables(pdf.extract())] == [[row[0] for row in CROP]]


def test_a_sentence_between_two_ruled_tables_parts_them(pdf):
    for top in 186, 306:
        pdf.cells(top + 14, CROP)
        rules(pdf, [top, top + 20, top + 80])
    pdf.line(72, 290, "The year after was the same:")
    assert tables(pdf.extract()) == [CROP, CROP]


def test_code_below_the_last_of_two_rules_is_no_row(pdf):
    pdf.cells(200, CROP)
    rules(pdf, [206, 266])
    pdf.lines(76, 300, ["count =      22", "crates =    266"], font="code")
    assert tables(pdf.extract()) == [CROP]


def test_grids_with_different_columns_in_one_frame_are_parted(pdf):
    addresses = [["Sold by", "Sold to"], ["The orchard", "The ferry"]]
    ruled(pdf, addresses, xs=(72, 300, 522), top=146)
    ruled(pdf, CROP)
    assert tables(pdf.extract()) == [addresses, CROP]


@pytest.mark.parametrize(
    "rows",
    [
        CROP[1:],
        [["plan.txt", "map.png", "list.csv"], ["note.txt", "wall.png", "sums.csv"], ["log.txt", "pond.png", "pay.csv"]],
        [["Soil", "Heavy clay"], ["Slope", "Facing south"], ["Water", "From the pond"]],
    ],
)
def test_a_table_without_a_header_has_an_empty_one_in_markdown(pdf, rows):
    ruled(pdf, rows, xs=(*XS[: len(rows[0])], XS[-1]))
    header, _, *lines = to_markdown(pdf.extract()).splitlines()
    assert not header.strip("| ")
    assert lines == [f"| {' | '.join(row)} |" for row in rows]


def test_chunks_repeat_no_first_entry(pdf):
    ruled(pdf, [[f"Tree {count}", str(3 * count + 1), "140"] for count in range(25)])
    chunks = [chunk.content for chunk in to_chunks(pdf.extract(), ExportOptions(chunk_size=150))]
    assert len(chunks) > 2
    assert sum("Tree 0" in chunk for chunk in chunks) == 1


@pytest.mark.parametrize("first", [["Kind", "2019", "2020", "2021"], ["Week", "1", "2", "3"]])
def test_years_and_counted_columns_are_a_header(pdf, first):
    ruled(pdf, [first, *([*row, "8"] for row in CROP[1:])], xs=(72, 172, 272, 372, 522))
    assert header_rows(pdf.extract()) == 1


def test_a_rule_of_its_own_makes_a_row_of_figures_the_header(pdf):
    pdf.cells(200, [["Dose", "0.5", "2.5"], *CROP[1:]])
    rules(pdf, [186, 206, 266])
    assert header_rows(pdf.extract()) == 1


def test_a_second_bold_row_belongs_to_the_header(pdf):
    for y, row in (160, CROP[0]), (180, ["Name", "Count", "Full"]):
        for x, text in zip(XS, row, strict=False):
            pdf.line(x + 4, y, text, font="bold")
    rules(pdf, [146, 166, 186], XS)
    ruled(pdf, CROP[1:])
    assert "<tr><th>Name</th><th>Count</th><th>Full</th></tr>" in to_markdown(pdf.extract())


def test_the_blank_rows_of_a_form_stay_in_markdown(pdf):
    ruled(pdf, [*CROP[:2], [], []])
    assert to_markdown(pdf.extract()).splitlines()[3:] == ["|  |  |  |"] * 2


def test_a_line_chart_with_a_grid_is_no_table(pdf):
    pdf.paragraph(90)
    pdf.page.draw_rect((72, 170, 522, 370))
    for at, y in enumerate(range(190, 331, 35)):
        pdf.line(95, y + 4, str(500 - 100 * at))
        pdf.rule(120, y, 420, y)
    pdf.line(440, 250, "Russet")
    pdf.line(440, 270, "Pippin")
    pdf.cells(350, [["May", "June", "July"]], xs=(140, 260, 380))
    for start, end in ((150, 320), (270, 240)), ((270, 240), (390, 200)):
        pdf.page.draw_line(start, end)
    assert not tables(pdf.extract())


@pytest.mark.parametrize("marker", ["-", "\xb7"])
def test_a_list_with_a_tab_in_each_item_is_no_table(pdf, marker):
    pdf.paragraph(110, FERRY)
    pdf.cells(200, [[marker, row[0], row[1]] for row in TOOLS[1:]], xs=(76, 100, 200), step=14)
    document = pdf.extract()
    assert not tables(document)
    assert "cuts the thick branches" in " ".join(texts(document))


def test_a_column_without_rules_keeps_an_entry_in_each_row(pdf):
    pdf.cells(200, CROP)
    rules(pdf, [186, 206, 266], XS)
    for y in 226, 246:
        pdf.rule(222, y, 522, y)
    assert tables(pdf.extract()) == [CROP]


def test_a_text_that_is_centred_on_its_group_of_rows_spans_them(pdf):
    pdf.cells(200, [["Kind", "Trees", "Store"], *(row[:2] for row in CROP[1:] * 2)])
    pdf.line(376, 240, "Cellar")
    pdf.line(376, 300, "Loft")
    rules(pdf, [186, 206, 266, 326], XS)
    markdown = to_markdown(pdf.extract())
    assert '<td>Russet</td><td>12</td><td rowspan="3">Cellar</td>' in markdown
    assert '<td>Russet</td><td>12</td><td rowspan="3">Loft</td>' in markdown


def test_some_labels_in_lower_case_are_rows_too(pdf):
    kinds = ["Early russet", "Late russet", "Golden pippin", "wild codling", "wild pearmain", "Large costard"]
    rows = [["Kind", "Sweet", "Keeps"], *([kind, "yes", "no"] for kind in kinds)]
    pdf.cells(200, rows, step=14)
    rules(pdf, [189, 203, 287])
    assert tables(pdf.extract()) == [rows]


def test_rising_codes_from_zero_are_no_contents(pdf):
    rows = [[row[0], str(code)] for code, row in enumerate(TOOLS[1:])]
    ruled(pdf, rows, xs=(72, 222, 522))
    assert tables(pdf.extract()) == [rows]


def test_a_new_header_after_a_space_starts_another_table(pdf):
    pdf.paragraph(110)
    pdf.cells(200, CROP, step=14)
    pdf.cells(272, CROP, step=14)
    assert tables(pdf.extract()) == [CROP, CROP]


def test_a_sentence_across_a_table_is_not_cut_where_a_word_meets_a_column(pdf):
    start, rest = (
        "The frost came late to all the trees near ",
        "Dunwich, and none of them lost blossom",
    )
    xs = 76, 180, 76 + pymupdf.get_text_length(start, fontsize=11), 370, 520
    rows = [[*row, "Sold", "Kept"] for row in CROP]
    pdf.cells(200, [*rows[:2], [start + rest], *rows[2:]], xs)
    for y in range(186, 287, 20):
        pdf.page.draw_rect((72, y, 560, y), width=0.6)
    assert [start + rest] in [[text for text in row if text] for table in tables(pdf.extract()) for row in table]


def test_a_paragraph_above_the_rule_of_the_footer_is_no_row(pdf):
    pdf.cells(200, CROP)
    rules(pdf, [186, 206, 226, 246, 325])
    pdf.line(72, 295, "The crates were counted at the press, on the last day of the harvest.")
    assert tables(pdf.extract()) == [CROP]


def test_a_header_over_one_blank_row_is_a_table(pdf):
    pdf.line(76, 200, "Kind", font="bold")
    pdf.line(226, 200, "Remarks", font="bold")
    rules(pdf, [186, 206, 226], (72, 222, 522))
    assert tables(pdf.extract()) == [[["Kind", "Remarks"], ["", ""]]]


def test_justified_text_that_is_underlined_is_no_table(pdf):
    lefts = "The ferry takes", "the post and the", "doctor over the", "sound to the", "island twice a"
    pairs = zip(lefts, ("all", "old", "cold", "little", "day."), strict=True)
    for at, (left, right) in enumerate(pairs):
        y = 200 + 14 * at
        pdf.line(72, y, left)
        pdf.line(182 - pymupdf.get_text_length(right, fontsize=11), y, right)
        pdf.rule(72, y + 1.5, 182, y + 1.5)
    assert not tables(pdf.extract())


def test_the_names_of_the_columns_below_a_title_are_header_too(pdf):
    pdf.line(150, 180, "The harvest of the southern slope, by kind of apple and by crate")
    rules(pdf, [166, 186], (72, 522))
    ruled(pdf, CROP)
    assert header_rows(pdf.extract()) == 2


def test_a_box_with_pins_is_no_table(pdf):
    pdf.page.draw_rect((150, 186, 260, 286))
    for at, (left, right) in enumerate([("Sun", "Sap"), ("Rain", "Leaf"), ("Soil", "Fruit")]):
        y = 200 + 22 * at
        pdf.line(154, y + 4, left)
        pdf.line(228, y + 9, right)
        pdf.rule(120, y, 150, y)
        pdf.rule(260, y + 5, 290, y + 5)
    assert not tables(pdf.extract())


@pytest.mark.parametrize("seed", range(16))
def test_any_choice_of_rules_keeps_rows_of_single_lines(pdf, seed):
    choices = random.Random(seed)
    rows = [["Tool", "Use", "Kept in"], *([*row, choices.choice(["shed", "barn"])] for row in TOOLS[1:])]
    pdf.cells(200, rows, step=14)
    inner = sorted(choices.sample(range(2, len(rows)), choices.randrange(4)))
    rules(pdf, [189 + 14 * row for row in (0, 1, *inner, len(rows))], choices.choice([(), XS]))
    assert tables(pdf.extract()) == [rows]


def test_two_rows_may_be_the_whole_body_of_a_grid(pdf):
    rows = [["Kind", "Spring", "Autumn"], ["Russet", "[2, 4]", "[5, 9]"], ["Pippin", "[1, 3]", "[6, 8]"]]
    pdf.cells(200, rows, step=14)
    rules(pdf, [189, 203, 231], XS)
    assert tables(pdf.extract()) == [rows]


def test_the_wide_spaces_of_justified_cells_make_no_column(pdf):
    pdf.cells(200, [["Kind", "Planted", "Picked"], ["Codling", "In March", "August"]], step=14)
    for y, kind in (228, "Russet"), (256, "Pippin"), (284, "Costard"):
        pdf.cells(y, [[kind, "End", "of"], ["", "November"]], xs=(76, 226, 300), step=14)
        pdf.line(376, y, "October")
    rules(pdf, [189, 203, 303])
    (rows,) = tables(pdf.extract())
    assert rows[2:] == [[kind, "End of November", "October"] for kind in ("Russet", "Pippin", "Costard")]


def test_a_note_that_the_table_goes_on_is_no_row(pdf):
    pdf.cells(200, [*CROP, ["", "", "Continued on next page"]])
    rules(pdf, [186, 206, 266, 286])
    document = pdf.extract()
    assert tables(document) == [CROP]
    assert "Continued on next page" in texts(document)


def test_code_between_subtitles_and_rules_is_a_table(pdf):
    for top, title in (186, "For the spring"), (248, "For the autumn"):
        pdf.line(76, top + 11, title, font="bold")
        for at, (name, _) in enumerate(TOOLS[1:4], 2):
            pdf.line(76, top + 14 * at, f"use_{name}", font="code")
            pdf.line(226, top + 14 * at, f"{name}.start()", font="code")
        rules(pdf, [top, top + 16, top + 62])
    assert [len(rows) for rows in tables(pdf.extract())] == [8]


def test_the_rules_of_a_header_and_footer_frame_no_table(pdf):
    rules(pdf, [60, 780])
    pdf.cells(76, TOOLS * 2, step=20)
    pdf.line(72, 446, "The harvest", 16, "bold")
    pdf.cells(476, CROP * 4, step=19)
    assert "The harvest" in texts(pdf.extract(), BlockKind.HEADING)


def test_a_table_without_a_header_may_start_with_a_group(pdf):
    rows = [[name.title(), use.capitalize()] for name, use in TOOLS[1:]]
    pdf.cells(200, rows, step=14)
    rules(pdf, [189 + 14 * row for row in (0, 4, 5, 6, 8)], (72, 222, 522))
    assert tables(pdf.extract()) == [rows]


def test_words_in_alphabetical_order_have_no_header(pdf):
    words = sorted({word for word in FERRY.split() if word.isalpha() and word.islower()})
    ruled(pdf, [words[row:24:8] for row in range(8)])
    assert header_rows(pdf.extract()) == 0


def test_a_plain_word_over_identifiers_is_their_header(pdf):
    ruled(pdf, [["Switch", "Stands for"], *([f"--{name}", use] for name, use in TOOLS[1:5])], xs=(72, 222, 522))
    assert header_rows(pdf.extract()) == 1
