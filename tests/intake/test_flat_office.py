import pytest

import inspector
from inspector.model import UnsupportedDocumentFormatError

ROOTS = {
    "Word 2003 XML": '<w:wordDocument xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml">',
    "Excel 2003 XML": '<Workbook\n xmlns="urn:schemas-microsoft-com:office:spreadsheet">',
    "flat OPC": '<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">',
    "flat OpenDocument": '<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0">',
}


@pytest.mark.parametrize(("name", "encoding"), [("a.xml", "utf-8"), ("a.doc", "utf-8-sig"), ("a.xls", "utf-16")])
@pytest.mark.parametrize("kind", ROOTS)
def test_an_office_file_in_one_xml_file_is_refused_by_name(kind, name, encoding):
    markup = f'<?xml version="1.0"?>\r\n<?mso-application progid="Any"?><!-- saved -->{ROOTS[kind]}'
    with pytest.raises(UnsupportedDocumentFormatError, match=kind):
        inspector.extract(markup.encode(encoding), name=name, isolate=False)


@pytest.mark.parametrize(
    "text", ['<document lang="en">Notes</document>', f"Such a file starts with {ROOTS['flat OPC']}"]
)
def test_other_xml_and_a_text_about_these_formats_are_read(text):
    assert inspector.extract(text.encode(), name="a.txt", isolate=False).text == text
