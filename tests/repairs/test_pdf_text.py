"""Unseen glyphs go, and all others stay where they were."""

import io

import cv2
import pymupdf
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given, settings
from hypothesis import strategies as st

import inspector
from inspector.repairs.pdf.removal import page as removal
from tests.formats.pdf.making import (
    BAR,
    PROSE,
    add_content,
    annotate,
    dejavu,
    new_page,
    saved,
    shows,
    write_embedded,
)
from tests.repairs.copies import (
    BLACK_BAR,
    NAME,
    add_form,
    add_object,
    add_resource,
    everything,
    holds,
    looks_the_same,
    pixels,
    poppler_text,
    repaired,
    was_pictured,
)

WHITE_BOX = "1 g 68 437 200 17 re f 0 g"
UNSEEN = {
    "under a bar": f"{shows(NAME)} {BLACK_BAR}",
    "on a bar": f"{BLACK_BAR} {shows(NAME)}",
    "in imitated bold under a bar": f"{shows(NAME)} {shows(NAME, (72.3, 400))} {BLACK_BAR}",
    "under a labelled bar": f"{shows(NAME)} {BLACK_BAR} 1 g {shows('REDACTED')}",
    "white": f"1 g {shows(NAME)}",
    "without ink": shows(NAME, extra="3 Tr"),
    "without size": f"BT /helv 0 Tf 72 442 Td ({NAME}) Tj ET",
    "without width": shows(NAME, extra="0 Tz"),
    "off the page": shows(NAME, (700, 400)),
    "clipped": f"0 0 9 9 re W n {shows(NAME)}",
    "on a slant": f"1 g BT /helv 11 Tf .8 .6 -.6 .8 99 300 Tm ({NAME}) Tj ET",
    "in quote operators": "1 g BT /helv 11 Tf 14 TL 72 442 Td (Zorblat)' 1 2 (Quenwick)\" 0 g (Seen below)' ET",
    "with replacement text": f"/Span <</ActualText ({NAME})>> BDC {shows('Initials only ZQ')} EMC {BLACK_BAR}",
    "whited out and typed over": f"{shows(NAME)} {WHITE_BOX} {shows('Zoe Queen signed')}",
    "without ink under other words": f"{shows(NAME, extra='3 Tr')} {shows('Zoe Queen signed', extra='0 Tr')}",
}


@pytest.mark.parametrize("operators", UNSEEN.values(), ids=UNSEEN)
def test_unseen_words_are_gone_and_the_page_looks_the_same(tmp_path, operators):
    add_content(page := new_page(), operators)
    copy = repaired(page, tmp_path)
    assert copy.clean
    assert not was_pictured(copy)
    assert not holds(copy.path, "Zorblat")
    assert not holds(copy.path, "Quenwick")
    assert PROSE in poppler_text(copy.path)
    assert looks_the_same(copy, tmp_path)
    assert not any("Zorblat" in change.message for change in copy.changes)


@settings(max_examples=12)
@given(
    spacing=st.sampled_from([0, 0.4, -0.2]),
    word_spacing=st.sampled_from([0, 3]),
    stretch=st.sampled_from([100, 80, 125]),
    kerning=st.integers(-40, 40),
    rotation=st.sampled_from([0, 90, 180, 270]),
)
def test_the_rest_of_a_line_stays_in_place(tmp_path_factory, spacing, word_spacing, stretch, kerning, rotation):
    folder, page = tmp_path_factory.mktemp("line"), new_page()
    state = f"{spacing} Tc {word_spacing} Tw {stretch} Tz"
    line = f"(The witness ) Tj 1 g [(Zorb) {kerning} (lat Quenwick)] TJ 0 g ( saw the boat) Tj"
    add_content(page, f"BT /helv 11 Tf {state} 72.13 442 Td {line} ET")
    page.set_cropbox(pymupdf.Rect(20, 30, 580, 800))
    page.set_rotation(rotation)
    copy = repaired(page, folder)
    assert "The witness saw the boat" in poppler_text(copy.path, "-raw")
    assert not holds(copy.path, "Quenwick")
    assert looks_the_same(copy, folder)


def test_steps_between_single_glyphs_do_not_spell_the_word(tmp_path):
    steps = " ".join(f"({letter}) Tj {6 + at / 8} 0 Td" for at, letter in enumerate("Quenwick"))
    add_content(page := new_page(), f"BT /helv 11 Tf 72 442 Td {steps} 120 0 Td (left) Tj ET {BLACK_BAR}")
    copy = repaired(page, tmp_path)
    assert "6.125" not in everything(copy.path)
    assert looks_the_same(copy, tmp_path)


def test_a_shared_form_keeps_its_words_where_they_are_seen(tmp_path):
    add_form(page := new_page(), "Line", shows("Signed by the carrier"))
    add_content(page, f"/Line Do {BLACK_BAR} 1 0 0 1 0 -60 cm /Line Do")
    copy = repaired(page, tmp_path)
    assert poppler_text(copy.path).count("Signed by the carrier") == 1
    assert copy.clean
    assert looks_the_same(copy, tmp_path)


def test_the_original_of_an_edited_form_and_forms_that_nothing_draws_are_dropped(tmp_path):
    add_form(page := new_page(), "Line", shows(NAME) + shows("Seen in the form", (72, 500)))
    add_form(page, "Spare", shows(NAME))
    add_content(page, f"/Line Do {BLACK_BAR}")
    (document := page.parent).fullcopy_page(0)
    copy = repaired(document[0], tmp_path)
    assert not holds(copy.path, "Quenwick")
    assert poppler_text(copy.path).count("Seen in the form") == 2


def test_a_layer_that_is_off_loses_its_words_and_not_those_drawn_in_the_same_place(tmp_path):
    add_resource(page := new_page(), "Properties", "Off", page.parent.add_ocg("Draft", on=False))
    add_content(page, f"{shows('Zoe Queen signed')} /OC /Off BDC {shows(NAME)} EMC")
    copy = repaired(page, tmp_path)
    assert not holds(copy.path, "Quenwick")
    assert "Zoe Queen signed" in poppler_text(copy.path)
    assert looks_the_same(copy, tmp_path)


def test_a_subset_loses_the_letters_that_only_the_secret_had(tmp_path):
    write_embedded(page := new_page(""), PROSE, font=dejavu())
    page.insert_text((72, 400), "Жуков Quill", fontname="own", fontsize=11)
    page.draw_rect(BAR, fill=0)
    page.parent.subset_fonts()
    copy = repaired(page, tmp_path)
    document = pymupdf.open(copy.path)
    ((number, *_),) = (font for font in document[0].get_fonts() if "DejaVu" in font[3])
    shapes, glyph = (
        TTFont(io.BytesIO(document.extract_font(number)[3]))["glyf"],
        pymupdf.Font(fontfile=dejavu()).has_glyph,
    )
    assert [shapes[shapes.glyphOrder[glyph(ord(letter))]].numberOfContours != 0 for letter in "ЖQT"] == [
        False,
        False,
        True,
    ]
    assert "0416" not in document.xref_stream(int(document.xref_get_key(number, "ToUnicode")[1].split()[0])).decode()
    assert PROSE in poppler_text(copy.path)
    assert looks_the_same(copy, tmp_path)


def test_a_type_3_font_loses_the_glyphs_that_only_the_secret_had(tmp_path):
    page, letters = new_page(), "kqvx"
    shapes = (add_object(page.parent, "<<>>", f"600 0 0 0 600 700 d1 50 0 {111 + at} 700 re f") for at in range(4))
    procedures = " ".join(f"/{letter} {number} 0 R" for letter, number in zip(letters, shapes, strict=True))
    font = (
        "<</Type /Font /Subtype /Type3 /FontBBox [0 0 600 700] /FontMatrix [.001 0 0 .001 0 0] /FirstChar 1"
        f"/LastChar 4 /Widths [600 600 600 600]/Encoding <</Differences [1 /k /q /v /x]>> /CharProcs <<{procedures}>>>>"
    )
    add_resource(page, "Font", "T3", add_object(page.parent, font))
    add_content(page, f"BT /T3 11 Tf 72 442 Td <0102030402> Tj 0 -60 Td <01> Tj ET {BLACK_BAR}")
    copy = repaired(page, tmp_path)
    stored = everything(copy.path)
    assert ("111 700" in stored, "112 700" in stored, "'/q'" in stored) == (True, False, False)
    assert looks_the_same(copy, tmp_path)


def test_a_field_keeps_what_is_seen_of_its_value(tmp_path):
    appearance = "BT /helv 11 Tf 4 5 Td (Zorblat Quenwick) Tj 200 0 Td (of Dover) Tj ET"
    entries = f"/Subtype /Widget /FT /Tx /T (who) /V ({NAME} of Dover) /DV ({NAME})"
    annotate(page := new_page(), entries, (68, 388, 400, 405), appearance)
    annotate(page, "/Subtype /Square", BAR, "0 g 0 0 162 17 re f")
    copy = repaired(page, tmp_path)
    assert not holds(copy.path, "Quenwick")
    assert [(one.field_name, one.field_value) for one in pymupdf.open(copy.path)[0].widgets()] == [("who", "of Dover")]
    assert looks_the_same(copy, tmp_path)


def test_a_mark_for_redaction_becomes_a_bar(tmp_path):
    add_content(page := new_page(), shows(NAME))
    page.add_redact_annot(BAR, fill=(0, 0, 0.5))
    copy = repaired(page, tmp_path)
    assert copy.clean
    assert not holds(copy.path, "Quenwick")
    assert (abs(pixels(copy.path)[390:403, 70:228] - (0, 0, 128)) <= 1).all()
    assert not pymupdf.open(copy.path)[0].first_annot


def test_a_page_that_cannot_be_mended_glyph_by_glyph_becomes_a_picture(tmp_path, monkeypatch):
    monkeypatch.setattr(removal, "glyphs_of", lambda *_: [])
    add_content(page := new_page(), f"{shows(NAME)} {BLACK_BAR}")
    copy = repaired(page, tmp_path)
    assert was_pictured(copy)
    assert copy.clean
    assert not holds(copy.path, "Quenwick")
    assert poppler_text(copy.path, "-raw") == PROSE
    # Poppler snaps glyphs to whole pixels, and not a picture of them.
    before, after = (cv2.blur(pixels(path).astype("uint8"), (15, 15)) for path in (tmp_path / "made.pdf", copy.path))
    assert cv2.absdiff(before, after).max() < 32


def test_findings_are_kept_by_code_and_by_id(tmp_path):
    add_content(page := new_page(), f"{shows(NAME)} {BLACK_BAR} 1 g {shows('Pale remark here', (72, 500))}")
    add_content(page, shows("Inkless aside here", (72, 600), "3 Tr"))
    found = inspector.check(saved(page, tmp_path), isolate=False).warnings
    (pale,) = (warning.id for warning in found if "Pale" in warning.message)
    for keep, left in [("hidden-text", "Pale Inkless"), ("failed-redaction", "Quenwick"), (pale, "Pale")]:
        copy = repaired(page, tmp_path, keep)
        assert [word for word in ("Quenwick", "Pale", "Inkless") if holds(copy.path, word)] == left.split()
        assert not copy.clean
