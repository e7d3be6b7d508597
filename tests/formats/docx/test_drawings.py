import struct

import pytest

from inspector.formats import docx
from inspector.intake import Source
from inspector.model import BlockKind, Layer, Options
from tests.formats.docx.building import (
    alarms,
    code,
    drawing,
    in_layer,
    lines,
    mark,
    p,
    packed,
    parts,
    picture,
    png,
    tbl,
    tc,
    text_box,
    tr,
)

PASSAGE = (
    "The supplier delivers the goods to the warehouse within",
    "fourteen days of the order. Each pallet carries a label",
    "with the batch number and the date of manufacture.",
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


def points(name, *values, form=""):
    listed = "".join(f'<c:pt idx="{index}"><c:v>{value}</c:v></c:pt>' for index, value in enumerate(values))
    return f"<c:{name}><c:numCache><c:formatCode>{form}</c:formatCode>{listed}</c:numCache></c:{name}>"


def test_a_chart_gives_its_title_and_its_values_as_it_shows_them(read):
    days = points("cat", 45292, 45293, form="m/d/yyyy")
    series = f"<c:ser>{points('tx', 'Rain')}{days}{points('val', '4.4000000000000004', 2, form='General')}</c:ser>"
    series += f"<c:ser>{points('tx', 'Share')}{days}{points('val', 0.07, 0.5, form='0%')}</c:ser>"
    chart = f"<c:chart><c:title><a:p><a:r><a:t>Weather</a:t></a:r></a:p></c:title>{series}</c:chart>"
    document = read(p(drawing('<c:chart r:id="chart1"/>')), chart1=chart)
    assert lines(document) == ["Weather", "| Rain | Share", "2024-01-01 | 4.4 | 7%", "2024-01-02 | 2 | 50%"]


def test_smart_art_is_an_outline_even_if_its_links_run_in_a_circle(read):
    nodes = "".join(
        f'<dgm:pt modelId="{name}"><a:p><a:r><a:t>{name}</a:t></a:r></a:p></dgm:pt>'
        for name in ("Tax", "Sales", "Board")
    )
    links = ("0", "Board", 0), ("Board", "Tax", 1), ("Board", "Sales", 0), ("Tax", "Board", 0)
    model = (
        '<dgm:pt modelId="0" type="doc"/>'
        + nodes
        + "".join(f'<dgm:cxn srcId="{a}" destId="{b}" srcOrd="{at}"/>' for a, b, at in links)
    )
    document = read(p(drawing('<dgm:relIds r:dm="diagramData"/>')), diagramData=model)
    assert (lines(document), [block.level for block in document.blocks]) == (["• Board", "• Sales", "• Tax"], [1, 2, 2])


def test_an_embedded_object_is_reported_with_its_program(read):
    document = read(
        p("See the figures here:", '<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>')
    )
    assert [(one.code, "Excel.Sheet.12" in one.message) for one in document.warnings] == [("unread-content", True)]


def test_a_picture_is_a_block_that_can_be_handed_out_even_from_a_cell(read, tmp_path):
    logo = png("Acme")
    body, files = (
        tbl(tr(tc(p("Logo", picture("logo", points=(40, 20), names='descr="A red fox"'))), "b")),
        {"logo.png": logo},
    )
    document = read(body, files=files)
    _, block = document.blocks
    assert (block.kind, document.text, alarms(document)) == (BlockKind.IMAGE, "Logo | b", set())
    assert in_layer(document, Layer.FURNITURE) == ["A red fox"]
    (tmp_path / "snapshot").write_bytes(packed(parts(body, files)))
    assert docx.picture(Source(tmp_path / "snapshot", "a.docx", "docx", 0, ""), Options(), block.picture) == (
        logo,
        ".png",
    )


def test_a_picture_of_text_raises_a_warning_and_ocr_reads_what_is_not_cropped_away(open_word):
    members = parts(p(picture("scan", crop='b="30000"')), {"scan.png": png(*PASSAGE, "", "Secret margin")})
    unread, recognised = open_word(members), open_word(members, ocr="auto")
    assert (unread.text, alarms(unread)) == ("", {"text-in-image"})
    assert lines(recognised) == list(PASSAGE)
    assert "text-recognised" in [one.code for one in recognised.warnings]


def test_a_metafile_gives_the_text_that_it_draws(open_word):
    def record(height, text):
        string = text.encode("utf-16-le")
        return struct.pack("<II28xiiIII20x", 84, 76 + len(string), 0, height, len(text), 76, 0) + string

    header = struct.pack("<II32x4s44x", 1, 88, b" EMF")
    members = parts(
        p(picture("sheet")), {"sheet.emf": header + record(0, "Rent") + record(0, "1200") + record(9, "Fuel")}
    )
    assert open_word(members, ocr="auto").text == "Rent 1200\nFuel"


def test_a_linked_picture_is_named_and_not_fetched(read):
    document = read(p("A sentence of some length.", picture("far")), links={"far": "https://example.invalid/a.png"})
    assert [(one.code, one.severity) for one in document.warnings] == [("unread-content", "info")]


PAGE = "<h1>Annex</h1><p>Café <span hidden>unseen</span>terms</p>"
ARCHIVE = "MIME-Version: 1.0\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n" + PAGE.replace(
    "é", "=C3=A9"
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("chunk.html", PAGE),
        ("chunk.mht", ARCHIVE),
        ("chunk.txt", "Annex\r\nCafé terms"),
        ("chunk.docx", packed(parts(p("Annex") + p("Café terms")))),
    ],
    ids=lambda value: value if value[:5] == "chunk" else "",
)
def test_embedded_content_is_read_in_its_place(read, name, content):
    document = read(p("Before"), '<w:altChunk r:id="chunk"/>', p("After"), files={name: content})
    assert lines(document) == ["Before", "Annex", "Café terms", "After"]


def test_embedded_content_of_an_unknown_kind_or_depth_is_reported(read):
    chunk = '<w:altChunk r:id="chunk"/>'
    nested = b""
    for _ in range(8):
        nested = packed(parts(chunk, {"chunk.docx": nested}))
    for files in ({"chunk.docx": nested}, {"chunk.bin": b"\0\1"}):
        document = read(p("Body"), chunk, files=files)
        assert (document.text, alarms(document)) == ("Body", {"unread-content"})
