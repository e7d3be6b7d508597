"""Text that MuPDF misjudges: without size, in the colourant None, or in optional content."""

import pymupdf
import pytest

from inspector.formats.pdf.reader import PdfReader
from inspector.model import Box, Options
from tests.formats.pdf.making import (
    AT,
    BAR,
    PROSE,
    SECRET,
    add_content,
    alarms,
    new_page,
    only,
    read,
    saved,
    shows,
    words,
)

TINT = "/DeviceGray <</FunctionType 2/Domain[0 1]/C0[1]/C1[0]/N 1>>"
NONE = f"[/Separation/None {TINT}]"


def add_resource(page, path, source):
    document = page.parent
    resources = int(document.xref_get_key(page.xref, "Resources")[1].split()[0])
    document.xref_set_key(resources, path, source)


def add_stream(page, source, content):
    xref = page.parent.get_new_xref()
    page.parent.update_object(xref, source)
    page.parent.update_stream(xref, content)
    return xref


def has_ink(page, folder):
    bitmap = PdfReader(pymupdf.open(saved(page, folder)), Options()).render(1, 160, Box(*BAR))
    return min(bitmap.samples) < 200


@pytest.mark.parametrize(
    "operators",
    [
        shows(SECRET, extra="/helv 0 Tf"),
        shows(SECRET, extra="/helv 0.0000001 Tf"),
        shows(SECRET, extra="/helv 0 Tf 3 Tr"),
        shows(SECRET, extra="/helv 0 Tf 2 Tr"),
        shows(SECRET, extra="0 Tz"),
        f"BT /helv 11 Tf 1 0 0 0 72 400 Tm ({SECRET}) Tj ET",
        f"BT /helv 11 Tf 1 1 1 1 72 400 Tm ({SECRET}) Tj ET",
        "0 0 0 1 72 0 cm " + shows(SECRET),
    ],
)
def test_text_without_size_is_hidden_and_quoted(operators, tmp_path):
    page = new_page()
    add_content(page, operators)
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (PROSE, ["hidden-text"])
    assert only(document, "hidden-text").message.endswith(f"“{SECRET}”")


@pytest.mark.parametrize(
    ("space", "operators", "shown"),
    [
        (NONE, "/Spot cs 1 scn", False),
        (f"[/DeviceN[/None] {TINT}]", "/Spot cs 1 scn", False),
        (NONE, "/Spot CS 1 SCN 1 Tr", False),
        (NONE, "/Spot cs 1 scn 2 Tr", True),
        (NONE, "/Spot cs 1 scn 0 g", True),
        (NONE, "q /Spot cs 1 scn Q", True),
        (f"[/Separation/Gold {TINT}]", "/Spot cs 1 scn", True),
    ],
)
def test_the_colourant_none_marks_nothing(space, operators, shown, tmp_path):
    page = new_page()
    add_resource(page, "ColorSpace/Spot", space)
    add_content(page, f"{operators} {shows(SECRET)}")
    document = read(page, tmp_path)
    assert (SECRET in words(document), has_ink(page, tmp_path)) == (shown, shown)
    assert [SECRET in warning.message for warning in document.warnings] == ([] if shown else [True])


@pytest.mark.parametrize("cover", ["/Spot cs 1 scn 68 437 162 17 re f", "162 0 0 17 68 437 cm /Picture Do"])
def test_a_cover_in_the_colourant_none_hides_nothing(cover, tmp_path):
    page = new_page()
    add_resource(page, "ColorSpace/Spot", NONE)
    picture = add_stream(page, f"<</Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace{NONE}>>", b"\xff")
    add_resource(page, "XObject/Picture", f"{picture} 0 R")
    add_content(page, f"{shows(SECRET)} {cover}")
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (f"{PROSE} {SECRET}", [])


CONDITIONS = [
    ("/OCGs[{on} {off}]", True),
    ("/OCGs[{on} {off}]/P/AllOn", False),
    ("/OCGs[{on} {on}]/P/AllOn", True),
    ("/OCGs[{on} {off}]/P/AnyOff", True),
    ("/OCGs {on}/P/AnyOff", False),
    ("/OCGs[{on} {off}]/P/AllOff", False),
    ("/OCGs {off}/P/AllOff", True),
    ("/OCGs[null]/P/AllOn", True),
    ("/VE[/And {on} {off}]", False),
    ("/OCGs {off}/VE[/Or {off} [/Not {off}]]", True),
    ("/VE[/Not [/Or {on} {off}]]", False),
]


@pytest.mark.parametrize("case", CONDITIONS)
@pytest.mark.parametrize("carrier", ["content", "form", "picture", "note"])
def test_optional_content_follows_its_membership(case, carrier, tmp_path):
    (condition, shown), page = case, new_page()
    groups = {state: f"{page.parent.add_ocg(state, on=state == 'on')} 0 R" for state in ("on", "off")}
    membership = f"<</Type/OCMD{condition.format(**groups)}>>"
    if carrier == "content":
        add_resource(page, "Properties/Part", membership)
        add_content(page, f"/OC /Part BDC {shows(SECRET)} EMC")
    elif carrier == "form":
        form = add_stream(page, f"<</Subtype/Form/BBox[0 0 595 842]/OC{membership}>>", shows(SECRET).encode())
        add_resource(page, "XObject/Part", f"{form} 0 R")
        add_content(page, "/Part Do")
    elif carrier == "picture":
        picture = page.insert_image(BAR, pixmap=pymupdf.Pixmap(pymupdf.csGRAY, 1, 1, b"\0", False))
        page.parent.xref_set_key(picture, "OC", membership)
    else:
        page.parent.xref_set_key(page.add_rect_annot(BAR).xref, "OC", membership)
    assert has_ink(page, tmp_path) == shown
    if carrier in ("content", "form"):
        document = read(page, tmp_path)
        assert (SECRET in words(document), alarms(document)) == (shown, [] if shown else ["hidden-text"])


@pytest.mark.parametrize(
    ("group", "configuration", "shown"),
    [
        ("", "/BaseState/OFF", False),
        ("", "/BaseState/OFF/ON[{0}]", True),
        ("/Usage<</View<</ViewState/OFF>>>>", "/AS[<</Event/View/Category[/View]/OCGs[{0}]>>]", False),
        ("/Usage<</View<</ViewState/ON>>>>", "/OFF[{0}]/AS[<</Event/View/Category[/View]/OCGs[{0}]>>]", True),
        ("/Usage<</View<</ViewState/ON>>>>", "/OFF[{0}]", False),
        ("/Usage<</Print<</PrintState/OFF>>>>", "/AS[<</Event/Print/Category[/Print]/OCGs[{0}]>>]", True),
        ("/Intent/Design", "", True),
    ],
)
def test_a_group_has_the_state_that_the_default_configuration_gives_it(group, configuration, shown, tmp_path):
    page = new_page()
    made = page.parent
    xref = made.add_ocg("part")
    page.insert_text(AT, SECRET, oc=xref)
    made.update_object(xref, f"<</Type/OCG/Name(part){group}>>")
    made.xref_set_key(made.pdf_catalog(), "OCProperties/D", f"<<{configuration.format(f'{xref} 0 R')}>>")
    assert (SECRET in words(read(page, tmp_path)), has_ink(page, tmp_path)) == (shown, shown)


def test_an_empty_compressed_stream_is_a_blank_page_and_no_damage(tmp_path):
    page = new_page().parent.new_page()
    stream = add_stream(page, "<<>>", b"")
    page.parent.xref_set_key(stream, "Filter", "/FlateDecode")
    page.set_contents(stream)
    document = read(page, tmp_path)
    assert ([page.verdict for page in document.pages], alarms(document)) == (["ok", "blank"], [])


@pytest.mark.parametrize("name", ["T_h", "T_h.alt", "uni0054_h"])
def test_a_ligature_that_has_only_a_name_gives_all_its_letters(name, tmp_path):
    page = new_page()
    glyph = add_stream(page, "<<>>", b"1000 0 d0 50 0 900 700 re f")
    add_resource(
        page,
        "Font/Joined",
        f"<</Type/Font/Subtype/Type3/FontBBox[0 0 1000 1000]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 1/LastChar 1"
        f"/Widths[1000]/Encoding<</Differences[1/{name}]>>/CharProcs<</{name} {glyph} 0 R>>>>",
    )
    add_content(page, "BT 72 400 Td /Joined 11 Tf <01> Tj /helv 11 Tf (e ferry sails at noon.) Tj ET")
    assert "The ferry sails at noon." in words(read(page, tmp_path))
