import numpy as np
import pytest

from inspector.model import DOUBTFUL, Box
from inspector.ocr.engines.ctc import likeliest_paths
from inspector.ocr.lines.spelling import Speller
from inspector.ocr.results import OcrLine, OcrWord, RivalSpelling
from tests.ocr.scans import ENGLISH, FRENCH

BOX = Box(0, 0, 10, 10)


def line(text, *more):
    return OcrLine((*(OcrWord(f"{word} ", BOX, 0.99) for word in text.split()), *more), "PP-OCR")


def respelt(read, rival, cost, page=ENGLISH, before=""):
    own = line(before, OcrWord(read, BOX, 0.9, rivals=(RivalSpelling(rival, cost),)))
    return Speller([line(page), own]).respelt(own).words[-1]


@pytest.mark.parametrize(
    ("read", "rival"),
    [
        ("sendér,", "sender,"),
        ("DELlVERY", "DELIVERY"),
        ("NumBEr:", "NUMBER:"),
        ("ofthe", "of the"),
        ("S11,887", "$11,887"),
    ],
)
def test_a_likely_rival_that_is_a_word_wins_and_is_marked(read, rival):
    word = respelt(read, rival, 2)
    assert (word.text, word.rivals) == (rival, ())
    assert word.confidence < DOUBTFUL


@pytest.mark.parametrize(
    ("read", "rival", "cost"),
    [("Kapping", "Rapping", 5), ("M0", "MO", 0.1), ("None", "one", 1), ("Vol", "Vo]", 0.1), ("S12", "$12", 0.1)],
)
def test_clear_names_codes_and_words_stay(read, rival, cost):
    word = respelt(read, rival, cost)
    assert (word.text, word.confidence) == (read, 0.9)


def test_a_name_that_the_page_repeats_wins():
    assert respelt("Ouiglav", "Quiglav", 2, page=f"{ENGLISH} Quiglav met Quiglav").text == "Quiglav"


def test_accents_stay_in_their_own_language():
    assert respelt("président", "president", 2, page=FRENCH).text == "président"
    assert respelt("président", "president", 2, page=ENGLISH * 3, before=FRENCH).text == "président"


def test_a_page_in_an_unknown_language_stays_as_it_was_read():
    assert respelt("sendér", "sender", 1, page="ngiyabonga kakhulu ngosizo lwakho namuhla ekuseni").text == "sendér"


def test_paths_merge_repeats_and_come_in_the_order_of_their_probability():
    frames = np.array([[0, 1, 0], [0.1, 0.6, 0.3], [0, 1, 0]], np.float32)
    paths = likeliest_paths(frames, ["", "a", "b"])
    assert [path.text for path in paths] == ["a", "aba", "aa"]
    assert [path.cost for path in paths] == pytest.approx(np.log([1, 2, 6]))
