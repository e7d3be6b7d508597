import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.comparison import compare_versions
from inspector.model import Layer, Run
from tests.comparison.test_comparison import PAGES, WORDS
from tests.export.documents import flowing, item, paged, paragraph, rows


def changes(ours, theirs):
    return [(one.kind, one.ours or one.theirs) for one in compare_versions(ours, theirs).differences]


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [
        ("The buyer pays the seller 1.50 in May.", []),
        ("The buyer pays the seller 150 in May.", [("deleted", "1.50"), ("inserted", "150")]),
        ("The buyer never pays the seller 1.50 in May.", [("inserted", "never")]),
        ("The buyer pays the seller -1.50 in May.", [("inserted", "-")]),
        ("The buyer pays the seller 1.50.", [("deleted", "in May")]),
        (
            "The seller pays the buyer 1.50 in May.",
            [("deleted", "buyer"), ("inserted", "seller"), ("deleted", "seller"), ("inserted", "buyer")],
        ),
    ],
)
def test_changes_are_deletions_and_insertions(theirs, expected):
    assert changes(flowing(paragraph("The buyer pays the seller 1.50 in May.")), flowing(paragraph(theirs))) == expected


def test_what_depends_on_the_format_is_no_change():
    word = flowing(item("• The buyer’s well-known payment", "•"), rows(["Bolt", "12"]))
    pdf = paged([item("- The buyer's well-\nknown pay-\nment", "-")], [paragraph("Bolt 12")])
    assert changes(word, pdf) == []


@pytest.mark.parametrize("redacted_first", [False, True])
def test_what_either_version_redacts_is_masked_in_the_other(redacted_first):
    plain = flowing(paragraph("Pay to Ingrid Halvorsen at once."), paragraph(PAGES[0][0]), paragraph("Ask Halvorsen."))
    redacted = flowing(
        paragraph("Pay to ", Run("Ingrid Halvorsen", Layer.REDACTED), " at once."), paragraph(PAGES[0][0])
    )
    comparison = compare_versions(*((redacted, plain) if redacted_first else (plain, redacted)))
    shown = repr([comparison.other_text, comparison.differences, comparison.causes])
    assert ("Ingrid" in shown, "Halvorsen" in shown, "Ask █" in shown) == (False, False, True)


pages = st.lists(st.lists(st.sampled_from([*WORDS.split(), ".", "7"]), min_size=1).map(" ".join), max_size=4)


@given(pages, pages)
def test_the_changes_turn_one_version_into_the_other(first, second):
    ours, theirs = (paged(*[[paragraph(text)] for text in texts]) for texts in (first, second))
    comparison, text = compare_versions(ours, theirs), ours.text
    for one in reversed(comparison.differences):
        text = f"{text[: one.start]} {one.theirs} {text[one.end :]}"
    assert text.split() == theirs.text.split()
    assert "".join(theirs.text[part.other_start : part.other_end] for part in comparison.parts.values()) == theirs.text
    assert 0 <= comparison.agreement <= 1
