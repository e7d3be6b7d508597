"""Where a table starts and ends, and which plain rows make one."""

import pymupdf
import pytest

from inspector.formats.pdf import table_model
from inspector.model import BlockKind
from tests.page.layout.pages import FERRY, headings, tables, texts

CROP = [["Kind", "Trees", "Crates"], ["Russet", "12", "140"], ["Pippin", "7", "95"], ["Codling", "3", "31"]]


@pytest.fixture(autouse=True)
def _model_sees_nothing(monkeypatch):
    monkeypatch.setattr(table_model, "detect_tables", lambda page: [])


@pytest.mark.parametrize("underlined", [True, False])
def test_headings_keep_the_tables_between_them_apart(pdf, underlined):
    titles = ["Spring", "Summer", "Autumn"]
    pdf.paragraph(110)
    for y, title in zip((200, 310, 420), titles, strict=True):
        pdf.line(72, y, title, 15, "bold")
        if underlined:
            pdf.rule(72, y + 5, 522, y + 5)
    pdf.cells(220, [["Kind", "Planted", "Felled"], ["Russet", "May", "June"], ["Pippin", "May", "July"], CROP[0]])
    pdf.cells(330, CROP)
    pdf.paragraph(445, FERRY)
    document = pdf.extract()
    assert [title for _, title in headings(document)] == titles
    assert [len(rows) for rows in tables(document)] == [4, 4]


def test_many_rows_of_long_single_lines_are_a_table(pdf):
    kinds = ["Russet", "Pippin", "Codling", "Pearmain", "Costard", "Reinette"]
    rows = [[f"The {kind} of the southern slope", f"Picked by the {kind} family alone"] for kind in kinds]
    pdf.cells(200, rows, xs=(72, 330), step=14)
    assert tables(pdf.extract()) == [rows]


def test_two_terms_with_a_column_of_colons_are_a_table(pdf):
    rows = [["prune", ":", "Cuts the dead wood from a tree."], ["graft", ":", "Joins a shoot to an older stock."]]
    pdf.paragraph(110)
    for y, row in zip((200, 214), rows, strict=True):
        for x, text, font in zip((100, 170, 195), row, ("code", "plain", "plain"), strict=True):
            pdf.line(x, y, text, font=font)
    assert tables(pdf.extract()) == [rows]


def test_a_first_row_that_is_counted_with_the_others_is_no_header(pdf):
    pdf.cells(200, [[f"{count}. {row[0]}", "Stored", "Sold"] for count, row in enumerate(CROP[1:], 1)])
    for y in range(186, 247, 20):
        pdf.rule(72, y, 522, y)
    (table,) = (block for block in pdf.extract().blocks if block.kind is BlockKind.TABLE)
    assert not any(cell.header for cell in table.cells)


def test_shading_behind_a_word_makes_no_cells_of_its_box(pdf):
    pdf.page.draw_rect((72, 200, 522, 290), color=None, fill=(0.9, 0.9, 0.9))
    pdf.page.draw_rect((72, 200, 522, 218), color=None, fill=(0.7, 0.7, 0.7))
    pdf.line(76, 213, "prune(tree)", font="bold")
    lines = [("Cuts the ", "wood", " that has died."), ("Keeps the ", "shoots", " of this year.")]
    for y, words in zip((231, 245), lines, strict=True):
        x = 76
        for at, text in enumerate(words):
            width = pymupdf.get_text_length(text, fontsize=11)
            if at == 1:
                pdf.page.draw_rect((x, y - 11, x + width, y + 3), color=None, fill=(0.8, 0.8, 1))
            pdf.line(x, y, text, color=(0, 0, at % 2))
            x += width
    pdf.line(76, 275, "Call it in winter.")
    document = pdf.extract()
    assert not tables(document)
    assert "Cuts the wood that has died." in " ".join(texts(document))
