import io

import pytest
from PIL import Image, ImageOps

from inspector.model import Layer
from inspector.model.reasons.visibility import Hidden, Unverified
from tests.formats.docx.building import (
    alarms,
    deleted,
    in_layer,
    note,
    p,
    parts,
    png,
    r,
    reference,
    section,
    tbl,
    tc,
    tr,
    val,
)
from tests.formats.docx.shapes import floating, group, image, plain_png, shape, vml_rectangle

WHITE, OPENING = val("color", "FFFFFF"), p("The committee met on Monday.")
# In Word's default type, 10 pt Times, the name lies at this place.
SENTENCE, NAME = "The witness is Olsen, who saw it.", (58, 0, 27, 12)
ON_PAGE = ("page", "page")
GRADIENT = (
    '<a:gradFill><a:gsLst><a:gs pos="0"><a:srgbClr val="000000"/></a:gs>'
    '<a:gs pos="100000"><a:srgbClr val="808080"/></a:gs></a:gsLst></a:gradFill>'
)


def filled(fill):
    return shape().replace("<a:noFill/>", fill, 1)


@pytest.mark.parametrize(
    "bar",
    [
        floating(shape("000000"), NAME),
        floating(shape("C00000"), NAME),
        floating(shape("000000"), NAME, behind=True),
        floating(shape("000000", p(r("(b)(6)", WHITE + val("sz", 8)))), NAME),
        floating(group(54, 24, shape("000000", place=(0, 0, 54, 24))), NAME),
        floating(image("black"), NAME),
        floating(shape(None, p(r("████", val("color", "000000")))), (51, 0, 60, 14)),
        floating(shape("000000"), (130, 83.5, 27, 12), origins=ON_PAGE),
        floating(shape("FFFFFF", p(r("REDACTED", val("sz", 4)))), NAME),
        floating(filled('<a:solidFill><a:schemeClr val="accent1"/></a:solidFill>'), NAME),
        floating(filled(GRADIENT), NAME),
        floating(shape("000000"), NAME).replace("<w:r>", "<w:r><w:rPr><w:vanish/></w:rPr>"),
        vml_rectangle("black [3213]", NAME),
        vml_rectangle("navy", NAME).replace("</v:rect>", '<v:fill type="gradient" color2="blue"/></v:rect>'),
        '<w:r><w:pict><v:line style="position:absolute" from="58pt,6pt" to="85pt,6pt" strokeweight="11pt"/>'
        "</w:pict></w:r>",
    ],
)
def test_a_bar_redacts_the_words_under_it_and_no_others(read, bar):
    document = read(OPENING, p(bar, SENTENCE), p("It ended at noon."), files={"black.png": plain_png("black")})
    assert "Monday.\n\nThe witness is [redacted] who saw it." in document.text
    assert document.text.endswith("It ended at noon.")
    assert alarms(document) == {"failed-redaction"}
    assert "Olsen" not in repr((list(document.blocks), document.warnings))


def test_a_black_picture_with_a_label_is_a_bar(read):
    ImageOps.invert(Image.open(io.BytesIO(png("REDACTED"))).convert("L")).save(label := io.BytesIO(), "PNG")
    document = read(p(floating(image("label"), NAME), SENTENCE), files={"label.png": label.getvalue()})
    assert "failed-redaction" in alarms(document)
    assert "Olsen" not in repr((list(document.blocks), document.warnings))


def test_a_bar_that_was_drawn_while_deletions_were_shown_redacts_its_words(read):
    bar = floating(shape("000000"), (158, 0, 27, 12))
    assert "Olsen" not in read(p(bar, deleted("n" * 20), SENTENCE)).text


def test_a_redacted_name_is_masked_as_a_comments_author(read):
    comment = note("comment", 1, p("Agreed."), attributes='w:author="Olsen"')
    document = read(p(floating(shape("000000"), NAME), SENTENCE, reference("comment", 1)), comments=comment)
    assert "[Comment by [redacted]] Agreed." in document.text
    assert "Olsen" not in repr((list(document.blocks), document.warnings))


def test_a_black_bar_whose_height_on_the_page_is_not_known_redacts_its_own_paragraph(read):
    filler = [p(f"Line {number} of the minutes.") for number in range(200)]
    document = read(*filler, p(floating(shape("000000"), (130, 700, 27, 12), origins=ON_PAGE), SENTENCE))
    assert document.text.endswith("The witness is [redacted] who saw it.")


def test_a_white_shape_whose_place_is_not_settled_leaves_the_text_and_says_so(read):
    wrapped = floating(shape("808080"), (300, 0, 100, 11), wrap='<wp:wrapSquare wrapText="bothSides"/>')
    document = read(p(floating(shape("FFFFFF"), (0, 11, 200, 13)), wrapped, "First."), p(SENTENCE))
    assert SENTENCE in document.text
    assert [(one.code, one.reason) for one in document.warnings] == [("not-verified", Unverified.COVER)]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (p(floating(shape("FFFFFF"), (0, 0, 200, 12)), "Pay more"), Hidden.UNDER_SHAPE),
        (p(floating(shape(None, p("Pay more")), (900, 0, 200, 20), origins=ON_PAGE)), Hidden.OFF_PAGE),
        (p(floating(shape(None, p("Pay more")), (72, -90, 200, 20), origins=ON_PAGE)), Hidden.OFF_PAGE),
        (p("Pay more", properties='<w:ind w:left="-9000"/>'), Hidden.OFF_PAGE),
        (p(floating(shape(None, p("Pay more")), (0, 0, 1, 1))), Hidden.CLIPPED),
        (p(floating(shape(None, p(r("Pay more", WHITE))), (0, 0, 200, 20))), Hidden.SAME_COLOUR),
        (p(floating(shape("000080"), (400, 0, 30, 30), behind=True), r("Pay more", WHITE)), Hidden.SAME_COLOUR),
        (p(floating(image("white"), (0, 0, 300, 30), behind=True), r("Pay more", WHITE)), Hidden.SAME_COLOUR),
    ],
)
def test_text_that_a_shape_or_its_place_hides(read, body, reason):
    document = read(OPENING, body, files={"white.png": plain_png("white")})
    assert in_layer(document, Layer.HIDDEN) == ["Pay more"]
    assert [(one.code, one.reason) for one in document.warnings] == [("hidden-text", reason)]


@pytest.mark.parametrize(
    "body",
    [
        p(floating(shape("FFFF00", opacity=40), NAME), SENTENCE),
        p(floating(shape("000000"), (0, 10, 300, 1.5)), SENTENCE),
        p(floating(shape("FF0000", outline="rightArrow"), NAME), SENTENCE),
        p(floating(shape("000000"), NAME, wrap='<wp:wrapSquare wrapText="bothSides"/>'), SENTENCE),
        p(floating(image("clear"), (0, 0, 200, 30)), SENTENCE),
        p(floating(shape("000000"), (0, 0, 612, 40), origins=ON_PAGE), SENTENCE),
        p(floating(shape("000000", p(r("Minutes", WHITE))), (0, 0, 400, 30))) + p() + p() + p(SENTENCE),
        p(floating(shape("000080"), (0, 0, 400, 40)), floating(shape(None, p(r(SENTENCE, WHITE))), (0, 9, 400, 20))),
        p(floating(image("black"), (0, 0, 300, 30), behind=True), r(SENTENCE, WHITE)),
        tbl(
            tr(
                tc(
                    p(floating(shape(None, p(r(SENTENCE, WHITE))), (0, 0, 300, 12))),
                    properties='<w:shd w:val="clear" w:fill="000080"/>',
                )
            )
        ),
    ],
)
def test_shapes_that_leave_the_text_readable_raise_nothing(read, body):
    document = read(OPENING, body, files={"black.png": plain_png("black"), "clear.png": plain_png((0, 0, 0, 0))})
    assert (SENTENCE in document.text, alarms(document)) == (True, set())


@pytest.mark.parametrize("ground", [image("black"), shape("101010")])
def test_black_text_on_a_headers_black_page_is_redacted(open_word, ground):
    header = p(floating(ground, (0, 0, 612, 792), behind=True, origins=ON_PAGE))
    body = p(r("Guest: ", WHITE), r("Olsen")) + section(("header1", "default"))
    members = parts(body, header1=header, files={"black.png": plain_png("black")})
    document = open_word(members | {"word/_rels/header1.xml.rels": members["word/_rels/document.xml.rels"]})
    assert (document.text, alarms(document)) == ("Guest: [redacted]", {"failed-redaction"})


def test_black_text_on_a_box_filled_with_a_black_picture_is_redacted(read):
    box = vml_rectangle("white", NAME, behind=True).replace("</v:rect>", '<v:fill type="frame" r:id="black"/></v:rect>')
    document = read(p(box, SENTENCE), files={"black.png": plain_png("black")})
    assert (document.text, alarms(document)) == ("The witness is [redacted] who saw it.", {"failed-redaction"})


@pytest.mark.parametrize(
    ("outline", "place", "expected"),
    [
        ("frame", (-10, -10, 200, 34), set()),
        ("donut", (-80, -50, 300, 112), set()),
        ("frame", (-60, 0, 300, 100), {"not-verified"}),
    ],
)
def test_a_hollow_shape_is_reported_only_if_its_rim_meets_words(read, outline, place, expected):
    document = read(p(floating(shape("000000", outline=outline), place), SENTENCE))
    assert (document.text, alarms(document)) == (SENTENCE, expected)


def test_a_headers_sidebar_shows_white_text_only_where_it_lies(read):
    header = p(floating(shape("000080"), (0, 0, 200, 792), behind=True, origins=ON_PAGE))
    aside = p(r("Unseen", WHITE), properties='<w:ind w:left="5000"/>')
    document = read(p(r("Skills", WHITE)), aside, section(("header1", "default")), header1=header)
    assert (document.text, in_layer(document, Layer.HIDDEN)) == ("Skills", ["Unseen"])


def test_a_group_that_states_no_size_does_not_scale_its_members(read):
    members = group(0, 0, shape(None, p(SENTENCE), place=(100, 100, 200, 40)))
    document = read(OPENING + p(floating(members, (0, 0, 400, 300))))
    assert SENTENCE in document.text
    assert not alarms(document)


def test_text_that_goes_on_in_a_linked_box_is_not_beyond_the_page(read):
    first = shape(None, p(SENTENCE) * 40).replace("<wps:txbx>", '<wps:txbx id="1">')
    second = shape().replace("<wps:bodyPr", '<wps:linkedTxbx id="1" seq="1"/><wps:bodyPr')
    boxes = floating(first, (72, 500, 200, 250), origins=ON_PAGE) + floating(
        second, (300, 200, 200, 550), origins=ON_PAGE
    )
    document = read(OPENING + p(boxes))
    assert document.text.count(SENTENCE) == 40
    assert not alarms(document)
