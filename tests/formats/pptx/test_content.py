"""What is read from slides, and in which order."""

import io
import random
import zipfile

import pytest
from lxml import etree
from msoffcrypto.format.ooxml import OOXMLFile
from PIL import Image, ImageDraw, ImageFont
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.util import Pt

from inspector.formats.libreoffice.conversion import find_program
from inspector.model import EncryptedDocumentError
from tests.formats.pptx.building import (
    NAMESPACES,
    TITLED,
    animate,
    converted,
    element,
    figure,
    new_slide,
    one_slide,
    paint,
    picture,
    saved,
    set_hidden,
    text_box,
    write,
)


def lines(document):
    return [line for line in document.text.split("\n") if line]


def relate(owner, name, kind, markup):
    part = Part(PackURI(f"/ppt/{name}"), "application/xml", owner.package, markup.encode())
    return owner.relate_to(part, f"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}")


def test_titles_lists_and_notes(read):
    deck, slide = one_slide("Harvest", TITLED)
    frame = slide.placeholders[1].text_frame
    frame.text = "Apples\nPick\nPress\nPears"
    for paragraph in frame.paragraphs[1:3]:
        paragraph.level = 1
        paragraph._p.pPr.append(element('<a:buAutoNum type="alphaLcParenR" startAt="2"/>'))
    slide.notes_slide.notes_text_frame.text = "Thank the pickers."
    new_slide(deck)
    text_box(last := new_slide(deck), "An area of 10 m", size=14)
    write(last.shapes[0].text_frame, "2").font._element.set("baseline", "30000")
    text_box(last, "Next year", (72, 40, 500, 50), size=32)
    document = read(deck)
    assert [(part.reference, part.section_title, part.text) for part in document.parts] == [
        ("slide:1", "Harvest", "Harvest\n\n• Apples\nb) Pick\nc) Press\n• Pears\n\nThank the pickers."),
        ("slide:3", "Next year", "Next year\n\nAn area of 10 m²"),
    ]
    blocks = document.parts[0].blocks
    assert [block.level for block in blocks] == [1, 1, 2, 2, 1, None]
    assert blocks[-1].runs[0].layer == "note"


@pytest.mark.parametrize("backwards", [False, True])
def test_columns_are_read_down_whatever_was_drawn_first(read, backwards):
    deck, slide = one_slide("Plans")
    boxes = [
        (f"{name} {column}", (40 + 230 * column, top, 190, 40))
        for column in range(3)
        for name, top in (("Head", 200), ("Body", 245))
    ]
    expected = [text for text, _ in boxes]
    for text, place in reversed(boxes) if backwards else boxes:
        text_box(slide, text, place)
    text_box(slide, "Lead", (40, 120, 650, 30))
    text_box(slide, "Source", (40, 480, 650, 30))
    assert lines(read(deck)) == ["Plans", "Lead", *expected, "Source"]


def test_labels_stay_with_their_values_and_groups_stay_together(read):
    deck, slide = one_slide("Plans")
    for row, texts in enumerate((("Day", "Monday"), ("Place", "Leeds"))):
        for column, text in enumerate(texts):
            text_box(slide, text, (40 + 300 * column, 150 + 45 * row, 150, 40))
    group = slide.shapes.add_group_shape()
    text_box(group, "Second", (40, 400, 150, 40))
    text_box(group.shapes.add_group_shape(), "First", (40, 300, 150, 40))
    assert lines(read(deck)) == ["Plans", "Day", "Monday", "Place", "Leeds", "First", "Second"]


def test_tables_charts_and_smartart(read):
    deck, slide = one_slide("Yield")
    table = slide.shapes.add_table(3, 3, *map(Pt, (40, 120, 600, 90))).table
    table.cell(0, 0).merge(table.cell(0, 1))
    table.cell(1, 0).merge(table.cell(2, 0))
    for (row, column), text in {
        (0, 0): "Fruit",
        (0, 2): "Tons",
        (1, 0): "Pome",
        (1, 1): "Apple",
        (2, 1): "Pear",
        (2, 2): "4",
    }.items():
        table.cell(row, column).text = text
    data = CategoryChartData()
    data.categories = ["May", "June"]
    data.add_series("Rain", (12, 7.5))
    slide.shapes.add_chart(
        XL_CHART_TYPE.LINE, *map(Pt, (40, 250, 300, 150)), data
    ).chart.chart_title.text_frame.text = "Weather"
    nodes = f'<dataModel {NAMESPACES}><pt modelId="1"><t><a:p><a:r><a:t>Prune</a:t></a:r></a:p></t></pt></dataModel>'
    key = relate(slide.part, "diagrams/data1.xml", "diagramData", nodes)
    link = f'<relIds xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" r:dm="{key}"/>'
    slide.shapes._spTree.append(
        element(f"<p:graphicFrame><a:graphic><a:graphicData>{link}</a:graphicData></a:graphic></p:graphicFrame>")
    )
    document = read(deck)
    assert lines(document) == [
        "Yield",
        "Fruit | | Tons",
        "Pome | Apple |",
        "| Pear | 4",
        "Weather",
        "| Rain",
        "May | 12",
        "June | 7.5",
        "• Prune",
    ]
    assert not document.warnings
    figure(slide, "000000", (60, 380, 80, 16))
    assert [warning.code for warning in read(deck).warnings] == ["failed-redaction"]
    assert "[redacted] | 12" in lines(read(deck))
    figure(slide, "000000", (35, 245, 310, 160))
    assert "Weather" not in (covered := read(deck)).text
    assert {warning.code for warning in covered.warnings} == {"failed-redaction"}


def test_old_and_threaded_comments(read):
    deck, slide = one_slide("Plans")
    relate(deck.part, "commentAuthors.xml", "commentAuthors", '<list><cmAuthor id="0" name="Ann"/></list>')
    relate(deck.part, "authors.xml", "authors", '<list><author id="{B}" name="Ben"/></list>')
    relate(
        slide.part,
        "comments/old.xml",
        "comments",
        f'<p:cmLst {NAMESPACES}><p:cm authorId="0"><p:text>Too long</p:text></p:cm></p:cmLst>',
    )
    body = "<txBody><a:p><a:r><a:t>{}</a:t></a:r></a:p></txBody>".format
    thread = f'<cm authorId="{{B}}"><replyLst><reply>{body("Yes")}</reply></replyLst>{body("Ready?")}</cm>'
    relate(slide.part, "comments/new.xml", "comments", f"<cmLst {NAMESPACES}>{thread}</cmLst>")
    document = read(deck)
    assert lines(document) == ["Plans", "[Comment by Ann] Too long", "[Comment by Ben] Ready?", "[Comment] Yes"]
    assert [warning.message for warning in document.warnings] == ["The file carries 3 comments."]


def test_the_master_s_text_is_given_once(read):
    deck, slide = one_slide("Plans")
    slide.slide_layout.slide_master.shapes._spTree.append(text_box(slide, "Orchard Ltd", (40, 500, 200, 30)).element)
    new_slide(deck, "More plans")
    assert lines(read(deck)) == ["Plans", "Orchard Ltd", "More plans"]


def picture_of_text():
    image = Image.new("RGB", (900, 240), "white")
    for row, line in enumerate(("The orchard opens in September", "The buyer is Quillfeather")):
        ImageDraw.Draw(image).text((20, 30 + 120 * row), line, "black", ImageFont.load_default(48))
    return image


@pytest.mark.parametrize("ocr", ["auto", "never"])
@pytest.mark.parametrize(("left", "code"), [(800, "hidden-text"), (60, "failed-redaction")])
def test_a_picture_of_text_that_is_off_the_slide_or_under_a_box(read, ocr, left, code):
    deck, slide = one_slide("Plans")
    picture(slide, picture_of_text(), (left, 200, 450, 120))
    figure(slide, "000000", (50, 190, 470, 140))
    document = read(deck, ocr=ocr)
    assert "orchard" not in document.text
    assert [warning.code for warning in document.warnings] == [code]
    assert not any(block.picture for block in document.blocks)


def test_an_equation_is_read_once(read):
    deck, slide = one_slide()
    paragraph = text_box(slide, "Let ").text_frame.paragraphs[0]._p
    power = "<sSup><e><r><t>x</t></r></e><sup><r><t>2</t></r></sup></sSup>"
    equation = f'<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math">{power}</oMath>'
    branches = f'<Choice Requires="a14"><a14:m>{equation}</a14:m></Choice><Fallback><a:r><a:t>x2</a:t></a:r></Fallback>'
    spaces = 'xmlns="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    spaces += 'xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main"'
    paragraph.append(element(f"<AlternateContent {spaces}>{branches}</AlternateContent>"))
    assert read(deck).text == "Let x^2"


def test_a_picture_of_text_is_read_without_what_a_bar_covers(read):
    deck, slide = one_slide("Plans")
    picture(slide, picture_of_text(), (60, 200, 450, 120))
    figure(slide, "000000", (60, 268, 450, 40))
    document = read(deck, ocr="auto")
    assert lines(document) == ["Plans", "The orchard opens in September", "[redacted]"]
    assert "failed-redaction" in [warning.code for warning in document.warnings]


def test_a_password_opens_the_file(read):
    deck, _ = one_slide("Plans")
    OOXMLFile(io.BytesIO(saved(deck))).encrypt("pear", locked := io.BytesIO())
    document = read(locked.getvalue(), password="pear")
    assert (document.text, document.metadata.kind, document.warnings) == ("Plans", "pptx", ())
    with pytest.raises(EncryptedDocumentError, match="needs a password"):
        read(locked.getvalue())


def rewritten(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file := io.BytesIO(), "w") as target:
        for name in source.namelist():
            if (content := change(name, source.read(name))) is not None:
                target.writestr(name, content)
    return file.getvalue()


def test_a_lost_slide_is_an_error_on_that_slide(read):
    deck, _ = one_slide("Lost")
    new_slide(deck, "Kept")
    document = read(rewritten(saved(deck), lambda name, data: None if name == "ppt/slides/slide1.xml" else data))
    assert [(part.reference, part.text) for part in document.parts] == [("slide:2", "Kept")]
    assert [(one.code, one.severity, one.reference) for one in document.warnings] == [
        ("damaged-file", "error", "slide:1")
    ]


@pytest.mark.parametrize("seed", range(30))
def test_missing_elements_and_odd_values_do_not_stop_the_reading(read, samples, seed):
    chance = random.Random(seed)

    def spoil(name, data):
        if not name.startswith(("ppt/slides/s", "ppt/slideLayouts/s", "ppt/slideMasters/s")):
            return data
        root = etree.fromstring(data)
        for one in chance.choices(list(root.iter())[3:], k=25):
            if one.attrib and chance.random() < 0.8:
                one.set(chance.choice(one.keys()), chance.choice(["", "0", "-5", "999999999", "x"]))
            elif one.getparent() is not None:
                one.getparent().remove(one)
        return etree.tostring(root)

    document = read(rewritten((samples / "store-update.pptx").read_bytes(), spoil))
    assert document.error is None
    assert len([part for part in document.all_parts if part.reference.startswith("slide")]) == 4


@pytest.mark.skipif(not find_program(), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["ppt", "odp"])
def test_older_and_open_formats_give_the_same_findings(read, tmp_path, kind):
    deck, slide = one_slide("Plans")
    slide.notes_slide.notes_text_frame.text = "Thank the pickers."
    text_box(slide, "Quillfeather")
    figure(slide, "000000")
    set_hidden(text_box(slide, "Marzipan", (72, 300, 300, 30)))
    text_box(slide, "The answer", (72, 400, 300, 30))
    animate(slide, figure(slide, "000000", (60, 395, 320, 40)), "exit")
    paint((dark := new_slide(deck)).background.fill, "102040")
    text_box(dark, "Night harvest", colour="FFFFFF")
    new_slide(deck, "Prices").element.set("show", "0")
    original, other = read(deck), read(converted(deck, kind, tmp_path).read_bytes(), f"deck.{kind}")
    assert (
        lines(other) == lines(original) == ["Plans", "[redacted]", "The answer", "Thank the pickers.", "Night harvest"]
    )
    assert [one.reason for one in other.warnings] == [one.reason for one in original.warnings]


@pytest.mark.skipif(not find_program(), reason="needs LibreOffice")
def test_hidden_shapes_and_layers_of_an_open_presentation(read):
    names = {"office": "office", "draw": "drawing", "text": "text", "svg": "svg-compatible"}
    spaces = " ".join(f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in names.items())
    boxes = {"Plans": "", "Quillfeather": 'draw:display="none"', "Marzipan": 'draw:layer="Drafts"'}
    frames = "".join(
        f'<draw:frame {setting} svg:x="1cm" svg:y="{top}cm" svg:width="9cm" svg:height="1cm">'
        f"<draw:text-box><text:p>{text}</text:p></draw:text-box></draw:frame>"
        for top, (text, setting) in enumerate(boxes.items())
    )
    body = f"<office:body><office:presentation><draw:page>{frames}</draw:page></office:presentation></office:body>"
    layers = '<draw:layer-set><draw:layer draw:name="Drafts" draw:display="none"/></draw:layer-set>'
    media_type = "application/vnd.oasis.opendocument.presentation"
    entries = {"/": media_type, "content.xml": "text/xml", "styles.xml": "text/xml"}
    listing = "".join(f'<m:file-entry m:full-path="{name}" m:media-type="{kind}"/>' for name, kind in entries.items())
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", media_type)
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
        styles = f"<office:master-styles>{layers}</office:master-styles>"
        archive.writestr("styles.xml", f"<office:document-styles {spaces}>{styles}</office:document-styles>")
        space = 'xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"'
        archive.writestr("META-INF/manifest.xml", f"<m:manifest {space}>{listing}</m:manifest>")
    document = read(file.getvalue(), "deck.odp")
    assert (document.text, [one.reason for one in document.warnings]) == ("Plans", ["hidden-shape"] * 2)
