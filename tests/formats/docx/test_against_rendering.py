"""A word is in the text exactly if it can be read in LibreOffice's rendering.

Each case has two pages that differ only in the digits of one number. That number can be read if the pages' pixels
differ over an area of its size. What LibreOffice draws differently from Word is left to the other tests: text fills,
theme colours that contradict the stored colour, and the automatic colour on highlights and shapes.
"""

import os
import random
import shutil
import subprocess

import pytest
from PIL import Image, ImageChops

from inspector.formats.libreoffice.conversion import find_program
from tests.formats.docx.building import p, packed, parts, r, style, tbl, tc, tr, val
from tests.formats.docx.shapes import floating, group, shape, vml_rectangle

EXAMPLES = int(os.environ.get("INSPECTOR_EXAMPLES", "40"))
HIGHLIGHTS = {"000000": "black", "FFFFFF": "white", "0000FF": "blue", "FFFF00": "yellow", "808080": "darkGray"}
COLOURS = [*HIGHLIGHTS, "0A0A0A"]
PAGE = '<w:pgSz w:w="7000" w:h="3600"/><w:pgMar w:top="400" w:left="400" w:right="400" w:bottom="400"/>'
FONTS = '<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman"/>' + val("sz", 24)
# In points, at 12 pt: where the number starts after this lead, and an area that holds it and no other word.
LEAD, NUMBER_AT = "The sum is ", 55.7
AREA = (NUMBER_AT - 1, -1, 45, 16)


def shading(colour, pattern="clear"):
    return f'<w:shd w:val="{pattern}" w:color="{colour}" w:fill="{colour if pattern == "clear" else "auto"}"/>'


def line(number, run, anchored="", paragraph=""):
    return p(anchored + r(LEAD), r(number, run), " in all.", properties=paragraph)


def table(number, run, cell="", properties="", anchored=""):
    grid = '<w:tblGrid><w:gridCol w:w="5000"/></w:tblGrid>'
    row = tr(tc(line(number, run, anchored), properties='<w:tcW w:w="5000" w:type="dxa"/>' + cell))
    return tbl(grid + row, properties=properties) + p()


def label():
    return p(r("X", val("color", "FF0000")))


# Each takes the number, its run's properties, and the colour of whatever is behind or over it.
WAYS = {
    "paper": lambda number, run, colour: line(number, run),
    "highlight": lambda number, run, colour: line(number, run + val("highlight", HIGHLIGHTS.get(colour, "black"))),
    "run shading": lambda number, run, colour: line(number, run + shading(colour)),
    "solid pattern": lambda number, run, colour: line(number, run + shading(colour, "solid")),
    "paragraph shading": lambda number, run, colour: line(number, run, paragraph=shading(colour)),
    "cell shading": lambda number, run, colour: table(number, run, shading(colour)),
    "table style": lambda number, run, colour: table(
        number, run, properties=val("tblStyle", f"T{colour}") + '<w:tblLook w:val="0020" w:firstRow="1"/>'
    ),
    "hidden": lambda number, run, colour: line(number, run + "<w:vanish/>"),
    "tiny": lambda number, run, colour: line(number, run + val("sz", 2)),
    "squeezed": lambda number, run, colour: line(number, run + val("w", 1)),
    "narrow": lambda number, run, colour: line(number, run + val("w", 70)),
    "shape over": lambda number, run, colour: line(number, run, floating(shape(colour), AREA)),
    "shape beside": lambda number, run, colour: line(number, run, floating(shape(colour), (200, -1, 60, 16))),
    "shape below": lambda number, run, colour: line(number, run, floating(shape(colour), (0, 16, 200, 16))),
    "shape behind": lambda number, run, colour: line(number, run, floating(shape(colour), AREA, behind=True)),
    "labelled shape": lambda number, run, colour: line(number, run, floating(shape(colour, label()), AREA)),
    "unfilled shape": lambda number, run, colour: line(number, run, floating(shape(), AREA)),
    "shape in a cell": lambda number, run, colour: table(number, run, anchored=floating(shape(colour), AREA)),
    "shape from above": lambda number, run, colour: (
        p(floating(shape(colour), (0, 33, 200, 16)), "Above", properties='<w:spacing w:after="400"/>')
        + line(number, run)
    ),
    "shape on the page": lambda number, run, colour: line(
        number, run, floating(shape(colour), (20, 32.5, 200, 16), origins=("page", "page"))
    ),
    "group": lambda number, run, colour: line(
        number, run, floating(group(400, 32, shape(colour, place=(108, 0, 92, 32))), (0, -1, 200, 16))
    ),
    "VML over": lambda number, run, colour: line(number, run, vml_rectangle(f"#{colour}", AREA)),
    "VML behind": lambda number, run, colour: line(number, run, vml_rectangle(f"#{colour}", AREA, behind=True)),
    "text box": lambda number, run, colour: p(floating(shape(colour, line(number, run)), (0, 0, 200, 30))),
    "clear text box": lambda number, run, colour: p(
        floating(shape(colour), (0, 0, 200, 30)), floating(shape(None, line(number, run)), (0, 5, 200, 20))
    ),
}


def styles():
    def table_style(colour):
        first_row = f'<w:tblStylePr w:type="firstRow"><w:tcPr>{shading(colour)}</w:tcPr></w:tblStylePr></w:style>'
        return style(f"T{colour}", kind="table").replace("</w:style>", first_row)

    defaults = f"<w:docDefaults><w:rPrDefault><w:rPr>{FONTS}</w:rPr></w:rPrDefault></w:docDefaults>"
    return defaults + "".join(map(table_style, COLOURS))


def rendered(path):
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    for command in (
        [find_program(), profile, "--headless", "--convert-to", "pdf", path.name],
        ["pdftoppm", "-r", "72", path.with_suffix(".pdf").name, "page"],
    ):
        subprocess.run(command, cwd=path.parent, capture_output=True, check=True)
    return sorted(path.parent.glob("page-*.ppm"))


def can_be_read(first, second):
    with Image.open(first) as one, Image.open(second) as other:
        differing = ImageChops.difference(one, other).point(lambda level: 255 * (level > 30)).getbbox()
    return differing is not None and differing[2] - differing[0] > 20 and differing[3] - differing[1] > 4


@pytest.mark.skipif(
    not find_program() or not shutil.which("pdftoppm"), reason="LibreOffice and poppler are the judges."
)
def test_a_word_is_in_the_text_exactly_if_it_can_be_read(tmp_path, open_word):
    chance, cases, body = random.Random(12), [], ""
    for index in range(EXAMPLES):
        way, colour = list(WAYS)[index % len(WAYS)], chance.choice(COLOURS)
        ink = chance.choice([colour, *chance.sample(COLOURS, 2)])
        numbers = [f"{edge}{index:05}{edge}" for edge in "18"]
        cases.append((way, ink, colour, numbers[0]))
        for number in numbers:
            body += p("Case", properties="<w:pageBreakBefore/>") + WAYS[way](number, val("color", ink), colour)
    members = parts(f"{body}<w:sectPr>{PAGE}</w:sectPr>", styles=styles())
    (path := tmp_path / "cases.docx").write_bytes(packed(members))
    pages, text = rendered(path), open_word(members).text
    assert len(pages) == 2 * len(cases)
    readable = list(map(can_be_read, pages[::2], pages[1::2]))
    assert set(readable) == {True, False}
    assert [(*case, seen) for case, seen in zip(cases, readable, strict=True) if (case[-1] in text) != seen] == []
