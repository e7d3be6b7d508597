"""A word is in the text exactly if it can be read in LibreOffice's rendering.

Each case has two slides that differ only in the digits of one number. That number can be read if their pixels differ
over an area of its size. What LibreOffice draws differently from PowerPoint is left to the other tests: the text of
mirrored groups, and text that does not wrap.
"""

import os
import random
import shutil
import subprocess

import pptx
import pymupdf
import pytest
from PIL import Image, ImageChops
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.util import Pt

from inspector.formats.libreoffice.conversion import find_program
from tests.formats.pptx.building import (
    converted,
    figure,
    gradient,
    new_slide,
    paint,
    picture,
    set_hidden,
    text_box,
    write,
)

EXAMPLES = int(os.environ.get("INSPECTOR_EXAMPLES", "60"))
COLOURS = ["000000", "FFFFFF", "000080", "FFFF00", "808080", "0A0A0A"]
PLACE, AROUND = (150, 220, 300, 60), (140, 210, 320, 80)


def on_background(slide, say, colour, chance):
    paint(slide.background.fill, colour)
    say(slide)


def on_own_fill(slide, say, colour, chance):
    paint(say(slide).fill, colour)


def on_shape(slide, say, colour, chance):
    figure(slide, colour, (20, 130, 560, 240), chance.choice([MSO_SHAPE.RECTANGLE, MSO_SHAPE.OVAL]))
    say(slide)


def on_gradient(slide, say, colour, chance):
    gradient(figure(slide, colour, AROUND).fill, "C00000", "008040")
    say(slide)


def on_picture(slide, say, colour, chance):
    picture(slide, colour, AROUND)
    say(slide)


def under_picture(slide, say, colour, chance):
    say(slide)
    picture(slide, Image.new("RGBA", (9, 9), f"#{colour}{chance.choice(['FF', '00'])}"), AROUND)


def under_shape(slide, say, colour, chance):
    say(slide)
    figure(slide, colour, AROUND, chance.choice([MSO_SHAPE.RECTANGLE, MSO_SHAPE.ROUNDED_RECTANGLE]))


def inside_frame(slide, say, colour, chance):
    say(slide)
    figure(slide, colour, (90, 160, 420, 180), MSO_SHAPE.FRAME)


def under_half(slide, say, colour, chance):
    """Whether the number is covered depends on its alignment and its anchor."""
    box = say(slide, (60, 60, 600, 400))
    box.text_frame.paragraphs[0].alignment = chance.choice([PP_ALIGN.LEFT, PP_ALIGN.RIGHT])
    box.text_frame.vertical_anchor = chance.choice([MSO_ANCHOR.TOP, MSO_ANCHOR.BOTTOM])
    box.rotation = chance.choice([0, 0, 180])
    figure(slide, colour, chance.choice([(50, 50, 310, 420), (50, 50, 620, 200)]))


def under_turned_shape(slide, say, colour, chance):
    say(slide, (270, 220, 150, 40))
    figure(slide, colour, (370, 90, 80, 300) if chance.random() < 0.5 else (150, 200, 520, 80)).rotation = 90


def under_line(slide, say, colour, chance):
    say(slide, (150, 220, 300, 30))
    line = slide.shapes.add_connector(1, Pt(140), Pt(235), Pt(460), Pt(235)).line
    line.width = Pt(30)
    paint(line.fill, colour)


def in_scaled_group(slide, say, colour, chance):
    say(slide)
    group = slide.shapes.add_group_shape()
    figure(group, colour, (0, 0, 32, 8))
    figure(group, colour, (63, 15, 1, 1))
    group.left, group.top, group.width, group.height = map(Pt, (140, chance.choice([210, 350]), 640, 160))


def in_cell(slide, say, colour, chance):
    cell = slide.shapes.add_table(3, 2, *map(Pt, (60, 100, 600, 150))).table.cell(chance.randrange(3), 1)
    paint(cell.fill, colour)
    say(cell)


def under_bar_in_table(slide, say, colour, chance):
    table = slide.shapes.add_table(3, 2, *map(Pt, (60, 100, 600, 150))).table
    paint(table.cell(1, 1).fill, "40C0C0")
    say(table.cell(1, 1))
    figure(slide, colour, (360, 100 + 50 * chance.randrange(3), 300, 45))


def beside_slide(slide, say, colour, chance):
    say(slide, chance.choice([(730, 200, 300, 40), (-310, 200, 300, 40), (100, 545, 300, 40), (500, 200, 400, 40)]))


def hidden(slide, say, colour, chance):
    set_hidden(say(slide))


def tiny(slide, say, colour, chance):
    say(slide, size=1)


WAYS = [on_background, on_own_fill, on_shape, on_gradient, on_picture, under_picture, under_shape, inside_frame]
WAYS += [under_half, under_half, under_turned_shape, under_line, in_scaled_group, in_cell, under_bar_in_table]
WAYS += [beside_slide, hidden, tiny]


def add_case(deck, case, number):
    chance = random.Random(case)
    colour = chance.choice(COLOURS)
    ink = colour if chance.random() < 0.4 else chance.choice(COLOURS)

    def say(holder, place=PLACE, size=18):
        if hasattr(holder, "text_frame"):
            return write(holder.text_frame, f"Sum {number}", ink)
        box = text_box(holder, f"Sum {number}", place, ink, size=size)
        box.text_frame.auto_size = MSO_AUTO_SIZE.NONE
        return box

    way = WAYS[case % len(WAYS)]
    way(new_slide(deck), say, colour, chance)
    return f"case {case}: {way.__name__}, {ink} and {colour}"


@pytest.mark.skipif(not find_program() or not shutil.which("pdftoppm"), reason="needs LibreOffice and poppler")
def test_a_word_is_in_the_text_exactly_if_it_can_be_read(read, tmp_path):
    deck = pptx.Presentation()
    names = [add_case(deck, case, number) for case in range(EXAMPLES) for number in ("11711", "88088")][::2]
    subprocess.run(["pdftoppm", "-r", "48", converted(deck, "pdf", tmp_path), "slide"], cwd=tmp_path, check=True)
    pages = sorted(tmp_path.glob("slide-*.ppm"))
    texts = [part.text for part in read(deck).all_parts][::2]
    verdicts = []
    for name, text, first, second in zip(names, texts, pages[::2], pages[1::2], strict=True):
        difference = ImageChops.difference(Image.open(first), Image.open(second))
        area = difference.point(lambda level: 255 * (level > 30)).getbbox()
        verdicts.append((name, bool(area) and area[3] - area[1] > 4, "11711" in text))
    assert [name for name, readable, kept in verdicts if readable != kept] == []
    assert 0.2 < sum(readable for _, readable, _ in verdicts) / EXAMPLES < 0.8


@pytest.mark.skipif(not find_program(), reason="needs LibreOffice")
def test_a_bar_takes_the_word_that_it_was_drawn_over(read, tmp_path):
    deck, chance, lines = pptx.Presentation(), random.Random(0), []
    for _ in range(EXAMPLES // 4):
        words = chance.choices(["the", "board", "agreed", "that", "buyers", "will", "pay", "within", "thirty"], k=12)
        words.insert(chance.randrange(12), "Quillfeather")
        lines.append(" ".join(words))
        frame = text_box(new_slide(deck), lines[-1], (60, 100, 560, 200), size=chance.choice([14, 18, 28])).text_frame
        frame.auto_size, frame.vertical_anchor = MSO_AUTO_SIZE.NONE, chance.choice([MSO_ANCHOR.TOP, MSO_ANCHOR.MIDDLE])
        frame.paragraphs[0].alignment = chance.choice([PP_ALIGN.LEFT, PP_ALIGN.CENTER, PP_ALIGN.RIGHT])
    with pymupdf.open(converted(deck, "pdf", tmp_path)) as printed:
        for slide, page in zip(deck.slides, printed, strict=True):
            [place] = page.search_for("Quillfeather")
            figure(slide, "000000", (place.x0 - 1, place.y0, place.width + 2, place.height))
    texts = [part.text for part in read(deck).parts]
    assert all("[redacted]" in text and "Quillfeather" not in text for text in texts)
    # Where a line may break elsewhere, the bar also takes the word that would then be under it.
    exact = sum(text == line.replace("Quillfeather", "[redacted]") for text, line in zip(texts, lines, strict=True))
    assert exact >= 0.9 * len(lines)
