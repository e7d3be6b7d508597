import pickle

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from inspector.gui.state.display_text import ViewOptions, display_text, plain_texts
from inspector.gui.state.pickling import in_pickle_batches
from inspector.gui.text.sheet_rows import SheetViewRow
from inspector.model.packed_tables import packed_runs
from tests.formats.xlsx.workbooks import read, workbook
from tests.gui.user import OFFSCREEN, rows_of

pytestmark = OFFSCREEN
HIDDEN_ROW = 2500


@pytest.fixture(scope="module")
def long_sheet(tmp_path_factory):
    with workbook(path := tmp_path_factory.mktemp("sheets") / "stock.xlsx") as (book, sheet):
        for row in range(3000):
            sheet.write_row(row + 1, 1, [f"Item {row + 2}", row, " flour ", "rye\nbran", "sack"])
        sheet.set_row(HIDDEN_ROW - 1, None, None, {"hidden": True})
        sheet.write("C4", "Zimmerli", book.add_format({"bg_color": "black"}))
        sheet.write_comment("D3", "Ask the mill")
    return path


def grid_rows(user):
    return [one.row for one in user.view.rows() if isinstance(one.row, SheetViewRow)]


def test_a_sheet_is_a_grid_with_its_own_row_numbers(user, long_sheet):
    user.open(long_sheet)
    assert user.panes.trees.tabText(0) == "Sheets"
    assert rows_of(user.panes.parts)[2][0].startswith("Cells B2 to F")
    first, second, *_ = grid_rows(user)
    assert (first.remark, second.remark) == ("Row 2", "Row 3")
    assert (first.commented_columns, second.commented_columns) == ([], [2])
    assert "Zimmerli" not in user.visible_text()


def test_a_finding_and_a_match_lead_to_their_cells_in_columns_that_line_up(user, long_sheet):
    user.open(long_sheet)
    starts = [layout.origin.x() for layout in grid_rows(user)[0].layouts]
    user.click_row(user.panes.warnings, "hidden row")
    assert f"Row {HIDDEN_ROW}, hidden" in [row.remark for row in grid_rows(user)]
    assert user.copied(user.view.copy) == f"Item {HIDDEN_ROW}"
    assert user.find("item 3001") == "1 of 1"
    assert grid_rows(user)[-1].remark == "Row 3001"
    assert [layout.origin.x() for layout in grid_rows(user)[-1].layouts] == starts
    assert user.find("rye bran").endswith("of 3,000")
    assert user.find("Zimmerli") == "No matches"


def test_a_wide_sheet_scrolls_sideways_to_a_match(user, tmp_path):
    with workbook(path := tmp_path / "wide.xlsx") as (_, sheet):
        for row in range(3):
            sheet.write_row(row, 0, [f"Week {column} of year {row}" for column in range(200)])
    assert user.open(path).find("Week 150 of year 2") == "1 of 1"
    across = user.view.horizontalScrollBar().value()
    assert across < user.point_of("Week 150 of year 2").x() < across + user.view.width()


@pytest.mark.parametrize("raw", [False, True])
def test_find_sees_each_cell_as_it_is_displayed(long_sheet, samples, raw):
    blocks = [*list(read(long_sheet).blocks)[:2], *read(samples / "return-policy.docx").blocks]
    options = ViewOptions(raw=raw)
    for block in blocks:
        displayed = [display_text(block, cell, options, None).plain for cell in range(len(block.cells) or 1)]
        assert list(plain_texts(block, options, None)) == displayed


def test_a_sheet_goes_to_a_worker_still_packed(user, long_sheet):
    document = user.open(long_sheet).session.contents.document
    sent = pickle.loads(pickle.dumps(in_pickle_batches(document)))
    tables = [block for block in sent.blocks if block.cells]
    assert len(tables) > 1
    assert packed_runs(tables[-1])
    assert sent.all_parts == document.all_parts


def test_a_secret_is_masked_in_a_far_hidden_cell_and_the_other_pieces_stay_packed(user, tmp_path):
    with workbook(path := tmp_path / "staff.xlsx") as (book, sheet):
        for row in range(4000):
            sheet.write_row(row, 0, ["flour", row, "rye", "bran", "sack", "Ask Zimmerli" if row == 3999 else "oats"])
        sheet.set_column("F:F", None, None, {"hidden": True})
        sheet.write("A2", "Zimmerli", book.add_format({"bg_color": "black"}))
    tables = [block for block in user.open(path).session.contents.document.blocks if block.cells]
    assert tables[-1].runs[-1].text == "Ask [redacted]"
    assert packed_runs(tables[1])


def test_a_scroll_bar_that_appears_does_not_have_the_rows_laid_out_again(user, tmp_path):
    (tmp_path / "stock.csv").write_text("".join(f"Sack {number},{number}\n" for number in range(5)))
    view = user.open(tmp_path / "stock.csv").view
    QTest.qWait(1)
    rows, width = view.row_model, view.viewport().width()
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    user.wait(lambda: view.viewport().width() < width)
    assert view.row_model is rows


def test_a_warning_names_its_sheet_as_the_tree_does(user, samples):
    user.open(samples / "freight-offers.xlsx")
    assert "Offers" in [where for _, where, *_ in rows_of(user.panes.warnings)]
