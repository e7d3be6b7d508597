"""Builds presentations with python-pptx. Places are in points, as (left, top, width, height)."""

import io
import subprocess

import pptx
from lxml import etree
from PIL import Image
from pptx.dml.color import RGBColor
from pptx.enum.shapes import MSO_SHAPE
from pptx.util import Pt

from inspector.formats.libreoffice.conversion import find_program

TITLED, TITLE_ONLY, BLANK = 1, 5, 6  # Layouts of the library's template.
NAMESPACES = (
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"'
)


def element(markup):
    return etree.fromstring(f"<any {NAMESPACES}>{markup}</any>")[0]


def new_slide(deck, title=None, layout=None):
    slide = deck.slides.add_slide(deck.slide_layouts[layout or (TITLE_ONLY if title else BLANK)])
    if title:
        slide.shapes.title.text = title
    return slide


def one_slide(title=None, layout=None):
    deck = pptx.Presentation()
    return deck, new_slide(deck, title, layout)


def paint(fill, colour):
    fill.solid()
    fill.fore_color.rgb = RGBColor.from_string(colour)


def write(frame, text, colour=None, size=18):
    """Adds a run in a font whose widths every system has."""
    run = frame.paragraphs[-1].add_run()
    run.text, run.font.name, run.font.size = text, "Arial", Pt(size)
    if colour:
        run.font.color.rgb = RGBColor.from_string(colour)
    return run


def text_box(holder, text, place=(72, 200, 500, 40), colour=None, fill=None, size=18):
    box = holder.shapes.add_textbox(*map(Pt, place))
    box.text_frame.word_wrap = True
    write(box.text_frame, text, colour, size)
    if fill:
        paint(box.fill, fill)
    return box


def figure(holder, colour, place=(60, 195, 520, 45), kind=MSO_SHAPE.RECTANGLE):
    shape = holder.shapes.add_shape(kind, *map(Pt, place))
    paint(shape.fill, colour)
    shape.line.fill.background()
    shape.shadow.inherit = False
    return shape


def gradient(fill, *colours):
    fill.gradient()
    for stop, colour in zip(fill.gradient_stops, colours, strict=True):
        stop.color.rgb = RGBColor.from_string(colour)


def picture(holder, image, place=(60, 150, 520, 150)):
    """`image` may be a colour."""
    image = Image.new("RGB", (40, 40), f"#{image}") if isinstance(image, str) else image
    image.save(file := io.BytesIO(), "PNG")
    return holder.shapes.add_picture(file, *map(Pt, place))


def set_hidden(shape):
    shape.element.xpath(".//p:cNvPr")[0].set("hidden", "1")


def animate(slide, shape, kind):
    """`kind` is `entr`, `exit` or `path`."""
    target = f'<p:cTn id="6" dur="1" fill="hold"/><p:tgtEl><p:spTgt spid="{shape.shape_id}"/></p:tgtEl>'
    names = "<p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst>"
    state = "visible" if kind == "entr" else "hidden"
    behaviour = f'<p:set><p:cBhvr>{target}{names}</p:cBhvr><p:to><p:strVal val="{state}"/></p:to></p:set>'
    if kind == "path":
        behaviour = f'<p:animMotion origin="layout" path="M 0 0 L -1 0 E"><p:cBhvr>{target}</p:cBhvr></p:animMotion>'

    def step(attributes, delay, inner):
        start = f'<p:stCondLst><p:cond delay="{delay}"/></p:stCondLst>'
        return f"<p:par><p:cTn {attributes}>{start}<p:childTnLst>{inner}</p:childTnLst></p:cTn></p:par>"

    effect = step(f'id="5" presetID="1" presetClass="{kind}" fill="hold" nodeType="clickEffect"', 0, behaviour)
    click = step('id="3" fill="hold"', "indefinite", step('id="4" fill="hold"', 0, effect))
    main = (
        f'<p:seq><p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst>{click}</p:childTnLst></p:cTn></p:seq>'
    )
    root = step('id="1" dur="indefinite" nodeType="tmRoot"', 0, main)
    slide.element.append(element(f"<p:timing><p:tnLst>{root}</p:tnLst></p:timing>"))


def saved(deck):
    deck.save(file := io.BytesIO())
    return file.getvalue()


def converted(deck, kind, folder):
    """The file that LibreOffice saves it as."""
    (folder / "deck.pptx").write_bytes(saved(deck))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run([find_program(), profile, "--headless", "--convert-to", kind, "deck.pptx"], cwd=folder, check=True)
    return folder / f"deck.{kind}"
