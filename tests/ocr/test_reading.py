import io
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from inspector.model import Box, DocumentReadError
from inspector.ocr.engines.pp_ocr import PpOcr
from inspector.ocr.languages import readable_languages
from inspector.ocr.lines.recognition import recognise_line
from inspector.ocr.page import read_picture
from inspector.ocr.pictures import TextAmount, grey, text_amount
from inspector.ocr.recognisers import CREDIBLE, readable_scripts
from inspector.ocr.results import OcrLine, OcrWord
from tests.ocr.scans import ARABIC, CHINESE, ENGLISH, FRENCH, RUSSIAN, encoded, scan, squeezed, turned


def text_of(result):
    return "\n".join(placed.line.text for placed in result.lines)


def read(picture, *languages):
    return read_picture(np.asarray(picture), languages)


@pytest.mark.parametrize("text", [ENGLISH, RUSSIAN, CHINESE, FRENCH])
def test_the_language_is_found_without_being_named(text):
    assert squeezed(text_of(read(scan(text)))) == text


@pytest.mark.parametrize(("degrees", "angle"), [(90, 270), (180, 180), (270, 90), (6, 0), (-20, 0)])
def test_a_page_is_read_at_any_angle(degrees, angle):
    reading = read(turned(scan(RUSSIAN), degrees))
    assert squeezed(text_of(reading)) == RUSSIAN
    assert {line.angle for line in reading.lines} == {angle}
    assert reading.skew == pytest.approx(-degrees if degrees % 90 else 0, abs=0.3)


def test_a_speckled_fax_is_read():
    pixels = np.array(scan(ENGLISH))
    pixels[np.random.default_rng(1).random(pixels.shape) < 0.01] = 0
    assert squeezed(text_of(read(pixels))) == ENGLISH


def test_white_on_black_is_read():
    assert squeezed(text_of(read(ImageOps.invert(scan(ENGLISH))))) == ENGLISH


def test_scripts_may_change_between_lines_and_within_them():
    mixed = "Расписание хранится в программе Microsoft Outlook у начальника."
    assert (
        squeezed(text_of(read(scan(f"<p>{RUSSIAN}</p><p>{ENGLISH}</p><p>{mixed}</p>"))))
        == f"{RUSSIAN} {ENGLISH} {mixed}"
    )


def test_a_capital_i_is_told_from_a_bar():
    text = "When the ferry leaves I wave and I wait | the harbour stays"
    assert text_of(read(scan(f"<span style='font: 10pt sans-serif'>{text}</span>"))) == text


@pytest.mark.parametrize(
    ("face", "text"),
    [("sans-serif", "See Part II and Chapter III: Ill winds met Al."), ("serif", "Статья II и глава III, XXI век")],
)
def test_roman_numerals_are_told_from_the_letters_that_they_resemble(face, text):
    assert text_of(read(scan(f"<span style='font-family: {face}'>{text}</span>"))) == text


def test_greek_is_not_read_by_an_engine_that_lacks_its_accents():
    reading = read(scan("Το πλοίο φεύγει από το λιμάνι κάθε πρωί στις επτά"), "en")
    assert (text_of(reading), len(reading.unread)) == ("", 1)
    assert PpOcr().read_line(np.asarray(scan("παραγωγη και μεταφορα").crop((100, 185, 520, 245)))).confidence < CREDIBLE


def test_a_second_opinion_does_not_turn_small_cyrillic_into_capitals():
    def reads(text, script, confidence):
        line = OcrLine((OcrWord(text, Box(0, 0, 40, 20), confidence),), script)
        return SimpleNamespace(engine=script, scripts=[script], read_line=lambda _: line)

    line = recognise_line(np.full((20, 40), 255, np.uint8), reads("то", "Cyrillic", 0.6), [reads("TO", "Latin", 0.99)])
    assert line.text == "то"


def test_dot_leaders_do_not_become_letters():
    reading = read(scan(f"Evening sailings {'.' * 50} 12"))
    assert squeezed(text_of(reading).replace(".", "")) == "Evening sailings 12"
    assert not reading.unread


def test_small_print_at_both_ends_of_a_very_long_picture_is_read():
    long = Image.new("L", (1100, 15_000), 255)
    long.paste(scan(ENGLISH), (0, 0))
    long.paste(scan(ENGLISH), (0, 14_000))
    assert squeezed(text_of(read(long))) == f"{ENGLISH} {ENGLISH}"


def test_an_underline_does_not_get_into_the_text():
    assert squeezed(text_of(read(scan(f"<u>{ENGLISH}</u>")))) == ENGLISH


def test_a_script_that_nobody_reads_gives_no_invented_text():
    reading = read(scan(ARABIC))
    assert text_of(reading) == ""
    assert reading.unread


@pytest.mark.usefixtures("without_tesseract")
class TestWithoutTesseractData:
    def test_latin_is_still_read(self):
        assert readable_scripts() == {"Latin", "Han"}
        assert squeezed(text_of(read(scan(ENGLISH)))) == ENGLISH

    @pytest.mark.parametrize("text", [RUSSIAN, "КАССА ОТКРЫТА<br>СЧЕТ НА ОПЛАТУ ТОВАРА ДЛЯ ЖИЛЬЦОВ"])
    def test_cyrillic_is_not_passed_off_as_latin(self, text):
        assert text_of(read(scan(text))) == ""

    def test_naming_russian_says_what_to_install(self):
        with pytest.raises(DocumentReadError, match="'rus' is not installed") as refusal:
            readable_languages(["ru"])
        assert "tesseract-ocr-rus" in refusal.value.remedy


def test_languages_go_by_either_of_their_codes():
    assert readable_languages(["ru", "RUS", "en-GB", "zh", "zh-TW"]) == ["rus", "eng", "chi_sim", "chi_tra"]


def test_an_unknown_language_is_refused():
    with pytest.raises(DocumentReadError, match="'klingon' is not a language"):
        readable_languages(["klingon"])


def test_a_named_language_overrides_the_one_found():
    assert "гавани" not in text_of(read(scan(RUSSIAN), "en"))


@pytest.mark.parametrize(
    ("markup", "amount"),
    [("", TextAmount.NO_TEXT), ("North gate", TextAmount.LABELS), (f"{ARABIC} " * 3, TextAmount.PASSAGE)],
)
def test_the_amount_of_text_in_a_picture_is_told_in_any_script(markup, amount):
    assert text_amount(grey(Image.open(io.BytesIO(encoded(scan(markup)))))) is amount


@settings(max_examples=25)
@given(st.integers(1, 200), st.integers(1, 200), st.integers(1, 12), st.integers(0, 99))
def test_noise_of_any_shape_holds_no_sentence(width, height, grain, seed):
    dots = np.random.default_rng(seed).integers(0, 256, (height // grain + 1, width // grain + 1), np.uint8)
    assert len(text_of(read_picture(dots.repeat(grain, 0).repeat(grain, 1)[:height, :width]))) < 10


def test_a_language_whose_words_are_partly_english_keeps_its_accents():
    lines = [
        "Cette question importante reste la même pour tout le monde",
        "La situation change encore et le service sera bientôt prêt",
        "Chaque message arrive par la route avec une grande fenêtre",
        "Le public attend une solution simple et peut être très déçu",
    ]
    assert squeezed(text_of(read(scan("<br>".join(lines))))) == " ".join(lines)
