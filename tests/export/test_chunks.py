import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Padding, Tokenizer, Truncation, processors

from inspector.export import ExportOptions
from inspector.export.chunks import to_chunks
from inspector.model import BlockKind, Box, Cell, Code, Layer, Run, table, warn
from tests.export.documents import flowing, heading, paged, paragraph, rows

WORDS = ["One", "two.", "Three four.", "五六七。", "x" * 40, "é👩‍👩‍👧", "a\nb", "end!", "  ", "c\n\nd"]
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=20).map(" ".join).filter(str.strip)
blocks = st.one_of(
    texts.map(paragraph),
    texts.map(lambda text: paragraph(text, kind=BlockKind.CODE, tight=True)),
    st.just(paragraph(kind=BlockKind.HEADING, title="Unprinted", level=2)),
    st.builds(heading, texts, st.integers(1, 4)),
    st.lists(st.lists(st.sampled_from([*WORDS, ""]), min_size=2, max_size=3), min_size=1).map(lambda all: rows(*all)),
)
documents = st.lists(st.lists(blocks, max_size=5), max_size=3).map(lambda pages: paged(*pages))


def sentences(number):
    return " ".join(f"This is sentence number {one}." for one in range(number))


def assert_covered(document, chunks):
    left = list(document.text)
    for chunk in chunks:
        assert chunk.content.endswith(document.text[chunk.start : chunk.end])
        if document.text[chunk.start : chunk.end].strip("| \n"):
            assert set() < {f"page:{page}" for page, _ in chunk.boxes} <= set(chunk.references)
        left[chunk.start : chunk.end] = " " * (chunk.end - chunk.start)
    assert not "".join(left).strip()
    assert len({chunk.id for chunk in chunks}) == len(chunks)


@pytest.fixture(scope="module")
def tokenizer(tmp_path_factory):
    """A tokenizer and its file, which asks for padding and truncation as many models' files do."""
    vocabulary = {token: number for number, token in enumerate([*"?.\nTOnewox", "\n\n", "ne", ".\n", "xx", "\nO"])}
    merges = [tuple(token) for token in vocabulary if len(token) == 2]
    model = {"type": "BPE", "vocab": vocabulary, "merges": merges, "unk_token": "?"}
    made = Tokenizer.from_str(json.dumps({"version": "1.0", "model": model}))
    made.post_processor = processors.TemplateProcessing([{"ids": [0]}, {"seq": "A"}, {"ids": [0]}])
    plain, path = made.compile(), tmp_path_factory.mktemp("model") / "tokenizer.json"
    made.padding, made.truncation = Padding(length=8), Truncation(max_length=8)
    made.save(str(path))
    return plain, str(path)


@given(documents, st.integers(1, 300), st.floats(0, 0.99))
def test_chunks_cover_the_text_and_never_pass_the_size(document, size, share):
    chunks = to_chunks(document, ExportOptions(size, int(size * share)))
    assert_covered(document, chunks)
    assert all(0 < len(chunk.content) <= size for chunk in chunks)


@given(documents, st.integers(8, 100))
def test_with_a_tokenizer_the_size_counts_tokens_with_the_special_ones(tokenizer, document, size):
    chunks = to_chunks(document, ExportOptions(size, tokenizer=tokenizer[1]))
    assert_covered(document, chunks)
    assert all(len(tokenizer[0].encode(chunk.content).ids) <= size for chunk in chunks)


def test_a_long_section_repeats_its_heading_and_overlaps_by_whole_sentences():
    wrapped = sentences(20).replace("sentence ", "sentence\n")
    document = flowing(heading("Terms"), paragraph("Short."), heading("Payment", 2), paragraph(wrapped))
    first, *rest = to_chunks(document, ExportOptions(120, 30))
    assert (first.hierarchy, first.content) == ("Terms", "Terms\n\nShort.")
    assert {(chunk.hierarchy, chunk.level) for chunk in rest} == {("Terms > Payment", 2)}
    assert all(chunk.content.startswith("Payment\n\nThis is") and chunk.content.endswith(".") for chunk in rest)
    assert document.text[rest[1].start : rest[0].end] == "This is sentence\nnumber 3."


def test_a_section_that_is_split_in_many_rounds_is_still_cut_between_sentences():
    document = flowing(*(paragraph(f"Lot {number} is here. It came\nlate.") for number in range(3000)))
    chunks = to_chunks(document, ExportOptions(chunk_size=32, overlap=0))
    assert [chunk.content for chunk in chunks] == document.text.split("\n\n")


def test_chinese_is_cut_at_its_sentence_ends():
    chunks = to_chunks(flowing(paragraph("这是一个关于付款的句子。" * 20)), ExportOptions(50))
    assert {(chunk.hierarchy, chunk.content) for chunk in chunks} == {("Full Document", "这是一个关于付款的句子。" * 4)}


def test_a_table_splits_between_rows_and_repeats_its_header():
    lines = [[f"Part {number}. Spare", str(number)] for number in range(30)]
    chunks = to_chunks(flowing(heading("Prices"), rows(["Name", "Price"], *lines)), ExportOptions(100))
    assert all(chunk.content.startswith("Prices\n\nName | Price\nPart") for chunk in chunks)
    assert [row.split(" | ") for chunk in chunks for row in chunk.content.split("\n")[3:]] == lines


def test_a_heading_without_text_goes_with_its_first_child():
    (chunk,) = to_chunks(flowing(heading("Terms"), heading("Payment", 2), paragraph("In a month.")))
    assert (chunk.hierarchy, chunk.references, chunk.start) == ("Terms > Payment", ["section:1", "section:2"], 0)


def test_a_chunk_has_the_warnings_that_touch_it():
    warnings = (
        warn(Code.GARBLED_TEXT, "", reference="page:1", boxes=[Box(0, 80, 10, 85)]),
        warn(Code.NO_TEXT_LAYER, "", reference="page:2"),
        warn(Code.HIDDEN_TEXT, "", reference="page:3", block="p3b4"),
        warn(Code.DAMAGED_FILE, "", reference="document"),
    )
    first = [heading("A"), paragraph("a"), heading("B"), paragraph("b")]
    third = [paragraph("more"), heading("C"), paragraph("c"), paragraph(Run("unseen", Layer.HIDDEN))]
    assert [chunk.warnings for chunk in to_chunks(paged(first, [], third, warnings=warnings))] == [
        ["damaged-file"],
        ["garbled-text", "no-text-layer", "damaged-file"],
        ["hidden-text", "damaged-file"],
    ]


def test_the_command_gives_the_same_ids_each_time_and_a_small_size_needs_no_overlap_option(command, tmp_path):
    (tmp_path / "a.md").write_text("# Prices\n\n| Name | Sum |\n|---|---|\n" + "| bolt | 3 |\n" * 9)
    first, second = (command("extract", "--format", "chunks", "--chunk-size", 70, tmp_path / "a.md") for _ in "12")
    assert first.stdout == second.stdout
    chunks = json.loads(first.stdout)
    assert " ".join(chunks[0]) == "id hierarchy level content references start end boxes source warnings"
    assert chunks[1]["content"].startswith("Prices\n\n| Name | Sum |\n|---|---|\n| bolt")


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--overlap", 1000], "less than the chunk size"), (["--tokenizer", __file__], "not a tokenizer file")],
)
def test_wrong_chunk_options_are_refused_with_their_cause(command, words, cause):
    result = command("extract", "--format", "chunks", *words, __file__)
    assert (result.returncode, cause in result.stderr) == (2, True)


def test_a_title_that_is_not_printed_heads_its_chunk():
    document = paged([paragraph(kind=BlockKind.HEADING, title="Exhibit A"), paragraph("The scan.")])
    assert [chunk.content for chunk in to_chunks(document)] == ["Exhibit A\n\nThe scan."]


def test_merged_cells_leave_each_value_under_its_own_header():
    cells = [
        Cell(0, 0),
        Cell(0, 1),
        Cell(0, 2),
        Cell(1, 0, row_span=2),
        Cell(1, 1, column_span=2),
        Cell(2, 1),
        Cell(2, 2),
    ]
    texts = ["Farm", "May", "June", "Mill", "closed", "4", "7"]
    (chunk,) = to_chunks(flowing(table((cell, [Run(text)]) for cell, text in zip(cells, texts, strict=True))))
    assert chunk.content == "Farm | May | June\nMill | closed |\n| 4 | 7"


@given(st.lists(st.tuples(texts, st.booleans()), min_size=2, max_size=4), st.integers(20, 300))
def test_chunks_of_a_paragraph_over_many_pages_lead_back_to_their_words(pieces, size):
    pages = [
        [paragraph(text, continues=f"p{at}b1" if at else None), *[paragraph("Note", kind=BlockKind.FOOTNOTE)] * noted]
        for at, (text, noted) in enumerate(pieces)
    ]
    document = paged(*pages)
    left = list(document.text)
    for chunk in to_chunks(document, ExportOptions(size, 0)):
        assert (
            chunk.content.replace("Note", "").split()
            == document.text[chunk.start : chunk.end].replace("Note", "").split()
        )
        assert len(chunk.content) <= size
        left[chunk.start : chunk.end] = " " * (chunk.end - chunk.start)
    assert not "".join(left).strip()
