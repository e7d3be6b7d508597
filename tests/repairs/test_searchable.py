"""Other programs get the right words from a copy, at the places where they are printed."""

import pymupdf
import pypdf
import pytest
from PIL import ExifTags, Image, ImageOps

import inspector
from inspector.page.recognition.printed_words import PrintedWord
from inspector.repairs import image as image_repairer
from inspector.repairs.pdf.searchable import font_maps
from inspector.repairs.pdf.searchable.text_layer import TextLayer
from tests.formats.pdf.making import OTHER, PROSE, add_content, new_page, remap, shifted, write_embedded
from tests.ocr.scans import DPI, encoded, scan, scanned_pdf, squeezed, turned
from tests.repairs.copies import looks_the_same, pixels, poppler_text, repaired

CHINESE = "承运人每个工作日中午以前到仓库领取包裹每个包裹上都写有客户的姓名和订单的号码如果包裹在途中丢失承运人应当赔偿"


@pytest.fixture(scope="module")
def picture():
    return scan(OTHER)


def repaired_picture(folder, name, data, keep=()):
    (path := folder / name).write_bytes(data)
    return inspector.repair(path, folder / "out", keep, isolate=False)


@pytest.mark.parametrize(("degrees", "rotation"), [(0, 0), (2, 0), (90, 90)])
def test_each_word_of_a_scan_lies_on_its_print(tmp_path, picture, degrees, rotation):
    page = scanned_pdf(turned(picture, degrees))[0]
    page.set_rotation(rotation)
    add_content(page, "Q 3 0 0 3 9 9 cm q q")  # It leaves another state behind than it found.
    copy = repaired(page, tmp_path)
    assert copy.clean
    assert poppler_text(copy.path, "-raw") == squeezed(pypdf.PdfReader(copy.path).pages[0].extract_text()) == OTHER
    assert looks_the_same(copy, tmp_path)
    result, ink = pymupdf.open(copy.path)[0], pixels(copy.path)[..., 0] < 160
    for word in result.get_text("words"):
        x0, y0, x1, y1 = (pymupdf.Rect(word[:4]) * result.rotation_matrix).irect
        assert ink[y0:y1, x0:x1].any()
        ink[y0 - 1 : y1 + 1, x0 - 1 : x1 + 1] = False
    assert ink.sum() < 10


@pytest.mark.parametrize(
    "line", ["Перевозчик забирает", "每个 包裹", "שלום עולם", "مرحبا بالعالم", "किताब पढ़ो", "𠮷 (a\\b)"]
)
def test_the_layer_takes_any_script(tmp_path, line):
    document, words = pymupdf.open(), line.split()
    page = pymupdf.mupdf.pdf_page_from_fz_page(document.new_page().this).obj()
    places = (150, 72) if "\u0590" < line[0] < "\u0700" else (72, 150)
    layer = TextLayer(document)
    layer.add(page, [PrintedWord(f"{word} ", (x, 99), 70, 12, 0) for word, x in zip(words, places, strict=True)])
    layer.finish()
    document.save(tmp_path / "made.pdf")
    assert poppler_text(tmp_path / "made.pdf").strip("\u202a\u202b\u202c ") == line


def placed(text, x, y, size=10):
    return [PrintedWord(f"{text}{at} ", (x + 40 * at, y), 36, size, 0) for at in range(4)]


def column(name, x, top=100, pitch=12, sizes=(10,)):
    return [word for row in range(8) for word in placed(f"{name}{row}x", x, top + pitch * row, sizes[row % len(sizes)])]


LAYOUTS = {
    "table": [
        PrintedWord(f"r{row}c{at} ", (50 + 90 * at, 99 + 13 * row), 25, 10, 0) for row in range(6) for at in range(4)
    ],
    "double spacing": column("a", 50, pitch=20) + column("b", 250, pitch=20),
    "uneven sizes": column("a", 50, sizes=(10, 11)) + column("b", 250, sizes=(10, 11)),
    "narrow gutter": column("a", 50) + column("b", 212),
    "breaks that line up": column("a", 50) + column("b", 50, 220) + column("c", 250) + column("d", 250, 220),
    "number under the gutter": [*column("a", 50, 101), *column("b", 230), PrintedWord("7", (215, 230), 5, 10, 0)],
    "wide line above": placed("top", 130, 88) + column("a", 50) + column("b", 250),
}


@pytest.mark.parametrize("words", LAYOUTS.values(), ids=LAYOUTS)
def test_poppler_sorts_the_layer_into_reading_order(tmp_path, words):
    layer = TextLayer(document := pymupdf.open())
    layer.add(pymupdf.mupdf.pdf_page_from_fz_page(document.new_page().this).obj(), words)
    layer.finish()
    document.save(tmp_path / "made.pdf")
    assert poppler_text(tmp_path / "made.pdf").split() == [word.text.strip() for word in words]
    for word, found in zip(words, pymupdf.open(tmp_path / "made.pdf")[0].get_text("words"), strict=True):
        assert found[0] == pytest.approx(word.origin[0], abs=0.6)
        assert 0.8 * word.length < found[2] - found[0] < 1.1 * word.length


def test_a_fax_page_keeps_its_pixels_and_grows_little(tmp_path, picture):
    data = encoded(picture.convert("1", dither=Image.Dither.NONE), "PDF", resolution=DPI)
    copy = repaired_picture(tmp_path, "made.pdf", data)
    assert (poppler_text(copy.path), looks_the_same(copy, tmp_path)) == (OTHER, True)
    assert copy.path.stat().st_size < len(data) + 1500


def test_a_junk_layer_is_replaced(tmp_path):
    page = scanned_pdf(scan(PROSE))[0]
    page.insert_textbox((40, 70, 360, 240), "".join(map(shifted, PROSE)), fontsize=11, render_mode=3)
    copy = repaired(page, tmp_path)
    assert copy.clean
    assert poppler_text(copy.path, "-raw") == PROSE


def test_a_font_that_is_mended_by_its_shapes_gets_a_right_map(tmp_path):
    remap(page := new_page(""), write_embedded(page, PROSE), PROSE, shifted)
    copy = repaired(page, tmp_path)
    assert copy.clean
    assert poppler_text(copy.path) == squeezed(pypdf.PdfReader(copy.path).pages[0].extract_text()) == PROSE
    assert looks_the_same(copy, tmp_path)


def garbled_chinese():
    page = new_page(OTHER)
    font = page.insert_font("own", fontbuffer=pymupdf.Font("cjk").buffer)
    for at in 0, 1:
        page.insert_text((72, 200 + 24 * at), CHINESE[26 * at : 26 * at + 26], fontname="own", fontsize=14)
    remap(page, font, CHINESE, lambda letter: chr(0xE000 + ord(letter) % 4000), "cjk")
    page.parent.subset_fonts()
    return page


def test_a_font_that_only_ocr_can_read_gets_a_right_map(tmp_path):
    copy = repaired(garbled_chinese(), tmp_path)
    assert copy.clean
    assert poppler_text(copy.path) == f"{OTHER} {CHINESE[:26]} {CHINESE[26:52]}"
    assert looks_the_same(copy, tmp_path)


def test_garbled_text_that_no_map_can_mend_becomes_outlines_under_a_layer(tmp_path, monkeypatch):
    monkeypatch.setattr(font_maps.FontMaps, "mend_by_words", lambda *_: False)
    copy = repaired(garbled_chinese(), tmp_path)
    assert copy.clean
    assert poppler_text(copy.path) == f"{OTHER} {CHINESE[:26]} {CHINESE[26:52]}"
    assert not pymupdf.open(copy.path)[0].get_images()
    assert abs(pixels(copy.path) - pixels(tmp_path / "made.pdf")).mean() < 0.5


@pytest.mark.parametrize(
    ("name", "mode", "settings"),
    [
        ("scan.png", "P", {"kind": "PNG"}),
        ("scan.jpg", "RGB", {"kind": "JPEG", "quality": 90}),
        ("scan.tif", "1", {"kind": "TIFF", "compression": "group4"}),
    ],
)
def test_a_picture_becomes_a_searchable_pdf_of_about_its_size(tmp_path, picture, name, mode, settings):
    data = encoded(picture.convert(mode, dither=Image.Dither.NONE), dpi=(DPI, DPI), **settings)
    copy = repaired_picture(tmp_path, name, data)
    assert (copy.path.name, copy.clean, poppler_text(copy.path)) == (f"{name}.pdf", True, OTHER)
    assert copy.path.stat().st_size < len(data) + 3500


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_upright_and_loses_its_properties(tmp_path, orientation):
    photo, exif = Image.linear_gradient("L").resize((96, 64)), Image.Exif()
    photo.paste(255, (0, 0, 40, 24))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = orientation, "Ottoline Varga"
    copy = repaired_picture(tmp_path, "photo.jpg", encoded(photo, "JPEG", exif=exif, dpi=(72, 72)))
    upright = ImageOps.exif_transpose(Image.open(tmp_path / "photo.jpg"))
    assert abs(pixels(copy.path)[..., 0] - upright).mean() < 4
    assert b"Ottoline" not in copy.path.read_bytes()


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGBA", "PNG"), ("I;16", "PNG"), ("CMYK", "JPEG"), ("P", "GIF"), ("1", "BMP")]
)
def test_pictures_of_other_modes_look_as_they_did(tmp_path, mode, kind):
    (shape := Image.new("L", (96, 64), 255)).paste(0, (0, 0, 40, 24))
    copy = repaired_picture(tmp_path, f"shape.{kind.lower()}", encoded(shape.convert(mode), kind))
    assert abs(pixels(copy.path)[..., 0] - shape.resize(pixels(copy.path).shape[1::-1])).mean() < 6


def test_the_pages_of_a_long_tiff_are_written_out_on_the_way(tmp_path, picture, monkeypatch):
    monkeypatch.setattr(image_repairer, "_HELD_BYTES", 0)
    data = encoded(picture, "TIFF", save_all=True, append_images=[picture, picture], dpi=(DPI, DPI))
    copy = repaired_picture(tmp_path, "fax.tif", data)
    assert poppler_text(copy.path) == " ".join([OTHER] * 3)
    assert copy.path.read_bytes().count(b"%%EOF") == 1
