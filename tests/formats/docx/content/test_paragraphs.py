from inspector.model import BlockKind
from tests.formats.docx.building import p, style


def test_a_drop_cap_stays_with_its_word(read):
    assert (
        read(p("O", properties='<w:framePr w:dropCap="drop"/>'), p("nce upon"), p("a time")).text
        == "Once upon\n\na time"
    )


def test_lines_of_code_are_one_block_and_captions_have_their_kind(read):
    body = p("if a:", style="S"), p(style="S"), p("    b()", style="S"), p("Listing 1", style="C")
    document = read(*body, styles=style("S", "Source Code") + style("C", "caption"))
    assert [block.kind for block in document.blocks] == [BlockKind.CODE, BlockKind.CAPTION]
    assert document.text == "if a:\n\n    b()\n\nListing 1"
