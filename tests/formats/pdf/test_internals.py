"""Each test fails if PyMuPDF changes the private part that one function of `internals` relies on."""

import re
import struct
import subprocess
import sys
from pathlib import Path

import pymupdf
import pytest
from pymupdf import mupdf

import inspector
from inspector.formats.pdf import internals
from inspector.formats.pdf.drawing import PagePlayer
from inspector.page.evidence import RenderMode
from tests.formats.pdf.making import AT, BAR, add_content, new_page

PRIVATE = re.compile(r"m_internal|pymupdf\.(extra|utils|layout|_)|\bJM_|Pixmap\(\"raw\"|\b(document|page)\._[a-z]")


def test_no_other_module_uses_private_parts():
    sources = {path: path.read_text(encoding="utf-8") for path in Path(inspector.__file__).parent.rglob("*.py")}
    users = [path.name for path, source in sources.items() if "pymupdf" in source and PRIVATE.search(source)]
    assert users == ["internals.py"]


def test_an_empty_wrapper_does_not_exist_and_a_full_one_gives_its_structure():
    document = new_page().parent
    trailer = mupdf.pdf_trailer(mupdf.pdf_specifics(document.this))
    assert [internals.exists(mupdf.pdf_dict_gets(trailer, key)) for key in ("Root", "Absent")] == [True, False]
    assert mupdf.ll_pdf_to_num(mupdf.ll_pdf_dict_gets(internals.c_struct(trailer), "Root")) == document.pdf_catalog()


@pytest.mark.parametrize(
    ("mode", "text", "shape"),
    [(RenderMode.EVERYTHING, True, True), (RenderMode.WITHOUT_TEXT, False, True), (RenderMode.TEXT_ONLY, True, False)],
)
def test_a_device_skips_the_ignored_calls_and_a_wrapped_pixmap_keeps_exact_colours(mode, text, shape):
    page = new_page("")
    page.insert_text(AT, "Notice", color=(1, 0, 0), fontsize=60)
    page.draw_rect((300, 100, 340, 160), color=None, fill=(0, 1, 0))
    player = PagePlayer(page)
    raster = player.render(0.5, player.area, mode)
    step = len(raster.samples) // (raster.width * raster.height)
    colours = {raster.samples[at : at + 3] for at in range(0, len(raster.samples), step)}
    assert (b"\xff\0\0" in colours, b"\0\xff\0" in colours) == (text, shape)


def test_the_text_trace_gives_each_glyph_its_order_and_number():
    page = new_page("")
    page.insert_text(AT, "a")
    page.draw_rect(BAR, color=None, fill=(0, 0, 0))
    page.insert_text(AT, "b")
    [first], [second] = PagePlayer(page).glyph_paints()[720, 4000].values()
    assert (second.order - first.order, second.glyph_id - first.glyph_id) == (2, 1)


def test_paths_are_given_on_the_rotated_page():
    page = new_page("")
    page.draw_rect(BAR, color=None, fill=(0, 0, 0))
    page.set_rotation(90)
    (path,) = internals.displayed_paths(page)
    assert path["rect"] == pytest.approx(tuple(BAR * page.rotation_matrix))


def test_page_labels_are_those_of_the_public_method():
    document = pymupdf.open()
    for _ in range(5):
        document.new_page()
    document.set_page_labels([{"startpage": 0, "style": "r"}, {"startpage": 3, "style": "D", "prefix": "A-"}])
    assert list(internals.page_labels(document)) == [page.get_label() for page in document]
    assert list(internals.page_labels(document)) == ["i", "ii", "iii", "A-1", "A-2"]


def test_one_lines_characters_are_those_of_the_whole_page():
    text_page = PagePlayer(new_page()).text()
    expected = text_page.extractRAWDICT()["blocks"][0]["lines"][2]["spans"]
    assert internals.NativeTextLines(text_page).spans(0, 2) == expected


def test_spaces_that_the_parser_adds_are_told_from_printed_ones():
    page = new_page("First")
    add_content(page, "BT /helv 11 Tf 72 400 Td [(one two) -300 (three)] TJ ET")
    lines = internals.NativeTextLines(PagePlayer(page).text())
    assert list(lines.synthetic_spaces(1, 0)) == [False, True]


def test_words_of_one_style_and_baseline_are_joined_across_wide_gaps():
    page = new_page("First")
    words = "[(one) -600 (two) -600] TJ 1 0 0 rg [(red) -600 (too) -600] TJ 2 Ts (up) Tj"
    add_content(page, f"BT /helv 11 Tf 72 400 Td {words} ET")
    text_page = PagePlayer(page).text()

    def spans():
        return [span["text"] for span in text_page.extractDICT()["blocks"][1]["lines"][0]["spans"]]

    assert spans() == ["one", " ", "two", " ", "red", " ", "too", " ", "up"]
    lines = internals.NativeTextLines(text_page)
    lines.join_words()
    assert spans() == ["one two", " ", "red too", " ", "up"]
    assert list(lines.synthetic_spaces(1, 0)) == [True] * 4


class _Relay(mupdf.FzDevice2):
    """Notes the spans that it is given, changes their first character, and passes them on."""

    def __init__(self, target):
        super().__init__()
        self.target, self.spans, self.copies, self.originals = target, [], [], []
        self.use_virtual_fill_text()

    def fill_text(self, _context, text, matrix, *rest):
        for span, copy in zip(internals.text_spans(text), internals.span_copies(text), strict=True):
            items, matrices = internals.TextItems.of(span), map(internals.matrix_values, (span.trm, matrix))
            self.copies.append((copy[:3], list(internals.TextItems(copy[3]))))
            self.originals.append(((int(span.font.this), internals.matrix_values(span.trm), span.wmode), list(items)))
            self.spans.append((internals.address(span.font), list(items), items.unicodes, *matrices))
            internals.set_unicode(span, 0, ord("X"))
        internals.pass_on(internals.c_struct(self.target), "fill_text", text, matrix, *rest)


def test_a_device_reads_and_changes_the_glyphs_of_a_span_and_passes_them_on():
    page = new_page("First")
    add_content(page, "BT /helv 9 Tf 72 400 Td (ab) Tj ET")
    found = mupdf.FzStextPage(mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE))
    relay = _Relay(mupdf.fz_new_stext_device(found, mupdf.FzStextOptions(0)))
    PagePlayer(page).play_content(relay)
    mupdf.fz_close_device(relay)
    mupdf.fz_close_device(relay.target)
    assert relay.copies == relay.originals
    (first_font, *_), (font, (a, _), unicodes, glyph_matrix, page_matrix) = relay.spans
    assert (font, unicodes, glyph_matrix[:4], page_matrix) == (
        first_font,
        [97, 98],
        (9, 0, 0, 9),
        (1, 0, 0, -1, 0, 842),
    )
    assert a == (72, 400, pytest.approx(0.556, abs=0.001), pymupdf.Font("helv").has_glyph(97), 97, 97)
    assert pymupdf.TextPage(found).extractText().split() == ["Xirst", "Xb"]


def test_the_different_glyphs_are_listed_without_those_that_are_left_out():
    glyphs = [(5, 97), (6, 102), (-1, 105), (5, 97), (5, -1)]
    items = internals.TextItems(b"".join(struct.pack("3f3i", at, 1, 2, *pair, at) for at, pair in enumerate(glyphs)))
    assert sorted(items.distinct([1, 3])) == [(-1, 105), (5, -1), (5, 97)]
    assert (items.indexes_of(-1), items.indexes_of(5)) == ({2}, {0, 3, 4})
    assert items.part(1, 3).unicodes == [102, 105]
    assert not list(internals.TextItems(b"").distinct([]))


def test_each_span_has_the_area_of_its_em_square_on_the_page():
    areas = []

    class Measurer(mupdf.FzDevice2):
        def fill_text(self, _context, text, matrix, *_):
            areas.extend(internals.span_areas(text, matrix))

    page, device = new_page("First"), Measurer()
    add_content(page, "2 0 0 1 0 0 cm BT /helv 9 Tf 72 400 Td (a) Tj /helv 3 Tf (b) Tj ET")
    device.use_virtual_fill_text()
    PagePlayer(page).play_content(device)
    mupdf.fz_close_device(device)
    assert areas[1:] == [2 * 9 * 9, 2 * 3 * 3]


def test_a_glyph_is_drawn_by_its_number():
    font = pymupdf.Font("helv")
    matrix = mupdf.FzMatrix(100, 0, 0, -100, 0, 0)
    left, top, picture = internals.glyph_pixels(internals.c_struct(font.this), font.has_glyph(ord("T")), matrix)
    assert (left, top, picture.height) == pytest.approx((2, -73, 73), abs=1)
    first_row, last_row = picture.samples[picture.width :][: picture.width], picture.samples[-picture.width :]
    assert sum(first_row) > 4 * sum(last_row) > 0


def test_only_the_small_layout_model_is_loaded_and_on_one_thread():
    code = """
import onnxruntime, pymupdf
from inspector.formats.pdf.internals import layout_model

sessions, start = [], onnxruntime.InferenceSession.__init__
onnxruntime.InferenceSession.__init__ = lambda *given, **named: sessions.append(given[0]) or start(*given, **named)
layout_model()
print([session.get_session_options().intra_op_num_threads for session in sessions], pymupdf._get_layout)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert result.stdout.strip() == "[1] None"
