"""Words come out as the page shows them, however the file prints their glyphs."""

import random

import pymupdf
import pytest

from inspector.export.markdown import to_markdown
from inspector.formats.pdf.evidence import PdfPageEvidence
from tests.formats.pdf.making import add_content, alarms, check, dejavu, new_page, read, remap, words, write_embedded

START = "Start"


def both_texts(page, folder):
    """The text after the first line, which must be the same laid out and in the order of the file."""
    laid_out, in_file_order = (words(way(page, folder)).replace(START, "").strip() for way in (read, check))
    assert laid_out == in_file_order
    return laid_out


@pytest.mark.parametrize("size", [10, 32, 38, 60, 90])
def test_type_of_any_size_that_is_printed_twice_is_read_once(size, tmp_path):
    page = new_page(START)
    for text, y in [("Big offer", 300), ("Today", 500)] * 2:
        page.insert_text((72, y), text, fontsize=size)
    assert both_texts(page, tmp_path) == "Big offer Today"


def printed(operators):
    page = new_page(START)
    add_content(page, f"BT /helv 10 Tf 72 600 Td {operators} ET")
    return page


@pytest.mark.parametrize(
    ("operators", "text"),
    [
        ("[(Fran) (\xb8) 417 (cois and M) -110 (\xa8) 444 (uller)] TJ", "François and Müller"),
        ("[(to ) -167 (\xb4)] TJ -2 Ts [500 (Ecole)] TJ", "to École"),
        ("(l\xb4eau and `code`) Tj", "l´eau and `code`"),
        ("3 Tc (ANNUAL REPORT) Tj", "ANNUAL REPORT"),
        ("3 Tc [(ANNUAL) -300 (W) 180 (AY)] TJ", "ANNUAL WAY"),
        ("3 Tc [(WAVE) -700 (TO) -700 (THE) -700 (YEAR) -700 (2024)] TJ", "WAVE TO THE YEAR 2024"),
        ("(a very ) Tj 2.5 Tc (important) Tj 0 Tc ( point) Tj", "a very important point"),
        ("3 Tc (INVOICE NO. 2024-0117 TOTAL 1,250.00) Tj", "INVOICE NO. 2024-0117 TOTAL 1,250.00"),
        ("4 Tc (4929 1234 5678) Tj", "4929 1234 5678"),
        ("(4 9 2 9 1 2 3 4) Tj", "4 9 2 9 1 2 3 4"),
        ("[(A) -300 (B) -300 (C) -300 (D) -300 (E)] TJ", "A B C D E"),
        ("[(4) -300 (1) -300 (7) -300 (2)] TJ", "4 1 7 2"),
        ("[(These) -110 (words) -110 (stand) -110 (close) -110 (together)] TJ", "These words stand close together"),
        ("[(Donaud) -30 (ampfschiff) 20 (fahrtsgesellschaft)] TJ", "Donaudampfschifffahrtsgesellschaft"),
        ("1 0 0.25 1 72 600 Tm (Slanted words stay apart) Tj", "Slanted words stay apart"),
        ("[(The CO) -334 ( level rose)] TJ /helv 6 Tf 35 -2 Td (2) Tj", "The CO₂ level rose"),
        ("[(It was 450) -556 ( tons in all)] TJ 44.46 4 Td (2) Tj", "It was 450² tons in all"),
        ("5.56 0 Td (8) Tj -5.56 0 Td (1) Tj", "18"),
        ("(A) Tj 15.01 0 Td (i) Tj -15.01 0 Td (Aptitude test) Tj", "Aptitude test"),
        ("(Aptitude test) Tj 15.01 0 Td (i) Tj", "Aptitude test"),
    ],
)
def test_words(operators, text, tmp_path):
    assert both_texts(printed(operators), tmp_path) == text


@pytest.mark.parametrize(("shown", "claim"), [("-", "\xad"), (" ", "\xad"), (" ", "\u200b"), (" ", "\ufeff")])
def test_hyphens_and_spaces_that_the_map_calls_invisible_are_kept(shown, claim, tmp_path):
    page, text = new_page(START), "It fell by -15 in 13-24 months of well-known care"
    font = write_embedded(page, text, pymupdf.Rect(72, 300, 500, 400))
    remap(page, font, text, lambda letter: claim if letter == shown else letter)
    assert both_texts(page, tmp_path) == text
    assert not alarms(check(page, tmp_path))


@pytest.mark.parametrize("claim", ["\xad", "\xad‐"])
def test_a_soft_hyphen_at_the_end_of_a_line_joins_its_word(claim, tmp_path):
    page, text = new_page(START), "The members of the board will meet in the green-\nhouse when the year ends."
    font = write_embedded(page, text, pymupdf.Rect(72, 300, 500, 400))
    remap(page, font, text.replace("\n", ""), lambda letter: claim if letter == "-" else letter)
    assert "the greenhouse when" in words(read(page, tmp_path))


def test_letters_printed_in_a_later_pass_take_their_places(tmp_path):
    chance, text = random.Random(1), "The driver collects parcels before seven"
    for _ in range(10):
        page, late = new_page(START), {letter for letter in "Tdrvcpbs" if chance.random() < 0.4}
        for second_pass in (False, True):
            for at, letter in enumerate(text):
                if (letter in late) == second_pass:
                    page.insert_text(
                        (72 + 6 * at, 300), letter, fontname="cobo" if second_pass else "cour", fontsize=10
                    )
        assert both_texts(page, tmp_path) == text


def shown(visual, **meanings):
    """A line of glyphs from left to right. Some of them may stand for other text than their own."""
    page = new_page("")
    font = write_embedded(page, visual, font=dejavu())
    if meanings:
        remap(page, font, visual, lambda glyph: meanings.get(f"u{ord(glyph):x}", glyph), dejavu())
    return page


@pytest.mark.parametrize(
    ("visual", "logical"),
    [
        ("סמ 17% ללוכ", "כולל 17% מס"),
        ("רקובב 03-5550123 ןופלט", "טלפון 03-5550123 בבוקר"),
        ("םויה 1,250.75-ב", "ב-1,250.75 היום"),
        ("םויה )םיגח אלב( ריחמ", "מחיר (בלא חגים) היום"),
        ("םויה (םיגח אלב) ריחמ", "מחיר (בלא חגים) היום"),
        ("םויה Acme (UK) לש ריחמה", "המחיר של Acme (UK) היום"),
        ("The words םלוע םולש are a greeting", "The words שלום עולם are a greeting"),
    ],
)
def test_figures_and_brackets_in_right_to_left_lines(visual, logical, tmp_path):
    assert both_texts(shown(visual), tmp_path) == logical


def test_a_space_under_a_ligature_is_no_space(tmp_path):
    page = new_page("")
    write_embedded(page, "One line", font=dejavu())
    font = pymupdf.Font(fontfile=dejavu())
    first, space, rest = ("".join(f"{font.has_glyph(ord(c)):04x}" for c in part) for part in ("cali\ufb01", " ", "car"))
    add_content(page, f"BT /own 10 Tf 72 600 Td [<{first}> 318 <{space}> <{rest}>] TJ ET")
    assert both_texts(page, tmp_path) == "One line calificar"


def test_radicals_become_the_ideographs_that_they_look_like(tmp_path):
    page = new_page("")
    page.insert_font("own", fontbuffer=pymupdf.Font("cjk").buffer)
    page.insert_text((72, 100), "工人大门", fontname="own")
    remap(page, page.get_fonts()[-1][0], "工人大门", dict(zip("工人大门", "⼯⼈⼤⻔", strict=True)).get, "cjk")
    page.parent.subset_fonts()
    assert both_texts(page, tmp_path) == "工人大门"


def test_gaps_part_korean_words(tmp_path):
    page = new_page("")
    for x, word in [(72, "배송기사는"), (125, "아침마다"), (168, "옵니다")]:
        page.insert_text((x, 100), word, fontname="korea", fontsize=10)
    assert both_texts(page, tmp_path) == "배송기사는 아침마다 옵니다"


def in_dejavu(*pieces):
    """Glyphs from left to right. A pair is glyphs with the ActualText that stands for them."""
    page, font = new_page(""), pymupdf.Font(fontfile=dejavu())
    write_embedded(page, START, font=dejavu())
    operators = []
    for piece in pieces:
        glyphs, text = (piece, None) if isinstance(piece, str) else piece
        show = "<" + "".join(f"{font.has_glyph(ord(glyph)):04x}" for glyph in glyphs) + "> Tj"
        operators.append(
            f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC {show} EMC" if text else show
        )
    add_content(page, f"BT /own 10 Tf 72 600 Td {' '.join(operators)} ET")
    return page


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        (["\ufedd\ufefc\ufea7"], "خلال"),
        (["\ufedd", ("\ufefc", "لا"), "\ufea7"], "خلال"),
        (["\u064e\ufe90\u064e\ufe98\u064e\ufedb"], "كَتَبَ"),
        ([("\u064e\ufe90", "بَ"), ("\u0650\ufe98", "تِ"), ("\u064f\ufedb", "كُ")], "كُتِبَ"),
        (["2020", " ", ("\ufee1\ufe8e\ufecb \ufef2\ufed3", "في عام")], "في عام 2020"),
        ([("ເກ", "கே"), ("ເລາ", "லொ"), " ", ("ເມ", "மே")], "கேலொ மே"),
    ],
    ids=["ligature", "ligature with ActualText", "marks", "marks with ActualText", "phrase", "syllables"],
)
def test_clusters_stay_whole(pieces, text, tmp_path):
    assert both_texts(in_dejavu(*pieces), tmp_path) == text


def test_double_letters_stay_in_a_type_3_font_that_overstates_its_size():
    page = new_page("")
    document, font, glyph = page.parent, page.parent.get_new_xref(), page.parent.get_new_xref()
    document.update_object(glyph, "<<>>")
    document.update_stream(glyph, b"8 0 0 0 7 9 d1 0 0 m 7 2 l 1 4 l 7 9 l 0 7 l 4 5 l f")
    names = " ".join(f"/{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
    drawings = " ".join(f"{name} {glyph} 0 R" for name in names.split())
    document.update_object(
        font,
        f"<</Type/Font/Subtype/Type3/FontBBox[0 0 8 9]/FontMatrix[.01 0 0 .01 0 0]/FirstChar 97/LastChar 122"
        f"/Widths[{'8 ' * 26}]/Encoding<</Differences[97 {names}]>>/CharProcs<<{drawings}>>>>",
    )
    document.xref_set_key(page.xref, "Resources", f"<</Font<</small {font} 0 R>>>>")
    add_content(page, "BT /small 60 Tf 72 600 Td [(we) -50 (suggest)] TJ ET")
    assert [run.span.text for run in PdfPageEvidence(page).glyph_runs()] == ["we suggest"]


def standing_for(stored):
    """A line that stores this text, in letters whose shapes are not checked."""
    signs = dict(zip(sorted(set(stored) - {" "}), "ԱԲԳԴԵԶԷԸԹԺԻԽԾԿՀՁՂՃՄՅ", strict=False))
    return shown(stored.translate(str.maketrans(signs)), **{f"u{ord(sign):x}": one for one, sign in signs.items()})


@pytest.mark.parametrize(
    ("stored", "text"),
    [("िकताब िस्थित", "किताब स्थिति"), ("ெகாண்டு ேவைல", "கொண்டு வேலை"), ("किताब स्थिति", "किताब स्थिति"), ("किताब", "किताब")],
)
def test_vowel_signs_follow_their_consonants(stored, text, tmp_path):
    assert both_texts(standing_for(stored), tmp_path) == text


def test_an_unmapped_glyph_in_an_indic_word_is_a_missing_letter(tmp_path):
    document = read(standing_for("कि\ufffdताब कमरा पानी सड़क"), tmp_path)
    assert "missing-letters" in [warning.reason for warning in document.warnings]


def test_a_number_in_two_fonts_keeps_its_full_stop_in_a_hebrew_line(tmp_path):
    page, font = shown("םולש"), pymupdf.Font(fontfile=dejavu())
    word = "".join(f"{font.has_glyph(ord(letter)):04x}" for letter in " ןופלט רפסמ")
    page.insert_font("helv")
    page.insert_font("cour")
    add_content(
        page, f"BT 72 600 Td /helv 10 Tf (.03) Tj /cour 10 Tf (-) Tj /helv 10 Tf (555) Tj /own 10 Tf <{word}> Tj ET"
    )
    assert words(read(page, tmp_path)) == "שלום מספר טלפון 03-555."


@pytest.mark.parametrize(
    ("descriptor", "marked"),
    [
        ("/FontName /A-Bold", "**aaa**"),
        ("/FontName /A /FontWeight 700", "**aaa**"),
        ("/FontName /A /ItalicAngle -9", "*aaa*"),
    ],
)
def test_a_type_3_font_has_the_style_that_its_descriptor_gives(descriptor, marked, tmp_path):
    page = new_page()
    document = page.parent
    glyph, font = document.get_new_xref(), document.get_new_xref()
    document.update_object(glyph, "<<>>")
    document.update_stream(glyph, b"500 0 0 0 450 500 d1 0 0 m 450 0 l 0 500 l 450 500 l f")
    document.update_object(
        font,
        "<</Type /Font /Subtype /Type3 /FontMatrix [.001 0 0 .001 0 0] /FontBBox [0 0 450 500] /FirstChar 97 "
        f"/LastChar 97 /Widths [500] /Encoding <</Differences [97 /a]>> /CharProcs <</a {glyph} 0 R>> "
        f"/FontDescriptor <<{descriptor}>>>>",
    )
    document.xref_set_key(int(document.xref_get_key(page.xref, "Resources")[1].split()[0]), "Font/drawn", f"{font} 0 R")
    add_content(page, "BT /helv 11 Tf 72 600 Td (The grade is ) Tj /drawn 11 Tf (aaa) Tj /helv 11 Tf ( for now.) Tj ET")
    assert f"The grade is {marked} for now." in to_markdown(read(page, tmp_path))


def test_a_vowel_point_beyond_the_left_edge_stays_on_its_letter(tmp_path):
    page, font = shown("םולש"), pymupdf.Font(fontfile=dejavu())
    rest, point, first = ("".join(f"{font.has_glyph(ord(c)):04x}" for c in part) for part in ("א", "\u05b9", "ל"))
    add_content(page, f"BT /own 10 Tf 72 600 Td [<{rest}> 100 <{point}> -100 <{first}>] TJ ET")
    assert "ל\u05b9א" in both_texts(page, tmp_path)
