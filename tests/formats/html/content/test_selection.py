import pytest

from inspector.model import DocumentReadError
from tests.formats.html.pages import ARTICLE, PROSE, extract


def test_each_selector_gives_a_part_and_the_rest_is_furniture(tmp_path):
    selectors = ["#comments p", "//article/h2 | //tbody/tr[2]", ".byline, h1", "//meta/@content"]
    document = extract(tmp_path, ARTICLE, select=selectors)
    assert [part.section_title for part in document.parts] == selectors
    assert [part.text for part in document.parts[1:]] == [
        "What next\n\nNorth | 40",
        "A dry spring\n\nBy Ann Reed",
        "article",
    ]
    everything = extract(tmp_path, ARTICLE, select=selectors, include="furniture").text
    assert [everything.count(words) for words in ("By Ann Reed", "North", PROSE[0])] == [1, 1, 1]


@pytest.mark.parametrize("selector", ["p", "//p//text()"])
def test_a_selector_does_not_bring_out_hidden_or_redacted_text(tmp_path, selector):
    markup = f"<p>{PROSE[0]}<b hidden>Hidden</b><i style='background:black'>Redacted</i>"
    assert extract(tmp_path, markup, select=selector).text.replace("[redacted]", "").strip() == PROSE[0]


def test_matches_inside_other_matches_are_not_repeated(tmp_path):
    assert extract(tmp_path, f"<div>One<div>{PROSE[0]}</div></div>", select="div").text == f"One\n\n{PROSE[0]}"


@pytest.mark.parametrize(
    ("selector", "cause"),
    [
        ("p >", "not a valid CSS selector"),
        ("", "not a valid CSS selector"),
        ("//p[", "not a valid XPath"),
        ("(1 + 1)", "gives a value"),
        (".absent", "Nothing in the page matches “.absent”"),
        ("meta", "holds no text"),
    ],
)
def test_a_selector_that_gives_nothing_is_an_error_that_says_why(tmp_path, selector, cause):
    with pytest.raises(DocumentReadError, match=cause):
        extract(tmp_path, ARTICLE, select=selector)
