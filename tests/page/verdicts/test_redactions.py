import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspector.formats.pdf.reader import PdfReader
from inspector.model import Box, Layer, Options
from tests.formats.pdf.making import (
    AT,
    BAR,
    BLACK,
    BODY,
    PROSE,
    SECRET,
    WHITE,
    alarms,
    new_page,
    only,
    read,
    scanned,
    words,
)


def hatch(page):
    for x in range(60, 236, 2):
        page.draw_line((x, 388), (x + 8, 405))
        page.draw_line((x + 8, 388), (x, 405))


def rule_over(page):
    for y in range(389, 405):
        page.draw_line((68, y), (230, y), width=1.1)


def annotate(page):
    square = page.add_rect_annot(BAR)
    square.set_colors(stroke=BLACK, fill=BLACK)
    square.update()


def highlight(page):
    mark = page.add_highlight_annot(BAR)
    mark.set_colors(stroke=BLACK)
    mark.update()


def field(page):
    widget = pymupdf.Widget()
    widget.field_type, widget.field_name = pymupdf.PDF_WIDGET_TYPE_TEXT, "bar"
    widget.rect, widget.fill_color = pymupdf.Rect(BAR), BLACK
    page.add_widget(widget)


def label(page):
    page.draw_rect(BAR, fill=BLACK)
    page.insert_text(AT, "WITHHELD UNDER SECTION 4", color=WHITE, fontsize=10)


COVERS = {
    "form field": field,
    "box": lambda page: page.draw_rect(BAR, fill=BLACK),
    "box behind": lambda page: page.draw_rect(BAR, fill=BLACK, overlay=False),
    "careless box": lambda page: page.draw_rect((68, 393, 230, 401), color=None, fill=BLACK),
    "red box": lambda page: page.draw_rect(BAR, color=None, fill=(0.8, 0, 0)),
    "tall grey box": lambda page: page.draw_rect(BAR + pymupdf.Rect(0, -30, 0, 30), color=None, fill=(0.4, 0.4, 0.4)),
    "tall box behind": lambda page: page.draw_rect(BAR + pymupdf.Rect(0, -30, 0, 30), fill=BLACK, overlay=False),
    "thick line": lambda page: page.draw_line((68, 396), (230, 396), width=14),
    "picture": lambda page: page.insert_image(
        BAR, pixmap=pymupdf.Pixmap(pymupdf.csGRAY, 2, 2, bytes(4), False), keep_proportion=False
    ),
    "hatching": hatch,
    "rules": rule_over,
    "annotation": annotate,
    "black highlight": highlight,
    "box with a label": label,
    "never applied": lambda page: page.add_redact_annot(BAR),
}


def covered(way):
    page = new_page()
    page.insert_text(AT, SECRET)
    COVERS[way](page)
    return page


@pytest.mark.parametrize("way", COVERS)
def test_words_under_a_redaction_are_reported_and_reach_no_output(way, tmp_path):
    document = read(covered(way), tmp_path, include="hidden")
    assert alarms(document) == ["failed-redaction"]
    assert pymupdf.Rect(only(document, "failed-redaction").boxes[0]).intersects(BAR)
    assert words(document).startswith(PROSE)
    everything = repr((document.text, document.all_parts[0].blocks, document.warnings))
    assert not any(word in everything for word in ("Transfer", "balance", "tonight"))
    assert SECRET in words(read(covered(way), tmp_path, include="redacted"))


def test_the_label_on_a_redaction_stays_in_the_text(tmp_path):
    assert words(read(covered("box with a label"), tmp_path)).endswith("WITHHELD UNDER SECTION 4")


@pytest.mark.parametrize(
    ("patch", "code"),
    [
        ((68, 389, 230, 403), "failed-redaction"),
        ((68, 384, 230, 408), "failed-redaction"),
        ((68, 384, 400, 408), "hidden-text"),
    ],
)
def test_text_on_its_own_colour_is_redacted_on_a_block_made_for_it_and_hidden_on_a_panel(patch, code, tmp_path):
    page = new_page()
    page.draw_rect(patch, color=None, fill=(0.8, 0, 0))
    page.insert_text(AT, SECRET, color=(0.8, 0, 0))
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (PROSE + " [redacted]" * (code == "failed-redaction"), [code])


def test_an_applied_redaction_is_healthy(tmp_path):
    page = new_page()
    page.insert_text(AT, SECRET)
    page.add_redact_annot(BAR, "withheld", fill=BLACK, text_color=WHITE)
    page.apply_redactions()
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (PROSE + " withheld", [])


@settings(max_examples=20)
@given(st.integers(0, 60), st.sampled_from([0, 90, 180, 270]))
def test_a_box_on_any_word_redacts_that_word_and_no_other(index, rotation):
    page = new_page()
    found = page.get_text("words")
    page.draw_rect(pymupdf.Rect(found[index][:4]) + pymupdf.Rect(0, 3, 0, -2), color=None, fill=BLACK)
    page.set_rotation(rotation)
    reader = PdfReader(page.parent, Options())
    assert [text for _, text in reader.words(1)] == [word[4] for word in found[:index] + found[index + 1 :]]


def test_a_word_blacked_out_in_a_scan_but_left_in_its_ocr_layer_is_redacted(tmp_path):
    source = new_page()
    source.draw_rect(source.search_for("customer")[0], color=None, fill=BLACK)
    page = scanned(source)
    page.insert_textbox(BODY, PROSE, fontsize=11, render_mode=3)
    document = read(page, tmp_path)
    assert (document.pages[0].verdict, alarms(document)) == ("ocr", ["failed-redaction"])
    assert words(document) == PROSE.replace("customer", "[redacted]")


@pytest.mark.parametrize("way", ["never applied", "hatching"])
def test_a_page_that_was_never_read_renders_with_its_redactions_black(way):
    reader = PdfReader(covered(way).parent, Options())
    assert set(reader.render(1, 280, Box(73, 392, 208, 401)).samples) == {0}


def test_an_unapplied_redaction_on_a_scan_is_kept_from_ocr_and_from_the_saved_picture(tmp_path):
    source = new_page()
    source.insert_text(AT, SECRET)
    page = scanned(source)
    page.add_redact_annot(BAR)
    document = read(page, tmp_path, ocr="auto")
    assert "loading dock" in words(document)
    assert "balance" not in document.text
    assert "failed-redaction" in alarms(document)
    picture = pymupdf.Pixmap(PdfReader(page.parent, Options()).picture(1, 0))
    inside = (BAR + pymupdf.Rect(1, 1, -1, -1)) * (picture.width / page.rect.width)
    assert picture.color_topusage(inside.irect) == (1, bytes(3))


def test_a_redaction_is_found_among_more_paths_than_are_listed(tmp_path):
    page = new_page()
    page.insert_text(AT, SECRET)
    shape = page.new_shape()
    shape.totalcont = "".join(f"{x % 500} {x // 500} m {x % 500} {x // 500 + 1} l S\n" for x in range(5100))
    shape.commit()
    COVERS["box"](page)
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (f"{PROSE} [redacted]", ["failed-redaction"])
    assert any(run.layer is Layer.REDACTED for block in document.blocks for run in block.runs)
