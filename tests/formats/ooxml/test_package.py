import io
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msoffcrypto.format.ooxml import OOXMLFile

from inspector.model import (
    DocumentExtractionError,
    DocumentLimitError,
    DocumentReadError,
    EncryptedDocumentError,
    Limits,
    UnsupportedDocumentFormatError,
)
from tests.formats.docx.building import (
    WORD,
    abstract,
    alarms,
    deleted,
    drawing,
    field,
    item,
    level,
    lines,
    note,
    num,
    p,
    packed,
    parts,
    picture,
    png,
    r,
    reference,
    section,
    style,
    tbl,
    tc,
    text_box,
    tr,
    val,
)

BODY = "The supplier delivers the goods."


RICH = parts(
    p(BODY)
    + p("Fees", reference("footnote", 1), style="H")
    + item("Pay", 1)
    + tbl(tr(tc("a", properties=val("gridSpan", 2) + val("vMerge", "restart"))), tr(tc(properties="<w:vMerge/>"), "b"))
    + p(field(r"LISTNUM \l 2"), deleted("old"), r("red", val("color", "FF0000") + val("sz", 20)), text_box(p("Boxed")))
    + p(picture("logo", crop='l="100"', points=(9, 9)), drawing('<c:chart r:id="chart1"/>'), reference("comment", 1))
    + p('<w:r><w:sym w:font="Symbol" w:char="F061"/></w:r>')
    + section(("header1", "default"), extra=f"<w:footnotePr>{val('numStart', 2)}</w:footnotePr>"),
    files={"logo.png": png()},
    styles=style("H", "heading 1", "Normal", val("outlineLvl", 0)) + style("Normal"),
    numbering=abstract(0, level(0, "%1."), level(1, "%1.%2", "lowerRoman")) + num(1, 0, {1: val("startOverride", 2)}),
    footnotes=note("footnote", 1, p("Net.")),
    comments=note("comment", 1, p("Why?")),
    header1=p("Page ", field("PAGE", "1")),
    chart1='<c:ser><c:val><c:pt idx="0" formatCode="d"><c:v>4</c:v></c:pt></c:val></c:ser>',
    settings="<w:evenAndOddHeaders/>",
)


MAIN = "word/document.xml"


def encrypted(members, password):
    # The library cannot write a package that is smaller than one of its sectors.
    OOXMLFile(io.BytesIO(packed(members | {"padding.bin": random.Random(0).randbytes(5000)}))).encrypt(
        password, locked := io.BytesIO()
    )
    return locked.getvalue()


def strict(text):
    return re.sub(
        r"http://schemas.openxmlformats.org/(?!package|markup)(\w+)/2006/", r"http://purl.oclc.org/ooxml/\1/", text
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda name, text: (name, strict(text)),
        lambda name, text: (name, text.replace("UTF-8", "UTF-16").encode("utf-16")),
        lambda name, text: (name, "\ufeff" + text),
        lambda name, text: (name, re.sub(r"\bw(?=:|=)", "ns0", text)),
        lambda name, text: (name.replace("styles", "Styles"), text.replace('Target="styles', 'Target="/word/styles')),
        lambda name, text: (name.replace("document.", "document2."), text.replace("document.xml", "document2.xml")),
    ],
    ids=["strict", "utf-16", "byte order mark", "another prefix", "case and absolute paths", "another main part"],
)
def test_every_way_of_saving_gives_the_same_result(open_word, change):
    members = dict(
        change(name, content) if isinstance(content, str) else (name, content) for name, content in RICH.items()
    )
    usual, other = open_word(RICH), open_word(members)
    assert (other.text, other.warnings) == (usual.text, usual.warnings)


@pytest.mark.parametrize(
    ("name", "main_type", "media_type"),
    [
        ("a.dotx", WORD + "template.main+xml", WORD + "template"),
        (
            "a.docm",
            "application/vnd.ms-word.document.macroEnabled.main+xml",
            "application/vnd.ms-word.document.macroEnabled.12",
        ),
    ],
)
def test_templates_and_files_with_macros_open_as_what_they_are(open_word, name, main_type, media_type):
    document = open_word(parts(p(BODY), main_type=main_type), name)
    assert (document.text, document.metadata.media_type) == (BODY, media_type)


def test_a_password_opens_an_encrypted_file(open_word):
    locked = encrypted(parts(p(BODY)), "пароль")
    assert open_word(locked, password="пароль").text == BODY
    for password, message in ((None, "needs a password"), ("guess", "is wrong")):
        with pytest.raises(EncryptedDocumentError, match=message):
            open_word(locked, password=password)


def test_an_encrypted_spreadsheet_is_named_as_such(open_word):
    members = parts("") | {MAIN: "<workbook/>"}
    members = {
        name.replace(MAIN, "xl/workbook.xml"): text.replace(MAIN, "xl/workbook.xml") for name, text in members.items()
    }
    with pytest.raises(UnsupportedDocumentFormatError, match="Excel spreadsheet"):
        open_word(encrypted(members, "a"), password="a")


@pytest.mark.parametrize(
    "members",
    [
        parts(p("a" * 2_000_000)),
        parts('<w:altChunk r:id="chunk"/>' * 20, {"chunk.txt": "word " * 20_000}),
        parts('<w:altChunk r:id="chunk"/>', {"chunk.docx": packed(parts(p("a" * 2_000_000)))}),
    ],
    ids=["one part", "one part many times", "an embedded file"],
)
def test_unpacking_stops_at_the_limit(open_word, members):
    with pytest.raises(DocumentLimitError, match="1 MB for unpacked XML"):
        open_word(members, limits=Limits(max_xml_mb=1))


def test_entities_are_not_expanded_and_other_files_are_not_read(open_word, tmp_path):
    (side := tmp_path / "side.txt").write_text("private")
    laughs = "".join(f'<!ENTITY e{number + 1} "{f"&e{number};" * 10}">' for number in range(9))
    for used in ("&side;", "&e1;", "&e9;"):
        declared = f'?><!DOCTYPE d [<!ENTITY side SYSTEM "{side.as_uri()}"><!ENTITY e0 "ha">{laughs}]>'
        members = parts(p(BODY) + f"<w:p><w:r><w:t>a{used}b</w:t></w:r></w:p>")
        document = open_word(members | {MAIN: members[MAIN].replace("?>", declared)})
        assert lines(document) in ([BODY, "ab"], [BODY, f"a{used}b"])
        assert "damaged-file" in alarms(document)


@pytest.mark.parametrize("depth", [20, 80, 1500])
@pytest.mark.parametrize(
    "wrap",
    [
        "<w:tbl><w:tr><w:tc>{}</w:tc><w:tc/></w:tr></w:tbl>",
        "<w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>",
        "<w:p><w:pict><w:txbxContent>{}</w:txbxContent></w:pict></w:p>",
        "<w:tbl>{}</w:tbl>",
        "<w:fldSimple>{}</w:fldSimple>",
        "<m:f><m:num>{}</m:num></m:f>",
    ],
)
def test_deep_nesting_loses_no_text(read, wrap, depth):
    before, after = wrap.split("{}")
    for times in (depth, depth * 3):
        assert re.findall(
            "[A-Z][a-z]+", read(p("First"), before * times, p("Deep"), after * times, p("Last")).text
        ) == ["First", "Deep", "Last"]


def test_a_broken_tag_costs_no_more_than_its_paragraph(open_word):
    members = parts(p("One") + "<w:p a=1><w:r</w:p>" + p("Two & a half") + p("Three"))
    document = open_word(members | {MAIN: members[MAIN][:-60]})
    assert lines(document)[:2] == ["One", "Two & a half"]
    assert [(one.code, one.severity) for one in document.warnings if one.code != "little-text"] == [
        ("damaged-file", "error")
    ]


def test_an_ampersand_that_a_generator_did_not_escape_is_text(read):
    assert read(p("<w:r><w:t>Smith & Sons &lt;AS&gt;</w:t></w:r>")).text == "Smith & Sons <AS>"


def test_a_wrong_checksum_is_reported_and_the_text_is_kept(open_word):
    data = bytearray(packed(parts(p(BODY))))
    data[data.rindex(b"PK\x01\x02") + 16] ^= 1
    document = open_word(bytes(data))
    assert (document.text, alarms(document)) == (BODY, {"damaged-file"})


@pytest.mark.parametrize("name", sorted(set(RICH) - {MAIN, "[Content_Types].xml"}))
@pytest.mark.parametrize("content", [None, "", "<a><b>", b"\xff\0junk", "<other/>"])
def test_a_missing_or_broken_side_part_never_loses_the_body(open_word, name, content):
    members = {key: value for key, value in (RICH | {name: content}).items() if value is not None}
    assert BODY in open_word(members).text


def test_a_file_without_its_body_says_so(open_word):
    with pytest.raises(DocumentReadError, match=r"no body of text.*is missing.*document\.xml"):
        open_word({name: content for name, content in RICH.items() if name != MAIN})


ATTRIBUTES = [
    (name, match.span())
    for name, text in RICH.items()
    if isinstance(text, str)
    for match in re.finditer(r'(?<= )(?!xmlns|version|encoding)[\w:]+="[^"]*"', text)
]


ODD = ["", "-1", "0", "9", "1e999", "99999999999999999999", "D800", "²", "%9", "../..", "on"]


@given(
    st.lists(
        st.tuples(st.sampled_from(ATTRIBUTES), st.none() | st.sampled_from(ODD)),
        min_size=4,
        max_size=12,
        unique_by=lambda one: one[0],
    )
)
def test_odd_and_missing_attributes_never_lose_the_body(open_word, changes):
    members = dict(RICH)
    for (name, (start, end)), value in sorted(changes, key=lambda one: one[0], reverse=True):
        text = members[name]
        members[name] = (
            text[:start] + ("" if value is None else f'{text[start:end].partition("=")[0]}="{value}"') + text[end:]
        )
    assert BODY in open_word(members).text


@given(st.integers(4, len(packed(RICH)) - 1), st.binary(min_size=1, max_size=4))
def test_a_corrupted_file_opens_or_names_its_fault(open_word, at, junk):
    data, message = packed(RICH), ""
    try:
        open_word(data[:at] + junk + data[at + len(junk) :])
    except DocumentExtractionError as error:
        message = error.message
    assert "parser failed" not in message
