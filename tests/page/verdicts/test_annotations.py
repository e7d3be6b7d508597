"""Annotations and form fields are read from what they draw, and what they store is checked against it."""

import pymupdf
import pytest

from inspector.model import Severity
from inspector.page.annotations.stored_values import same_meaning
from tests.formats.pdf.making import BAR, BLACK, PROSE, SECRET, alarms, annotate, new_page, only, read, words


def drawn(text, before=""):
    return f"{before} BT /helv 11 Tf 4 5 Td ({text}) Tj ET"


def text_field(page, value, appearance=None, rect=BAR, more=""):
    return annotate(
        page, f"/Subtype /Widget /FT /Tx /T (f) /DA (/Helv 11 Tf 0 g) /V ({value}) {more}", rect, appearance
    )


def everything(document):
    return repr((document.text, list(document.blocks), document.warnings, document.metadata))


@pytest.mark.parametrize(
    "entries",
    [
        "/Subtype /Stamp",
        "/Subtype /Stamp /Contents (cancelled by the buyer)",
        "/Subtype /Widget /FT /Sig /T (s)",
        "/Subtype /FreeText /DA (/Helv 11 Tf) /RC (<body><p>Cancelled by the buyer</p></body>)",
    ],
)
def test_what_an_annotation_draws_is_in_the_text(entries, tmp_path):
    page = new_page()
    annotate(page, entries, BAR, drawn("Cancelled by the buyer"))
    document = read(page, tmp_path)
    assert (words(document), document.warnings) == (PROSE + " Cancelled by the buyer", ())


@pytest.mark.parametrize("value", ["Morag Bell", "Łucja Żak"])
def test_a_field_without_an_appearance_shows_its_value(value, tmp_path):
    page = new_page()
    page.parent.xref_set_key(text_field(page, ""), "V", pymupdf.get_pdf_str(value))
    annotate(page, "/Subtype /Widget /FT /Sig /T (unsigned)", BAR + pymupdf.Rect(0, 50, 0, 50))
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (f"{PROSE} {value}", [])


def test_a_form_that_asks_for_new_appearances_shows_its_values(tmp_path):
    page = new_page()
    xref = text_field(page, "Morag Bell", drawn("Your name"))
    page.parent.xref_set_key(page.parent.pdf_catalog(), "AcroForm", f"<</Fields [{xref} 0 R] /NeedAppearances true>>")
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (PROSE + " Morag Bell", [])


def test_the_cells_of_a_comb_field_are_one_value(tmp_path):
    page = new_page()
    text_field(page, "AB12 9", more="/Ff 16777216 /MaxLen 7")
    assert words(read(page, tmp_path)) == PROSE + " AB12 9"


def test_a_list_shows_its_options_and_marks_the_choice(tmp_path):
    page = new_page()
    entries = "/Subtype /Widget /FT /Ch /T (l) /DA (/Helv 11 Tf) /Opt [(Islay) (Jura)] /V (Jura)"
    annotate(page, entries, BAR + pymupdf.Rect(0, 0, 0, 30))
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (PROSE + " Islay ☒ Jura", [])


def in_layer_that_is_off(page):
    return text_field(page, SECRET, drawn(SECRET), more=f"/OC {page.parent.add_ocg('Off', on=False)} 0 R")


UNSEEN_FIELDS = {
    "white": lambda page: text_field(page, SECRET, drawn(SECRET, "1 g")),
    "off the page": lambda page: text_field(page, SECRET, rect=BAR + pymupdf.Rect(700, 0, 700, 0)),
    "one point wide": lambda page: text_field(page, SECRET, rect=pymupdf.Rect(68, 388, 69, 389)),
    "flagged": lambda page: text_field(page, SECRET, drawn(SECRET), more="/F 2"),
    "for print only": lambda page: text_field(page, SECRET, drawn(SECRET), more="/F 36"),
    "empty appearance": lambda page: text_field(page, SECRET, ""),
    "password": lambda page: text_field(page, SECRET, more="/Ff 8192"),
    "layer": in_layer_that_is_off,
    "transparent": lambda page: annotate(page, f"/Subtype /FreeText /DA (/Helv 11 Tf) /CA 0 /Contents ({SECRET})", BAR),
    "hidden comment": lambda page: annotate(page, f"/Subtype /Text /F 2 /Contents ({SECRET})", BAR),
}


@pytest.mark.parametrize("way", UNSEEN_FIELDS)
def test_a_value_that_cannot_be_seen_is_hidden(way, tmp_path):
    page = new_page()
    UNSEEN_FIELDS[way](page)
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (PROSE, ["hidden-text"])
    assert "Transfer the balance" in only(document, "hidden-text").message


def under_a_square(page):
    text_field(page, SECRET, drawn(SECRET))
    annotate(page, "/Subtype /Square /IC [0]", BAR)


REDACTED_FIELDS = {
    "black on black": lambda page: text_field(page, SECRET, more="/MK <</BG [0]>>"),
    "drawn as a bar": lambda page: text_field(page, SECRET, "0 0 200 20 re f"),
    "drawn as stars": lambda page: text_field(page, SECRET, drawn("********")),
    "drawn as a labelled bar": lambda page: text_field(page, SECRET, drawn("Section 4", "0 0 200 20 re f 1 g")),
    "under a square": under_a_square,
}


@pytest.mark.parametrize("way", REDACTED_FIELDS)
def test_a_value_that_is_blacked_out_reaches_no_output(way, tmp_path):
    page = new_page()
    REDACTED_FIELDS[way](page)
    page.parent.set_metadata({"title": SECRET})
    document = read(page, tmp_path, include="hidden")
    assert alarms(document) == ["failed-redaction"]
    assert not any(word in everything(document) for word in ("Transfer", "balance", "tonight"))


def test_a_white_field_hides_the_text_under_it(tmp_path):
    page = new_page()
    page.insert_text((72, 400), "The price is four thousand")
    text_field(page, "The price is ten", drawn("The price is ten", "1 g 0 0 200 20 re f 0 g"))
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (PROSE + " The price is ten", ["hidden-text"])


def test_a_field_that_stores_another_value_reads_as_drawn(tmp_path):
    page = new_page()
    text_field(page, "9,900 euros", drawn("1,100 euros"))
    document = read(page, tmp_path)
    assert words(document) == PROSE + " 1,100 euros"
    assert "shows “1,100 euros”, but stores “9,900 euros”" in only(document, "garbled-text").message


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("0.075", "7.5%"),
        ("1100", "$1,100.00"),
        ("1100.5", "1.100,50 €"),
        ("1234567.891", "1 234 567,89"),
        ("1,100", "$1,100.00"),
        ("$1100", "1,100.00"),
        ("-42", "(42.00)"),
        ("3.14159", "3.14"),
        ("2024-03-05", "5 March 2024"),
        ("03/05/2024", "3/5/24"),
        ("March 5, 2024", "05.03.2024"),
        ("D:20240305", "2024-03-05"),
        ("14:30", "2:30 pm"),
        ("5550123456", "(555) 012-3456"),
        ("morag bell", "MORAG BELL"),
        ("one line\rand another", "one line and another"),
    ],
)
def test_a_format_does_not_change_the_meaning(stored, shown):
    assert same_meaning(stored, shown)


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("9900", "1,100"),
        ("110000", "1,100.00"),
        ("1.5", "15"),
        ("42", "-42"),
        ("-42", "42"),
        ("0.75", "7.5%"),
        ("11.00 euros", "1,100 euros"),
        ("2024-03-05", "6 March 2024"),
        ("2024-03-05", "5 April 2024"),
        ("2025-03-05", "05.03.2024"),
        ("approved", "not approved"),
        ("Morag Bell", "Morag"),
    ],
)
def test_another_value_has_another_meaning(stored, shown):
    assert not same_meaning(stored, shown)


@pytest.mark.parametrize(("state", "sign"), [("/AS /Yes /V /Off", "☒"), ("/AS /Off /V /Yes", "☐")])
def test_a_check_box_reads_by_its_appearance_state(state, sign, tmp_path):
    page = new_page()
    page.insert_text((90, 400), "Sheep on board")
    annotate(page, f"/Subtype /Widget /FT /Btn /T (b) {state}", pymupdf.Rect(72, 390, 84, 402))
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (f"{PROSE} {sign} Sheep on board", [])


def test_a_comment_is_labelled_with_its_author_and_reported(tmp_path):
    page = new_page()
    page.add_text_annot((500, 100), "Which carrier?").set_info(title="Ann Reid")
    page.draw_rect(BAR, fill=BLACK)
    document = read(page, tmp_path)
    assert words(document) == PROSE + " [Comment by Ann Reid] Which carrier?"
    assert only(document, "comments").severity is Severity.INFO


def test_a_comment_that_is_stored_only_as_rich_text_is_read(tmp_path):
    page = new_page()
    annotate(page, "/Subtype /Text /RC (<body><p>Fish &amp; <b>ch</b>ips</p><p>again</p></body>)", BAR)
    assert words(read(page, tmp_path)) == PROSE + " [Comment] Fish & chips again"
