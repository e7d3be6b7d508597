"""Redactions that are no single bar, or whose words are no glyphs, and the healthy pages that look like them."""

import cv2
import numpy as np
import pymupdf
import pytest

from tests.formats.pdf.making import AT, BAR, BLACK, SECRET, WHITE, add_content, alarms, new_page, read, shows, words

PICTURE = pymupdf.Rect(62, 382, 226, 410)


def with_secret(**style):
    page = new_page()
    page.insert_text(AT, SECRET, **style)
    return page


def add_picture(page, change, **options):
    pixmap = with_secret().get_pixmap(clip=PICTURE, dpi=144, colorspace="gray")
    pixels = change(np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width))
    page.insert_image(PICTURE, stream=cv2.imencode(".png", pixels)[1].tobytes(), **options)


def blur(pixels):
    return cv2.GaussianBlur(pixels, (0, 0), 6)


def mosaic(pixels):
    small = cv2.resize(pixels, (20, 3), interpolation=cv2.INTER_AREA)
    return cv2.resize(small, pixels.shape[::-1], interpolation=cv2.INTER_NEAREST)


def assert_redacted(page, folder):
    page.parent.set_metadata({"title": SECRET})
    document = read(page, folder)
    assert "failed-redaction" in alarms(document)
    assert "tonight" not in repr(document)
    return document


@pytest.mark.parametrize("change", [blur, mosaic])
@pytest.mark.parametrize("opacity", [0, 1])
def test_a_blur_is_a_redaction(change, opacity, tmp_path):
    page = with_secret(fill_opacity=opacity)
    add_picture(page, change, overlay=bool(opacity))
    assert_redacted(page, tmp_path)


@pytest.mark.parametrize("change", [lambda sharp: sharp, lambda sharp: sharp // 5 + 180, lambda sharp: sharp | 255])
def test_a_sharp_faded_or_empty_picture_is_no_blur(change, tmp_path):
    page = with_secret(render_mode=3)
    add_picture(page, change, overlay=False)
    assert "failed-redaction" not in alarms(read(page, tmp_path))


def whited_out(label):
    page = with_secret()
    page.draw_rect(BAR, color=BLACK, fill=WHITE)
    page.insert_text((90, 400), label)
    return page


@pytest.mark.parametrize("label", ["REDACTED", "(b)(6)", "[name removed]"])
def test_a_white_box_with_a_label_is_a_redaction(label, tmp_path):
    assert label in assert_redacted(whited_out(label), tmp_path).text


def test_a_white_box_with_other_words_is_a_correction(tmp_path):
    assert alarms(read(whited_out("Pay next week"), tmp_path)) == ["hidden-text"]


def add_tiles(page, width, colour, **options):
    for x in range(68, 230, width):
        page.draw_rect((x, 388, x + width, 405), color=None, fill=colour, **options)


@pytest.mark.parametrize("colour", [BLACK, (0.8, 0, 0)])
@pytest.mark.parametrize("width", [3, 6, 11])
def test_no_letter_shows_through_the_seams_of_a_bar_in_pieces(width, colour, tmp_path):
    page = with_secret()
    add_tiles(page, width, colour)
    assert words(assert_redacted(page, tmp_path)).endswith("month. [redacted]")


def test_text_on_tiles_is_read(tmp_path):
    page = with_secret(color=WHITE)
    add_tiles(page, 6, BLACK, overlay=False)
    document = read(page, tmp_path)
    assert SECRET in document.text
    assert not alarms(document)


def replaced(content, text):
    page = new_page()
    add_content(page, f"/Span <</ActualText ({text})>> BDC {content} EMC")
    return page


@pytest.mark.parametrize("content", ["68 437 162 15 re f", shows("[REDACTED]")])
def test_the_replacement_text_of_a_bar_or_a_label_is_a_secret(content, tmp_path):
    assert_redacted(replaced(content, SECRET), tmp_path)


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("68 437 70 15 re f", "[redacted]"),
        ("68 437 400 1 re f", "horizontal rule"),
        ("0.8 0 0 rg 68 437 50 15 re f", "dark red"),
    ],
)
def test_replacement_text_may_describe_a_shape(content, text, tmp_path):
    assert not alarms(read(replaced(content, text), tmp_path))


def test_a_secret_does_not_survive_as_the_stored_form_of_visible_words(tmp_path):
    page = replaced(shows("Witness number seven spoke", (72, 500)), SECRET)
    page.insert_text(AT, SECRET)
    page.draw_rect(BAR, fill=BLACK)
    assert "Witness number seven spoke" in assert_redacted(page, tmp_path).text


def test_words_that_are_clipped_out_of_the_middle_of_a_line_are_hidden(tmp_path):
    page = new_page()
    clipped = f"q 0 0 5 5 re W n {shows('not', (127, 400))} Q"
    add_content(page, f"{shows('The fee is ', (76, 400))} {clipped} {shows('refunded.', (146, 400))}")
    document = read(page, tmp_path)
    assert words(document).endswith("The fee is refunded.")
    assert alarms(document) == ["hidden-text"]


@pytest.mark.parametrize("content", ["68 437 162 15 re f", shows("[REDACTED]"), None])
def test_such_a_secret_is_masked_when_only_another_page_is_read(content, tmp_path):
    page = replaced(content, SECRET) if content else whited_out("(b)(6)")
    file = page.parent
    file.set_metadata({"title": SECRET})
    second = file.new_page()
    second.insert_text(AT, "Nothing is amiss on this page.")
    assert "tonight" not in repr(read(second, tmp_path, pages="2"))


def test_a_strip_of_noise_over_words_is_a_bar(tmp_path):
    noise = np.random.default_rng(1).integers(0, 230, (34, 324), np.uint8)
    (page := with_secret()).insert_image(BAR, stream=cv2.imencode(".png", noise)[1].tobytes())
    assert_redacted(page, tmp_path)


def test_a_dark_button_that_shows_the_words_under_it_is_no_bar(tmp_path):
    picture = with_secret().get_pixmap(clip=BAR, dpi=144)
    picture.invert_irect()
    (page := with_secret()).insert_image(BAR, pixmap=picture)
    document = read(page, tmp_path)
    assert (SECRET in document.text, alarms(document)) == (True, [])
