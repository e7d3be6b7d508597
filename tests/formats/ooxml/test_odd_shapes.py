"""Shapes whose frame takes in some words, although their paint does not. Word and PowerPoint must agree."""

import pytest

import inspector
from tests.formats.docx.building import p, packed, parts, r, section, val
from tests.formats.docx.shapes import floating, group, plain_png, shape
from tests.formats.pptx.building import element, figure, one_slide, saved, text_box

WORDS = "Sales rose again"
# The words lie at about (110, 110) on the page or the slide, and are 90 points wide.
AROUND, SQUARE = (60, 70, 240, 100), ((0, 0), (100, 0), (100, 100), (0, 100))
HOLE = (5, 10), (95, 10), (95, 90), (5, 90)


def preset(name, **handles):
    guides = "".join(f'<a:gd name="{handle}" fmla="val {share * 1000}"/>' for handle, share in handles.items())
    return f'<a:prstGeom prst="{name}"><a:avLst>{guides}</a:avLst></a:prstGeom>'


def path(*polygons, fill="norm"):
    steps = ""
    for first, *others in polygons:
        for step, (x, y) in ("moveTo", first), *(("lnTo", point) for point in others):
            steps += f'<a:{step}><a:pt x="{x}" y="{y}"/></a:{step}>'
        steps += "<a:close/>"
    return f'<a:path w="100" h="100" fill="{fill}">{steps}</a:path>'


def freeform(*paths):
    return f"<a:custGeom><a:pathLst>{''.join(paths)}</a:pathLst></a:custGeom>"


def solid(colour="000000", **transforms):
    inner = "".join(f'<a:{name} val="{share * 1000}"/>' for name, share in transforms.items())
    return f'<a:solidFill><a:srgbClr val="{colour}">{inner}</a:srgbClr></a:solidFill>'


def fading(*stops):
    """A black gradient, from the place and the opacity of each stop, in per cent."""
    colour = '<a:gs pos="{}000"><a:srgbClr val="000000"><a:alpha val="{}000"/></a:srgbClr></a:gs>'
    return f"<a:gradFill><a:gsLst>{''.join(colour.format(*stop) for stop in stops)}</a:gsLst></a:gradFill>"


BOX, BLACK = preset("rect"), solid()


@pytest.fixture(autouse=True)
def without_libreoffice(monkeypatch):
    monkeypatch.setattr("inspector.formats.docx.placement.scene.rendered_layout", lambda *_: None)


def word_file(drawing, place, ink="000000", behind=False):
    words = r(WORDS, val("color", ink) + val("sz", 24))
    anchor = floating(drawing, place, behind, ("page", "page"))
    body = p(anchor, words, properties='<w:spacing w:before="760"/><w:ind w:left="760"/>')
    body += p("That is all for this year.", properties='<w:spacing w:before="9000"/>') + section()
    data = packed(parts(body, files={"navy.png": plain_png("navy")}))
    return inspector.extract(data, name="a.docx", isolate=False, ocr="never")


def in_word(geometry, fill, place, degrees, ink, behind):
    x, y, width, height = (round(length * 12700) for length in place)
    transform = f'<a:xfrm rot="{degrees * 60000}"><a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'
    return word_file(f"<wps:wsp><wps:spPr>{transform}{geometry}{fill}</wps:spPr></wps:wsp>", place, ink, behind)


def on_a_slide(geometry, fill, place, degrees, ink, behind):
    deck, slide = one_slide("Results of the year")
    box, drawn = text_box(slide, WORDS, (103, 106, 200, 24), ink, size=12), figure(slide, "000000", place)
    drawn.rotation = degrees
    drawn.element.spPr[1:] = element(geometry), element(fill)
    if behind:
        drawn.element.addnext(box.element)
    slide.shapes.title.top, slide.shapes.title.left = 6_000_000, 0
    slide.shapes.title.width, slide.shapes.title.height = 8_000_000, 800_000
    return inspector.extract(saved(deck), name="a.pptx", isolate=False, ocr="never")


def reading(document):
    return WORDS in document.text, {one.code for one in document.warnings if one.severity != "info"}


@pytest.mark.parametrize("read", [in_word, on_a_slide])
@pytest.mark.parametrize(
    ("geometry", "fill", "place", "degrees"),
    [
        (BOX, solid(alphaMod=30), AROUND, 0),
        (BOX, solid(alphaOff=-70), AROUND, 0),
        (BOX, fading(*((place, 100) for place in range(9)), (12, 0)), AROUND, 0),
        (BOX, BLACK, (40, 160, 300, 14), -40),
        (freeform(path(SQUARE, fill="none")), BLACK, AROUND, 0),
        (freeform(path(SQUARE, HOLE)), BLACK, AROUND, 0),
        (preset("frame"), BLACK, (130, 0, 100, 240), 90),
        (preset("triangle"), BLACK, (100, 100, 500, 300), 0),
        (preset("ellipse"), BLACK, (105, 105, 500, 400), 0),
        (preset("corner", adj1=9, adj2=9), BLACK, AROUND, 0),
        (preset("halfFrame", adj1=9, adj2=9), BLACK, AROUND, 0),
        (preset("diagStripe", adj=90), BLACK, (100, 100, 500, 300), 0),
        (preset("plus", adj=45), BLACK, (100, 100, 400, 400), 0),
        (preset("bentConnector2"), BLACK, AROUND, 0),
    ],
)
def test_a_black_shape_in_front_that_spares_the_words_is_no_finding(read, geometry, fill, place, degrees):
    assert reading(read(geometry, fill, place, degrees, "000000", behind=False)) == (True, set())


@pytest.mark.parametrize("read", [in_word, on_a_slide])
@pytest.mark.parametrize(
    ("geometry", "fill", "place"),
    [
        (BOX, solid("FFFFFF", greenMod=0, blueMod=0), AROUND),
        (freeform(path(SQUARE), path(SQUARE, fill="none")), BLACK, AROUND),
        (freeform(path(SQUARE), path(HOLE)), BLACK, AROUND),
        (preset("frame", adj1=25), BLACK, (60, 90, 300, 240)),
        (preset("donut"), BLACK, (-45, 70, 400, 400)),
        (preset("corner"), BLACK, (60, -50, 240, 200)),
    ],
)
def test_white_words_on_the_band_of_a_shape_are_seen(read, geometry, fill, place):
    assert reading(read(geometry, fill, place, 0, "FFFFFF", behind=True)) == (True, set())


@pytest.mark.parametrize("read", [in_word, on_a_slide])
@pytest.mark.parametrize(
    ("geometry", "place", "degrees"),
    [(preset("frame", adj1=25), (60, 90, 300, 240), 0), (preset("ellipse"), AROUND, 0), (BOX, AROUND, 10)],
)
def test_words_under_the_paint_of_such_a_shape_are_reported(read, geometry, place, degrees):
    assert reading(read(geometry, BLACK, place, degrees, "000000", behind=False))[1] & {
        "failed-redaction",
        "not-verified",
    }


@pytest.mark.parametrize("read", [in_word, on_a_slide])
def test_a_bar_whose_very_ends_fade_out_still_redacts(read):
    fill = fading((0, 0), (2, 100), (98, 100), (100, 0))
    assert reading(read(BOX, fill, AROUND, 0, "000000", behind=False)) == (False, {"failed-redaction"})


@pytest.mark.parametrize("turn", ['rot="10800000"', 'flipV="1"'])
@pytest.mark.parametrize(("top", "expected"), [(105, (True, set())), (-70, (False, {"failed-redaction"}))])
def test_a_bar_in_a_word_file_turns_with_its_group(turn, top, expected):
    members = shape("000000", place=(0, 0, 240, 25)), shape("CCCCCC", place=(0, 100, 10, 10))
    drawing = group(240, 200, *members).replace("<a:xfrm>", f"<a:xfrm {turn}>", 1)
    document = word_file(drawing, (60, top, 240, 200))
    assert reading(document) == expected


def test_a_picture_fills_only_the_outline_of_its_shape():
    fill = '<a:blipFill><a:blip r:embed="navy"/></a:blipFill>'
    text, codes = reading(in_word(preset("frame"), fill, AROUND, 0, "000000", behind=False))
    assert (text, codes - {"unread-content"}) == (True, set())
