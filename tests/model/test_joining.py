import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.model import Block, BlockKind, Cell, ExtractedDocument, Layer, Metadata, Run, Status, table
from inspector.model.joining import block_pieces, block_text, locate, placed_blocks, placed_runs
from inspector.model.parts import leave_out_repeats, section_parts, with_layers, with_parts

RUNS = st.lists(st.tuples(st.text("ab \n", max_size=6), st.sampled_from(Layer)).map(lambda x: Run(*x)), max_size=4)
KINDS = st.sampled_from([BlockKind.HEADING, BlockKind.PARAGRAPH, BlockKind.CODE])
PLAIN = st.builds(lambda kind, runs, tight: Block(kind, tuple(runs), tight=tight), KINDS, RUNS, st.booleans())
TABLES = st.lists(RUNS, max_size=6).map(lambda cells: table((Cell(*divmod(at, 2)), x) for at, x in enumerate(cells)))


def paragraph(*runs):
    return Block(BlockKind.PARAGRAPH, runs)


def document_of(blocks):
    return with_parts(ExtractedDocument("", Status.EMPTY, Metadata()), section_parts(blocks, frozenset()))


def test_a_run_left_out_leaves_no_double_space():
    block = paragraph(Run("Pay "), Run("secretly", Layer.HIDDEN), Run(" today."))
    assert block_text(block) == "Pay today."
    assert block_text(block, {Layer.HIDDEN}) == "Pay secretly today."


def test_words_on_both_sides_of_a_run_left_out_stay_apart():
    assert block_text(paragraph(Run("Pay"), Run(" secretly ", Layer.HIDDEN), Run("today."))) == "Pay today."
    assert block_text(paragraph(Run("ware"), Run("x", Layer.DELETED), Run("house"))) == "warehouse"


def test_a_row_is_its_cells_joined_by_a_bar():
    texts = ["a", "b\nc", "d", "", "e", ""]
    assert (
        block_text(table((Cell(*divmod(at, 3)), [Run(text)]) for at, text in enumerate(texts))) == "a | b c | d\n| e |"
    )


def test_a_running_header_is_in_the_text_once():
    header = paragraph(Run("Annual report", Layer.FURNITURE), Run(" 4", Layer.FURNITURE, left_out=True))
    document = document_of(list(leave_out_repeats([header, paragraph(Run("Annual report")), header], set())))
    assert document.text == "Annual report\n\nAnnual report"
    assert with_layers(document, {Layer.FURNITURE}).text == "Annual report 4\n\nAnnual report\n\nAnnual report 4"


@given(st.lists(PLAIN | TABLES, max_size=6), st.frozensets(st.sampled_from(Layer)))
def test_every_offset_leads_back_to_its_run(blocks, include):
    document = with_layers(document_of(blocks), include)
    for placed in placed_blocks(document):
        assert document.text[placed.start : placed.end] == block_text(placed.block, include)
        for start, end, run in placed_runs(placed, include):
            marked = run.layer is Layer.REDACTED and Layer.REDACTED not in include
            words = document.text[start:end].split()
            assert words == run.text.split() or (marked and words == ["[redacted]"])
            assert not marked or words in ([], ["[redacted]"])
            assert locate(document, start) == (placed.part, placed.block, run)
    with pytest.raises(IndexError):
        locate(document, len(document.text))


@given(st.lists(st.text("a \t\n", max_size=4), max_size=4), KINDS)
def test_a_blocks_text_is_its_pieces(texts, kind):
    block = Block(kind, tuple(map(Run, texts)))
    assert block_text(block) == "".join(text for text, _ in block_pieces(block))
