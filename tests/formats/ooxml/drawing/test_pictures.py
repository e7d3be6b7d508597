import struct

from inspector.formats import docx
from inspector.intake import Source
from inspector.model import BlockKind, Layer, Options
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
