"""The pixels and the paths under a bar go, and no others change."""

import io

import numpy as np
import pymupdf
import pytest
from PIL import Image

from inspector.repairs.pdf.removal.jpeg_blocks import overwritten_jpeg
from tests.formats.pdf.making import BAR, add_content, annotate, new_page, outlined, shows
from tests.ocr.scans import encoded
from tests.repairs.copies import (
    BLACK_BAR,
    NAME,
    add_object,
    add_resource,
    looks_the_same,
    output,
    repaired,
    was_pictured,
)

PLACE = pymupdf.Rect(60, 380, 360, 440)  # Of a picture with the name under the bar, and other words below it.
DRAWN = "300 0 0 60 60 402 cm"
COVERED, SHOWN = np.s_[20:48, 20:330], np.s_[60:, :]


def words_picture():
    page = new_page("")
    page.insert_text((72, 400), NAME, fontsize=11)
    page.insert_text((72, 425), "and the other witnesses", fontsize=11)
    return page.get_pixmap(dpi=144, clip=PLACE, colorspace="gray").pil_image()


def raw(entries, data):
    def draw(page):
        image = add_object(page.parent, f"<</Subtype /Image /Width 600 /Height 120 {entries}>>", data(words_picture()))
        add_resource(page, "XObject", "Scan", image)
        add_content(page, f"{DRAWN} /Scan Do")

    return draw


def from_file(kind, mode):
    return lambda page: page.insert_image(PLACE, stream=encoded(words_picture().convert(mode), kind))


def inline(page):
    add_content(page, f"{DRAWN} BI /W 600 /H 120 /BPC 8 /CS /G /F /AHx ID {words_picture().tobytes().hex()}> EI")


def in_soft_mask(page):
    ink = Image.new("RGBA", (600, 120))
    ink.putalpha(words_picture().point(lambda level: 255 - level))
    page.insert_image(PLACE, stream=encoded(ink))


def bits(picture):
    return picture.convert("1", dither=Image.Dither.NONE).tobytes()


def nibbles(picture):
    levels = np.asarray(picture) >> 4
    return (levels[:, ::2] << 4 | levels[:, 1::2]).tobytes()


PICTURES = {
    "PNG": from_file("PNG", "RGB"),
    "JPEG": from_file("JPEG", "RGB"),
    "JPEG in CMYK": from_file("JPEG", "CMYK"),
    "JPEG 2000": from_file("JPEG2000", "RGB"),
    "one bit": raw("/ColorSpace /DeviceGray /BitsPerComponent 1", bits),
    "stencil": raw("/ImageMask true", bits),
    "palette of four bits": raw(
        f"/ColorSpace [/Indexed /DeviceGray 15 <{bytes(range(0, 256, 17)).hex()}>] /BitsPerComponent 4", nibbles
    ),
    "sixteen bits": raw("/ColorSpace /DeviceGray /BitsPerComponent 16", lambda one: np.repeat(one, 2).tobytes()),
    "inline": inline,
    "soft mask": in_soft_mask,
}
BARS = {
    "stroke": lambda page: add_content(page, "17 w 68 445.5 m 230 445.5 l S"),
    "annotation": lambda page: annotate(page, "/Subtype /Square", BAR, "0 g 0 0 162 17 re f"),
    "picture": lambda page: page.insert_image(BAR, stream=encoded(Image.new("L", (1, 1))), keep_proportion=False),
}


def stored_pictures(path, folder):
    """All pictures of the size of the words' picture, used or not."""
    output("pdfimages", "-png", path, folder / path.parent.name)
    found = [Image.open(file).convert("L") for file in sorted(folder.glob(f"{path.parent.name}-*.png"))]
    return [np.asarray(picture).astype(int) for picture in found if picture.size == (600, 120)]


def assert_only_the_covered_pixels_changed(copy, folder):
    before, after = stored_pictures(folder / "made.pdf", folder), stored_pictures(copy.path, folder)
    assert any(np.ptp(picture[COVERED]) > 100 for picture in before)
    assert [np.ptp(picture[COVERED]) for picture in after] == [0] * len(before)
    assert all(abs(old[SHOWN] - new[SHOWN]).max() <= 2 for old, new in zip(before, after, strict=True))
    document = pymupdf.open(copy.path)
    widths = [document.xref_get_key(number, "Width")[1] for number in range(1, document.xref_length())]
    assert widths.count("600") == len(before)
    assert not was_pictured(copy)


@pytest.mark.parametrize("draw", PICTURES.values(), ids=PICTURES)
def test_pixels_under_a_bar_are_overwritten_in_every_encoding(tmp_path, draw):
    draw(page := new_page())
    add_content(page, f"{shows(NAME)} {BLACK_BAR}")
    copy = repaired(page, tmp_path, "text-in-image")
    assert_only_the_covered_pixels_changed(copy, tmp_path)
    assert looks_the_same(copy, tmp_path, levels=2)


@pytest.mark.parametrize("cover", BARS.values(), ids=BARS)
def test_any_kind_of_bar_is_cleared_under_and_stays(tmp_path, cover):
    PICTURES["PNG"](page := new_page())
    cover(page)
    page.set_rotation(90)
    add_content(page, "")
    copy = repaired(page, tmp_path, "text-in-image")
    assert_only_the_covered_pixels_changed(copy, tmp_path)
    assert looks_the_same(copy, tmp_path)


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_scan_is_not_turned_into_a_picture(tmp_path, progressive):
    add_content(source := new_page(), shows(NAME))
    paper = np.asarray(source.get_pixmap(dpi=200).pil_image()) * 0.9
    grainy = Image.fromarray((paper + np.random.default_rng(1).normal(12, 3, (*paper.shape[:2], 1))).astype(np.uint8))
    data = encoded(grainy, "JPEG", quality=60, progressive=progressive)
    (page := new_page("")).insert_image(page.rect, stream=data)
    add_content(page, BLACK_BAR)
    copy = repaired(page, tmp_path, "no-text-layer")
    assert [change.message for change in copy.changes] == ["The covered parts of 1 picture were removed."]
    assert progressive or copy.path.stat().st_size < 1.1 * len(data)


@pytest.mark.parametrize(
    ("mode", "settings"),
    [
        ("L", {"optimize": True}),
        ("RGB", {"subsampling": 0, "quality": 100}),
        ("RGB", {"subsampling": 1, "restart_marker_blocks": 5}),
        ("RGB", {"subsampling": 2, "optimize": True}),
        ("CMYK", {}),
    ],
)
def test_only_the_covered_blocks_of_a_jpeg_change(mode, settings):
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (101, 150, 3), np.uint8)).convert(mode)
    data, covered = encoded(noise, "JPEG", comment=NAME, **settings), np.zeros((101, 150), bool)
    covered[35:, 37:91] = True
    edited = overwritten_jpeg(data, covered)
    before, after = (np.asarray(Image.open(io.BytesIO(one)).convert("L")).astype(int) for one in (data, edited))
    assert np.ptp(after[50:, 50:78]) == 0
    assert abs(np.corrcoef(before[covered], after[covered])[0, 1]) < 0.1
    after[30:, 30:98] = before[30:, 30:98]
    assert (after == before).all()
    assert NAME.encode() not in edited
    assert overwritten_jpeg(data[: len(data) // 2], covered) is None


def test_outlines_under_a_bar_go_and_those_of_its_label_stay(tmp_path):
    add_content(source := new_page(""), f"{shows(NAME)} {BLACK_BAR} 1 g {shows('b6', (200, 400))}")
    page = outlined(source)
    page.insert_text((72, 100), "The committee met on Monday and heard the first witness.")
    copy = repaired(page, tmp_path, ["text-in-image", "partial-text-layer"])
    assert [drawing["fill"] for drawing in pymupdf.open(copy.path)[0].get_drawings()] == [(0, 0, 0), *[(1, 1, 1)] * 2]
    assert looks_the_same(copy, tmp_path)


def test_the_thumbnail_of_a_repaired_page_goes(tmp_path):
    add_content(page := new_page(), f"{shows(NAME)} {BLACK_BAR}")
    thumbnail = add_object(page.parent, "<</Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8>>", b"0")
    page.parent.xref_set_key(page.xref, "Thumb", f"{thumbnail} 0 R")
    document = pymupdf.open(stream=io.BytesIO(repaired(page, tmp_path).path.read_bytes()))
    assert document.xref_get_key(document[0].xref, "Thumb")[0] == "null"
