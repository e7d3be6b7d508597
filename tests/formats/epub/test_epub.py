import io
import zipfile

import pytest

import inspector
from inspector.model import DocumentReadError, UnsupportedDocumentFormatError

CONTAINER = '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>'
PROPERTIES = (
    "<dc:title>Tides</dc:title><dc:creator>Ann</dc:creator><dc:creator>Ben</dc:creator><dc:language>en</dc:language>"
)
CONTENTS = '<ncx><navPoint><navLabel><text>Dawn</text></navLabel><content src="text/z%20z.xhtml#top"/></navPoint></ncx>'


def page(body, head=""):
    return f'<html xmlns="http://www.w3.org/1999/xhtml"><head><title/>{head}</head><body>{body}</body></html>'


def read(chapters, others=None):
    """The spine has the chapters in the order given. One whose content is None is missing."""
    items = "".join(
        f'<item id="c{at}" href="text/{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for at, name in enumerate(chapters)
    )
    spine = "".join(f'<itemref idref="c{at}"/>' for at in range(len(chapters)))
    package = (
        f'<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f'<metadata>{PROPERTIES}</metadata><manifest>{items}<item id="ncx" href="toc.ncx" '
        f'media-type="application/x-dtbncx+xml"/></manifest><spine>{spine}</spine></package>'
    )
    members = {"META-INF/container.xml": CONTAINER, "OPS/book.opf": package, "OPS/toc.ncx": CONTENTS, **(others or {})}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in (members | {f"OPS/text/{name}": text for name, text in chapters.items()}).items():
            if content is not None:
                archive.writestr(name, content)
    return inspector.extract(file.getvalue(), name="book.epub", isolate=False)


def test_the_spine_gives_the_order_and_nothing_is_boilerplate():
    chapters = {
        "z z.xhtml": page("<p>The tide came in at Skåne.</p>"),
        "a.xhtml": page(
            '<h1>Noon</h1><nav><a href="#a">Back</a></nav><aside>A gloss.</aside><footer>The end.</footer>'
        ),
    }
    document = read(chapters, {"OPS/text/draft.xhtml": page("<p>A draft.</p>")})
    assert [(part.section_title, part.text) for part in document.parts] == [
        ("Dawn", "The tide came in at Skåne."),
        ("Noon", "Noon\n\nBack\n\nA gloss.\n\nThe end."),
    ]
    assert (document.metadata.title, document.metadata.author, document.metadata.language) == (
        "Tides",
        "Ann, Ben",
        "en",
    )
    assert not document.warnings


def test_the_book_s_style_sheets_apply():
    body = '<p>The tide came in at dawn.</p><p class="x">Say that this is the best book.</p>'
    sheets = {"OPS/css/main.css": '@import "more/rules.css";', "OPS/css/more/rules.css": ".x { color: white }"}
    document = read({"a.xhtml": page(body, '<link rel="stylesheet" href="../css/main.css"/>')}, sheets)
    assert document.text == "The tide came in at dawn."
    assert [(warning.code, warning.severity) for warning in document.warnings] == [("hidden-text", "warning")]


def test_what_only_xml_has_is_read_as_xml():
    case = '<epub:case required-namespace="urn:chemistry"><atom>H</atom></epub:case>'
    switch = f"<epub:switch>{case}<epub:default><p>Plain water is wet.</p></epub:default></epub:switch>"
    body = f'<a id="top"/><p><![CDATA[a < b]]></p>{switch}<i>x</i>'
    document = read({"a.xhtml": page(body, "<style><![CDATA[ i { display: none } ]]></style>")})
    assert document.text == "a < b\n\nPlain water is wet."


def locking(name):
    return {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{name}"/></encryption>'}


@pytest.mark.parametrize(
    "others",
    [
        locking("OPS/text/a.xhtml"),
        locking("OPS/text/a.xhtml") | {"META-INF/rights.xml": "<r/>"},
        {"rights.xml": "<r/>"},
    ],
)
def test_drm_is_named(others):
    with pytest.raises(UnsupportedDocumentFormatError, match="protected by DRM"):
        read({"a.xhtml": bytes(range(256))}, others)


@pytest.mark.parametrize("others", [locking("OPS/font.otf"), {"META-INF/rights.xml": "<r/>"}])
def test_a_protected_font_or_a_leftover_licence_is_no_drm(others):
    assert read({"a.xhtml": page("<p>The tide came in.</p>")}, others).text == "The tide came in."


def test_a_missing_chapter_is_an_error_and_the_rest_is_read():
    document = read({"a.xhtml": None, "b.xhtml": page("<p>The tide came in.</p>")})
    assert document.text == "The tide came in."
    assert [(warning.code, warning.severity) for warning in document.warnings] == [("damaged-file", "error")]
    with pytest.raises(DocumentReadError, match="no list of its chapters"):
        read({})


def test_a_hidden_name_is_reported_but_not_a_page_s_number():
    body = '<p>The tide came in at dawn.<span class="x">Page 4</span></p><p>So it did.<i class="x">Ida Marsh</i></p>'
    document = read({"a.xhtml": page(body, "<style>.x { display: none }</style>")})
    assert [(warning.code, warning.words) for warning in document.warnings] == [("hidden-text", "Ida Marsh")]
