"""Covers that are easy to miss, and text that would leave no trace even without its cover."""

import pytest

from tests.formats.pdf.making import (
    AT,
    BAR,
    BLACK,
    BODY,
    PROSE,
    SECRET,
    WHITE,
    add_content,
    alarms,
    new_page,
    only,
    read,
    scanned,
    shows,
    words,
)
from tests.formats.pdf.test_corrections import add_resource, add_stream


def write_unseen(page, way, **style):
    if way == "layer":
        page.insert_text(AT, SECRET, oc=page.parent.add_ocg("Draft", on=False), **style)
    else:
        add_content(page, shows(SECRET, extra=f"/helv {way} Tf"))


def assert_redacted(document):
    assert alarms(document) == ["failed-redaction"]
    assert "[redacted]" in document.text
    assert "balance" not in repr((document.blocks, document.warnings, document.metadata))


@pytest.mark.parametrize("way", ["layer", "0.8", "0"])
@pytest.mark.parametrize(("fill", "overlay"), [(BLACK, True), (BLACK, False), ((0.8, 0, 0), True)])
def test_unseen_text_at_a_bar_is_redacted(tmp_path, way, fill, overlay):
    page = new_page()
    write_unseen(page, way)
    page.draw_rect(BAR, color=None, fill=fill, overlay=overlay)
    assert_redacted(read(page, tmp_path))


@pytest.mark.parametrize("way", ["layer", "0.8"])
def test_such_a_secret_is_masked_when_its_page_is_not_asked_for(tmp_path, way):
    page = new_page()
    write_unseen(page, way)
    page.draw_rect(BAR, fill=BLACK)
    page.parent.set_metadata({"title": SECRET})
    page = page.parent.new_page()
    page.insert_textbox(BODY, PROSE)
    assert read(page, tmp_path, pages="2").metadata.title == "[redacted]"


def test_a_label_in_another_language_is_only_hidden(tmp_path):
    page = new_page()
    page.draw_rect(BAR, fill=BLACK)
    page.insert_text(AT, "Virez le solde ce soir", color=WHITE)
    write_unseen(page, "layer", color=WHITE)
    assert alarms(read(page, tmp_path)) == ["hidden-text"]


def test_tiny_text_on_a_coloured_box_is_only_hidden(tmp_path):
    page = new_page()
    page.draw_rect(BAR, color=None, fill=(0.4, 0.7, 0.9))
    write_unseen(page, "0.8")
    assert alarms(read(page, tmp_path)) == ["hidden-text"]


def tile(page, content):
    pattern = "<</PatternType 1/PaintType 1/TilingType 1/BBox[0 0 4 4]/XStep 4/YStep 4/Resources<<>>>>"
    add_resource(page, "Pattern", f"<</tile {add_stream(page, pattern, content)} 0 R>>")
    add_content(page, "/Pattern cs /tile scn 68 437 162 17 re f")


def zigzag(page, step, **pen):
    page.draw_polyline([(68 + step * at, 390 + 12 * (at % 2)) for at in range(int(162 / step))], **pen)


def short_strokes(page):
    add_content(page, " ".join(f"{66 + 1.6 * at} 440 m {70 + 1.6 * at} 452 l S" for at in range(100)))


@pytest.mark.parametrize(
    "cover",
    [
        lambda page: tile(page, b"0 0 4 4 re f"),
        lambda page: zigzag(page, 1.2, color=(0, 0, 0.6)),
        lambda page: zigzag(page, 0.8, width=0.6),
        short_strokes,
    ],
)
def test_a_tiled_bar_and_a_fine_pen_redact(tmp_path, cover):
    page = new_page()
    page.insert_text(AT, SECRET)
    cover(page)
    assert_redacted(read(page, tmp_path))


@pytest.mark.parametrize(
    "paint", [lambda page: tile(page, b"0.8 g 0 0 1 1 re f"), lambda page: zigzag(page, 5, width=0.5)]
)
def test_a_dotted_tint_and_a_loose_line_hide_nothing(tmp_path, paint):
    page = new_page()
    page.insert_text(AT, SECRET)
    paint(page)
    document = read(page, tmp_path)
    assert SECRET in words(document)
    assert not alarms(document)


@pytest.mark.parametrize(
    "operators",
    [
        f"BT 72 442 Td ({SECRET}) Tj ET",
        "/Pattern cs " + shows(SECRET),
        " ".join(map(shows, SECRET)),
    ],
)
def test_text_without_a_font_a_pattern_or_room_is_hidden(tmp_path, operators):
    page = new_page()
    add_content(page, operators)
    document = read(page, tmp_path)
    assert "balance" in only(document, "hidden-text").message
    assert "balance" not in document.text
    assert PROSE in words(document)


def scan_of_a_sentence():
    source = new_page()
    source.insert_text((30, 400), "Then")
    source.insert_text(AT, SECRET)
    source.insert_text((236, 400), "and leave the country.")
    return source, scanned(source)


def test_a_word_that_is_blanked_in_a_scan_leaves_its_ocr_layer(tmp_path):
    source, page = scan_of_a_sentence()
    for x, _, _, bottom, word, *_ in source.get_text("words"):
        page.insert_text((x, bottom - 3.3), word, render_mode=3)
    page.draw_rect(source.search_for("balance")[0], color=None, fill=WHITE)
    document = read(page, tmp_path)
    assert only(document, "hidden-text").reason.value == "under-shape"
    assert "balance" not in document.text
    assert "leave the country" in words(document)


def test_a_bar_on_a_scan_is_marked_in_its_recognised_line(tmp_path):
    _, page = scan_of_a_sentence()
    page.draw_rect(BAR, fill=BLACK)
    assert "Then [redacted] and leave" in words(read(page, tmp_path, ocr="auto"))


def test_the_author_of_a_comment_is_masked(tmp_path):
    page = new_page()
    page.insert_text(AT, "Ada Quillfeather")
    page.draw_rect(BAR, fill=BLACK)
    page.add_text_annot((300, 500), "Agreed").set_info(title="A. Quillfeather")
    assert "Quill" not in repr(read(page, tmp_path).blocks)
