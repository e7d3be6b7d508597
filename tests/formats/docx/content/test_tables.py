from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from inspector.model import Layer
from tests.formats.docx.building import in_layer, p, r, tbl, tc, tr, val

START, GO_ON = val("vMerge", "restart"), "<w:vMerge/>"


def layout(document):
    (block,) = document.blocks
    return [cell[:4] for cell in block.cells]


def test_a_merged_cell_stands_once_with_its_spans(read):
    wide = val("gridSpan", 2)
    document = read(
        tbl(tr(tc("A", properties=wide + START), "B"), tr(tc("stale", properties=wide + GO_ON), "C"), tr("D", "E", "F"))
    )
    assert layout(document) == [(0, 0, 2, 2), (0, 2, 1, 1), (1, 2, 1, 1), (2, 0, 1, 1), (2, 1, 1, 1), (2, 2, 1, 1)]
    assert (document.text.count("A"), in_layer(document, Layer.HIDDEN)) == (1, ["stale"])


def test_rows_that_start_late_and_the_old_way_of_merging_keep_their_columns(read):
    old = tr(tc("A", properties=val("hMerge", "restart")), tc(properties="<w:hMerge/>"))
    assert layout(read(tbl(old, tr("B", properties=val("gridBefore", 1))))) == [
        (0, 0, 1, 2),
        (1, 0, 1, 1),
        (1, 1, 1, 1),
    ]


CELL = st.tuples(st.integers(-1, 3), st.sampled_from(["", START, GO_ON, "<w:hMerge/>"]))


@given(st.lists(st.lists(CELL, min_size=2, max_size=4), min_size=1, max_size=5))
def test_however_cells_are_merged_none_overlaps_and_no_text_is_lost(read, rows):
    words = map("word{}".format, count())
    body = tbl(
        *(tr(*(tc(next(words), properties=val("gridSpan", span) + merge) for span, merge in row)) for row in rows)
    )
    document = read(body)
    places = [
        (row + down, column + across)
        for row, column, height, width in layout(document)
        for down in range(height)
        for across in range(width)
    ]
    assert len(places) == len(set(places))
    assert len(in_layer(document, Layer.BODY) + in_layer(document, Layer.HIDDEN)) == sum(map(len, rows))


def test_a_nested_table_and_wrapped_rows_and_cells_are_read_in_place(read):
    wrapped = "<w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>".format
    inner = tbl(tr("x", "y"), tr("z", "w"))
    assert read(tbl(wrapped(tr(wrapped(tc("a")), tc("b", inner, "c"))))).text == "a | b x\ty z\tw c"


def test_header_rows_are_marked_or_told_by_weight(read):
    marked, bold = tr("a", "b", properties="<w:tblHeader/>"), tr(tc(p(r("a", "<w:b/>"))), tc())
    document = read(*(tbl(first, tr("c", "d")) for first in (marked, bold, tr("a", "b"))))
    assert [[cell.header for cell in block.cells].count(True) for block in document.blocks] == [2, 2, 0]


def test_a_box_around_the_text_keeps_its_sections(read):
    document = read(tbl(tr(tc(p("Fees", style="Heading1"), "Forty euros."))))
    assert [(part.reference, part.text) for part in document.parts] == [("section:1", "Fees\n\nForty euros.")]
