"""A long sheet comes in packed pieces, which must behave as one ordinary table."""

import pickle

from hypothesis import given
from hypothesis import strategies as st

import inspector
from inspector.export.markdown import markdown_pieces
from inspector.export.tables import grid
from inspector.formats.sheet_tables import SheetRow, SheetTables
from inspector.model import Layer, Limits, Run, Style
from inspector.model.cleaning import clean_block
from inspector.model.joining import block_text, cell_texts
from inspector.pipeline.events import Opened
from tests.formats.xlsx.workbooks import alarms, read, with_rows, workbook

ROWS = [["Crate", "Wood", "Count"], *([f"No. {number}", "Oak", str(number)] for number in range(1, 8000))]


def test_exports_join_the_pieces(tmp_path):
    with workbook(path := tmp_path / "long.xlsx") as (_, sheet):
        sheet.set_column("D:D", None, None, {"hidden": True})
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, [*row, "cost price"])
    document = read(path)
    _, first, *later = document.blocks
    assert [block.continues for block in later] == [block.id for block in [first, *later[:-1]]] != []
    assert document.text == "Stock\n\n" + "\n".join(map(" | ".join, ROWS))
    assert alarms(document) == ["hidden-column"]
    for one in document, inspector.from_json(inspector.to_json(document)):
        assert [table.rows for table in inspector.tables(one)] == [ROWS]
    assert inspector.to_markdown(document).count("| --- | --- | --- |\n") == 1
    assert all(chunk.content.startswith("Stock\n\nCrate | Wood | Count\n") for chunk in inspector.to_chunks(document))
    opened = next(event for event in inspector.stream(path) if isinstance(event, Opened)).document
    assert document.text.startswith(opened.text)
    assert len(opened.text) < len(document.text)


def test_a_column_that_only_late_rows_fill_keeps_its_place(tmp_path):
    (path := tmp_path / "long.csv").write_text("a,,c\n" * 6000 + "a,b,c,d\n")
    (table,) = inspector.tables(read(path))
    assert (table.rows[0], table.rows[-1]) == (["a", "", "c", ""], ["a", "b", "c", "d"])


TEMPLATES = [
    Run(""),
    Run("", Layer.HIDDEN),
    Run("", style=Style(bold=True)),
    Run("", style=Style(bold=True, italic=True)),
]
CELLS = st.tuples(st.text("a1 *|\n\xa0é\u0301", min_size=1, max_size=5), st.sampled_from(TEMPLATES))
SHEETS = st.lists(st.dictionaries(st.integers(1, 5), CELLS, min_size=1), min_size=1, max_size=5)


@given(SHEETS, st.sets(st.integers(1, 5)), st.sets(st.integers(1, 5)), st.sets(st.just(Layer.HIDDEN)))
def test_a_packed_table_gives_what_its_tuples_give(sheet, hidden_rows, hidden_columns, include):
    rows = [
        SheetRow(number, sorted(cells), *zip(*(cells[at] for at in sorted(cells)), strict=True), number in hidden_rows)
        for number, cells in enumerate(sheet, 1)
    ]
    *_, packed = SheetTables(Limits()).blocks(rows, hidden_columns)
    plain = clean_block(packed._replace(runs=tuple(packed.runs), cells=tuple(packed.cells)))
    packed = pickle.loads(pickle.dumps(clean_block(packed)))
    assert packed == plain
    for view in (
        block_text,
        cell_texts,
        grid,
        lambda block, layers: [text for _, text in markdown_pieces([block], layers)],
    ):
        assert view(packed, include) == view(plain, include)


STORED = [
    "/>",
    "><v>-1.5E-3</v></c>",
    ' t="n"><v>0</v></c>',
    ' t="s"><v>0</v></c>',
    '><f t="shared" si="0"/><v>7</v></c>',
]
STORED += [
    ' s="1"><f>A1&gt;2</f><v>0</v></c>',
    ' s="1"/>',
    "><f>A1</f></c>",
    "><v>1.2.3</v></c>",
    ' t="s"><v>9</v></c>',
]
ROW_SETTINGS = ["", ' spans="1:3"', ' hidden="1"', ' ht="0.5" customHeight="1"', ' ht="0"']
STORED_CELLS = st.lists(
    st.tuples(st.sampled_from("ABC"), st.sampled_from(STORED)), max_size=3, unique_by=lambda cell: cell[0]
)


@given(st.lists(st.tuples(st.sampled_from(ROW_SETTINGS), STORED_CELLS.map(sorted)), max_size=3))
def test_rows_as_excel_writes_them_give_what_the_xml_parser_gives(tmp_path_factory, rows):
    path, xml = tmp_path_factory.mktemp("rows") / "rows.xlsx", '<row r="1"><c r="A1"><v>1</v></c></row>'
    for number, (settings, cells) in enumerate(rows, 2):
        content = "".join(f'<c r="{column}{number}"{rest}' for column, rest in cells)
        xml += f'<row r="{number}"{settings}>{content}</row>'
    quick, parsed = (read(with_rows(path, one)) for one in (xml, xml.replace('"', "'")))
    assert (quick.all_parts, alarms(quick)) == (parsed.all_parts, alarms(parsed))
