import re
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.corpus.catalogue import open_catalogue
from inspector.corpus.indexed_text import spaced
from inspector.corpus.listing import ListingQuery, listing_row, make_listing
from tests.corpus.folders import Place

FILES = {
    "terms.md": "# Prepayment\n\nNone is due.\n\n# Payment\n\nThe buyer pays in the Café Zürich, late or not.",
    "chinese.txt": "买方应在收到发票后三十天内付款给ACME公司，逾期须付利息。",
    "russian.txt": "Покупатель оплачивает каждый счёт в течение тридцати дней.",
    "accents.txt": "Новогодняя ёлка, Straße w Łodzi i Łódź, Οδός Ερμού, İzmir, Đà Nẵng.",
    "vowels.txt": "كَتَبَ الوَلَدُ رسـالة. שָׁלוֹם",
    "spelling.txt": "がっこう न्याय ข้าว 각도",
    "long.txt": "Nothing to see here.\n\n" * 2000 + "The late buyer is at the end.",
}


@pytest.fixture(scope="module")
def find(tmp_path_factory):
    place = Place(tmp_path_factory.mktemp("search"))
    place.write(FILES).scan()

    def search(query):
        with open_catalogue(place.output) as catalogue:
            listing = make_listing(catalogue, ListingQuery(query=query))
            lines = [listing_row(catalogue, listing, at) for at in range(len(listing.rows))]
        return {one.path: one.match and (one.match.reference, one.match.found) for one in lines}

    return search


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("发票", {"chinese.txt": ("document", "发票")}),
        ("息", {"chinese.txt": ("document", "息")}),
        ("票发", {}),
        ("acme公司", {"chinese.txt": ("document", "ACME公司")}),
        ("公司", {"chinese.txt": ("document", "公司")}),
        ("ПОКУПАТЕЛЬ", {"russian.txt": ("document", "Покупатель")}),
        ("cafe zurich", {"terms.md": ("section:2", "Café Zürich")}),
        *((word, {"accents.txt": ("document", "ёлка")}) for word in ("елка", "ЁЛКА")),
        ('"i łodz"', {"accents.txt": ("document", "i Łódź")}),
        ('"lodzi i lodz"', {"accents.txt": ("document", "Łodzi i Łódź")}),
        *((word, {"accents.txt": ("document", "Οδός")}) for word in ("οδος", "ΟΔΟΣ")),
        ("strasse", {"accents.txt": ("document", "Straße")}),
        ("izmir da nang", {"accents.txt": ("document", "İzmir, Đà Nẵng")}),
        ("счет", {"russian.txt": ("document", "счёт")}),
        ("كتب", {"vowels.txt": ("document", "كَتَبَ")}),
        ("رِسَالَة", {"vowels.txt": ("document", "رسـالة")}),
        ("שלום", {"vowels.txt": ("document", "שָׁלוֹם")}),
        *((word, {"spelling.txt": ("document", word)}) for word in ("がっこう", "न्याय", "ข้าว", "각도")),
        *((word, {}) for word in ("かっこう", "नयाय", "ขาว", "가도")),
        ("paym", {"terms.md": ("section:2", "Paym")}),
        ("due buyer", {"terms.md": ("section:1", "due")}),
        ("late buyer", {"long.txt": ("document", "late buyer"), "terms.md": ("section:2", "late")}),
        ('"late buyer"', {"long.txt": ("document", "late buyer")}),
        ("late OR NOT", {"terms.md": ("section:2", "late or not")}),
    ],
)
def test_a_search_finds_the_files_with_all_its_words_and_the_first_match(find, query, found):
    assert find(query) == found


def test_every_character_is_indexed_as_in_schema_version_1():
    """Existing catalogues were indexed in this way, whatever `text.scripts` comes to count as unspaced."""
    split = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
    text = "".join(map(chr, range(sys.maxunicode + 1)))
    expected = re.sub(f"[{split}]+", lambda run: f" {' '.join(run[0])} ", unicodedata.normalize("NFKC", text))
    assert spaced(text).split(" ") == expected.split(" ")


@given(st.text(st.sampled_from("\"'*^:(){}+-a \0＂付") | st.characters(), max_size=12))
def test_no_query_is_an_error(find, query):
    assert set(find(query)) <= set(FILES)
