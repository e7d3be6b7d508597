import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageOps

import inspector
from inspector.formats.image.reader import ImageReader
from inspector.model import Code, Limits, Options, Verdict
from inspector.ocr import languages
from inspector.ocr.engines import libtesseract, tesseract
from inspector.ocr.languages import readable_languages
from tests.ocr.scans import DPI, ENGLISH, HEIGHT, RUSSIAN, WIDTH, encoded, scan, squeezed


def on_nothing(picture):
    """Black everywhere; only transparency draws the letters."""
    return Image.merge("LA", (Image.new("L", picture.size), ImageOps.invert(picture)))


def from_a_phone(picture):
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(picture.rotate(90, expand=True), "JPEG", exif=exif, dpi=(DPI, DPI))


SAVED = {
    "transparent.png": lambda picture: encoded(on_nothing(picture), dpi=(DPI, DPI)),
    "palette.png": lambda picture: encoded(picture.convert("P"), dpi=(DPI, DPI)),
    "deep.png": lambda picture: encoded(Image.fromarray(np.asarray(picture, np.uint16) * 257), dpi=(DPI, DPI)),
    "print.jpeg": lambda picture: encoded(picture.convert("CMYK"), "JPEG", dpi=(DPI, DPI)),
    "phone.jpeg": from_a_phone,
    "fax.tiff": lambda picture: encoded(
        picture.resize((picture.width, picture.height // 2)).convert("1", dither=Image.Dither.NONE),
        "TIFF",
        compression="group4",
        dpi=(DPI, DPI / 2),
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_picture_reads_the_same_however_it_was_saved(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED[name](scan(ENGLISH)))
    document = inspector.extract(tmp_path / name, isolate=False)
    assert squeezed(document.text) == ENGLISH
    assert document.metadata.media_type == f"image/{name.partition('.')[2]}"
    assert (document.pages[0].width, document.pages[0].height) == pytest.approx((WIDTH, HEIGHT), abs=1)


def test_each_frame_of_a_tiff_is_a_page(tmp_path, command):
    scan(ENGLISH).save(tmp_path / "post.tif", save_all=True, append_images=[scan(""), scan(RUSSIAN)])
    document = json.loads(command("extract", "--format", "json", tmp_path / "post.tif").stdout)
    assert [page["verdict"] for page in document["pages"]] == [Verdict.MISSING, Verdict.BLANK, Verdict.MISSING]
    texts = {part["reference"]: squeezed(part["text"]) for part in document["parts"]}
    assert texts == {"page:1": ENGLISH, "page:3": RUSSIAN}


def test_a_tiff_that_is_cut_short_keeps_its_first_page_and_says_so(tmp_path):
    data = encoded(scan(ENGLISH), "TIFF", save_all=True, append_images=[scan(RUSSIAN)], compression="tiff_lzw")
    (tmp_path / "cut.tif").write_bytes(data[:-1000])
    document = inspector.extract(tmp_path / "cut.tif", isolate=False)
    assert squeezed(document.text) == ENGLISH
    assert {Code.DAMAGED_FILE, Code.UNREADABLE_PAGE} & {warning.code for warning in document.warnings}


@pytest.mark.parametrize("length", [20, 2000])
def test_a_damaged_picture_gets_a_clear_error(tmp_path, length):
    (tmp_path / "cut.png").write_bytes(encoded(scan(ENGLISH))[:length])
    with pytest.raises(inspector.DocumentReadError, match="damaged or cut short"):
        inspector.extract(tmp_path / "cut.png", isolate=False)


def test_the_limit_on_a_picture_follows_that_on_memory(tmp_path):
    Image.new("1", (20_000, 10_000)).save(tmp_path / "vast.png")
    with pytest.raises(inspector.DocumentLimitError, match="over 160 megapixels") as refusal:
        inspector.extract(tmp_path / "vast.png", isolate=False)
    assert "--max-memory-mb" in refusal.value.remedy
    roomy = Options(limits=Limits(max_memory_mb=2600))
    assert len(ImageReader(SimpleNamespace(path=tmp_path / "vast.png"), roomy).overview().labels) == 1


def forget_tesseract():
    for cached in libtesseract._built_in, libtesseract._installed, tesseract._idle_engines, languages._system_folder:
        cached.cache_clear()


def test_an_installed_tesseract_serves_where_pymupdf_exports_none(tmp_path, monkeypatch):
    """This system's library and data are laid out as Tesseract's installer for Windows does it."""
    if not (found := list(Path("/usr/lib").glob("*/libtesseract.so.5"))):
        pytest.skip("needs Debian's libtesseract5")
    (folder := tmp_path / "Программы" / "Tesseract-OCR").mkdir(parents=True)
    (folder / "libtesseract-5.dll").symlink_to(found[0])
    (folder / "tessdata").symlink_to(languages.data_folder())
    scan(RUSSIAN).save(tmp_path / "a.png")
    monkeypatch.setenv("ProgramFiles", str(folder.parent))
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")
    monkeypatch.delenv("TESSDATA_PREFIX", raising=False)
    monkeypatch.setitem(libtesseract._MUPDF_SIGNATURES, "NoSuchFunction", (None,))
    monkeypatch.setattr(languages, "_PREFIXES", ())
    forget_tesseract()
    try:
        assert squeezed(inspector.extract(tmp_path / "a.png", isolate=False).text) == RUSSIAN
        assert (Path(libtesseract.library()._name).parent, languages.data_folder().parent) == (folder, folder)
    finally:
        forget_tesseract()


class TestWhereThereIsNoTesseract:
    @pytest.fixture(autouse=True)
    def lacking(self, monkeypatch):
        monkeypatch.setitem(libtesseract._SIGNATURES, "NoSuchFunction", (None,))
        forget_tesseract()
        yield
        forget_tesseract()

    def test_english_is_read_and_russian_says_what_is_missing(self, tmp_path):
        scan(ENGLISH).save(tmp_path / "a.tiff", save_all=True, append_images=[scan(RUSSIAN)])
        document = inspector.extract(tmp_path / "a.tiff", isolate=False)
        (unread,) = (warning for warning in document.warnings if warning.code is Code.NOT_VERIFIED)
        assert (squeezed(document.text), unread.reference) == (ENGLISH, "page:2")
        assert "PyMuPDF does not export" in unread.remedy

    def test_naming_russian_does_not_ask_for_data_that_would_not_help(self):
        with pytest.raises(inspector.DocumentReadError, match="engine, which 'rus' needs, is missing"):
            readable_languages(["ru"])
