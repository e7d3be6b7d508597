"""OpenDocument spreadsheets as programs store them, and a LibreOffice that lacks a component."""

import zipfile

import pytest

from inspector.formats.libreoffice import conversion
from inspector.model import DocumentLimitError, UnsupportedDocumentFormatError
from tests.formats.xlsx.workbooks import alarms, body, needs_libreoffice, read

MEDIA_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
ODF = "urn:oasis:names:tc:opendocument:xmlns"
NAMESPACES = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text", "style", "manifest"))
NAMESPACES += f' xmlns:fo="{ODF}:xsl-fo-compatible:1.0" xmlns:of="{ODF}:of:1.2"'
STYLES = """<style:style style:name="black" style:family="table-cell">
<style:table-cell-properties fo:background-color="#000000"/></style:style>"""


def row(text, kind="string", attributes="", repeats=1):
    cell = f'<table:table-cell office:value-type="{kind}" {attributes}><text:p>{text}</text:p></table:table-cell>'
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cell}</table:table-row>'


def spreadsheet(path, *rows):
    entry = '<manifest:file-entry manifest:full-path="{}" manifest:media-type="{}"/>'.format
    entries = entry("/", MEDIA_TYPE) + entry("content.xml", "text/xml")
    content = f"<office:automatic-styles>{STYLES}</office:automatic-styles><office:body><office:spreadsheet>"
    content += f'<table:table table:name="Stock">{"".join(rows)}</table:table></office:spreadsheet></office:body>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", MEDIA_TYPE)
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {NAMESPACES}>{entries}</manifest:manifest>")
        archive.writestr("content.xml", f"<office:document-content {NAMESPACES}>{content}</office:document-content>")
    return path


@needs_libreoffice
def test_cells_read_as_their_author_saw_them(tmp_path):
    empty = '<table:table-cell table:style-name="black" table:number-columns-repeated="9"/>'
    path = spreadsheet(
        tmp_path / "stock.ods",
        row("1.234,50", "float", 'office:value="1234.5"'),
        row("05.03.20", "date", 'office:date-value="2020-03-05" table:formula="of:=TODAY()"'),
        row("White by itself", attributes='table:style-name="black"'),
        f'<table:table-row table:number-rows-repeated="1048000">{empty}</table:table-row>',
    )
    document = read(path)
    assert (body(document), alarms(document)) == ("1.234,50\n05.03.20\nWhite by itself", [])


def test_cells_that_are_repeated_past_the_limit_are_refused_before_they_are_made(tmp_path):
    path = spreadsheet(tmp_path / "bomb.ods", row("x", attributes='table:number-columns-repeated="999"', repeats=10**6))
    with pytest.raises(DocumentLimitError, match="cells"):
        read(path)


def test_a_missing_component_is_named_with_its_package(tmp_path, monkeypatch):
    for name in "soffice", "soffice.bin", "swriter":
        (tmp_path / name).touch()
    monkeypatch.setattr(conversion, "find_program", lambda: str(tmp_path / "soffice"))
    with pytest.raises(UnsupportedDocumentFormatError, match="LibreOffice Calc, which is not installed") as caught:
        read(spreadsheet(tmp_path / "stock.ods", row("Oak")))
    assert "apt install libreoffice-calc" in caught.value.remedy


@needs_libreoffice
def test_a_signature_is_noticed_though_the_conversion_drops_it(tmp_path):
    with zipfile.ZipFile(path := spreadsheet(tmp_path / "stock.ods", row("Flour")), "a") as archive:
        archive.writestr("META-INF/documentsignatures.xml", "<document-signatures/>")
    assert dict(read(path).metadata.extra)["signatures"] == "1 digital signature: present, not validated"
