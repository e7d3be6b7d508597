import random

import pymupdf
import pytest

from inspector.formats.pdf.reader import PdfReader
from inspector.model import Options
from tests.formats.pdf.making import AT, BAR, BLACK, SECRET, new_page


def hatch(page, area, colour):
    for step in range(int(2 * area.height)):
        page.draw_line((area.x0, area.y0 + step / 2), (area.x1, area.y0 + step / 2), color=colour, width=0.45)


COVERS = [
    lambda page, area, colour: page.draw_rect(area, fill=colour, color=None),
    lambda page, area, colour: page.draw_rect(area, fill=colour, color=None, overlay=False),
    lambda page, area, colour: page.draw_line((area.x0, area.y0 + 8), (area.x1, area.y0 + 8), color=colour, width=14),
    lambda page, area, _: page.insert_image(area, pixmap=pymupdf.Pixmap(pymupdf.csGRAY, 9, 1, bytes(9), False)),
    lambda page, area, _: page.add_redact_annot(area),
    lambda page, area, _: page.insert_text((area.x0 + 4, area.y1 - 5), "X" * 22),
    hatch,
]


@pytest.mark.parametrize("cover", COVERS)
def test_no_page_with_a_secret_is_passed_over(cover):
    chance, with_secrets = random.Random(5), 0
    for shift in (0, *(chance.uniform(-12, 12) for _ in range(8))):
        page, colour = new_page(), chance.choice([BLACK, (0.6, 0.6, 0.6), (1, 0, 0)]) if shift else BLACK
        page.insert_text(AT, SECRET, color=chance.choice([BLACK, colour]))
        cover(page, BAR + pymupdf.Rect(0, shift, 0, shift), colour)
        page.set_rotation(chance.choice([0, 90]))
        reader = PdfReader(page.parent, Options())
        if reader.secrets(1):
            with_secrets += 1
            assert reader.pages_to_search([1]) == [1]
    assert with_secrets


def test_a_page_with_rules_a_pale_panel_and_a_separate_picture_is_passed_over():
    page = new_page()
    page.draw_rect((60, 60, 530, 200), fill=(0.95, 0.95, 0.95), color=None, overlay=False)
    page.draw_line((72, 83), (300, 83), width=0.4)
    page.draw_rect((72, 500, 200, 600), fill=BLACK)
    assert PdfReader(page.parent, Options()).pages_to_search([1]) == []
