import pymupdf
import pytest

from inspector.model import Layer, Severity
from inspector.model.reasons.visibility import Hidden
from tests.formats.pdf.making import (
    AT,
    BAR,
    BLACK,
    OTHER,
    PROSE,
    SECRET,
    WHITE,
    add_content,
    alarms,
    dejavu,
    new_page,
    only,
    read,
    remap,
    scanned,
    shows,
    words,
    write_embedded,
)
from tests.repairs.copies import add_object, add_resource


def on_its_own_colour(page):
    page.draw_rect(BAR + pymupdf.Rect(0, -40, 0, 40), color=None, fill=(0.1, 0.4, 0.9))
    page.insert_text(AT, SECRET, color=(0.1, 0.4, 0.9))


def under_a_white_box(page):
    page.insert_text(AT, SECRET)
    page.draw_rect(BAR, color=None, fill=WHITE)


def under_a_photo(page):
    page.insert_text(AT, SECRET)
    shades = bytes(100 + (x * x + 3 * y * y) // 40 % 150 for y in range(60) for x in range(60))
    page.insert_image(
        BAR + pymupdf.Rect(-5, -60, 5, 60),
        pixmap=pymupdf.Pixmap(pymupdf.csGRAY, 60, 60, shades, False),
        keep_proportion=False,
    )


def under_a_panel_like_the_page(page):
    page.draw_rect(page.rect, color=None, fill=(0.4, 0.6, 0.8), overlay=False)
    page.insert_text(AT, SECRET)
    page.draw_rect((50, 340, 400, 500), color=None, fill=(0.42, 0.62, 0.82))


def replaced_by_other_words(page):
    under_a_white_box(page)
    page.insert_text(AT, "Keep all of the money where it is now")


def in_a_layer_that_is_off(page):
    page.insert_text(AT, SECRET, oc=page.parent.add_ocg("Draft", on=False))


HIDINGS = {
    "white": (lambda page: page.insert_text(AT, SECRET, color=WHITE), Hidden.SAME_COLOUR),
    "nearly white": (lambda page: page.insert_text(AT, SECRET, color=(0.99,) * 3), Hidden.SAME_COLOUR),
    "white on other text": (
        lambda page: page.insert_text((72, 99), SECRET, color=WHITE, overlay=False),
        Hidden.SAME_COLOUR,
    ),
    "blue on blue": (on_its_own_colour, Hidden.SAME_COLOUR),
    "invisible mode": (lambda page: page.insert_text(AT, SECRET, render_mode=3), Hidden.NO_INK),
    "clip mode": (lambda page: add_content(page, shows(SECRET, extra="7 Tr")), Hidden.NO_INK),
    "transparent": (lambda page: page.insert_text(AT, SECRET, fill_opacity=0), Hidden.NO_INK),
    "nearly transparent": (lambda page: page.insert_text(AT, SECRET, fill_opacity=0.01), Hidden.TRANSPARENT),
    "microscopic": (lambda page: page.insert_text(AT, SECRET, fontsize=0.8), Hidden.TOO_SMALL),
    "squeezed": (lambda page: add_content(page, shows(SECRET, extra="1 Tz")), Hidden.TOO_SMALL),
    "off the page": (lambda page: page.insert_text((-400, 400), SECRET), Hidden.OFF_PAGE),
    "clipped": (lambda page: add_content(page, "0 0 5 5 re W n " + shows(SECRET)), Hidden.CLIPPED),
    "clipped to nothing": (lambda page: add_content(page, "0 0 0 0 re W n " + shows(SECRET)), Hidden.CLIPPED),
    "clipped by a triangle": (
        lambda page: add_content(page, "0 0 m 595 0 l 595 842 l h W n " + shows(SECRET)),
        Hidden.CLIPPED,
    ),
    "white box": (under_a_white_box, Hidden.UNDER_SHAPE),
    "panel like the page": (under_a_panel_like_the_page, Hidden.UNDER_SHAPE),
    "photo": (under_a_photo, Hidden.UNDER_PICTURE),
    "replaced": (replaced_by_other_words, Hidden.UNDER_SHAPE),
    "layer": (in_a_layer_that_is_off, Hidden.LAYER_OFF),
}


@pytest.mark.parametrize("way", HIDINGS)
def test_hidden_words_leave_the_text_and_the_warning_says_how_they_are_hidden(way, tmp_path):
    hide, reason = HIDINGS[way]
    page = new_page()
    hide(page)
    document = read(page, tmp_path)
    warning = only(document, "hidden-text")
    assert (warning.severity, document.pages[0].verdict) == (Severity.WARNING, "ok")
    assert warning.reason is reason
    assert reason.sentence.removesuffix(".") in warning.message
    assert SECRET in warning.message
    assert warning.boxes
    assert words(document).startswith(PROSE)
    assert "balance" not in document.text
    assert SECRET in words(read(page, tmp_path, include="hidden"))


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_hidden_words_are_found_and_placed_on_a_turned_and_cropped_page(rotation, tmp_path):
    page = new_page()
    under_a_white_box(page)
    page.set_cropbox(pymupdf.Rect(30, 40, 560, 700))
    page.set_rotation(rotation)
    (box,) = only(read(page, tmp_path), "hidden-text").boxes
    assert pymupdf.Rect(box) in (BAR + pymupdf.Rect(-32, -42, -28, -38)) * page.rotation_matrix


def white_on_dark(page):
    page.draw_rect(BAR, fill=(0.1, 0.1, 0.3))
    page.insert_text(AT, SECRET, color=WHITE)


def highlighted(page):
    page.insert_text(AT, SECRET)
    page.add_highlight_annot(BAR)


def struck_through(page):
    page.insert_text(AT, SECRET)
    page.draw_line((70, 397), (230, 397), width=1)


def under_a_tint(page):
    page.insert_text(AT, SECRET)
    page.draw_rect(BAR, fill=BLACK, fill_opacity=0.4)


def under_a_note_icon(page):
    page.insert_text(AT, SECRET)
    page.add_text_annot((120, 386), "")


def on_a_dark_curve(page):
    page.draw_oval(BAR + pymupdf.Rect(-30, -30, 30, 30), fill=(0.4, 0.4, 0.4))
    page.insert_text(AT, SECRET)
    page.draw_oval(BAR + pymupdf.Rect(-30, -30, 30, 30))


SEEN = {
    "white on dark": white_on_dark,
    "pale watermark": lambda page: page.insert_text(AT, SECRET, color=(0.94,) * 3, fontsize=30),
    "slanted watermark": lambda page: page.insert_text(
        AT, SECRET, fontsize=30, fill_opacity=0.1, morph=(pymupdf.Point(AT), pymupdf.Matrix(45))
    ),
    "small print": lambda page: page.insert_text(AT, SECRET, fontsize=3, color=(0.6,) * 3),
    "outline letters": lambda page: page.insert_text(AT, SECRET, render_mode=1, color=BLACK, fill=WHITE),
    "letters as a stencil": lambda page: add_content(page, shows(SECRET, extra="7 Tr") + " 1 0 0 rg 0 0 595 842 re f"),
    "highlighted": highlighted,
    "struck through": struck_through,
    "under a tint": under_a_tint,
    "under a note's icon": under_a_note_icon,
    "on a dark curve": on_a_dark_curve,
    "last word cut by a narrow cell": lambda page: add_content(page, "70 430 120 30 re W n " + shows(SECRET)),
    "last word over the edge": lambda page: page.insert_text((475, 400), SECRET),
}


@pytest.mark.parametrize("way", SEEN)
def test_text_that_a_reader_sees_stays_in_the_text_without_a_warning(way, tmp_path):
    page = new_page()
    SEEN[way](page)
    document = read(page, tmp_path)
    assert SECRET in words(document)
    assert [warning.code for warning in document.warnings] == []


@pytest.mark.parametrize(
    "cut",
    [
        lambda page: add_content(page, "70 430 90 30 re W n " + shows(SECRET)),
        lambda page: page.insert_text((505, 400), SECRET),
    ],
)
def test_whole_words_that_are_cut_off_a_line_are_hidden_and_no_alarm(cut, tmp_path):
    page = new_page()
    cut(page)
    document = read(page, tmp_path)
    warning = only(document, "hidden-text")
    assert words(document).endswith("Transfer the balance")
    assert (warning.reason, warning.severity, "tonight" in warning.message) == (Hidden.CUT_OFF, Severity.INFO, True)


@pytest.mark.parametrize(
    "pile",
    [
        f"-4 Tc ({SECRET}) Tj",
        f"-6 Tc ({SECRET}) Tj",
        "".join(f"({word}) Tj 0 0 Td " for word in f"{SECRET} without further review".split()),
        "".join(
            f"({line}) Tj 0 -.2 Td "
            for line in (
                SECRET,
                "Pay it to the other account",
                "and tell nobody about this",
                "or the offer will be withdrawn",
            )
        ),
    ],
)
def test_letters_words_and_lines_that_are_piled_up_are_hidden(pile, tmp_path):
    page = new_page()
    add_content(page, f"BT /helv 11 Tf 72 442 Td {pile} ET")
    document = read(page, tmp_path)
    assert (words(document), only(document, "hidden-text").severity) == (PROSE, Severity.WARNING)


def test_one_white_word_in_a_line_is_all_that_is_hidden(tmp_path):
    page = new_page()
    add_content(page, "BT /helv 11 Tf 72 442 Td (You may ) Tj 1 g (never ) Tj 0 g (return the goods) Tj ET")
    document = read(page, tmp_path)
    assert words(document).endswith("You may return the goods")
    assert [run.text.strip() for block in document.blocks for run in block.runs if run.layer is Layer.HIDDEN] == [
        "never"
    ]


@pytest.mark.parametrize(
    ("text", "at", "severity"),
    [
        ("brochure_v3.indd 14  05/06/2021 10:32", (72, 835), Severity.INFO),
        ("brochure_v3.indd 14  05/06/2021 10:32", AT, Severity.WARNING),
        (SECRET, (72, 835), Severity.WARNING),
    ],
)
def test_only_a_printers_mark_in_the_margin_is_mere_information(text, at, severity, tmp_path):
    page = new_page()
    page.insert_text(at, text, color=WHITE)
    assert only(read(page, tmp_path), "hidden-text").severity is severity


def test_an_invisible_copy_of_digital_text_reads_once_and_raises_nothing(tmp_path):
    page = new_page("")
    page.insert_text(AT, OTHER[:70])
    page.insert_text((74, 402), OTHER[:70], render_mode=3, fontname="tiro")
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (OTHER[:70].strip(), [])


@pytest.mark.parametrize("at", [AT, (72, 99)], ids=["on empty paper", "on the scan's print"])
def test_an_invisible_sentence_on_a_scan_is_no_ocr_layer(at, tmp_path):
    page = scanned(new_page())
    page.insert_text(at, SECRET, render_mode=3)
    report = read(page, tmp_path, include="hidden")
    assert (report.pages[0].verdict, only(report, "hidden-text").severity) == ("missing", Severity.WARNING)


def test_an_invisible_sentence_added_to_an_ocr_layer_is_hidden(tmp_path):
    page = scanned(new_page())
    page.insert_textbox((72, 72, 520, 330), PROSE, fontsize=11, render_mode=3)
    page.insert_text(AT, SECRET, render_mode=3)
    document = read(page, tmp_path)
    assert (document.pages[0].verdict, words(document), alarms(document)) == ("ocr", PROSE, ["hidden-text"])


def test_a_running_head_that_a_page_paints_over_is_a_leftover_and_no_redaction(tmp_path):
    page = new_page()
    for head in ("Executive summary", "Appendix"):
        page.draw_rect((50, 25, 545, 48), color=None, fill=(0.5, 0.5, 0.5))
        page.insert_text((72, 42), head, color=WHITE, fontsize=14)
    document = read(page, tmp_path)
    assert (only(document, "hidden-text").severity, alarms(document)) == (Severity.INFO, [])
    assert "Appendix" in document.text
    assert "summary" not in document.text


def test_a_long_passage_under_a_chart_is_hidden_and_no_ocr_layer(tmp_path):
    chart, page, area = new_page(""), new_page("Sales by month"), pymupdf.Rect(50, 250, 560, 500)
    for at in range(12):
        chart.draw_line((60, 260 + at * 18), (540, 400 - at * 9))
    page.insert_textbox((72, 272, 520, 490), PROSE * 2)
    page.insert_image(area, pixmap=chart.get_pixmap(clip=area, dpi=120))
    document = read(page, tmp_path)
    assert (document.pages[0].verdict, words(document)) == ("ok", "Sales by month")
    assert only(document, "hidden-text").reason is Hidden.UNDER_PICTURE


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("name", ["", "/Name/R7"])
def test_a_type_3_font_that_states_a_tiny_size_is_as_large_as_its_glyphs(name, rotation, tmp_path):
    page = new_page()
    pdf, shape = page.parent, page.parent.get_new_xref()
    pdf.update_object(shape, "<<>>")
    pdf.update_stream(shape, b"50 0 0 0 40 70 d1 0 0 40 70 re f")
    font = (
        "<</Type/Font/Subtype/Type3/FontBBox[0 0 40 70]/FontMatrix[1 0 0 1 0 0]/FirstChar 49/LastChar 49/Widths[50]"
        f"{name}/CharProcs<</one {shape} 0 R>>/Encoding<</Differences[49/one]>>>>"
    )
    pdf.xref_set_key(int(pdf.xref_get_key(page.xref, "Resources")[1].split()[0]), "Font/T", font)
    add_content(page, "BT /T 0.12 Tf 72 400 Td (1111) Tj ET")
    page.set_rotation(rotation)
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (f"{PROSE} 1111", [])


def test_unmapped_pieces_of_a_diagram_are_no_hidden_words(tmp_path):
    page = new_page()
    remap(page, write_embedded(page, "╭╮╯╰", (72, 388, 230, 420), dejavu()), "╭╮╯╰", lambda letter: "\ufffd", dejavu())
    for xref in range(1, page.parent.xref_length()):
        if "DejaVu" in page.parent.xref_get_key(xref, "BaseFont")[1]:
            page.parent.xref_set_key(xref, "BaseFont", "/LCIRCLE10")
    page.draw_rect(BAR, color=None, fill=WHITE)
    assert alarms(read(page, tmp_path)) == []


@pytest.mark.parametrize("new", ["Pay 98750 by May", "Pay 18950 by May", "Pay 18250 by Mar", "Pay 18250"])
def test_a_line_that_is_whited_out_and_retyped_in_its_place_is_hidden(new, tmp_path):
    page, line = new_page(), "0 g BT /helv 11 Tf 72 442 Td ({}) Tj ET "
    add_content(page, line.format("Pay 18250 by May") + "1 g 68 437 200 17 re f " + line.format(new))
    document = read(page, tmp_path)
    assert words(document).endswith(f"month. {new}")
    assert "“Pay 18250 by May”" in only(document, "hidden-text").message
    assert alarms(document) == ["hidden-text"]


def test_a_glyph_on_a_picture_whose_ink_lies_outside_its_box_is_seen(tmp_path):
    page = new_page()
    page.insert_image((68, 348, 430, 445), pixmap=new_page("").get_pixmap(dpi=10), keep_proportion=False)
    shape = add_object(page.parent, "<<>>", "600 0 0 900 600 1400 d1 0 900 600 500 re f")
    font = (
        "<</Type/Font/Subtype/Type3/FontBBox[0 0 600 1400]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 1/LastChar 1"
        f"/Widths[600]/CharProcs<</uni53E5 {shape} 0 R>>/Encoding<</Differences[1/uni53E5]>>>>"
    )
    add_resource(page, "Font", "T", add_object(page.parent, font))
    add_content(page, "BT /T 11 Tf 90 442 Td <01> Tj ET")
    assert words(read(page, tmp_path)) == f"{PROSE} 句"
