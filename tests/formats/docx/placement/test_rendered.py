"""Bars far down a page, where only a real layout tells which words they cover."""

import subprocess

import pymupdf
import pytest

from inspector.formats.libreoffice.conversion import find_program
from inspector.model.reasons.word import WordWarning
from tests.formats.docx.building import alarms, p, packed, parts
from tests.formats.docx.shapes import floating, shape

NAME, ON_PAGE = "Oda Lindqvist", ("page", "page")
FILLER = p("The committee met on Tuesday to review the accounts, and approved the budget for the coming year. " * 2)


def body(place, attributes=""):
    line = p(floating(shape("000000"), place, origins=ON_PAGE), f"The witness is {NAME} from Leeds.")
    return FILLER * 33 + line.replace("<w:p>", f"<w:p {attributes}>", 1) + FILLER * 3


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """Where LibreOffice puts the name."""
    folder = tmp_path_factory.mktemp("layout")
    (folder / "a.docx").write_bytes(packed(parts(body((0, 0, 1, 1)))))
    command = [find_program(), f"-env:UserInstallation={folder.as_uri()}/profile", "--headless", "--convert-to", "pdf"]
    subprocess.run([*command, "a.docx"], cwd=folder, capture_output=True, check=True)
    [box] = [box for page in pymupdf.open(folder / "a.pdf") for box in page.search_for(NAME)]
    return box.x0, box.y0, box.width, box.height


def test_exactly_the_words_under_the_bar_are_redacted(open_word, place):
    document = open_word(parts(body(place)), real_layout=True)
    assert "The witness is [redacted] from Leeds." in document.text
    assert (document.text.count("[redacted]"), alarms(document)) == (1, {"failed-redaction"})


def test_in_a_file_from_word_the_estimate_counts_too(open_word, place):
    members = parts(body(place, 'w:rsidR="00A1"'))
    estimated, both = open_word(members), open_word(members, real_layout=True)
    assert "Lindqvist" not in both.text
    assert all(both.text.count(word) <= estimated.text.count(word) for word in set(both.text.split()) - {"[redacted]"})


def test_without_a_real_layout_the_doubt_is_reported(open_word, place):
    assert WordWarning.DOUBTFUL_BAR in [one.reason for one in open_word(parts(body(place))).warnings]
