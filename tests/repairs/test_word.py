"""Repairs of Word files, through the API. The copies are read with `zipfile`, python-docx and LibreOffice."""

import io
import random
import shutil
import zipfile

import docx
import pytest
from PIL import Image, ImageChops

import inspector
from inspector.formats.libreoffice.conversion import find_program
from inspector.formats.ooxml.encryption import encrypted
from inspector.repairs import RepairError
from tests.formats.docx.building import (
    alarms,
    deleted,
    field,
    inserted,
    lines,
    note,
    p,
    packed,
    parts,
    picture,
    png,
    r,
    reference,
    tbl,
    text_box,
    tr,
    val,
)
from tests.formats.docx.shapes import floating, shape
from tests.formats.docx.test_against_rendering import COLOURS, EXAMPLES, PAGE, WAYS, rendered, styles

NAME = "Ottoline Zabriskie"
BLACKED_OUT = val("color", "000000") + val("highlight", "black")
HIDDEN = "<w:vanish/>"
WITNESS = p("The witness, ", r(NAME, BLACKED_OUT), ", lives by the harbour.")
DELETED_MARK = '<w:rPr><w:del w:id="7" w:author="Ann"/></w:rPr>'


@pytest.fixture
def repair(tmp_path):
    def run(members, keep=(), **settings):
        (original := tmp_path / "file.docx").write_bytes(members if isinstance(members, bytes) else packed(members))
        return inspector.repair(original, tmp_path / "copy.docx", keep=keep, isolate=False, **settings)

    return run


def stored(copy):
    """The names and contents of all members."""
    with zipfile.ZipFile(copy.path) as archive:
        return " ".join(f"{name} {archive.read(name).decode('latin-1')}" for name in archive.namelist())


def paragraphs(copy):
    return [" ".join(paragraph.text.split()) for paragraph in docx.Document(copy.path).paragraphs]


def with_properties(members, **values):
    listed = "".join(f"<dc:{name}>{value}</dc:{name}>" for name, value in values.items())
    kind = "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"
    link = f'<Relationship Id="core" Type="{kind}" Target="docProps/core.xml"/></Relationships>'
    return members | {
        "docProps/core.xml": f'<core xmlns:dc="http://purl.org/dc/elements/1.1/">{listed}</core>',
        "_rels/.rels": members["_rels/.rels"].replace("</Relationships>", link),
    }


def test_a_redacted_name_is_gone_and_its_bar_stays(repair):
    copy = repair(parts(WITNESS))
    assert copy.clean
    assert "Zabriskie" not in stored(copy)
    assert paragraphs(copy) == ["The witness, , lives by the harbour."]
    bar = docx.Document(copy.path).paragraphs[0].runs[1]
    assert bar.font.highlight_color == docx.enum.text.WD_COLOR_INDEX.BLACK
    assert bar.text.isspace()
    assert all("Zabriskie" not in change.message for change in copy.changes)


def test_the_blanks_do_not_tell_the_lengths_of_the_words(repair):
    copy = repair(parts(p("The witness is ", r("Li Wolfeschlegelstein", BLACKED_OUT), ", who lives by the harbour.")))
    first, second = docx.Document(copy.path).paragraphs[0].runs[1].text.rstrip("\xa0").split(" ")
    assert abs(len(first) - len(second)) <= 1


REPEATS = {
    "link": parts(
        WITNESS + p(f'<w:hyperlink r:id="l">{r("Profile")}</w:hyperlink>'), links={"l": "https://x.example/zabriskie"}
    ),
    "field": parts(WITNESS + p(field('HYPERLINK "mailto:o.zabriskie@example.org"', "Write"))),
    "bookmark": parts(WITNESS + p('<w:bookmarkStart w:id="1" w:name="Zabriskie"/>', field("REF Zabriskie", "Above"))),
    "description": parts(WITNESS + p(picture("i", names=f'descr="{NAME}"', points=(9, 9))), {"i.png": png()}),
    "picture's name": parts(WITNESS + p(picture("i", points=(9, 9))), {"i.Zabriskie.png": png()}),
    "variable": parts(WITNESS, settings=f'<w:docVars><w:docVar w:name="who" w:val="{NAME}"/></w:docVars>'),
    "title": with_properties(parts(WITNESS), title=f"Statement of {NAME}"),
    "older copy of a text box": parts(p("See the box for the witness.", text_box(WITNESS))),
    "part that nothing uses": parts(WITNESS) | {"word/draft.xml": f"<old>{NAME}</old>"},
}


@pytest.mark.parametrize("members", REPEATS.values(), ids=REPEATS)
def test_no_repeat_of_a_redacted_name_is_left(members, repair):
    copy = repair(members)
    assert "zabriskie" not in stored(copy).lower()
    assert "failed-redaction" not in alarms(copy.check)


def test_a_secret_that_equals_a_colour_spoils_no_markup(repair):
    copy = repair(parts(p("The witness, ", r("Jack Black", BLACKED_OUT), ", lives by the harbour.")))
    assert '"black"' in stored(copy)


def test_a_comment_that_is_kept_loses_the_redacted_name(repair):
    comment = note("comment", 1, p("Is Ms Za", "briskie sure?"), attributes='w:author="Ann"')
    copy = repair(parts(WITNESS + p("Agreed.", reference("comment", 1)), comments=comment), keep="comments")
    assert "briskie" not in stored(copy)
    assert "[Comment by Ann] Is Ms [redacted] sure?" in copy.check.text


def test_a_copy_that_would_hold_a_secret_is_not_written(repair, tmp_path):
    page = f'<p>The witness is <span style="color:black;background:black">{NAME}</span>, of the harbour.</p>'
    with pytest.raises(RepairError, match="not written"):
        repair(parts('<w:altChunk r:id="page"/>', {"page.html": page}))
    assert not (tmp_path / "copy.docx").exists()


def with_embedded(body, inner):
    members = parts(
        body + p('<w:r><w:object><o:OLEObject r:id="inner"/></w:object></w:r>'), {"inner.docx": packed(inner)}
    )
    return members | {(name := "word/_rels/document.xml.rels"): members[name].replace("/image", "/package")}


def test_an_embedded_file_is_repaired_too(repair):
    copy = repair(with_embedded(p("The statement is enclosed below."), parts(WITNESS)))
    assert copy.clean
    assert "lives by the harbour" in copy.check.text
    with zipfile.ZipFile(copy.path) as outer, zipfile.ZipFile(outer.open("word/inner.docx")) as inner:
        assert b"Zabriskie" not in inner.read("word/document.xml")


def test_an_embedded_file_that_shows_a_redacted_name_is_removed(repair):
    copy = repair(with_embedded(WITNESS, parts(p(f"This statement was made by {NAME}."))))
    assert "inner.docx" not in stored(copy)


def test_changes_are_accepted_and_their_author_is_gone(repair):
    row = tr("Old row", properties='<w:del w:id="5" w:author="Ann"/>')
    body = (
        p("The fee is ", deleted("nine hundred"), inserted("seven hundred"), " euros.")
        + p(deleted("A whole clause."), properties=DELETED_MARK)
        + p("One half, ", properties=DELETED_MARK)
        + p("and the other.", deleted("x").replace("<w:delText", '<w:footnoteReference w:id="1"/><w:delText'))
        + tbl(tr("Kept row"), row)
        + tbl(row)
        + p(r("Bold", '<w:b/><w:rPrChange w:id="6" w:author="Ann"><w:rPr/></w:rPrChange>'))
    )
    copy = repair(with_properties(parts(body, footnotes=note("footnote", 1, p("A dropped note."))), creator="Ann"))
    assert copy.clean
    assert paragraphs(copy) == ["The fee is seven hundred euros.", "One half, and the other.", "Bold"]
    assert [[row.cells[0].text for row in table.rows] for table in docx.Document(copy.path).tables] == [["Kept row"]]
    assert not [word for word in ("Ann", "nine hundred", "dropped note", "Old row") if word in stored(copy)]


def test_comments_are_gone_with_their_authors(repair):
    marked = (
        '<w:commentRangeStart w:id="1"/>' + r("The fee is fair and is due in May.") + '<w:commentRangeEnd w:id="1"/>'
    )
    comment = note("comment", 1, p("We could go lower."), attributes='w:author="Ruta Kalnins"')
    people = '<w:person w:author="Ruta Kalnins"/>'.replace("w:author", "x:author")
    copy = repair(parts(p(marked, reference("comment", 1)), comments=comment, people=people))
    assert not [word for word in ("Kalnins", "go lower", "comment") if word in stored(copy)]
    assert (copy.check.warnings, lines(copy.check)) == ((), ["The fee is fair and is due in May."])


def test_one_finding_can_be_kept_by_its_id(repair):
    members = parts(p("The first clause.", r(" Stays.", HIDDEN)) + p("The second clause.", r(" Goes.", HIDDEN)))
    first, _ = inspector.check(packed(members), isolate=False).warnings
    copy = repair(members, keep=first.id)
    assert ("Stays" in stored(copy), "Goes" in stored(copy), copy.clean) == (True, False, False)


def test_hidden_text_in_a_bound_control_is_gone_from_its_data(repair):
    binding = (
        '<w:dataBinding w:prefixMappings="xmlns:d=\'http://purl.org/dc/elements/1.1/\'" w:xpath="/core/d:subject" '
        'w:storeItemID="{6C3C8BC8-F283-45AE-878A-BAB7291924A1}"/>'
    )
    control = (
        f"<w:sdt><w:sdtPr>{binding}</w:sdtPr><w:sdtContent>{r('Project Quillwort', HIDDEN)}</w:sdtContent></w:sdt>"
    )
    copy = repair(with_properties(parts(p("The offer stands until May.", control)), subject="Project Quillwort"))
    assert "Quillwort" not in stored(copy)


def only_picture(copy):
    with zipfile.ZipFile(copy.path) as archive:
        (name,) = [name for name in archive.namelist() if name.endswith(".png")]
        return Image.open(io.BytesIO(archive.read(name))).convert("L")


def test_the_cropped_away_part_of_a_picture_is_gone(repair):
    members = parts(p("The receipt is shown below.") + p(picture("i", 'b="50000"')), {"i.png": png("", "", "", NAME)})
    copy = repair(members)
    assert (only_picture(copy).size, only_picture(copy).getextrema()) == ((900, 130), (255, 255))
    assert "50000" not in stored(copy)


def test_the_shown_words_of_a_picture_become_its_alternative_text(repair):
    shown = ["Orchards along the river produced a record harvest.", "Growers expect prices to remain stable until May."]
    shown += ["Transport remains the largest expense for them.", "A new cooperative will open its doors in October."]
    members = parts(p("See below.") + p(picture("i", 'b="36000"')), {"i.png": png(*shown, "", NAME)})
    copy = repair(members)
    assert copy.clean
    assert f'descr="Recognised text: {" ".join(shown)}"' in stored(copy)
    assert "Recognised" not in stored(repair(members, keep=["text-in-image"]))


def test_words_under_a_bar_are_gone_from_a_picture(repair):
    bar = floating(shape("000000"), (0, 0, 400, 50))
    members = parts(p(bar, picture("i", points=(400, 49), names='descr="Her name"')), {"i.png": png(f"Paid to {NAME}")})
    copy = repair(members)
    assert only_picture(copy).getextrema() == (0, 0)
    assert "Her name" not in stored(copy)
    assert "failed-redaction" not in alarms(copy.check)


def test_the_copy_has_the_originals_password(repair):
    copy = repair(encrypted(io.BytesIO(packed(parts(WITNESS))), "sesame"), password="sesame")
    with pytest.raises(inspector.EncryptedDocumentError):
        inspector.check(copy.path, isolate=False)
    assert alarms(inspector.check(copy.path, password="sesame", isolate=False)) == set()


def test_a_strict_file_stays_strict(repair):
    def strict(xml):
        for name in "wordprocessingml", "officeDocument":
            xml = xml.replace(f"http://schemas.openxmlformats.org/{name}/2006/", f"http://purl.oclc.org/ooxml/{name}/")
        return xml

    copy = repair({name: strict(content) for name, content in parts(WITNESS).items()})
    assert copy.clean
    assert "schemas.openxmlformats.org/wordprocessingml" not in stored(copy)


@pytest.mark.skipif(
    not find_program() or not shutil.which("pdftoppm"), reason="LibreOffice and poppler are the judges."
)
def test_a_copy_looks_the_same_and_stores_only_what_can_be_read(repair, tmp_path):
    chance, numbers, body = random.Random(15), [], ""
    for index in range(EXAMPLES):
        way, colour = list(WAYS)[index % len(WAYS)], chance.choice(COLOURS)
        numbers.append(f"8{index:05}8")
        body += p("Case", properties="<w:pageBreakBefore/>") + WAYS[way](numbers[-1], val("color", colour), colour)
    members = parts(f"{body}<w:sectPr>{PAGE}</w:sectPr>", styles=styles())
    text, copy = inspector.extract(packed(members), isolate=False).text, repair(members)
    assert [number in stored(copy) for number in numbers] == [number in text for number in numbers]
    pages = []
    for path in tmp_path / "file.docx", copy.path:
        (folder := tmp_path / path.stem).mkdir()
        pages.append(rendered(path.rename(folder / path.name)))
    for before, after in zip(*pages, strict=True):
        with Image.open(before) as one, Image.open(after) as other:
            assert not ImageChops.difference(one, other).point(lambda level: 255 * (level > 128)).getbbox(), before.name


@pytest.mark.parametrize(
    ("settings", "shown", "value"),
    [
        ('<w:date w:fullDate="1974-03-09T00:00:00Z"/>', "9 March 1974", "1974"),
        ('<w:dropDownList w:lastValue="e-4471"/>', NAME, "4471"),
    ],
)
def test_a_redacted_control_loses_the_value_behind_its_text(settings, shown, value, repair):
    control = f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{r(shown, BLACKED_OUT)}</w:sdtContent></w:sdt>"
    assert value not in stored(repair(parts(p("The register has ", control, " for the witness."))))


STAFF_PAGE = "https://example.org/staff/4471"
LINKED_NAMES = {
    "element": f'<w:hyperlink r:id="a">{r(NAME, BLACKED_OUT)}</w:hyperlink>',
    "simple field": f'<w:fldSimple w:instr="HYPERLINK {STAFF_PAGE}">{r(NAME, BLACKED_OUT)}</w:fldSimple>',
    "field": field(f'HYPERLINK "{STAFF_PAGE}"', NAME).replace(r(NAME), r(NAME, BLACKED_OUT)),
}


@pytest.mark.parametrize("on_name", LINKED_NAMES.values(), ids=LINKED_NAMES)
def test_a_link_on_redacted_words_loses_its_address(on_name, repair):
    other = field('HYPERLINK "https://example.org/terms"', "the terms")
    copy = repair(parts(p("The witness, ", on_name, ", has signed ", other), links={"a": STAFF_PAGE}))
    assert "4471" not in stored(copy)
    assert "example.org/terms" in stored(copy)


@pytest.mark.parametrize("kind", ["i4", "r8"])
def test_a_numeric_property_that_repeats_a_redacted_amount_becomes_a_text(kind, repair):
    members = with_properties(parts(p("The parties settled for ", r("9875031", BLACKED_OUT), " pounds in all.")))
    values = ("Amount", 9875031), ("Berth", 12)
    listed = (f'<property name="{name}"><vt:{kind}>{number}</vt:{kind}></property>' for name, number in values)
    members["docProps/core.xml"] = f'<Properties xmlns:vt="types">{"".join(listed)}</Properties>'
    kept = stored(repair(members))
    assert "9875031" not in kept
    assert "<vt:lpwstr>[redacted]</vt:lpwstr>" in kept
    assert f"<vt:{kind}>12</vt:{kind}>" in kept


def test_a_cell_still_ends_in_a_paragraph_when_its_last_was_deleted(repair):
    last = f"<w:p><w:pPr>{DELETED_MARK}</w:pPr>{deleted('Struck note')}</w:p>"
    cell = f"<w:tc>{p('Charges')}{tbl(tr('Berth', '40'))}{last}</w:tc>"
    copy = repair(parts(f"<w:tbl><w:tr>{cell}</w:tr></w:tbl>" + p("The end.")))
    assert "</w:tbl></w:tc>" not in stored(copy)


def test_a_description_with_other_words_than_its_picture_is_not_trusted_and_is_replaced(repair, tmp_path):
    shown = ["Orchards along the river produced a record harvest.", "Growers expect prices of 450 euros until May."]
    shown += ["Transport remains the largest expense for them.", "A new cooperative will open its doors in October."]
    stale = f'descr="A letter. Recognised text: {" ".join(shown).replace("450", "950")}"'
    copy = repair(parts(p("See below.") + p(picture("i", names=stale)), {"i.png": png(*shown)}))
    assert "text-in-image" in alarms(inspector.check(tmp_path / "file.docx", isolate=False))
    assert copy.clean
    assert stale.replace("950", "450") in stored(copy)


def test_the_words_of_a_frame_without_height_are_removed(repair):
    frame = f'<w:p><w:pPr><w:framePr w:w="3000" w:h="10" w:hRule="exact"/></w:pPr>{r(NAME)}</w:p>'
    assert "Zabriskie" not in stored(repair(parts(p("The minutes were approved.") + frame)))
