import pytest

from tests.formats.docx.building import (
    code,
    field,
    lines,
    mark,
    p,
    r,
    val,
)


def test_a_field_gives_its_result_and_never_its_code(read):
    nested = mark("begin") + code("IF ") + field("MERGEFIELD Title", "Dr") + code('= "Dr" "Doctor"') + mark("separate")
    assert lines(read(p(nested, r("Dear")), p("Doctor", mark("end"), field('XE "index entry"'), "!"))) == [
        "Dear",
        "Doctor!",
    ]


def test_a_field_that_never_ends_does_not_swallow_the_document(read):
    assert lines(read(p("One ", mark("begin"), code("REF a"), "two"), p("three"), p(mark("end"), "four"))) == [
        "One two",
        "three",
        "four",
    ]


@pytest.mark.parametrize(
    ("instruction", "data", "shown"),
    [
        ("FORMCHECKBOX", "<w:checkBox><w:default w:val='0'/><w:checked/></w:checkBox>", "☒"),
        ("FORMCHECKBOX", "<w:checkBox><w:default w:val='1'/><w:checked w:val='0'/></w:checkBox>", "☐"),
        (
            "FORMDROPDOWN",
            f"<w:ddList>{val('result', 1)}{val('listEntry', 'Tea')}{val('listEntry', 'Milk')}</w:ddList>",
            "Milk",
        ),
        ("MACROBUTTON NoMacro [Your name]", "", "[Your name]"),
        (r'SYMBOL 97 \f "Symbol" \s 10', "", "α"),
        (r'EQ \* jc2 \* "Font:MS Mincho" \* hps10 \o\ad(\s\up 9(かん),漢)', "", "漢(かん)"),
        (r"EQ \f(1,2)", "", "(1)/(2)"),
    ],
)
def test_fields_that_store_no_result_show_what_word_draws(read, instruction, data, shown):
    assert read(p(field(instruction, data=f"<w:ffData>{data}</w:ffData>"))).text == shown


def test_a_field_whose_code_spans_paragraphs_gives_only_its_result(read):
    first = p(mark("begin"), code("IF "), field("MERGEFIELD paid", "Y"), code('= "Y" "Thanks'), "<w:r><w:tab/></w:r>")
    assert lines(read(first, p(code('again"'), mark("separate"), "Thanks"), p("again", mark("end")))) == [
        "Thanks",
        "again",
    ]
