import pytest

from inspector.model import Layer
from tests.formats.docx.building import alarms, in_layer, p, parts, r, val

BINDING = (
    '<w:dataBinding w:prefixMappings="xmlns:o=\'urn:order\'" w:xpath="/o:order[1]/o:value[1]" w:storeItemID="{A1}"/>'
)


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def with_data(body, data):
    members = parts(body)
    link = '<Relationship Id="data" Type="x/customXml" Target="../customXml/item1.xml"/></Relationships>'
    name = "word/_rels/document.xml.rels"
    item = f'<order xmlns="urn:order"><value>{data}</value></order>'
    return members | {name: members[name].replace("</Relationships>", link), "customXml/item1.xml": item}


@pytest.mark.parametrize(
    ("properties", "stored", "data", "shown", "stale"),
    [
        ("<w:text/>", "1,100", "9,900", "9,900", ["1,100"]),
        ("<w:text/>", "1,100", "1,100", "1,100", []),
        ("<w:text/>", "1,100", "", "1,100", []),
        ("<w:showingPlcHdr/>", "[Sum]", "9,900", "9,900", []),
        ('<w:date w:fullDate="2024-03-01T00:00:00Z"/>', "1 March", "2024-03-01T00:00:00", "1 March", []),
        ('<w:date w:fullDate="2024-03-01T00:00:00Z"/>', "1 March", "2025-04-02", "2025-04-02", ["1 March"]),
        ('<w:dropDownList><w:listItem w:displayText="Net" w:value="n"/></w:dropDownList>', "Net", "n", "Net", []),
        ("<w14:checkbox/>", "☐", "true", "☒", ["☐"]),
    ],
)
def test_a_bound_control_shows_its_data(open_word, properties, stored, data, shown, stale):
    document = open_word(with_data(p("The order says ", control(BINDING + properties, r(stored)), " today."), data))
    assert (document.text, in_layer(document, Layer.HIDDEN)) == (f"The order says {shown} today.", stale)
    assert alarms(document) == ({"hidden-text"} if any(map(str.isalnum, "".join(stale))) else set())


def test_a_stale_value_under_a_black_highlight_stays_redacted(open_word):
    document = open_word(with_data(p("By ", control(BINDING, r("Olsen", val("highlight", "black")))), "Quill"))
    assert document.text == "By [redacted]"
    assert not any(name in repr((list(document.blocks), document.warnings)) for name in ("Olsen", "Quill"))


@pytest.mark.parametrize(
    ("box", "sign"),
    [
        (control('<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>', r("✔")), "☒"),
        (control("<w14:checkbox/>", '<w:r><w:sym w:font="Wingdings 2" w:char="F02A"/></w:r>'), "☐"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0A8"/></w:r>', "☐"),
        ('<w:r><w:sym w:font="Wingdings 2" w:char="F052"/></w:r>', "☒"),
        (r("\uf06f", '<w:rFonts w:ascii="Wingdings"/>'), "☐"),
        (r("☑"), "☒"),
    ],
)
def test_every_kind_of_check_box_reads_alike(read, box, sign):
    assert read(p(box, " Agreed")).text == f"{sign} Agreed"
