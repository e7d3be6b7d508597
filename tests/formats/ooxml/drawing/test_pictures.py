import io
import struct

import pytest
from PIL import Image

from inspector.formats import docx
from inspector.intake import Source
from inspector.model import BlockKind, Layer, Options
from inspector.model.reasons.office import PictureText
from tests.formats.docx.building import (
    alarms,
    in_layer,
    lines,
    p,
    packed,
    parts,
    picture,
    png,
    tbl,
    tc,
    tr,
)
from tests.formats.docx.shapes import floating, shape

PASSAGE = (
    "The supplier delivers the goods to the warehouse within",
    "fourteen days of the order. Each pallet carries a label",
    "with the batch number and the date of manufacture.",
)


def test_a_picture_is_a_block_that_can_be_handed_out_even_from_a_cell(read, tmp_path):
    logo = png("Acme")
    body, files = (
        tbl(tr(tc(p("Logo", picture("logo", points=(40, 20), names='descr="A red fox"'))), "b")),
        {"logo.png": logo},
    )
    document = read(body, files=files)
    _, block = document.blocks
    assert (block.kind, document.text, alarms(document)) == (BlockKind.IMAGE, "Logo | b", set())
    assert in_layer(document, Layer.FURNITURE) == ["A red fox"]
    (tmp_path / "snapshot").write_bytes(packed(parts(body, files)))
    assert docx.picture(Source(tmp_path / "snapshot", "a.docx", "docx", 0, ""), Options(), block.picture) == (
        logo,
        ".png",
    )


def test_a_picture_of_text_raises_a_warning_and_ocr_reads_what_is_not_cropped_away(open_word):
    members = parts(p(picture("scan", crop='b="30000"')), {"scan.png": png(*PASSAGE, "", "Secret margin")})
    unread, recognised = open_word(members), open_word(members, ocr="auto")
    assert (unread.text, alarms(unread)) == ("", {"text-in-image"})
    assert lines(recognised) == list(PASSAGE)
    assert "text-recognised" in [one.code for one in recognised.warnings]


def test_a_metafile_gives_the_text_that_it_draws(open_word):
    def record(height, text):
        string = text.encode("utf-16-le")
        return struct.pack("<II28xiiIII20x", 84, 76 + len(string), 0, height, len(text), 76, 0) + string

    header = struct.pack("<II32x4s44x", 1, 88, b" EMF")
    members = parts(
        p(picture("sheet")), {"sheet.emf": header + record(0, "Rent") + record(0, "1200") + record(9, "Fuel")}
    )
    assert open_word(members, ocr="auto").text == "Rent 1200\nFuel"

    for texts, codes in ((PASSAGE, {"text-in-image"}), ((PASSAGE[0], "0%", "50%", *PASSAGE[1:]), set())):
        drawn = b"".join(record(9 * number, text) for number, text in enumerate(texts))
        assert alarms(open_word(parts(p(picture("sheet")), {"sheet.emf": header + drawn}))) == codes


def saved(tmp_path, members, document):
    (tmp_path / "snapshot").write_bytes(packed(members))
    [key] = [block.picture for block in document.blocks if block.picture]
    source = Source(tmp_path / "snapshot", "a.docx", "docx", 0, "")
    return Image.open(io.BytesIO(docx.picture(source, Options(), key)[0])).convert("L")


def test_a_metafile_under_a_shape_is_not_offered_for_saving(open_word):
    metafile = struct.pack("<II32x4s44x", 1, 88, b" EMF")
    body = p(floating(shape("000000"), (20, 20, 100, 20)), picture("sheet"))
    document = open_word(parts(body, {"sheet.emf": metafile}))
    assert [block.picture for block in document.blocks if block.kind is BlockKind.IMAGE] == [None]
    assert PictureText.WITHHELD in [one.reason for one in document.warnings]


def test_a_saved_picture_is_cropped_as_it_is_shown(open_word, tmp_path):
    members = parts(p(picture("scan", crop='l="10000" b="50000"', points=(40, 20))), {"scan.png": png("Acme")})
    assert saved(tmp_path, members, open_word(members)).size == (810, 55)


@pytest.mark.parametrize(
    ("colour", "level", "code"), [("000000", 0, "failed-redaction"), ("FFFFFF", 255, "hidden-text")]
)
def test_pixels_under_a_shape_are_neither_read_nor_saved(open_word, tmp_path, colour, level, code):
    bar = floating(shape(colour), (0, 36, 200, 22))
    members = parts(p(bar, picture("scan", points=(450, 80))), {"scan.png": png("The witness is", "Olsen Quill")})
    document = open_word(members, ocr="auto")
    assert ("The witness is" in document.text, "Olsen" in document.text) == (True, False)
    assert code in alarms(document)
    assert saved(tmp_path, members, document).crop((0, 75, 400, 115)).getextrema() == (level, level)


@pytest.mark.parametrize(
    "over", [floating(shape("000000"), (380, 5, 50, 20)), floating(shape("000080", p("Step one")), (0, 12, 90, 22))]
)
def test_a_shape_beside_a_pictures_words_or_a_callout_is_no_redaction(read, over):
    document = read(
        p("See the figure below."), p(over, picture("scan", points=(450, 55))), files={"scan.png": png("North gate")}
    )
    assert alarms(document) == set()


def test_a_small_picture_of_one_sentence_is_reported_and_read(open_word):
    members = parts(p("See the terms below.") + p(picture("line", points=(200, 24))), {"line.png": png(PASSAGE[0])})
    assert alarms(open_word(members)) == {"text-in-image"}
    assert lines(open_word(members, ocr="auto"))[-1] == PASSAGE[0]
