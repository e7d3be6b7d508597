import cv2
import numpy as np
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
    OTHER,
    PROSE,
    SECRET,
    WHITE,
    add_content,
    alarms,
    dejavu,
    new_page,
    only,
    outlined,
    read,
    scanned,
    shows,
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


def scribble(page):
    page.draw_polyline([(68 + 1.5 * step, 390 + 12 * (step % 2)) for step in range(108)], color=(0.8, 0, 0), width=1.6)


def black_label(page):
    page.draw_rect(BAR, color=None, fill=(0.6, 0.6, 0.6))
    page.insert_text((100, 394), "(b)(6)", fontsize=8)


def bar_for_each_word(page):
    for x0, y0, x1, y1, *_ in page.get_text("words", clip=BAR):
        page.draw_rect((x0, y0, x1, y1), color=None, fill=(0.4, 0.4, 0.4))


def gradient(page):
    ramp = "<</FunctionType 2 /Domain [0 1] /C0 [0 0 0.3] /C1 [0.3 0.5 1] /N 1>>"
    axis = "/Coords [0 440 0 452] /Extend [true true]"
    shading = f"<</bar <</ShadingType 2 /ColorSpace /DeviceRGB {axis} /Function {ramp}>>>>"
    page.parent.xref_set_key(int(page.parent.xref_get_key(page.xref, "Resources")[1].split()[0]), "Shading", shading)
    add_content(page, "68 437 162 17 re W n /bar sh")


def white_on_a_panel(page):
    page.draw_rect((40, 350, 500, 450), color=None, fill=(0.4, 0.7, 0.9), overlay=False)
    page.draw_rect(BAR, color=None, fill=WHITE)


COVERS = {
    "a bar for each word": bar_for_each_word,
    "gradient": gradient,
    "white bar on a panel": white_on_a_panel,
    "red scribble": scribble,
    "grey box with a short black label": black_label,
    "blocks": lambda page: page.insert_text((70, 400), "█" * 18, fontfile=dejavu(), fontname="blocks"),
    "crosses": lambda page: page.insert_text(AT, "X" * 21),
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


def with_name():
    page = new_page()
    page.insert_text(AT, "Zorblat Quenwick of Islay")
    return page


@pytest.mark.parametrize(
    ("make", "way"),
    [(scanned, "box"), (scanned, "red box"), (scanned, "picture"), (scanned, "annotation"), (outlined, "box")],
)
def test_words_that_survive_in_a_picture_under_a_bar_are_reported_and_masked_elsewhere(make, way, tmp_path):
    page = make(with_name())
    COVERS[way](page)
    page.insert_text((72, 600), OTHER)
    page.parent.set_metadata({"title": "Statement of Quenwick"})
    document = read(page, tmp_path)
    assert only(document, "failed-redaction").reason == "pixels-under-bar"
    assert "Quenwick" not in document.metadata.title


def photo(page):
    noise = np.random.default_rng(1).integers(0, 256, (12, 20), np.uint8)
    picture = pymupdf.Pixmap(pymupdf.csGRAY, 200, 120, cv2.resize(noise, (200, 120)).tobytes(), False)
    page.insert_image(BAR + pymupdf.Rect(-10, -50, 10, 50), pixmap=picture, keep_proportion=False)
    return page


@pytest.mark.parametrize("make", [scanned, photo])
def test_a_bar_on_a_picture_without_words_there_is_no_failed_redaction(make, tmp_path):
    page = make(new_page())
    label(page)
    assert "failed-redaction" not in alarms(read(page, tmp_path))


def test_a_mark_is_judged_by_what_it_holds(tmp_path):
    empty, face = new_page(), photo(new_page())
    for page in (empty, face):
        page.add_redact_annot(BAR)
    assert [alarms(read(page, tmp_path)) for page in (empty, face)] == [[], ["not-verified"]]


def test_a_coloured_bar_over_a_scan_redacts_its_ocr_layer(tmp_path):
    page = scanned(new_page())
    page.insert_textbox(BODY, PROSE, fontsize=11, render_mode=3)
    page.draw_rect(page.search_for("customer")[0], color=None, fill=(0.8, 0, 0))
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (PROSE.replace("customer", "[redacted]"), ["failed-redaction"])


def test_lines_in_the_colour_of_a_block_behind_them_are_redacted(tmp_path):
    page = new_page()
    page.draw_rect((68, 388, 230, 450), color=None, fill=(0.5, 0.5, 0.5))
    page.insert_text(AT, [SECRET] * 4, color=(0.5, 0.5, 0.5))
    assert alarms(read(page, tmp_path)) == ["failed-redaction"]


def test_letters_with_their_outlines_drawn_over_them_are_not_hatched(tmp_path):
    page = new_page()
    page.insert_text(AT, "WWWMMM")
    for left in range(72, 128, 10):
        page.draw_polyline([(left + step, 393 + 7 * (step % 2)) for step in range(10)], width=0.7)
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (PROSE + " WWWMMM", [])


def test_a_value_typed_on_a_row_of_crosses_and_a_label_on_blocks_are_kept(tmp_path):
    page = new_page()
    page.insert_text(AT, "█" * 12, fontfile=dejavu(), fontname="blocks")
    page.insert_text((74, 400), "Chapter one", color=WHITE)
    add_content(page, f"0.8 g {shows('XXXXXXXX', (72, 500))} 0 g {shows('Morag Bell', (72, 500))}")
    document = read(page, tmp_path)
    assert "failed-redaction" not in alarms(document)
    assert "Chapter one" in words(document)
    assert "Morag Bell" in words(document)


def test_a_saved_picture_is_cropped_as_the_page_shows_it():
    page = scanned(with_name())
    contents = page.get_contents()[-1]
    page.parent.update_stream(contents, b"q 0 600 595 242 re W n " + page.parent.xref_stream(contents) + b" Q")
    picture = pymupdf.Pixmap(PdfReader(page.parent, Options()).picture(1, 0))
    assert picture.height / picture.width == pytest.approx(242 / 595, abs=0.01)


def test_words_that_a_scribble_leaves_half_legible_are_kept_and_not_verified(tmp_path):
    page = new_page()
    page.insert_text(AT, SECRET)
    page.draw_polyline([(68, 396), (150, 397.4), (230, 396)], color=(0.8, 0, 0), width=3)
    document = read(page, tmp_path, include="deleted")
    assert SECRET in words(document)
    assert only(document, "not-verified").reason == "partly-under-strokes"


@pytest.mark.parametrize("lines", ["60 790 m 480 690 l", "60 790 m 480 690 l 60 690 m 480 790 l", "70 700 m 400 780 l"])
def test_a_line_or_a_cross_that_voids_a_block_hides_nothing(lines, tmp_path):
    add_content(page := new_page(), f"3 w {lines} S")
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (PROSE, [])


def test_an_icon_on_a_dark_panel_that_ocr_read_as_a_letter_is_no_redaction(tmp_path):
    source = new_page()
    source.draw_rect((60, 380, 300, 420), color=None, fill=BLACK)
    for level in (391.5, 402):
        source.draw_line((98, level), (108, level), color=WHITE, width=1.5)
    page = scanned(source)
    page.insert_textbox(BODY, PROSE, fontsize=11, render_mode=3)
    page.insert_text((100, 400), "a", fontsize=11, render_mode=3)
    assert alarms(read(page, tmp_path)) == []


def test_a_large_ornamental_number_under_a_grid_is_no_redaction(tmp_path):
    grid = " ".join(f"300 {level} m 520 {level} l S" for level in range(100, 300, 12))
    add_content(
        page := new_page(), f".2 g 290 90 240 220 re f .45 0 0 rg BT /helv 200 Tf 350 120 Td (4) Tj ET 2 w {grid}"
    )
    assert "failed-redaction" not in alarms(read(page, tmp_path))


def test_a_display_letter_in_a_layer_that_is_off_is_not_redacted_by_its_tile(tmp_path):
    page = new_page()
    page.insert_text((100, 600), "a", fontsize=200, color=WHITE, oc=page.parent.add_ocg("step", on=False))
    page.draw_rect((90, 450, 240, 630), color=None, fill=(0.7, 0.7, 0.7))
    assert "failed-redaction" not in alarms(read(page, tmp_path))


def test_a_diagonal_as_thick_as_the_small_letters_hides_those_that_it_runs_along(tmp_path):
    add_content(page := new_page(), "6 w 60 790 m 520 690 l S")
    assert alarms(read(page, tmp_path)) == ["failed-redaction"]


@pytest.mark.parametrize("barred", [False, True])
def test_a_card_and_its_drop_shadow_redact_nothing_unless_a_bar_is_on_them(barred, tmp_path):
    page = new_page()
    page.insert_text((80, 400), [SECRET] * 9, fontsize=10, lineheight=1.6)
    page.draw_rect((74, 392, 274, 532), color=None, fill=BLACK)
    page.draw_rect((62, 378, 262, 518), color=BLACK, fill=WHITE)
    if barred:
        page.draw_rect(BAR, color=None, fill=BLACK)
    assert ("failed-redaction" in (found := alarms(read(page, tmp_path))), "hidden-text" in found) == (barred, True)


@pytest.mark.parametrize(("barred", "code"), [(False, "hidden-text"), (True, "failed-redaction")])
def test_black_text_in_the_shade_of_a_photo_is_redacted_only_on_a_bar(barred, code, tmp_path):
    across, down = np.meshgrid(np.arange(400) - 110, np.arange(200) - 96)
    photo = np.clip(np.hypot(across / 3, down) * 2 - 80, 0, 150).astype(np.uint8)
    if barred:
        photo[:] = np.linspace(120, 220, 400)
        photo[88:105, 28:190] = 0
    page = new_page()
    page.insert_image((40, 300, 440, 500), stream=cv2.imencode(".png", photo)[1].tobytes())
    page.insert_text(AT, SECRET)
    assert alarms(read(page, tmp_path)) == [code]


def test_a_blot_in_a_picture_of_paper_redacts_the_black_text_on_it(tmp_path):
    paper = np.full((200, 400), 255, np.uint8)
    cv2.ellipse(paper, (105, 96), (120, 40), 0, 0, 360, 0, -1)
    paper[160:] = 100
    page = new_page()
    page.insert_image((40, 300, 440, 500), stream=cv2.imencode(".png", paper)[1].tobytes())
    page.insert_text(AT, SECRET)
    assert alarms(read(page, tmp_path)) == ["failed-redaction"]


def vertical_page():
    """A line in vertical writing mode, whose characters are 20 points high and start 100 points from the top."""
    page = new_page("")
    page.insert_text((0, 0), " ", fontname="japan")
    page.parent.xref_set_key(page.get_fonts()[-1][0], "Encoding", "/UniJIS-UTF16-V")
    add_content(
        page,
        f"BT /japan 20 Tf 100 742 Td <{'証人は山田花子であると調書に記録されている'.encode('utf-16-be').hex()}> Tj ET",
    )
    return page


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_bar_on_vertical_writing_redacts_the_characters_under_it(turn, tmp_path):
    page = vertical_page()
    page.draw_rect((89, 160, 111, 240), color=None, fill=BLACK)
    page.set_rotation(turn)
    assert words(read(page, tmp_path)).replace(" ", "") == "証人は[redacted]であると調書に記録されている"


@pytest.mark.parametrize("writing_mode", [True, False])
def test_a_name_that_is_whited_out_in_vertical_writing_is_reported(writing_mode, tmp_path):
    page = vertical_page() if writing_mode else new_page("")
    for row, text in enumerate("" if writing_mode else "証人は山田花子である"):
        page.insert_text((90, 117.6 + 20 * row), text, fontname="japan", fontsize=20)
    page.draw_rect((89, 160, 111, 240), color=None, fill=WHITE)
    assert "山田花子" in only(read(page, tmp_path), "hidden-text").message


def test_white_vertical_writing_on_a_band_is_seen_to_its_end(tmp_path):
    page = vertical_page()
    page.draw_rect((88, 98, 112, 522), color=None, fill=(0.3, 0.3, 0.3), overlay=False)
    last = page.get_contents()[-1]
    page.parent.update_stream(last, b"1 g " + page.parent.xref_stream(last))
    document = read(page, tmp_path)
    assert (words(document), document.warnings) == ("証人は山田花子であると調書に記録されている", ())
