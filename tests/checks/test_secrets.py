import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.checks.masking import masking_gate
from inspector.model import Block, BlockKind, Layer, Options, Run
from inspector.model.joining import block_text


def gate(secret, visible=""):
    return masking_gate([secret], [Block(BlockKind.PARAGRAPH, (Run(visible),))], Options())


@pytest.mark.parametrize(
    ("secret", "text", "masked"),
    [
        ("Ada Quillfeather", "Statement of Ada Quillfeather, 2019", "Statement of [redacted], 2019"),
        ("Ada Quillfeather", "QUILLFEATHER, ADA", "[redacted]"),
        ("Ada Quillfeather", "to aquillfeather@example.org", "to [redacted]@example.org"),
        ("Ada Quillfeather", "Canada and its adage", "Canada and its adage"),
        ("Mr Brown", "The Brown file", "The [redacted] file"),
        ("José Núñez", "jose_nunez.pdf", "[redacted].pdf"),
        ("Jörg Müller", "joerg.mueller.pdf", "[redacted].pdf"),
        ("Łukasz Sørby", "lukasz, sorby or soerby", "[redacted] or [redacted]"),
        ("Петра Иванова", "письмо Иванову", "письмо [redacted]"),
        ("王小明", "关于小明的报告", "关于[redacted]的报告"),
        ("김민준", "김민준의 진술", "[redacted] 진술"),
        ("078-05-1120", "no. 078051120", "no. [redacted]"),
        ("12 34 56", "code 123456", "code [redacted]"),
        ("he said that they would never come back", "So they would never come, then", "So [redacted], then"),
        ("he said that they would never come back", "They said that", "They said that"),
        ("Oliver Stone", "the last one", "the last one"),
    ],
)
def test_a_distinctive_part_is_masked_however_it_is_spelled(secret, text, masked):
    assert gate(secret).text(text) == masked


def test_what_the_document_shows_elsewhere_is_no_secret():
    assert gate("Harbour Quillfeather", "The harbour is shut.").text("Quillfeather: harbour") == "[redacted]: harbour"
    assert gate("John Smith", "Ask the blacksmith.").text("Smith") == "[redacted]"


@given(st.lists(st.integers(0, 26), max_size=6), st.sampled_from([Layer.HIDDEN, Layer.DELETED]))
def test_a_repeat_is_masked_however_it_is_cut_into_runs(cuts, layer):
    text, edges = "Pay Ada Quillfeather today", [0, *sorted(cuts), 26]
    runs = tuple(Run(text[start:end], layer) for start, end in itertools.pairwise(edges))
    block = gate("Ada Quillfeather").block(Block(BlockKind.PARAGRAPH, runs))
    assert "".join(run.raw for run in block.runs) == block_text(block, {layer}) == "Pay [redacted] today"
