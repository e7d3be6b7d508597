"""Glyphs are compared with what their font's map claims. DejaVu is no source of the reference shapes."""

import math
import random
import string
import subprocess
import sys
from pathlib import Path

import pymupdf
import pytest

import inspector
from inspector.model import Severity
from inspector.model.summary import summarise
from inspector.page.drawn_glyphs import MappedGlyph
from inspector.page.verdicts.garbled.shapes import font_check, references
from inspector.page.verdicts.garbled.shapes.context import with_old_style_figures, without_false_primes
from inspector.page.verdicts.garbled.shapes.features import LENGTH, NORM, GlyphShape
from tests.formats.pdf.making import (
    BLACK,
    OTHER,
    PROSE,
    RUSSIAN,
    add_content,
    alarms,
    dejavu,
    new_page,
    only,
    read,
    remap,
    saved,
    shifted,
    words,
    write_embedded,
)
from tests.repairs.copies import add_object, add_resource

LOWER = pymupdf.Rect(72, 390, 520, 700)


def with_map(text, wrong, page=None):
    """A page with this text in DejaVu Sans, whose map has the changes of the dictionary or function `wrong`."""
    page = page or new_page()
    claim = wrong if callable(wrong) else lambda letter: wrong.get(letter, letter)
    remap(page, write_embedded(page, text, LOWER, dejavu()), text, claim, dejavu())
    return page


def rename_fonts(page, name):
    for xref in range(1, page.parent.xref_length()):
        if "DejaVu" in page.parent.xref_get_key(xref, "BaseFont")[1]:
            page.parent.xref_set_key(xref, "BaseFont", f"/{name}")


@pytest.mark.parametrize(
    ("text", "wrong", "shown", "stored"),
    [
        ("The fee is 1,100 euros a year.", {"1": "9"}, "1,100", "9,900"),
        ("The change was −0.42 last year.", {"−": "2"}, "−0.42", "20.42"),
        ("The change was −0.42 last year.", {"−": "\ufffd"}, "−0.42", "\ufffd0.42"),
        ("We keep those with E>0.7 only.", {">": "O"}, "E>0.7", "EO0.7"),
        ("They each had €200 to spend.", {"€": "e"}, "€200", "e200"),
        ("Bitte prüfen Sie den Betrag und melden Sie sich bei der Bank.", {"ü": " "}, "prüfen", "pr fen"),
    ],
)
def test_a_wrong_glyph_is_mended_and_both_readings_are_kept(text, wrong, shown, stored, tmp_path):
    document = read(with_map(text, wrong), tmp_path, ocr="auto")
    warning = only(document, "garbled-text")
    assert words(document) == f"{PROSE} {text}"
    assert (warning.reason, warning.severity) == ("wrong-characters", Severity.WARNING)
    assert f"“{shown}” where the text layer says “{stored}”" in warning.message
    assert "".join(run.raw for run in list(document.blocks)[-1].runs) == text.translate(str.maketrans(wrong))
    assert (document.pages[0].verdict, document.pages[0].recognised) == ("ok", False)
    (glyph,) = (glyph for font in document.fonts for glyph in font.glyphs)
    assert ({glyph.shown: glyph.claim}, glyph.mended, len(glyph.places)) == (wrong, True, text.count(glyph.shown))
    assert max(glyph.picture.samples) == 255


def test_a_ligature_that_is_stored_as_one_letter_is_spelt_out(tmp_path):
    document = read(with_map("The ﬁrst ﬁeld is dry.", {"ﬁ": "Z"}), tmp_path)
    assert words(document).endswith("The first field is dry.")


@pytest.mark.parametrize("seed", range(8))
def test_two_swapped_digits_never_pass_in_silence(seed, tmp_path):
    one, other = random.Random(seed).sample(string.digits, 2)
    text = "Account 10 234 567 89 holds the money."
    document = read(with_map(text, {one: other, other: one}), tmp_path)
    assert alarms(document)
    assert words(document).endswith(text) or "doubtful-characters" in [one.reason for one in document.warnings]


@pytest.mark.parametrize("family", ["DejaVu Sans", "DejaVu Serif:italic", "DejaVu Sans Mono:bold"])
def test_a_sound_font_raises_nothing(family, tmp_path):
    font = subprocess.run(["fc-match", "-f", "%{file}", family], capture_output=True, text=True).stdout
    page, signs = new_page(""), " ".join(string.printable[:94] + "äéñçßøłžαβγμπΩ±×÷≤≥€£§°–—‘’“”•")
    write_embedded(page, f"{PROSE} {RUSSIAN} {signs}", font=font)
    document = read(page, tmp_path)
    assert (alarms(document), [font.glyphs for font in document.fonts]) == ([], [()])


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        (PROSE, shifted),
        (PROSE, lambda letter: chr(0xE000 + ord(letter))),
        (PROSE, lambda letter: chr(0x4E00 + ord(letter)) if letter.isalpha() else letter),
        (RUSSIAN, lambda letter: letter.encode("cp1251").decode("latin-1")),
    ],
    ids=["shifted", "private use", "Chinese", "code page"],
)
def test_a_wholly_garbled_font_is_recovered_without_ocr(text, wrong, tmp_path):
    document = read(with_map(text, wrong, new_page("")), tmp_path)
    assert (words(document), document.pages[0].verdict) == (text, "garbled")
    assert only(document, "garbled-text").reason == "recovered-by-shape"
    assert summarise(document).headline == "Page 1 holds garbled text"


def test_ocr_checks_a_recovered_page_and_keeps_its_text(tmp_path):
    document = read(with_map(OTHER, shifted, new_page("")), tmp_path, ocr="auto")
    assert (words(document), {run.confidence for block in document.blocks for run in block.runs}) == (OTHER, {None})
    assert "as a check" in only(document, "text-recognised").message


def test_a_page_does_not_depend_on_the_other_pages_or_the_jobs(tmp_path):
    page = with_map(f"{OTHER} It cost 1,100 euros.", {"1": "9"})
    document = page.parent
    write_embedded(document.new_page(), "Only 15 more.", font=dejavu())
    path = saved(document[0], tmp_path)
    alone = inspector.extract(path, isolate=False, ocr="never", pages="2")
    together = inspector.extract(path, jobs=2, ocr="never")
    assert alone.text == together.parts[1].text == "Only 15 more."
    assert alone.warnings == together.warnings[1:]


def test_a_doubtful_word_keeps_its_claim_until_ocr_replaces_it_in_its_place(tmp_path, monkeypatch):
    monkeypatch.setattr(font_check, "choose", lambda *_: {})  # No shape is certain.
    text = "The drivers wait at the harbour until noon."
    page = with_map(text, {"b": "x"})
    document = read(page, tmp_path)
    assert words(document) == f"{PROSE} {text.replace('b', 'x')}"
    assert "seems to show “harbour” where the text layer says “harxour”" in only(document, "garbled-text").message
    assert words(read(page, tmp_path, ocr="auto")) == f"{PROSE} {text}"


@pytest.mark.parametrize(
    ("font", "text", "wrong"),
    [
        ("SymbolMT", "α + β ± γ", {"α": "\uf061", "β": "b", "γ": "\uf067", "±": "\uf0b1", "+": "\uf02b"}),
        ("Wingdings-Regular", "✓ ■", {"✓": "ü", "■": "\uf06e"}),
        ("F18", "✓✗✓", {"✓": "3", "✗": "8"}),
        ("F17", "✓ ▶", {"✓": "\x13", "▶": "\ue002"}),
    ],
)
def test_standard_signs_bullets_and_ticks_are_mended_in_silence(font, text, wrong, tmp_path):
    page = with_map(text, wrong)
    rename_fonts(page, font)
    document = read(page, tmp_path)
    assert (words(document), document.warnings) == (f"{PROSE} {text}", ())


def test_zapf_dingbats_are_not_digits(tmp_path):
    page = new_page()
    page.insert_text((72, 400), "3 7 u", fontname="zadb")
    assert words(read(page, tmp_path)) == f"{PROSE} ✓ ✗ ◆"


@pytest.mark.parametrize(("text", "severity"), [("See ☃ here", Severity.INFO), ("It is ☃40 now", Severity.WARNING)])
def test_a_sign_that_stays_unknown_is_reported(text, severity, tmp_path):
    warning = only(read(with_map(text, {"☃": "\ue123"}), tmp_path), "garbled-text")
    assert (warning.reason, warning.severity) == ("unknown-signs", severity)


def test_a_chart_that_is_drawn_with_a_font_is_not_garbled_text(tmp_path):
    signs, chance = "☃☂☀☁☄☊☋☌", random.Random(1)
    rows = "\n".join("".join(chance.choice(signs) * chance.randint(1, 5) for _ in range(9)) for _ in range(9))
    page = with_map(rows, {sign: chr(0xE000 + at) for at, sign in enumerate(signs)})
    assert alarms(read(page, tmp_path)) == []


def test_a_wrong_glyph_under_a_bar_is_neither_quoted_nor_pictured(tmp_path):
    page = with_map("Pay 7,777", {"7": "3"})
    page.draw_rect((70, 388, 200, 408), fill=BLACK)
    document = read(page, tmp_path)
    assert (alarms(document), [glyph for font in document.fonts for glyph in font.glyphs]) == (["failed-redaction"], [])


def test_words_whose_glyphs_draw_nothing_are_hidden(tmp_path):
    blanks = "\u2000\u2001\u2002\u2003\u2004\u2005"
    page, claims = new_page(), dict(zip(blanks, "refund", strict=True))
    xref = page.insert_font("own", fontfile=dejavu())
    page.insert_text((72, 400), f"Sign here {blanks}", fontname="own")
    remap(page, xref, f"Sign here {blanks}", lambda letter: claims.get(letter, letter), dejavu())
    document = read(page, tmp_path)
    assert words(document) == f"{PROSE} Sign here"
    assert "“refund”" in only(document, "hidden-text").message


def replaced(*pairs, then=""):
    """A page with a line of pieces, each drawn with the first text and replaced by the second."""
    page = new_page()
    spans = (
        f"/Span <</ActualText <feff{stored.encode('utf-16-be').hex()}>>> BDC {shown} EMC" for shown, stored in pairs
    )
    add_content(page, f"BT /helv 11 Tf 72 440 Td {' '.join(spans)} ET {then}")
    return page


@pytest.mark.parametrize(
    ("shown", "stored"),
    [
        ("The fee is 1,100 euros", "The fee is 9,900 euros"),
        ("The fee is 1,100 euros", "The fee is 11.00 euros"),
        ("It fell by 5 points", "It fell by -5 points"),
        ("You shall not pay", "You shall pay"),
        ("Send it to Maria", "Send it to Oskar"),
        ("No refund is due", ""),
    ],
)
def test_replacement_text_that_differs_in_meaning_gives_way(shown, stored, tmp_path):
    document = read(replaced((f"({shown}) Tj", stored)), tmp_path)
    assert words(document) == f"{PROSE} {shown}"
    assert only(document, "garbled-text").reason == "false-replacement-text"


@pytest.mark.parametrize(
    ("pairs", "text"),
    [
        ([("(of) Tj", "of"), ("(fi) Tj", "ﬁ"), ("(ce) Tj", "ce")], "office"),
        ([("(ware) Tj", "ware"), ("(-) Tj", "\xad"), ("0 -13 Td (house) Tj", "house")], "warehouse"),
        ([("(O) Tj", "Once"), ("(nce) Tj", "")], "Once"),
        ([("(SMALL CAPS) Tj", "Small Caps")], "Small Caps"),
        ([("(Dr.) Tj", "Doctor")], "Doctor"),
        ([("(x2 + y2) Tj", "x^{2} + y^{2}")], "x^{2} + y^{2}"),
        ([("(12) Tj", ""), ("(return) Tj", "return")], "return"),
    ],
)
def test_honest_replacement_text_is_used(pairs, text, tmp_path):
    document = read(replaced(*pairs), tmp_path)
    assert document.warnings == ()
    assert words(document).removeprefix(PROSE).replace(" ", "") == "".join(text.split())


@pytest.mark.parametrize(
    "pairs",
    [
        [("(The owner is) Tj 160 0 Td (of Leeds) Tj", "The owner is Ottoline Varga of Leeds")],
        [("(The owner is) Tj", "The owner is"), ("", "Ottoline Varga")],
    ],
    ids=["in a line", "by itself"],
)
def test_a_name_that_survives_in_replacement_text_beside_a_bar_is_a_failed_redaction(pairs, tmp_path):
    document = read(replaced(*pairs, then="0 g 140 436 88 14 re f"), tmp_path)
    assert alarms(document) == ["failed-redaction"]
    assert "The owner is [redacted]" in words(document)
    assert "Varga" not in repr((list(document.blocks), document.warnings, document.fonts))


def test_the_distance_between_shapes_is_that_between_their_edges():
    chance = random.Random(1)
    for _ in range(50):
        one, other = (GlyphShape(bytes(chance.choices(range(NORM + 1), k=LENGTH)), 1, 0, 1) for _ in range(2))
        assert references.distance(one, [other]) == pytest.approx(math.dist(one.edges, other.edges) ** 2 / 2 / NORM**2)


def test_the_shipped_references_are_what_the_script_draws():
    sys.path.insert(0, str(Path(__file__).parents[3] / "scripts"))
    try:
        from glyph_references import reference_shapes
    finally:
        sys.path.pop(0)
    for character, shapes in reference_shapes().items():
        assert references.distance(shapes[0], references.shapes_of(character)) < 0.02, character


@pytest.mark.parametrize("pair", ["38", "17", "56", "09", "68"])
@pytest.mark.parametrize("family", ["C059", "URW Gothic", "DejaVu Serif"])
def test_both_of_two_exchanged_digits_are_mended(family, pair, tmp_path):
    font = subprocess.run(["fc-match", "-f", "%{file}", family], capture_output=True, text=True).stdout
    page, text = new_page(), "The account 1234567890 was closed in March."
    remap(
        page,
        write_embedded(page, text, LOWER, font),
        text,
        lambda one: one.translate(str.maketrans(pair, pair[::-1])),
        font,
    )
    assert words(read(page, tmp_path)) == f"{PROSE} {text}"


@pytest.mark.parametrize("shown", ["1,100", "It is 2,345,100 euros"])
def test_replacement_text_without_separators_does_not_split_a_number(shown, tmp_path):
    document = read(replaced((f"({shown}) Tj", shown.replace(",", ""))), tmp_path)
    assert (words(document), document.warnings) == (f"{PROSE} {shown}", ())


def test_a_garbled_typewriter_font_is_recovered(tmp_path):
    font = subprocess.run(["fc-match", "-f", "%{file}", "DejaVu Sans Mono"], capture_output=True, text=True).stdout
    page, text = (
        new_page(""),
        "All the little children will follow the old yellow line until they reach the small hill.",
    )
    remap(page, write_embedded(page, text, LOWER, font), text, shifted, font)
    assert words(read(page, tmp_path)) == text


@pytest.mark.parametrize(("shapes", "text"), [("so″", "so”"), ("″so", "“so"), ("it′s", "it’s"), ("12″", "12″")])
def test_a_recovered_prime_needs_a_figure(shapes, text):
    word = tuple(MappedGlyph(None, at, "?") for at in range(len(shapes)))
    assert "".join(without_false_primes([word], dict(zip(word, shapes, strict=True))).values()) == text


def in_family(family, text, wrong, tmp_path):
    """The words of a page with nothing but this text, in an installed font whose map is changed by `wrong`."""
    font = subprocess.run(["fc-match", "-f", "%{file}", family], capture_output=True, text=True).stdout
    page = new_page("")
    remap(page, write_embedded(page, text, LOWER, font), text, wrong, font)
    return words(read(page, tmp_path))


@pytest.mark.parametrize("family", ["Nimbus Sans:bold", "Nimbus Sans", "DejaVu Sans:bold", "Nimbus Sans:italic"])
def test_a_slash_and_the_letter_l_are_told_apart(family, tmp_path):
    text = f"{PROSE} It will fill the mill" + " and/or the hall / yard" * ("italic" not in family)
    assert in_family(family, text, lambda one: chr(0xE000 + ord(one)), tmp_path) == text


@pytest.mark.parametrize("family", ["Nimbus Roman", "C059", "DejaVu Sans", "DejaVu Serif"])
def test_an_exchanged_comma_and_stop_are_both_mended(family, tmp_path):
    text = f"{PROSE} The sum is 4,817.35 in all."
    assert in_family(family, text, lambda one: {",": ".", ".": ","}.get(one, one), tmp_path) == text


def test_a_glyph_is_settled_when_its_rivals_have_glyphs_of_their_own(tmp_path):
    text = f"{PROSE} Pay 4,817.35 under number 90352."
    assert in_family("C059", text, shifted, tmp_path) == text


@pytest.mark.parametrize(("shown", "code"), [(" ", "\x07"), (" ", "\x08"), (".....", "\ufffd" * 5)])
def test_a_typesetters_code_in_replacement_text_gives_way_to_its_glyphs(shown, code, tmp_path):
    document = read(replaced(("(Total) Tj", "Total"), (f"({shown}) Tj", code), ("(due) Tj", "due")), tmp_path)
    assert (words(document), document.warnings) == (f"{PROSE} Total{shown}due", ())


@pytest.mark.parametrize(("shown", "stored"), [("co-op", "coop"), ("and/or", "andor"), ("an e-mail", "an email")])
def test_replacement_text_that_drops_a_sign_does_not_split_its_word(shown, stored, tmp_path):
    assert words(read(replaced((f"({shown}) Tj", stored)), tmp_path)) == f"{PROSE} {shown}"


@pytest.mark.parametrize("claim", ["\u200b", "\u2060", "\ufeff"])
@pytest.mark.parametrize("shown", ["−", "4", "g"])
def test_a_glyph_with_ink_that_claims_to_have_no_width_is_read(shown, claim, tmp_path):
    text = "The change was −0.42 during last year."
    document = read(with_map(text, {shown: claim}), tmp_path)
    assert (words(document), alarms(document)) == (f"{PROSE} {text}", ["garbled-text"])


def test_a_capital_l_that_is_stored_as_a_small_one_follows_the_other_capitals(tmp_path):
    text = "VOLUME Two, by Bert Kahn"
    assert words(read(with_map(text, {one: one.lower() for one in "OLUME"}), tmp_path)).endswith(text)


def test_serbian_forms_of_cyrillic_letters_are_not_mended(tmp_path):
    text = RUSSIAN.replace("г", "ī").replace("п", "ū")
    document = read(with_map(text, {"ī": "г", "ū": "п"}), tmp_path)
    assert (words(document), alarms(document)) == (f"{PROSE} {RUSSIAN}", [])


def test_the_substitute_for_a_lost_subset_does_not_overrule_its_map(tmp_path):
    page, text = new_page(), "the quick brown fox"
    codes = {letter: 0x30 + at for at, letter in enumerate(sorted(set(text)))}
    pairs = " ".join(f"<{code:02x}> <{ord(letter):04x}>" for letter, code in codes.items())
    cmap = f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange {len(codes)} beginbfchar {pairs} endbfchar"
    font = (
        "<</Type/Font/Subtype/TrueType/BaseFont/BAAAAA+Verdana/FontDescriptor<</FontName/BAAAAA+Verdana/Flags 4>>"
        f"/FirstChar 48/LastChar 79/Widths[{'600 ' * 32}]/ToUnicode {add_object(page.parent, '<<>>', cmap)} 0 R>>"
    )
    add_resource(page, "Font", "T", add_object(page.parent, font))
    add_content(page, f"BT /T 11 Tf 72 400 Td <{bytes(map(codes.get, text)).hex()}> Tj ET")
    assert words(read(page, tmp_path)) == f"{PROSE} {text}"


def test_adobes_old_style_figures_and_small_capitals_are_read(tmp_path):
    text = "Printed in 1905 by ʙᴀʀᴛ"
    private = {one: chr(0xF700 + ord(plain)) for one, plain in zip("1905ʙᴀʀᴛ", "1905bart", strict=True)}
    document = read(with_map(text, private), tmp_path)
    assert (words(document), alarms(document)) == (f"{PROSE} Printed in 1905 by bart", [])


@pytest.mark.parametrize(("before", "letters", "read_as"), [("2", "no", "0"), ("n", "no", "o"), ("2", "n", "o")])
def test_an_o_beside_a_figure_is_an_old_style_zero_if_the_font_has_another_o(before, letters, read_as):
    word = MappedGlyph(None, 1, before), (unmapped := MappedGlyph(None, 2, "\ufffd"))
    assert with_old_style_figures([word], {unmapped: "o"}, set(letters)) == {unmapped: read_as}


def test_the_pieces_of_a_latex_diagram_are_no_garbled_words(tmp_path):
    rename_fonts(page := with_map("\\ \\ \\", {"\\": "B"}), "LINEW10")
    assert alarms(read(page, tmp_path)) == []


def test_latin_words_stay_latin_in_a_font_whose_code_page_is_read_as_another(tmp_path):
    text = f"{RUSSIAN} Use the opaque escape key, koi8-r"
    assert in_family("DejaVu Serif", text, lambda one: one.encode("cp1251").decode("latin-1"), tmp_path) == text
