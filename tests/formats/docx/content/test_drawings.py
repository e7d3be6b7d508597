from inspector.model import Layer
from tests.formats.docx.building import (
    code,
    drawing,
    in_layer,
    lines,
    mark,
    p,
    picture,
    tbl,
    text_box,
    tr,
)


def test_a_text_box_stands_once_after_its_paragraph(read):
    assert lines(read(p("Before ", text_box(p("Boxed"), tbl(tr("a", "b"))), "after"))) == [
        "Before after",
        "Boxed",
        "a | b",
    ]


def test_a_text_box_in_a_fields_code_is_not_code(read):
    assert read(p(mark("begin"), code("SHAPE"), text_box(p("Boxed")), mark("end"))).text == "Boxed"


def test_a_hidden_shape_hides_its_text(read):
    document = read(
        p("Seen", drawing(f"<wps:wsp><w:txbxContent>{p('Unseen')}</w:txbxContent></wps:wsp>", names='hidden="1"'))
    )
    assert (document.text, in_layer(document, Layer.HIDDEN)) == ("Seen", ["Unseen"])


def test_word_art_is_text(read):
    assert read(p('<w:r><w:pict><v:shape><v:textpath string="DRAFT"/></v:shape></w:pict></w:r>')).text == "DRAFT"


def test_an_embedded_object_is_reported_with_its_program(read):
    document = read(
        p("See the figures here:", '<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>')
    )
    assert [(one.code, "Excel.Sheet.12" in one.message) for one in document.warnings] == [("unread-content", True)]


def test_a_linked_picture_is_named_and_not_fetched(read):
    document = read(p("A sentence of some length.", picture("far")), links={"far": "https://example.invalid/a.png"})
    assert [(one.code, one.severity) for one in document.warnings] == [("unread-content", "info")]
