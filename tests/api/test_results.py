import json
import re
from pathlib import Path

import pytest

import inspector

STATEMENT = Path(__file__).parents[1] / "golden" / "documents" / "statement.pdf"


@pytest.fixture(scope="module")
def agreement(samples):
    return inspector.extract(samples / "supply-agreement.pdf", ocr="never")


@pytest.mark.parametrize("form", ["markdown", "outline", "json", "chunks"])
def test_the_functions_give_what_the_command_writes(command, samples, form):
    path = samples / "return-policy.docx"
    document = inspector.extract(path)
    result = getattr(inspector, f"to_{form}")(document)
    written = inspector.to_json(result) if form == "chunks" else result
    assert written.rstrip() == command("extract", "--format", form, path).stdout.rstrip()


def test_chunks_take_their_size(agreement):
    assert max(len(chunk.content) for chunk in inspector.to_chunks(agreement, chunk_size=120, overlap=0)) <= 120
    with pytest.raises(ValueError, match="less than the chunk size"):
        inspector.to_chunks(agreement, chunk_size=10, overlap=10)


@pytest.mark.parametrize("include", [(), "hidden"])
def test_blocks_and_cells_have_the_text_that_the_json_has(include):
    page = b"<h1>Fees</h1><p>Due<span hidden> never</span></p><table><tr><th>A<th>B<tr><td>1<td>2<i hidden>0</table>"
    document = inspector.extract(page, name="a.html", include=include, isolate=False)
    written = [block for part in json.loads(inspector.to_json(document))["parts"] for block in part["blocks"]]
    assert [block.text for block in document.blocks] == [block["text"] for block in written]
    cells = [cell.text for block in document.blocks for cell in block.cells]
    assert cells == [cell["text"] for cell in written[-1]["cells"]] == ["A", "B", "1", "20" if include else "2"]


def test_a_table_is_rectangular_and_whole_across_pages():
    document = inspector.extract(STATEMENT)
    table = max(inspector.tables(document), key=lambda table: len(table.rows))
    assert len(table.references) > 1
    assert len({len(row) for row in table.rows}) == 1
    assert table.rows.count(table.rows[0]) == 1
    assert table.block.cells[-1].text == table.rows[-1][-1]


def test_a_merged_cell_leaves_its_other_positions_empty():
    page = b"<p>Fees</p><table><tr><th colspan=2>A<th>B<tr><td>1<td>2<td>3<tr><td>4</table>"
    (table,) = inspector.tables(inspector.extract(page, name="a.html", isolate=False))
    assert (table.rows, table.header_rows) == ([["A", "", "B"], ["1", "2", "3"], ["4", "", ""]], 1)


def test_each_word_follows_the_marker_of_its_page(command):
    document = inspector.extract(STATEMENT)
    markdown = inspector.to_markdown(document, page_markers=True)
    assert markdown == command("extract", "--format", "markdown", "--page-markers", STATEMENT).stdout
    before, *pieces = re.split(r"^<!-- (page:\d+) -->$", markdown, flags=re.MULTILINE)
    assert not before
    for part, reference, text in zip(document.all_parts, pieces[::2], pieces[1::2], strict=True):
        assert reference == part.reference
        assert re.findall(r"\d+", re.sub(r"<[^>]*>", " ", text)) == re.findall(r"\d+", part.text)


def test_a_blank_page_has_its_marker_and_a_file_without_pages_has_none(agreement, samples):
    assert inspector.to_markdown(agreement, page_markers=True).endswith("<!-- page:12 -->\n")
    document = inspector.extract(samples / "return-policy.docx")
    assert inspector.to_markdown(document, page_markers=True) == inspector.to_markdown(document)


def test_compare_takes_a_text_chunks_a_file_or_an_engine(samples, tmp_path):
    path = samples / "return-policy.pdf"
    document = inspector.extract(path)
    cut = document.text.replace("thirty", "")
    (tmp_path / "cut.txt").write_text(cut, "utf-8")
    for source, other in (document, cut), (path, cut.split("\n\n")), (path.read_bytes(), tmp_path / "cut.txt"):
        assert {(one.kind, one.ours) for one in inspector.compare(source, other).differences} == {("lost", "thirty")}
    assert inspector.compare(path).other_name == "pypdf"
    with pytest.raises(ValueError, match="one of 'pypdf'"):
        inspector.compare(path, engine="python-docx")


def test_compare_never_shows_redacted_words_that_the_other_text_carries():
    page = b'<p>The buyer is <span style="background:#000;color:#000">Ada Halvorsen</span> of Bergen, who pays.</p>'
    other = "The buyer is Ada Halvorsen of Bergen, who pays."
    for source in page, inspector.extract(page, name="a.html"):
        result = inspector.compare(source, other, name="a.html")
        assert [one.kind for one in result.differences] == ["redacted"]
        assert "Halvorsen" not in result.other_text + repr(result.differences)
