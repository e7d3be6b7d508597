import io
import struct
import zipfile

import openpyxl
import pptx
import pytest
from pptx.chart.data import CategoryChartData

from tests.formats.docx.building import p, packed, parts, r
from tests.formats.mail.building import BODY, alarms, compound_file, listed, read
from tests.formats.pdf.making import new_page

INNER = packed(parts(p("Rye costs more.")))
OFFICE = 'xmlns:o="urn:schemas-microsoft-com:office:office"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def with_object(content, program="Package", properties=""):
    embedded = f'<o:OLEObject {OFFICE} ProgID="{program}" r:id="one"/>'
    run = f"<w:r><w:rPr>{properties}</w:rPr><w:object>{embedded}</w:object></w:r>"
    return read(packed(parts(p(r(BODY), run), files={"one.bin": content})), "a.docx")


def packaged(name, content):
    data = b"\2\0%b\0C:\\%b\0\0\0\3\0" % (name, name) + struct.pack("<I2sI", 2, b"t", len(content)) + content
    return compound_file({"\1Ole10Native": struct.pack("<I", len(data)) + data})


@pytest.mark.parametrize(
    "content",
    [
        INNER,
        compound_file({"Package": INNER}),
        compound_file({"CONTENTS": new_page("Rye costs more.").parent.tobytes()}),
        packaged(b"rye.txt", b"Rye costs more."),
    ],
    ids=["package", "wrapped package", "PDF", "any file"],
)
def test_a_file_in_a_word_object_is_an_attachment(content):
    document = with_object(content)
    assert (document.text, alarms(document)) == (f"{BODY}\n\nRye costs more.", [])


def test_a_formula_and_a_hidden_object_stay_unread():
    formula = with_object(compound_file({"Equation Native": b"x"}), "Equation.3")
    for document in formula, with_object(INNER, properties="<w:vanish/>"):
        assert (document.text, listed(document), alarms(document)) == (BODY, [], [("unread-content", "document")])


def test_a_slides_object_is_an_attachment_and_its_charts_workbook_is_not():
    deck, values = pptx.Presentation(), CategoryChartData()
    values.categories = ["Rye"]
    values.add_series("Tonnes", [4])
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    shapes.add_chart(pptx.enum.chart.XL_CHART_TYPE.PIE, 0, 0, 3_000_000, 3_000_000, values)
    shapes.add_ole_object(io.BytesIO(INNER), pptx.enum.shapes.PROG_ID.DOCX, 4_000_000, 0)
    deck.save(data := io.BytesIO())
    document = read(data.getvalue(), "a.pptx")
    assert ([one.metadata.kind for one in document.attachments], alarms(document)) == (["docx"], [])


def test_a_sheets_object_is_an_attachment():
    book = openpyxl.Workbook()
    book.active["A1"] = BODY
    book.save(data := io.BytesIO())
    with zipfile.ZipFile(data) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    objects = f'<oleObjects><oleObject xmlns:r="{RELATIONS}" r:id="one"/></oleObjects></worksheet>'
    members["xl/worksheets/sheet1.xml"] = members["xl/worksheets/sheet1.xml"].replace(b"</worksheet>", objects.encode())
    link = f'<Relationship Id="one" Type="{RELATIONS}/package" Target="../embeddings/rye.docx"/>'
    members["xl/worksheets/_rels/sheet1.xml.rels"] = f"<Relationships>{link}</Relationships>"
    document = read(packed(members | {"xl/embeddings/rye.docx": INNER}), "a.xlsx")
    assert (listed(document), alarms(document)) == ([("rye.docx", "ok")], [])
