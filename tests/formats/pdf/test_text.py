import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspector.formats.pdf.evidence import PdfPageEvidence
from inspector.formats.pdf.reader import PdfReader
from inspector.model import Options
from inspector.page.content import PriorResults
from inspector.page.rendering import PIXEL_BUDGET
from inspector.page.verdicts.page import judge_page
from tests.formats.pdf.making import (
    AT,
    OTHER,
    add_content,
    dejavu,
    new_page,
    read,
    remap,
    shows,
    words,
    write_embedded,
)


def spans_of(page):
    return [run.span for run in judge_page(PdfPageEvidence(page), PriorResults()).runs]


def printed(operators):
    """The spans that these operators add to a page."""
    page = new_page("First line")
    add_content(page, operators)
    return spans_of(page)[1:]


def texts(spans):
    return [span.text.strip() for span in spans]


def test_spaces_that_take_no_room_are_dropped():
    assert texts(printed("BT /helv 11 Tf 72 400 Td [(deli ) 278 (very of the goo ) 278 (ds)] TJ ET")) == [
        "delivery of the goods"
    ]


@pytest.mark.parametrize("gap", ["(Price) -3000 (Total)", "(Price      Total)", "(Price ) -700 (Total)"])
def test_a_span_ends_at_a_wide_gap(gap):
    first, second = printed(f"BT /helv 11 Tf 72 400 Td [{gap}] TJ ET")
    assert texts([first, second]) == ["Price", "Total"]
    assert first.box.x1 < 104 < second.box.x0 + 5


@pytest.mark.parametrize(
    "pieces",
    [[("all good wool", 72)], [("all ", 72), ("good ", 86.06), ("wool", 113.58)]],
    ids=["by the line", "by the word"],
)
def test_text_printed_twice_for_bold_reads_once_and_is_bold(pieces):
    spans = printed(" ".join(shows(text, (x + shift, 400)) for text, x in pieces for shift in (0, 0.3)))
    assert " ".join(texts(spans)) == "all good wool"
    assert all(span.style.bold for span in spans)


def test_the_same_words_on_two_lines_read_twice():
    assert texts(printed(shows("Total", AT) + " " + shows("Total", (72, 409)))) == ["Total", "Total"]


def test_actual_text_stands_for_its_glyphs():
    assert texts(printed(f"/Span <</ActualText (twelve)>> BDC {shows('XII')} EMC")) == ["twelve"]


def test_ligatures_become_their_letters(tmp_path):
    page = new_page("")
    write_embedded(page, "The o\ufb03ce \ufb01les a certi\ufb01cate", font=dejavu())
    assert words(read(page, tmp_path)) == "The office files a certificate"


@pytest.mark.parametrize(
    ("font", "looks"),
    [("helv", ()), ("hebo", ("bold",)), ("tiit", ("italic",)), ("cobi", ("bold", "italic", "monospace"))],
)
def test_a_spans_style_tells_bold_italic_and_monospace(font, looks):
    page = new_page("")
    page.insert_text(AT, "Notice", fontname=font)
    (span,) = spans_of(page)
    assert tuple(look for look in ("bold", "italic", "monospace") if getattr(span.style, look)) == looks


@pytest.mark.parametrize(
    ("visual", "logical"),
    [("םולש םלוע", "עולם שלום"), ("םוי 14 ךות New York לא", "אל New York תוך 14 יום")],
    ids=["Hebrew", "with a number and a Latin name"],
)
def test_right_to_left_text_comes_in_logical_order(visual, logical):
    page = new_page("")
    write_embedded(page, visual, font=dejavu())
    assert texts(spans_of(page)) == [logical]


def test_the_letters_of_an_arabic_ligature_keep_their_order():
    page, shapes = new_page(""), "\ufee1\ufefc\ufeb3"
    letters = dict(zip(shapes, ["م", "لا", "س"], strict=True))
    remap(page, write_embedded(page, shapes, font=dejavu()), shapes, letters.get, dejavu())
    assert texts(spans_of(page)) == ["سلام"]


def test_a_font_without_a_map_whose_codes_are_letters_is_read_by_its_codes(tmp_path):
    page = new_page(OTHER)
    names = " ".join(f"/shape{chr(97 + code % 26)}{chr(97 + code // 26)}" for code in range(65, 123))
    page.parent.xref_set_key(page.get_fonts()[0][0], "Encoding", f"<</Differences [65 {names}]>>")
    assert words(read(page, tmp_path)).replace(" ", "") == OTHER.replace(" ", "")


@settings(max_examples=25)
@given(st.sampled_from([0, 90, 180, 270]), st.integers(0, 60), st.integers(0, 60))
def test_boxes_of_text_shapes_and_pictures_are_where_the_displayed_page_has_them(rotation, left, top):
    page = new_page("")
    page.insert_text(AT, "Notice", color=(1, 0, 0), fontsize=30)
    page.draw_rect((300, 100, 340, 160), color=None, fill=(0, 1, 0))
    page.insert_image((100, 500, 180, 580), pixmap=pymupdf.Pixmap(pymupdf.csRGB, 1, 1, b"\0\0\xff", False))
    page.set_cropbox(pymupdf.Rect(left, top, 500, 700))
    page.set_rotation(rotation)
    evidence, (span,), pixels = PdfPageEvidence(page), spans_of(page), page.get_pixmap()
    assert (evidence.area.width, evidence.area.height, span.angle) == (pixels.width, pixels.height, rotation)
    boxes = {b"\xff\0\0": span.box, b"\0\xff\0": evidence.shapes()[0].box, b"\0\0\xff": evidence.paint.images[0].box}
    everywhere = pixels.color_count(colors=True)
    for colour, box in boxes.items():
        assert pixels.color_count(colors=True, clip=pymupdf.Rect(box).irect)[colour] == everywhere[colour]


def test_a_huge_page_renders_within_the_pixel_budget():
    page = new_page(width=14400, height=14400)
    bitmap = PdfReader(page.parent, Options()).render(1, 100_000)
    assert PIXEL_BUDGET / 2 < bitmap.width * bitmap.height < 1.01 * PIXEL_BUDGET


def test_a_narrow_gap_parts_right_to_left_words():
    page, font = new_page(""), pymupdf.Font(fontfile=dejavu())
    page.insert_font("own", fontfile=dejavu())
    page.insert_text(AT, "םולש", fontname="own", fontsize=10)
    page.insert_text((AT[0] + font.text_length("םולש", 10) + 1.8, AT[1]), "םלוע", fontname="own", fontsize=10)
    assert texts(spans_of(page)) == ["עולם שלום"]
