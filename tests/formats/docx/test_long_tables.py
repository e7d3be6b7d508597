"""A long table comes in pieces, and its rows are parsed as they are read. Neither changes what is read."""

import random

import pytest

import inspector
from inspector.formats import docx
from inspector.formats.docx import deferred_rows
from inspector.intake import Source
from inspector.model import Block, Options
from tests.formats.docx.building import p, packed, parts, r, tbl, tc, tr, val
from tests.formats.docx.shapes import floating, shape


def row(number, *others):
    return tr(tc(p(f"Row {number}")), *(others or [tc(p(f"{number * 7} kg"))]))


def codes(document):
    return [(warning.code, warning.severity, warning.message) for warning in document.warnings]


@pytest.fixture
def deferring(monkeypatch):
    """Makes a part of any size count as large."""

    def start():
        monkeypatch.setattr(deferred_rows, "_LARGE_PART", 0)
        monkeypatch.setattr(deferred_rows, "_STRETCH", 600)

    return start


def test_a_long_table_comes_in_pieces_and_is_exported_whole(read):
    merged = [
        row(100 + at, tc(p("" if at else "Lot A"), properties=val("vMerge", "continue" if at else "restart")))
        for at in (0, 1)
    ]
    rows = [*map(row, range(1, 100)), *merged, *map(row, range(102, 1202))]
    document = read(p(r("Harvest", val("sz", 40))), tbl("".join(rows)), p("That is all."))
    pieces = [block for part in document.parts for block in part.blocks if block.cells]
    assert [piece.shape[0] for piece in pieces[:2]] == [101, 250]
    assert document.text.split("\n")[2:-2] == [
        f"Row {at} | {at * 7} kg" if at not in (100, 101) else {100: "Row 100 | Lot A", 101: "Row 101"}[at]
        for at in range(1, 1202)
    ]
    assert document.parts[0].section_title == "Harvest"
    [whole] = inspector.tables(document)
    assert len(whole.rows) == 1201


def test_the_first_rows_are_given_before_the_later_ones_are_parsed(tmp_path, deferring, monkeypatch):
    deferring()
    parsed, real = [], deferred_rows.DeferredRows.rows
    monkeypatch.setattr(deferred_rows.DeferredRows, "rows", lambda *given: parsed.append(1) or real(*given))
    (path := tmp_path / "long.docx").write_bytes(packed(parts(tbl("".join(map(row, range(3000)))))))
    items = docx.read(Source(path, path.name, "docx", 0, ""), Options(keep_markup=True))
    first = next(item for item in items if isinstance(item, Block))
    early = len(parsed)
    list(items)
    assert first.fragment.startswith("<w:tbl>")
    assert 0 < early < len(parsed) / 5


ODD_CELLS = [
    tc(p(r("unseen words", "<w:vanish/>"))),
    tc(p(r("Quillfeather", val("highlight", "black") + val("color", "000000")))),
    tc(tbl("".join(map(row, range(12)))) + p()),
    tc(p(r("restyled", '<w:rPrChange w:id="1" w:author="Ann"><w:rPr/></w:rPrChange>'))),
    tc(p("far away", properties='<w:ind w:left="-20000"/>')),
    tc(p(floating(shape("000000"), (-1, -1, 90, 16)) + r("Marzipan"))),
    tc(p("a </w:tr> b")),
]


@pytest.mark.parametrize("seed", range(12))
def test_deferred_rows_give_what_the_whole_tree_gives(read, deferring, seed):
    chance = random.Random(seed)
    rows = [row(number) for number in range(80)]
    for cell in chance.sample(ODD_CELLS, 2):
        rows[chance.randrange(80)] = row("odd", cell)
    at = chance.randrange(60)
    rows[at : at + 15] = [f"<w:sdt><w:sdtContent>{''.join(rows[at : at + 15])}</w:sdtContent></w:sdt>"]
    body = tbl("".join(rows)), p("Between."), tbl("".join(map(row, range(30))))
    whole = read(*body)
    deferring()
    deferred = read(*body)
    assert (deferred.text, codes(deferred)) == (whole.text, codes(whole))
    assert "Row 29 | 203 kg" in deferred.text


def test_damage_in_a_deferred_row_is_reported(read, deferring):
    deferring()
    rows = "".join(map(row, range(40))).replace("140 kg", "Smith & Sons")
    document = read(tbl(rows))
    assert "Row 20 | Smith & Sons\nRow 21" in document.text
    assert [warning.code for warning in document.warnings] == ["damaged-file"]
