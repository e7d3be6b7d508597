import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

import inspector
from inspector.model import Severity
from inspector.page.verdicts.garbled.shapes import matching
from inspector.text.plausibility import looks_like_language
from tests.formats.pdf.making import (
    BODY,
    OTHER,
    PROSE,
    RUSSIAN,
    alarms,
    check,
    dejavu,
    new_page,
    only,
    read,
    remap,
    saved,
    scanned,
    shifted,
    words,
    write_embedded,
)

LOWER = pymupdf.Rect(72, 500, 520, 700)
WRONG_MAPS = {
    "shifted": (PROSE, shifted),
    "private use": (PROSE, lambda letter: chr(0xE000 + ord(letter))),
    "controls": (PROSE, lambda letter: chr(ord(letter) % 8 + 14) if letter.isalpha() else letter),
    "symbols": (PROSE, lambda letter: chr(ord(letter) - 64) if letter.islower() else letter),
    "bytes swapped": (PROSE, lambda letter: chr(ord(letter) << 8) if letter.isalpha() else letter),
    "vowels swapped": (PROSE, lambda letter: letter.translate(str.maketrans("aeiot", "oaeis"))),
    "three letters wrong": (PROSE, lambda letter: letter.translate(str.maketrans("eat", "HDW"))),
    "question marks": (PROSE, lambda letter: "?" if letter.isalpha() else letter),
    "spaces": (PROSE, lambda letter: " "),
    "two words, shifted": ("Annual Report", shifted),
    "one word, as signs": ("Invoice", lambda letter: chr(33 + "Invoice".index(letter))),
    "wrong code page": (RUSSIAN, lambda letter: letter.encode("cp1251").decode("latin-1")),
    "other Cyrillic code page": (RUSSIAN * 2, lambda letter: letter.encode("cp1251").decode("koi8-r")),
}


def mapped(text, wrong, page=None, rect=BODY):
    page = page or new_page("")
    remap(page, write_embedded(page, text, rect), text, wrong)
    return page


@pytest.fixture
def unknown_shapes(monkeypatch):
    """As for a font whose design matches no references, so that it is judged by its words and by OCR."""
    monkeypatch.setattr(matching, "nearest", lambda shape: {})


@pytest.fixture
def without_tesseract(tmp_path, monkeypatch):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    return lambda page: inspector.check(saved(page, tmp_path), jobs=1)


@pytest.mark.parametrize("kind", WRONG_MAPS)
@pytest.mark.parametrize("shapes", ["known", "unknown"])
def test_a_page_with_a_wrong_map_is_garbled(kind, shapes, request, tmp_path):
    if shapes == "unknown":
        request.getfixturevalue("unknown_shapes")
    report = check(mapped(*WRONG_MAPS[kind]), tmp_path)
    assert report.pages[0].verdict == "garbled"
    assert only(report, "garbled-text").severity is Severity.ERROR
    assert [(font.embedded, font.unicode_map, font.verdict) for font in report.fonts] == [(True, True, "garbled")]


def test_one_bad_font_among_healthy_text_is_quoted_left_out_and_recognised(unknown_shapes, tmp_path):
    page = mapped(OTHER, shifted, new_page(), LOWER)
    document = read(page, tmp_path)
    warning = only(document, "garbled-text")
    assert (document.pages[0].verdict, warning.severity, words(document)) == ("ok", Severity.WARNING, PROSE)
    _, shown, _, said, _ = warning.message.replace("”", "“").split("“")
    assert shown in OTHER
    assert said == "".join(map(shifted, shown))
    assert all(pymupdf.Rect(box).intersects(LOWER) for box in warning.boxes)
    assert words(read(page, tmp_path, ocr="auto")) == f"{PROSE} {OTHER}"


def test_a_font_is_judged_on_all_its_pages_whatever_the_number_of_jobs(tmp_path):
    page = mapped(PROSE, shifted)
    document = page.parent
    for heading in ("the end", "order"):
        write_embedded(document.new_page(), heading)
    path = saved(document[0], tmp_path)
    alone, together = inspector.check(path, isolate=False), inspector.check(path, jobs=2)
    assert [page.verdict for page in alone.pages] == ["garbled"] * 3
    assert (alone.warnings, alone.fonts) == (together.warnings, together.fonts)


def test_a_junk_ocr_layer_is_garbled(tmp_path):
    page = scanned(new_page())
    page.insert_textbox(BODY, PROSE.translate(str.maketrans("aeorst", "o;1vn/")), fontsize=11, render_mode=3)
    assert check(page, tmp_path).pages[0].verdict == "garbled"


@pytest.mark.parametrize(
    "text",
    [
        "x7Kq-99Zt ZZ_4f qq#17 0xDEADBEEF Xv9Qw zzkj-88 Hh3Jq pqZx_71 wKq55 jjV0x Qz8-kw xXq3 vvZ9k",
        "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut labore magna.",
        "Mae'r cludwr yn casglu'r parseli o'r warws bob dydd gwaith cyn hanner dydd, ac yn llofnodi amdanynt.",
        "Introduction " + "." * 90 + " 3\nResults " + "." * 90 + " 14",
        "\n".join("1,204.50   -3.2%   88,410   (17.05)" for _ in range(9)),
        RUSSIAN,
    ],
    ids=["codes", "filler", "Welsh", "leaders", "figures", "Russian"],
)
def test_odd_text_that_the_page_really_shows_is_not_garbled(text, tmp_path):
    page = new_page("")
    write_embedded(page, text)
    assert check(page, tmp_path).warnings == ()


def test_bullets_and_leaders_without_a_map_are_not_garbled(tmp_path):
    text = "\n".join(f"* {word} {'~' * 40} 7" for word in OTHER.split()[:8])
    page = mapped(text, lambda letter: {"*": "\uf0b7", "~": "\ue001"}.get(letter, letter))
    assert alarms(check(page, tmp_path)) == []


def test_only_the_words_without_a_map_leave_a_font_that_is_otherwise_sound(unknown_shapes, tmp_path):
    text = f"{OTHER} QUICK JUMP WALK FLY HIGH BOXING CLUB"
    page = mapped(text, lambda letter: chr(0xE000 + ord(letter)) if letter.isupper() and letter not in "SJ" else letter)
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (OTHER, ["garbled-text"])


def test_words_that_lack_one_letter_stay_and_are_pointed_out(unknown_shapes, tmp_path):
    document = read(mapped(PROSE, lambda letter: "\ue000" if letter == "b" else letter), tmp_path)
    assert "\ufffdefore" in only(document, "garbled-text").message
    assert words(document) == PROSE.replace("b", "\ue000")


def test_a_script_that_no_recogniser_reads_is_not_verified(tmp_path):
    page = new_page("")
    write_embedded(page, "გადამზიდავი ამანათებს ყოველ სამუშაო დღეს შუადღემდე იღებს საწყობიდან", font=dejavu())
    document = read(page, tmp_path)
    assert (document.pages[0].verdict, [font.verdict for font in document.fonts]) == ("ok", ["not-verified"])
    assert "Georgian" in only(document, "not-verified").message
    assert "გადამზიდავი" in document.text


@pytest.mark.parametrize("kind", ["shifted", "wrong code page", "other Cyrillic code page"])
def test_wrong_maps_are_found_without_tesseract_data(kind, without_tesseract):
    assert without_tesseract(mapped(*WRONG_MAPS[kind])).pages[0].verdict == "garbled"


def test_cyrillic_without_a_word_list_or_a_recogniser_is_not_called_garbled(without_tesseract):
    page = new_page("")
    kazakh = "Тасымалдаушы сәлемдемелерді қоймадан әрбір жұмыс күні түске дейін алып кетеді және құжатқа қол қояды. "
    write_embedded(page, kazakh * 4, font=dejavu())
    assert alarms(without_tesseract(page)) == []


@given(st.permutations("abcdefghijklmnopqrstuvwxyz"))
def test_any_shuffle_of_the_alphabet_that_moves_the_vowels_raises_doubt(alphabet):
    table = str.maketrans("abcdefghijklmnopqrstuvwxyz", "".join(alphabet))
    if sum(letter != letter.translate(table) for letter in "aeiot") >= 4:
        assert looks_like_language(PROSE.translate(table)) is False


def test_a_short_heading_is_checked_when_the_text_below_it_is_garbled(tmp_path):
    page = mapped(PROSE, shifted, rect=LOWER)
    remap(page, write_embedded(page, "9. Insurance", font="hebo", name="bold"), "9. Insurance", shifted, "hebo")
    document = check(page, tmp_path)
    assert (document.pages[0].verdict, [font.verdict for font in document.fonts]) == ("garbled", ["garbled"] * 2)


def test_codes_in_a_font_that_also_sets_an_unreadable_script_are_not_garbled(tmp_path):
    page = new_page("")
    georgian = [
        "გადამზიდავი ამანათებს ყოველ სამუშაო",
        "დღეს შუადღემდე იღებს საწყობიდან",
        "ხელშეკრულება ძალაში შედის ხვალ",
    ]
    write_embedded(page, "\n".join([*["xqxq kkqx qxkq xxkq"] * 14, *georgian]), font=dejavu())
    assert alarms(check(page, tmp_path)) == []


def test_a_doubted_line_that_runs_in_from_off_the_page_breaks_nothing(tmp_path):
    page = new_page()
    page.insert_text((-330, 500), "xq7Kw-zzkj_Hh3Jq#pqZx_wKq55jjV0xQz8-kw" * 3, fontname="cour")
    document = read(page, tmp_path)
    assert words(document).startswith(PROSE)
    assert "could not be compared with the page. " not in " ".join(warning.message for warning in document.warnings)


@pytest.mark.parametrize("letters", ["kxqzjwvbfgpy", "!\"#$%&'()*+,"])
def test_right_to_left_letters_that_are_mapped_to_ascii_are_garbled(letters, tmp_path):
    page, text = new_page("First"), "המוביל אוסף את החבילות מרציף הטעינה בכל יום לפני הצהריים"
    xref, font = write_embedded(page, " ", font=dejavu()), pymupdf.Font(fontfile=dejavu())
    for top, stop in (100, None), (120, -8), (140, -13):  # Lines that look the same would be only one sample.
        right = 500
        for letter in text[:stop]:
            right -= font.text_length(letter, 12)
            page.insert_text((right, top), letter, fontname="own", fontsize=12)
    remap(page, xref, text, lambda letter: " " if letter == " " else letters[ord(letter) % 12], dejavu())
    assert check(page, tmp_path).pages[0].verdict == "garbled"


@pytest.mark.parametrize("name", ["CalibriHeadings", "EuclidCircularA"])
def test_a_text_font_whose_name_recalls_a_symbol_font_is_judged(name, tmp_path):
    page = mapped(*WRONG_MAPS["private use"])
    for xref in range(1, page.parent.xref_length()):
        if page.parent.xref_get_key(xref, "BaseFont")[0] == "name":
            page.parent.xref_set_key(xref, "BaseFont", f"/{name}")
    assert check(page, tmp_path).pages[0].verdict == "garbled"


def test_a_ligature_that_comes_out_as_a_foreign_letter_is_pointed_out(tmp_path):
    page = new_page()
    write_embedded(page, "More informaƟon", LOWER, dejavu())
    assert "informaƟon" in only(check(page, tmp_path), "garbled-text").message


def test_an_ocr_layer_in_a_script_that_no_recogniser_reads_is_not_verified(without_tesseract):
    source = new_page("")
    write_embedded(source, RUSSIAN * 2)
    page = scanned(source)
    page.insert_font("own", fontbuffer=pymupdf.Font("tiro").buffer)
    page.insert_textbox(BODY, RUSSIAN * 2, fontname="own", fontsize=11, render_mode=3)
    report = without_tesseract(page)
    assert report.pages[0].verdict == "ocr"
    assert "Cyrillic" in only(report, "not-verified").message
