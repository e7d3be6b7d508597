import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

import inspector
from inspector.model import DocumentLimitError


def read(path, text, encoding="utf-8", **options):
    path.write_bytes(text.encode(encoding))
    return inspector.extract(path, isolate=False, **options)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a,b\r\n007,=1+1\r\n", "a | b\n007 | =1+1"),
        ("flour;1,5;2,5\nsalt;0,5;1,0\n", "flour | 1,5 | 2,5\nsalt | 0,5 | 1,0"),
        ("a\tb, c\n1\t2, 3\n", "a | b, c\n1 | 2, 3"),
        ("a|b\n1|2\n", "a | b\n1 | 2"),
        ('"a;b","c"\n"1;2","3"\n', "a;b | c\n1;2 | 3"),
        ("name,tags\nkiln,a;b;c\nloom,d;e;f\n", "name | tags\nkiln | a;b;c\nloom | d;e;f"),
        ("sep=;\na,b;c\n", "a,b | c"),
        ('a, "b, c"\n1, "two\nlines"\n', "a | b, c\n1 | two lines"),
        ('part,size\n"Big" nail,3"\n"open,4\nlast,"5"\n', 'part | size\n"Big" nail | 3"\n"open | 4\nlast | 5'),
        ("Sales, by shop;;\n\n;;\nshop;day;sum\nQuay;;4\n", "Sales, by shop\n\nshop | day | sum\nQuay | | 4"),
        ("one\ntwo; three\nfour\nfive\n", "one\ntwo; three\nfour\nfive"),
    ],
)
def test_values_are_read_as_they_are_written(tmp_path, text, shown):
    assert read(tmp_path / "list.csv", text).text == shown


@pytest.mark.parametrize(("name", "encoding"), [("a.TSV", "utf-16"), ("a.csv", "utf-8-sig"), ("export.xls", "utf-16")])
def test_other_names_and_encodings_give_the_same_sheet(tmp_path, name, encoding):
    document = read(tmp_path / name, "Товар\tЦена\r\n\r\nМука\t54,90\r\n", encoding)
    assert [(part.reference, part.text) for part in document.parts] == [("sheet:1", "Товар | Цена\nМука | 54,90")]
    assert [run.source for block in document.blocks for run in block.runs] == ["A1", "B1", "A3", "B3"]


def test_a_file_past_the_limit_on_cells_is_refused(tmp_path):
    with pytest.raises(DocumentLimitError, match="5 cells"):
        read(tmp_path / "list.csv", "a,b,c\n1,2,3\n", limits=inspector.Limits(max_cells=5))


VALUES = st.text('ab1 ,;"\né', min_size=1).map(lambda text: "x" + " ".join(text.split(" ")).replace("\n", "\ny") + "z")


@given(st.lists(st.lists(VALUES, min_size=3, max_size=3), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_what_the_csv_library_writes_is_read_back(tmp_path_factory, rows, delimiter):
    path = tmp_path_factory.mktemp("csv") / "list.csv"
    rows = [["one", "two", "three"], *([value.replace(" \n", "_\n") for value in row] for row in rows)]
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    assert inspector.tables(inspector.extract(path, isolate=False, encoding="utf-8"))[0].rows == rows
