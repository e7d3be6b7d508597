from hypothesis import given
from hypothesis import strategies as st

from tests.formats.docx.building import alarms, lines, p, r

WRAPPERS = [
    "<w:sdt><w:sdtPr><w:alias w:val='Name'/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>",
    "<w:smartTag><w:smartTagPr/>{}</w:smartTag>",
    "<w:customXml>{}</w:customXml>",
    "<w:hyperlink w:anchor='top'>{}</w:hyperlink>",
    "<w:fldSimple w:instr='AUTHOR'>{}</w:fldSimple>",
    "<w:ins>{}</w:ins>",
    "<w:dir w:val='rtl'>{}</w:dir>",
    "<mc:AlternateContent><mc:Choice Requires='x'><x:new/></mc:Choice>"
    "<mc:Fallback>{}</mc:Fallback></mc:AlternateContent>",
]


@given(st.lists(st.sampled_from(WRAPPERS), max_size=6))
def test_text_stands_once_in_its_sentence_whatever_it_is_wrapped_in(read, wrappers):
    value = r("Harbour Road")
    for wrapper in wrappers:
        value = wrapper.format(value)
    document = read(p("Send it to ", value, " today."))
    assert document.text == "Send it to Harbour Road today."
    assert "unread-content" not in alarms(document)


def test_an_unknown_element_is_reported_once_and_its_ordinary_text_is_kept(read):
    document = read(*[p("Kept ", f"<x:widget>{r('too')}</x:widget>")] * 2)
    assert lines(document) == ["Kept too"] * 2
    (warning,) = [one for one in document.warnings if one.code == "unread-content"]
    assert "x:widget" in warning.message


def test_content_in_the_wrong_place_is_still_read(read):
    body = (
        r("Loose ru") + r("n"),
        p("Outer", p("inner")),
        f"<w:tbl>{p('No rows')}</w:tbl>",
        f"<w:tc>{p('No table')}</w:tc>",
    )
    assert lines(read(*body)) == ["Loose run", "Outer", "inner", "No rows", "No table"]
