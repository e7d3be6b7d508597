import random
import unicodedata
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

import inspector
from inspector.checks.invisible_characters import decode_invisible
from inspector.model import Block, BlockKind, Code, Layer, Run
from inspector.model.cleaning import clean, clean_block
from inspector.model.joining import block_text

AWKWARD = st.text(
    st.sampled_from("ab \t\n\r\0\x0c\xa0\xad\u200b\ufeff\u0301\u0306иﬁ\u202e\U000e0041\u2028"), max_size=30
)


@pytest.fixture
def read(tmp_path):
    def read(text, **settings):
        path = tmp_path / "note.txt"
        path.write_bytes(text.encode("utf-8-sig"))
        return inspector.extract(path, isolate=False, **settings)

    return read


def tags(text):
    return "".join(chr(0xE0000 + ord(letter)) for letter in text)


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("\ufeff Title\r\n\r\n\r\nText\u00a0 \x00", "Title\n\nText"),
        ("one\rtwo\u2028three\x0cfour", "one\ntwo\nthree\nfour"),
        ("soft\xadware and zero\u200bwidth", "software and zerowidth"),
        ("soft\xad\nware", "software"),
        ("one\0two\x1fthree", "one two three"),
        ("\x1b[1;32mpassed\x1b[0m in time", "passed in time"),
        ("ﬁnal oﬃce", "final office"),
        ("и\u0306од", "йод"),
        ("a  \n\0\n\0\n\0\nb", "a\n\nb"),
        ("a\n\n\x0c\u200b\n\nb", "a\n\nb"),
    ],
)
def test_noise_is_removed(read, raw, expected):
    assert read(raw).text == expected


@pytest.mark.parametrize(
    "text",
    [
        "list:\n    indented\n\n\tand after a gap",
        "    a centred title\n    and its second line",
        "می\u200cخواهم 👩\u200d🔬",
        "10 m² and ½ cup, ＡＢＣ",
        "bad \ufffd and \ue000",
        "🏴" + tags("gbsct") + "\U000e007f",
        "ware-\nhouse",
    ],
)
def test_what_carries_meaning_is_kept(read, text):
    document = read(text)
    assert document.text == text
    assert Code.HIDDEN_TEXT not in {warning.code for warning in document.warnings}


def test_compatibility_forms_fold_on_request(read):
    assert read("ＡＢＣ１２３", fold=True).text == "ABC123"


def test_hyphenated_words_join_on_request_but_names_and_numbers_do_not(read):
    assert read("ware-\n  house, Baden-\nBaden, 10-\n12", join_hyphens=True).text == "warehouse, Baden-\nBaden, 10-\n12"


def test_tag_characters_move_to_the_hidden_layer(read):
    text = f"Please read this invoice{tags(' and pay it')} with care."
    document = read(text)
    assert document.text == "Please read this invoice with care."
    assert [(warning.code, warning.reference) for warning in document.warnings] == [(Code.HIDDEN_TEXT, "document")]
    assert "and pay it" in document.warnings[0].message
    assert read(text, include="hidden").text == "Please read this invoice and pay it with care."


def test_a_direction_override_is_taken_out_and_reported(read):
    document = read("Open the file invoice\u202efdp.exe\u202c today.")
    assert document.text == "Open the file invoicefdp.exe today."
    assert [warning.code for warning in document.warnings] == [Code.HIDDEN_TEXT]


def test_a_run_keeps_its_text_before_cleaning(read):
    (block,) = read("ﬁne\xa0print").blocks
    assert [(run.text, run.raw) for run in block.runs] == [("fine print", "ﬁne\xa0print")]


def test_code_keeps_its_white_space():
    block = clean_block(Block(BlockKind.CODE, (Run("  a  \n\n\n\n  b"),)))
    assert block_text(block) == "  a  \n\n\n\n  b"


def test_a_redacted_run_is_never_quoted_in_a_warning():
    _, warnings = decode_invisible(Block(BlockKind.PARAGRAPH, (Run("\u202esecret" + tags("pin"), Layer.REDACTED),)))
    assert warnings == []


@given(AWKWARD)
def test_cleaning_twice_changes_nothing(text):
    assert clean(clean(text)) == clean(text)


@given(st.lists(AWKWARD, max_size=5))
def test_a_block_is_normal_however_it_is_cut_into_runs(texts):
    block = clean_block(Block(BlockKind.PARAGRAPH, tuple(map(Run, texts))))
    text = block_text(block)
    assert unicodedata.is_normalized("NFC", text)
    assert "\n\n\n" not in text
    assert all(line == line.rstrip() for line in text.split("\n"))
    assert not set(text) & set("\r\0\x0c\xa0\xad\u200b\ufeff\u202e\U000e0041")


@given(st.lists(st.text("abя", min_size=1), min_size=1), st.sampled_from("\0\x07\x0b\x0c\x1c\x85\xa0\u2029\r"))
def test_words_are_never_glued(words, separator):
    assert clean(separator.join(words)).split() == words


def selectors(text):
    return [chr(0xFE00 + byte if byte < 16 else 0xE0100 + byte - 16) for byte in text.encode()]


def bits(text, digits="\u200c\u200d", between=""):
    return between.join(f"{byte:08b}" for byte in text.encode()).translate(str.maketrans("01", digits))


def scattered(pieces, cover):
    return "".join(letter + piece for letter, piece in zip_longest(cover, pieces, fillvalue=""))


COVER = "Please read this invoice with care, and keep it with your other papers for ten years ❤️"


@pytest.mark.parametrize(
    "text",
    [
        COVER + "".join(selectors("pay it")),
        COVER + "".join(chr(0xFE00 + int(digit, 16)) for digit in b"pay it".hex()),
        scattered(selectors("pay it"), COVER),
        bits("pay it") + COVER,
        COVER.replace("with", "with" + bits("pay it", "\u200d\u200b", "\u2060"), 1),
        scattered(bits("pay it"), COVER),
    ],
)
def test_a_message_in_selectors_or_joiners_is_decoded_and_hidden(read, text):
    document = read(text)
    assert document.text == COVER
    assert [run.text for block in document.blocks for run in block.runs if run.layer is Layer.HIDDEN] == ["pay it"]
    (warning,) = document.warnings
    assert (warning.code, warning.severity, "“pay it”" in warning.message) == (Code.HIDDEN_TEXT, "warning", True)


def test_a_message_in_an_unknown_code_is_still_taken_out_and_reported(read):
    document = read("Pay" + "".join(random.Random(1).choices("\u200c\u200d\u2062\u2063", k=61)) + " now.")
    assert (document.text, document.warnings[0].code) == ("Pay now.", Code.HIDDEN_TEXT)


@pytest.mark.parametrize(
    "text",
    [
        "👨\u200d👩\u200d👧\u200d👦 🏳\ufe0f\u200d🌈 1\ufe0f\u20e3 ❤\ufe0f\ufe0f ☺\ufe0e " * 9 + "!",
        "葛\U000e0100飾区の渡邉\U000e010fさんと辻\U000e0101さん、∩\ufe00" * 3,
        "نامه\u200cها را می\u200cخواهم " * 20 + "क्\u200dष ශ්\u200dරී അവന്\u200d",
        "Auf\u200clage und Schilf\u200cinsel, " * 20 + "Ende",
        "Preview" + "\u200c\u200d" * 40 + " ends",
    ],
)
def test_honest_selectors_and_joiners_stay(read, text):
    document = read(text)
    assert (document.text, document.warnings) == (text, ())
