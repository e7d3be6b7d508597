import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.model import BlockKind
from tests.formats.docx.building import (
    abstract,
    deleted,
    field,
    item,
    level,
    lines,
    num,
    numbered,
    p,
    style,
    tbl,
    tc,
    tr,
    val,
)

CLAUSES = abstract(0, level(0, "%1."), level(1, "%1.%2"), level(2, "%1.%2.%3")) + num(1, 0)


def markers(document):
    return [block.marker for block in document.blocks if block.marker]


@given(st.lists(st.integers(0, 2), min_size=1, max_size=25))
def test_clause_numbers_are_distinct_and_ascend_whatever_levels_are_skipped(read, depths):
    document = read(*(item("Clause", depth) for depth in depths), numbering=CLAUSES)
    numbers = [tuple(map(int, marker.strip(".").split("."))) for marker in markers(document)]
    assert [len(number) - 1 for number in numbers] == depths
    assert numbers == sorted(set(numbers))


def test_a_list_goes_on_through_prose_and_tables(read):
    document = read(item("a"), item("b", 1), p("Prose"), tbl(tr(tc(item("c", 1)), "x")), item("d"), numbering=CLAUSES)
    assert document.text == "1. a\n1.1 b\n\nProse\n\n1.2 c | x\n\n2. d"
    assert [(block.kind, block.level) for block in document.blocks][:2] == [
        (BlockKind.LIST_ITEM, 1),
        (BlockKind.LIST_ITEM, 2),
    ]


def test_lists_of_one_definition_count_together_until_one_overrides_the_start(read):
    numbering = CLAUSES + num(2, 0, {0: level(0, "%1)", "upperLetter")}) + num(3, 0, {0: val("startOverride", 7)})
    assert markers(read(*(item("x", 0, one) for one in (1, 2, 1, 3, 3, 1)), numbering=numbering)) == [
        "1.",
        "B)",
        "3.",
        "7.",
        "8.",
        "9.",
    ]


@pytest.mark.parametrize(("restart", "expected"), [(0, "abc"), (1, "aba"), (2, "aaa")])
def test_a_level_restarts_only_after_the_levels_that_it_names(read, restart, expected):
    third = level(2, "%3", "lowerLetter", extra=val("lvlRestart", restart))
    numbering = abstract(0, level(0, "%1"), level(1, "%2"), third) + num(1, 0)
    document = read(*(item("x", depth) for depth in (0, 1, 2, 1, 2, 0, 2)), numbering=numbering)
    assert "".join(filter(str.isalpha, markers(document))) == expected


def test_legal_numbering_writes_every_level_in_digits(read):
    numbering = abstract(
        0, level(0, "Article %1", "upperRoman", 4), level(1, "%1.%2", "decimalZero", extra="<w:isLgl/>")
    )
    assert markers(read(item("x"), item("x", 1), numbering=numbering + num(1, 0))) == ["Article IV", "4.01"]


def test_styles_bring_their_numbers_and_a_paragraph_can_opt_out(read):
    numbering = abstract(
        0, level(0, "%1", extra=val("pStyle", "A")), level(1, "%1.%2", extra=val("pStyle", "B"))
    ) + num(1, 0)
    linked = f"<w:numPr>{val('numId', 1)}</w:numPr>"
    styles = (
        style("A", "heading 1", paragraph=linked) + style("B", "heading 2", paragraph=linked) + style("C", based_on="B")
    )
    body = (
        p("Terms", style="A"),
        p("Annex", style="A", properties=numbered(0)),
        p("Fees", style="B"),
        p("Tax", style="C"),
    )
    document = read(*body, numbering=numbering, styles=styles)
    assert [part.section_title for part in document.parts] == ["1 Terms", "Annex", "1.1 Fees", "1.2 Tax"]


def test_a_list_style_lends_its_levels(read):
    numbering = (
        abstract(0, val("styleLink", "L"), level(0, "(%1)"))
        + abstract(1, val("numStyleLink", "L"))
        + num(1, 0)
        + num(2, 1)
    )
    assert markers(read(item("x"), item("x", 0, 2), numbering=numbering)) == ["(1)", "(2)"]


def test_an_empty_item_has_a_number_but_a_deleted_one_and_a_section_break_have_none(read):
    gone = p(deleted("old"), properties=numbered() + "<w:rPr><w:del/></w:rPr>")
    body = item("a"), gone, p(properties=numbered() + "<w:sectPr/>"), p(properties=numbered()), item("b")
    assert lines(read(*body, numbering=CLAUSES)) == ["1. a", "2.", "3. b"]


def test_a_deleted_mark_before_an_item_does_not_take_its_number(read):
    body = p("Prose", properties="<w:rPr><w:del/></w:rPr>"), item("a"), item("b")
    assert lines(read(*body, numbering=CLAUSES)) == ["Prose", "1. a", "2. b"]


def test_a_bullet_goes_with_its_deleted_text(read):
    assert (
        read(item(deleted("old")), item("new"), numbering=abstract(0, level(0, "•", "bullet")) + num(1, 0)).text
        == "• new"
    )


def test_number_fields_count_with_their_list(read):
    body = item("a"), p(field("LISTNUM"), " b ", field(r"LISTNUM \l 3 \s 5"), " c"), item("d", 1)
    assert lines(read(*body, numbering=CLAUSES)) == ["1. a", "1.1 b 1.1.5 c", "1.2 d"]
    inline = p(field(r"LISTNUM NumberDefault \l 5"), " ", field(r"LISTNUM LegalDefault \l 2"), " ", field("AUTONUM"))
    assert read(inline).text == "(a) 1.1. 1."


@pytest.mark.parametrize(
    ("font", "stored", "shown"),
    [
        ("Symbol", "\uf0b7", "•"),
        ("Wingdings", "\uf0d8", "➢"),
        ("Courier New", "o", "◦"),
        ("Rare", "\uf0ee", "•"),
        ("Arial", "–", "–"),
    ],
)
def test_bullets_are_unicode_signs(read, font, stored, shown):
    bullet = level(0, stored, "bullet", extra=f'<w:rPr><w:rFonts w:ascii="{font}"/></w:rPr>')
    assert read(item("x"), numbering=abstract(0, bullet) + num(1, 0)).text == f"{shown} x"


@pytest.mark.parametrize(
    ("form", "numbers"),
    [
        ("lowerLetter", {1: "a", 26: "z", 28: "bb"}),
        ("upperRoman", {4: "IV", 1994: "MCMXCIV"}),
        ("decimalZero", {0: "00", 7: "07", 12: "12"}),
        ("russianLower", {1: "а", 9: "и", 10: "к", 29: "я", 30: "аа"}),
        ("chineseCounting", {3: "三", 10: "十", 11: "十一", 21: "二十一"}),
        ("chineseCountingThousand", {101: "一百零一", 110: "一百一十", 1005: "一千零五"}),
        ("chineseLegalSimplified", {2: "贰", 12: "壹拾贰"}),
        ("japaneseCounting", {20: "二十", 101: "百一"}),
        ("ideographTraditional", {2: "乙", 11: "11"}),
        ("decimalEnclosedCircle", {3: "③"}),
        ("koreanLegal", {21: "스물하나"}),
        ("hebrew1", {11: "יא", 15: "טו", 121: "קכא"}),
        ("ordinal", {1: "1st", 12: "12th", 23: "23rd"}),
        ("cardinalText", {13: "Thirteen", 142: "One hundred forty-two"}),
        ("ordinalText", {12: "Twelfth", 20: "Twentieth", 21: "Twenty-first"}),
        ('custom" w:format="001, 002, 003, ...', {7: "007"}),
        ('custom" w:format="α, β, γ, ...', {2: "β"}),
        ("upperLetter", {999_999_999: "999999999"}),
        ("notYetInvented", {5: "5"}),
    ],
)
def test_numbers_are_written_as_word_writes_them(read, form, numbers):
    numbering = "".join(abstract(at, level(0, "%1", form, start)) + num(at, at) for at, start in enumerate(numbers, 1))
    document = read(*(item("x", 0, at + 1) for at in range(len(numbers))), numbering=numbering)
    assert markers(document) == list(numbers.values())
