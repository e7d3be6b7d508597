"""What makes OCR quicker must not change what it reads."""

import importlib.util
from pathlib import Path

import numpy as np
import onnxruntime
import pymupdf
import pytest

import inspector
from inspector.model import Limits
from inspector.ocr.engines.onnx_format import OnnxModel
from inspector.ocr.engines.pp_ocr import PpOcr
from inspector.ocr.engines.quantisation import quantised
from inspector.ocr.engines.quick_tesseract import QuickTesseract
from inspector.ocr.engines.tesseract import Tesseract
from inspector.ocr.engines.traineddata import read_traineddata
from inspector.ocr.languages import data_folder
from inspector.ocr.lines.narrowing import read_narrowed
from inspector.ocr.page import read_picture
from inspector.ocr.threads import ocr_threads
from tests.ocr.scans import ENGLISH, RUSSIAN, encoded, scan, squeezed

WORDS = "The ferry leaves the harbour at seven"


def line_picture(text=WORDS):
    pixels = np.asarray(scan(text).resize((1600, 1040)))
    rows, columns = np.nonzero(pixels < 128)
    return pixels[rows.min() - 6 : rows.max() + 7, columns.min() - 6 : columns.max() + 7]


@pytest.mark.parametrize("task", ["det", "rec"])
def test_a_quantised_model_agrees_with_the_original(task):
    folder = Path(importlib.util.find_spec("rapidocr").origin).parent
    original = max(folder.glob(f"models/PP-OCR*_{task}_*.onnx")).read_bytes()
    rewritten = quantised(original)
    assert sum(node.op_type == "DynamicQuantizeMatMul" for node in OnnxModel(rewritten).graph.node) > 20
    pixels = np.asarray(scan(ENGLISH).resize((800, 512))) if task == "det" else line_picture()[:48, :400]
    given = {"x": np.repeat(pixels[None, None].astype(np.float32) / 127.5 - 1, 3, axis=1)}
    exact, quick = (onnxruntime.InferenceSession(model).run(None, given)[0] > 0.5 for model in (original, rewritten))
    assert (exact & quick).sum() > 0.95 * (exact | quick).sum()


@pytest.mark.parametrize(("language", "text"), [("eng", WORDS), ("eng", "Paid 1,250.75 (net)"), ("rus", RUSSIAN[:29])])
def test_the_rebuilt_network_reads_what_tesseract_reads(language, text, monkeypatch):
    picture = line_picture(text)
    exact = Tesseract(language).read_line(picture)
    monkeypatch.delattr(Tesseract, "read_line")
    quick = QuickTesseract(language).read_line(picture)
    assert quick.text == exact.text == text.strip()
    for one, other in zip(quick.words, exact.words, strict=True):
        assert (one.box.x0, one.box.x1) == pytest.approx((other.box.x0, other.box.x1), abs=4)
        assert one.known == other.known
        assert one.confidence > 0.85


def test_the_dictionary_has_whole_words_only():
    dictionary = read_traineddata(data_folder() / "eng.traineddata").dictionary
    assert all(word in dictionary for word in WORDS.split())
    assert not any(word in dictionary for word in ["", "harbo", "harbourx", "ferrythe", "паром"])


@pytest.mark.parametrize("share", [0, 0.00001, 0.01, 0.5, 0.9999])
def test_data_that_is_cut_short_is_left_to_the_library(tmp_path, share):
    data = (data_folder() / "eng.traineddata").read_bytes()
    (tmp_path / "cut").write_bytes(data[: int(share * len(data))])
    assert read_traineddata(tmp_path / "cut") is None


def test_a_narrowed_line_has_the_same_words_in_the_same_places():
    picture = line_picture()
    narrowed, whole = read_narrowed(picture), PpOcr().read_line(picture)
    assert narrowed.text == whole.text == WORDS
    for one, other in zip(narrowed.words, whole.words, strict=True):
        assert one.box == pytest.approx(other.box, abs=4)


def test_threads_do_not_change_the_result():
    lines = [ENGLISH[:44], RUSSIAN[:29], "$(0.14)A", ENGLISH[45:]] * 2
    picture = np.vstack([np.asarray(scan("<br>".join(lines)))[180:600]] * 4)
    with ocr_threads(4, Limits()):
        spread = read_picture(picture)
    assert len(spread.lines) == 4 * len(lines)
    assert spread == read_picture(picture)


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("paper", [(1, 1, 1), (0.1, 0.1, 0.3)])
def test_a_picture_on_a_digital_page_is_read_in_its_place(tmp_path, rotation, paper):
    document = pymupdf.open()
    page = document.new_page()
    page.draw_rect(page.rect, fill=paper, color=None)
    page.insert_textbox((50, 50, 540, 400), "Tickets are sold on the quay. " * 60, color=[1 - one for one in paper])
    page.insert_image((180, 500, 580, 760), stream=encoded(scan(ENGLISH)))
    page.set_rotation(rotation)
    document.save(tmp_path / "page.pdf")
    extracted = inspector.extract(tmp_path / "page.pdf", isolate=False)
    runs = [run for block in extracted.blocks for run in block.runs if run.confidence is not None]
    assert squeezed(" ".join(run.text for run in runs)) == ENGLISH
    printed = pymupdf.Rect(215, 565, 545, 605) * page.rotation_matrix
    assert all(printed.contains(pymupdf.Rect(run.box)) for run in runs)
