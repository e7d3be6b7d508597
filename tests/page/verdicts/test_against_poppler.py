"""Crosses ways of hiding and covering a word with colours. Poppler's rendering says whether the word can be read.

INSPECTOR_EXAMPLES raises the number of examples.
"""

import os
import subprocess
from typing import NamedTuple

import numpy as np
import pymupdf
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.formats.pdf.making import add_content, alarms, annotate, dejavu, new_page, read, saved, shows

EXAMPLES = int(os.environ.get("INSPECTOR_EXAMPLES", 30))
WORD, AT = "Quenwick", (120, 400)
BAR = pymupdf.Rect(116, 387, 174, 405)
CORE = 121, 394, 46, 6  # The left, top, width and height of the word's small letters.
SCALE = 2
COLOURS = ["0 0 0", "0.08 0.08 0.08", "0.5 0.5 0.5", "0.8 0 0", "0 0 0.55", "1 1 0", "0.85 0.85 0.85", "1 1 1"]


class Scene(NamedTuple):
    page: pymupdf.Page
    word: str  # Empty in the rendering that is made without it.
    ink: str
    paint: str


def rectangle(rect):
    return f"{rect.x0} {842 - rect.y1} {rect.width} {rect.height} re"


def oval(rect):
    left, right, low, high = rect.x0, rect.x1, 842 - rect.y1, 842 - rect.y0
    ends = f"{right + 9} {low} {right + 9} {high} {right} {high} c {left} {high} l {left - 9} {high} {left - 9} {low}"
    return f"{left} {low} m {right} {low} l {ends} {left} {low} c"


def fill(scene, path):
    add_content(scene.page, f"{scene.paint} rg {path} f")


def printed(scene, before="", extra="", at=AT):
    add_content(scene.page, f"{before} {scene.ink} rg {shows(scene.word, at, extra)}")


def in_annotation(entries):
    def write(scene):
        appearance = f"{scene.ink} rg BT /helv 11 Tf 4 5 Td ({scene.word}) Tj ET"
        annotate(scene.page, entries.format(scene.word), BAR, appearance)

    return write


FIELD = "/Subtype /Widget /FT /Tx /T (name) /V ({})"
WAYS_TO_WRITE = {
    "printed": printed,
    "without ink": lambda scene: printed(scene, extra="3 Tr"),
    "clipped": lambda scene: printed(scene, before="0 0 10 10 re W n"),
    "off the page": lambda scene: printed(scene, at=(700, 400)),
    "field": in_annotation(FIELD),
    "hidden field": in_annotation(FIELD + " /F 2"),
    "text box": in_annotation("/Subtype /FreeText /DA (/Helv 11 Tf) /Contents ({})"),
    "stamp": in_annotation("/Subtype /Stamp"),
}
BACKGROUNDS = {
    "paper": lambda scene: None,
    "bar": lambda scene: fill(scene, rectangle(BAR)),
    "panel": lambda scene: fill(scene, rectangle(BAR + pymupdf.Rect(-50, -30, 300, 60))),
    "page": lambda scene: fill(scene, rectangle(pymupdf.Rect(0, 340, 595, 842))),
}


def label(scene, colour):
    return f"{scene.paint} rg 0 0 99 99 re f {colour} rg BT /helv 9 Tf 3 6 Td (REDACTED) Tj ET"


def labelled(shape):
    def cover(scene):
        fill(scene, shape(BAR))
        add_content(scene.page, f"{scene.ink} rg {shows('Section 4', AT)}")

    return cover


def scribble(scene):
    zigzag = " ".join(f"{x} {439 + 13 * (x % 2)} l" for x in range(115, 176))
    add_content(scene.page, f"{scene.paint} RG 2 w 114 440 m {zigzag} S")


def blocks(scene):
    colour = [float(part) for part in scene.paint.split()]
    scene.page.insert_text((117, 400), "█" * 6, fontsize=12, fontfile=dejavu(), fontname="blocks", color=colour)


def picture(scene):
    samples = bytes(round(255 * float(part)) for part in scene.paint.split()) * 4
    scene.page.insert_image(BAR, pixmap=pymupdf.Pixmap(pymupdf.csRGB, 2, 2, samples, False), keep_proportion=False)


def veil(scene):
    colour = [float(part) for part in scene.paint.split()]
    scene.page.draw_rect(BAR, color=None, fill=colour, fill_opacity=0.3)


COVERS = {
    "nothing": lambda scene: None,
    "bar": lambda scene: fill(scene, rectangle(BAR)),
    "two bars in one path": lambda scene: fill(scene, f"{rectangle(BAR)} 400 100 50 12 re"),
    "tall box": lambda scene: fill(scene, rectangle(BAR + pymupdf.Rect(0, -30, 0, 40))),
    "labelled bar": labelled(rectangle),
    "labelled oval": labelled(oval),
    "pen": lambda scene: add_content(scene.page, f"{scene.paint} RG 14 w 1 J 116 445 m 174 446 l S"),
    "line through": lambda scene: add_content(scene.page, f"{scene.paint} RG 0.6 w 116 445 m 174 445 l S"),
    "frame": lambda scene: add_content(scene.page, f"{scene.paint} RG {oval(BAR)} S"),
    "scribble": scribble,
    "blocks": blocks,
    "picture": picture,
    "veil": veil,
    "square": lambda scene: annotate(scene.page, "/Subtype /Square", BAR, f"{scene.paint} rg 0 0 99 99 re f"),
    "text box": lambda scene: annotate(scene.page, "/Subtype /FreeText /DA (/Helv 9 Tf)", BAR, label(scene, "1 1 1")),
    "button": lambda scene: annotate(scene.page, "/Subtype /Widget /FT /Btn /Ff 65536", BAR, label(scene, "0 0 0")),
}


def rendering(page, folder):
    left, top, width, height = (str(SCALE * part) for part in CORE)
    command = ["pdftoppm", "-r", str(72 * SCALE), "-x", left, "-y", top, "-W", width, "-H", height]
    output = subprocess.run([*command, saved(page, folder)], capture_output=True, check=True).stdout
    return np.frombuffer(output[-3 * int(width) * int(height) :], np.uint8).reshape(-1, 3).astype(int)


def pick(choices):
    return st.sampled_from(list(choices))


@pytest.mark.timeout(300 + EXAMPLES)
@settings(max_examples=EXAMPLES)
@given(pick(WAYS_TO_WRITE), pick(BACKGROUNDS), pick(COVERS), st.tuples(*[pick(COLOURS)] * 3))
def test_a_word_is_in_the_text_exactly_if_it_can_be_read(tmp_path_factory, way, background, cover, colours):
    folder, (ink, behind, over) = tmp_path_factory.mktemp("scene"), colours

    def made(word):
        page = new_page()
        BACKGROUNDS[background](Scene(page, word, ink, behind))
        WAYS_TO_WRITE[way](Scene(page, word, ink, over))
        COVERS[cover](Scene(page, word, ink, over))
        return page

    page = made(WORD)
    change = np.abs(rendering(page, folder) - rendering(made(""), folder)).max(axis=1)
    # A word's letters take a third of this area. Traces and faint words are neither clearly seen nor clearly unseen.
    readable, unreadable = (change > 50).mean() > 0.25, (change > 4).mean() < 0.03
    # Over a label, a word changes pixels although neither can be read.
    assume(unreadable or (readable and not cover.startswith("labelled")))
    document = read(page, folder, include="deleted")  # A word that is struck out can still be read.
    if readable:
        assert WORD in document.text
        assert "failed-redaction" not in alarms(document)
    else:
        assert not any(WORD[start : start + 3] in document.text for start in range(len(WORD) - 2))
        assert {"hidden-text", "failed-redaction"} & set(alarms(document))
