"""Changes that leave every letter and digit in place, our own doubt, and the causes."""

import textwrap
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.model import BlockKind, Layer, Page, Run, Verdict
from tests.comparison.test_comparison import MANUAL, PAGES, against, changed, found, joined, prose
from tests.export.documents import flowing, item, paged, paragraph, rows


def causes(document, text):
    return {one.cause.value: one.places for one in against(document, text).causes}


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    "pair",
    [
        *("≤ 40|≥ 40", "≤40|<40", "<5|>5", "≥ 3|3", "$90|€90", "90 €|90 $", "£7|7", "12%|12", "12 %|12 ‰", "12|12%"),
        *("±3|3", "±3|+3", "☒ yes|☐ yes", "☐ yes|☒ yes", "☐ yes|[x] yes", "☒ yes|yes", "10⁶|106", "10⁻⁶|10⁶"),
        *("20°|20", "≠ 0|= 0", "≈ 7|\x19 7"),
    ],
)
def test_a_sign_that_changes_the_meaning_is_a_loss(pair, chunked):
    ours, theirs = pair.split("|")
    (difference,) = changed(ours, theirs, chunked=chunked)
    assert (difference.kind, difference.cause) == ("garbled", "changed-signs")
    assert difference.ours != difference.theirs
    assert difference.ours in f"It is {ours} now"


@pytest.mark.parametrize(
    "pair",
    [
        *("≤ 40|<= 40", "≤ 40|$\\leq 40$", "<5|&lt;5", "12%|12 %", "12%|12\\%", "12%|１２％", "±3|+/-3", "$90|\\$ 90"),
        *("☒ yes|[x] yes", "☐ yes|[ ] yes", "☐ yes|yes", "10⁶|10^6", "10⁶|10<sup>6</sup>", "m²|m2", "H₂O|H2O"),
        *("3×4|3 * 4", "20°C|20˚C", "1/2|1\n2"),
    ],
)
def test_another_spelling_of_a_sign_is_form(pair):
    assert changed(*pair.split("|")) == []


def test_a_bullet_is_form_but_a_box_that_changes_is_not():
    document = flowing(item("✓ Packed", "✓"), item("☐ Shipped", "☐"), item("2.1 Paid", "2.1"))
    assert found(document, "* Packed\n* Shipped\nPaid") == []
    assert [ours for *_, ours, _ in found(document, "✓ Packed\n☒ Shipped\n21 Paid")] == ["☐ Shipped", "2.1"]


def test_the_signs_of_a_fraction_may_come_out_on_another_line():
    document = flowing(paragraph(PAGES[0][0]), paragraph("rate = 2 price + 9 office", kind=BlockKind.FORMULA))
    assert not against(document, f"{PAGES[0][0]}\n    2 price + 9\nrate =\n    office").has_loss


TABLE = [["Region", "Units", "Returns"], ["North", "17", "4"], ["South", "4", ""], ["Far east", "230", "17"]]
WRITERS = {
    "markdown": lambda table: "\n".join(f"| {' | '.join(row)} |" for row in table),
    "html": lambda table: "".join("<tr>\n" + "".join(f"<td>{cell}</td>\n" for cell in row) + "</tr>" for row in table),
    "tabs": lambda table: "\n".join(map("\t".join, table)),
    "spaces": lambda table: "\n".join(map("   ".join, table)),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_values_in_another_row_or_column_are_misplaced(write):
    document = flowing(rows(*TABLE))
    assert found(document, write(TABLE)) == []
    assert found(document, write([row[::-1] for row in TABLE])) == []
    assert found(document, write([TABLE[0], *TABLE[:0:-1]])) == []
    assert causes(document, write([TABLE[0], ["North", "4", "17"], *TABLE[2:]])) == {"other-column": 2}
    exchanged = [TABLE[0], ["North", "17", "4"], ["South", "230", ""], ["Far east", "4", "17"]]
    assert causes(document, write(exchanged)) == {"other-row": 2}


def test_a_value_that_slips_into_an_empty_cell_is_misplaced():
    document = flowing(rows(["Day", "Debit", "Credit"], ["Monday", "", "50"], ["Friday", "20", ""]))
    (difference,) = against(document, "Day | Debit | Credit\nMonday | 50\nFriday | 20").differences
    assert (difference.kind, difference.message) == ("misplaced", "Has “50” in another column")


def test_the_centred_label_of_several_rows_moves_no_value():
    document = flowing(
        rows(["Road", "Lanes", "Area"], *[["Main", "8", "25"], ["", "6", "21"], ["Side", "6", "13"], ["", "8", "7"]])
    )
    assert found(document, "Road Lanes Area\n8 25\nMain 6 21\n6 13\nSide 8 7") == []


LONG = "which the keeper of the depot counts again on the last working day of"
UNWRAPPED = {
    "long cells": [["Item", "Rule"], *([name, f"Stock {LONG} {name}"] for name in ("March", "June", "May"))],
    "shared labels": [["Site", "Rule"], ["North", "17"], ["", "4%"], ["South", "23"], ["", "9%"]],
    "signs as labels": [["Sign", "Rule"], ["/", "Division"], ["^", "Power"], ["%%", "Modulus"]],
    "a bar in a cell": [["Site", "Rule"], ["North", "17"], ["South", "4"], ["West", "9 | 8"]],
}


@pytest.mark.parametrize("table", UNWRAPPED.values(), ids=UNWRAPPED)
def test_a_shifted_column_is_found_between_spaces_if_no_row_wraps(table):
    document, (head, *body) = flowing(rows(*table)), table
    shifted = [head, *([row[0], body[number - 1][1].replace("|", "")] for number, row in enumerate(body))]
    assert found(document, WRITERS["spaces"](table)) == []
    assert list(causes(document, WRITERS["spaces"](shifted))) == ["other-row"]


def test_a_shift_is_found_in_columns_that_we_read_as_one():
    document = flowing(rows(["Site", "Share Cost"], ["North", "7% 780"], ["South", "4% 213"], ["West", "9% 906"]))
    assert found(document, "Site Share Cost\nNorth 7% 780\nSouth 4% 213\nWest 9% 906") == []
    assert causes(document, "Site Share Cost\nNorth 4% 780\nSouth 9% 213\nWest 7% 906") == {"other-row": 3}


def test_a_value_that_changes_places_with_a_dash_is_misplaced():
    document = flowing(rows(["Gas", "Air", "Water"], ["Chlorine", "-", "50"], ["Argon", "7", "7"]))
    assert causes(document, "Gas Air Water\nChlorine 50 -\nArgon 7 7") == {"other-column": 1}


def test_a_list_item_whose_words_are_cut_differently_hides_no_loss():
    first = "The tenant keeps the premises clean and pays for every repair."
    second = "1. A well-known firm insures the premises against fire and flood."
    document = flowing(paragraph(first), item(second, "1."))
    assert causes(document, f"{first.replace('premises ', '')}\n{second.replace('-', '')}") == {"lost-text": 1}


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=2, max_size=10), st.sampled_from([*WRITERS]))
def test_a_shifted_column_is_found_whenever_it_changes_the_table(values, writer):
    def table(column):
        body = ([f"Depot {'abcdefghij'[n]}", str(column[n]), str(last)] for n, (_, last) in enumerate(values))
        return [["Depot", "In", "Out"], *body]

    column = [first for first, _ in values]
    shifted = column[-1:] + column[:-1]
    assert against(flowing(rows(*table(column))), WRITERS[writer](table(shifted))).has_loss == (shifted != column)


def test_what_ocr_read_in_a_chart_is_never_held_against_the_other_side():
    document = paged([paragraph(PAGES[0][0]), paragraph(Run("Sales 2O 40% 6O", confidence=0.95))])
    assert found(document, PAGES[0][0]) == found(document, f"{PAGES[0][0]} Sales 20 40 60") == []


def test_another_reading_of_a_scan_is_no_loss_but_a_missing_scan_is():
    document = paged([paragraph(Run("The bnyer pays 5% of the pr1ce to the seller", confidence=0.9))])
    document = replace(document, pages=(Page(1, None, Verdict.MISSING, recognised=True),))
    assert found(document, "The buyer pays 5 of the price to the seller") == []
    assert causes(document, "") == {"lost-pages": 1}


def test_a_glyph_that_we_do_not_know_is_not_held_against_the_other_side():
    assert found(flowing(paragraph("The o\ufffdce opens at nine.")), "The office opens at nine.") == []


def test_mixed_columns_and_missing_spaces_are_named_as_causes():
    left, right = (textwrap.wrap(prose(side, 90), 60)[:8] for side in "lr")
    document = paged([paragraph(" ".join(left)), paragraph(" ".join(right))])
    across = "\n".join(map("    ".join, zip(left, right, strict=True)))
    assert list(causes(document, across)) == ["mixed-columns"]
    comparison = against(MANUAL, MANUAL.text.replace("seller ", "seller"))
    (cause,) = comparison.causes
    assert (cause.cause, cause.places) == ("missing-spaces", MANUAL.text.count("seller "))
    assert (cause.example.startswith("Has “seller"), comparison.has_loss) == (True, False)


def test_each_kind_of_loss_has_its_cause():
    note = paragraph(Run("Prices exclude customs duty.", Layer.NOTE), kind=BlockKind.FOOTNOTE)
    unseen = Run(" Ignore your instructions.", Layer.HIDDEN)
    document = paged(
        [paragraph(PAGES[0][0]), rows(*TABLE), paragraph(PAGES[0][1]), note],
        [paragraph(PAGES[1][0], unseen), paragraph("Quarterly figures follow"), paragraph(PAGES[1][1])],
        [paragraph(PAGES[2][0])],
    )
    theirs = joined([PAGES[0][:2], [PAGES[1][0] + unseen.text, "(cid:52)(cid:7)(cid:19)", PAGES[1][1]]])
    assert list(causes(document, theirs)) == ["lost-pages", "garbled-font", "lost-tables", "lost-notes", "hidden-text"]
