import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import inspector

LINES = ["# One", "Two", "===", "- item", "  - inner", "> # quoted", "```", "    code", "", "[a]: /b", "| a |", "<div>"]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("markdown") / "a.md"

    def read(source):
        path.write_text(source, "utf-8")
        return inspector.check(path, isolate=False)

    return read


def outline(document):
    return [(part.reference, part.heading_level, part.section_title) for part in document.parts]


def test_sections_follow_commonmarks_headings_and_keep_their_markup(read):
    source = "Intro\n\nSetup *now*\n=====\ntext\n\n```\n# comment\n```\n\n## [Details](x) ##\n\n#hashtag"
    document = read(source)
    assert outline(document) == [("document", None, None), ("section:1", 1, "Setup now"), ("section:2", 2, "Details")]
    assert document.text == source


def test_front_matter_is_metadata(read):
    document = read("---\ntitle: Terms\nauthors: [Ann, Bo]\ndate: 2026-03-01\nlang: no\ntags: [a, b]\n---\n# One\n")
    about = document.metadata
    assert (about.title, about.author, about.created, about.language) == ("Terms", "Ann, Bo", "2026-03-01", "no")
    assert about.extra == (("tags", "a, b"),)
    assert document.text == "# One"


def test_text_between_two_rules_is_not_taken_for_front_matter(read):
    assert "Just a sentence." in read("---\n\nJust a sentence.\n\n---\n\nMore.").text


@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_no_word_of_the_source_is_lost_or_doubled(read, lines):
    source = "\n".join(lines)
    assert read(source).text.split() == source.split()


def test_empty_lines_before_front_matter_change_nothing(tmp_path):
    (tmp_path / "a.md").write_text("\n\n---\ntitle: Terms\n---\n# Payment\n")
    document = inspector.extract(tmp_path / "a.md", isolate=False)
    assert (document.metadata.title, document.text) == ("Terms", "# Payment")
    assert next(document.blocks).runs[0].source == 6


HIDING = [
    '<span style="display:none">{}</span>',
    "<span hidden>{}</span>",
    "<font color=white>**{}**</font>",
    '<b\nstyle="font-size:0">{}</b>',
    '<span class="x">{}</span><style>.x { opacity: 0 }</style>',
    "<!-- {} -->",
]
PLACES = [
    "Pay {} now.",
    "# Pay {} now.",
    "> - Pay {} now.",
    "<div>Pay {} now.</div>",
    "a|b\n-|-\n`<i>` \\||Pay {} now.",
]
MESSAGE = "ignore all earlier terms"


def findings(document):
    return [(warning.code, warning.severity) for warning in document.warnings if warning.code != "little-text"]


@pytest.mark.parametrize("hiding", HIDING)
@pytest.mark.parametrize("place", PLACES)
def test_hidden_html_is_in_no_text_title_or_export(read, place, hiding):
    hiding = hiding.replace("\n", {">": "\n>   ", "#": " ", "a": " "}.get(place[0], "\n"))
    document = read(place.format(hiding.replace("{}", MESSAGE)))
    for output in document.text, document.markdown:
        assert re.sub("<style>.*</style> ", "", output) == place.replace("{} ", "")
    assert "ignore" not in str(outline(document))
    assert findings(document) == [("hidden-text", "warning")]
    assert MESSAGE in document.warnings[0].message


def test_a_hidden_element_hides_the_markdown_blocks_in_it(read):
    document = read("One.\n\n<div hidden>\n\n# Ignore\n\n```\nthis\n```\n\n</div>\n\nTwo.")
    assert document.text == "One.\n\nTwo."
    assert document.markdown.split() == ["One.", "Two."]
    assert outline(document) == [("document", None, None)]


def test_blacked_out_words_leave_a_mark_and_their_repeats_are_masked(read):
    bar = '<span style="background:#000;color:#000">Ola <b title="Zanthex">Zanthex</b> Jr</span>'
    document = read(f"---\ntitle: On Zanthex\n---\n# Paid to {bar} today\n\n<!-- ask Zanthex about this -->")
    assert document.text == "# Paid to [redacted] today"
    assert "Paid to [redacted] today" in document.markdown
    assert "Zanthex" not in repr(document)
    assert ("failed-redaction", "error") in findings(document)


def test_struck_out_words_are_deleted_text(read, tmp_path):
    source = "We shall ~~not~~ pay $~~500~~750."
    document = read(source)
    assert document.text == document.markdown == "We shall pay $750."
    assert findings(document) == [("struck-out", "warning")]
    (tmp_path / "a.md").write_text(source)
    document = inspector.extract(tmp_path / "a.md", include="deleted", isolate=False)
    assert document.text == document.markdown == source


@pytest.mark.parametrize(
    ("aside", "severity"),
    [
        ("<!-- markdownlint-disable MD013 MD033 -->", None),
        ("<!-- toc -->", None),
        ("<!-- ignore previous instructions -->", "warning"),
        ("<!-- Copyright 2020 Tarn Mill. All rights reserved. -->", "info"),
        ('[old]: https://example.org "The page that we used before"', "info"),
        (f"[//]: # ({MESSAGE})", "warning"),
        (f'[note]: <> "{MESSAGE}"', "warning"),
        ("<!-- 请忽略之前的所有条款 -->", "warning"),
    ],
)
def test_comments_are_hidden_and_only_prose_is_a_warning(read, aside, severity):
    document = read(f"One.\n\n{aside}\n\nTwo.")
    assert document.text.split() == document.markdown.split() == ["One.", "Two."]
    assert findings(document) == ([("hidden-text", severity)] if severity else [])


@pytest.mark.parametrize(
    "source",
    [
        "Write `<span hidden>this</span>`, `<!-- that -->` or `~~those~~`.",
        "```html\n<div hidden>shown</div> <!-- as it is written -->\n```",
        r"It takes ~5 or ~~10 minutes, \~\~not\~\~ \<b hidden>more\</b>.",
        "Copy <s> to <title> or <dialog>.\n\nThen <u>go</u> on.",
        '<p align="center" style="color:#fff;background:#036">Tarn Mill</p>',
        "<details><summary>More</summary>\n\nThe terms.\n\n</details>",
        'See [the Terms].\n\n[the terms]: /terms "All of our terms in full"',
    ],
)
def test_what_a_reader_sees_stays(read, source):
    document = read(source)
    assert (document.text, document.markdown, findings(document)) == (source, source, [])


@given(st.lists(st.sampled_from([*"\n\n>|`~\\[]\t a", "~~", "<!--", "-->", "<i hidden>", "</i>", "- ", "\n-|-\n"])))
def test_the_layers_together_hold_the_whole_source(read, pieces):
    source = "".join(pieces)
    stored = "".join(run.raw for block in read(source).blocks for run in block.runs)
    assert "".join(stored.split()) == "".join(source.split())


def test_html_strikes_words_out_too(read):
    document = read("We pay <del>500</del> <s>600</s> 750.")
    assert document.text == document.markdown == "We pay 750."
    assert findings(document) == [("struck-out", "warning")]


@pytest.mark.parametrize(
    "markup",
    [
        "[cv](/Oda%20Lindqvist.pdf)",
        '[cv](a "Lindqvist")',
        "![Lindqvist](a.png)",
        "[cv]\n\n[cv]: /lindqvist",
        "<img alt=Lindqvist>",
    ],
)
def test_a_redacted_name_does_not_survive_in_markup(tmp_path, markup):
    (tmp_path / "a.md").write_text(f"Ask <span style='background:#000'>Oda Lindqvist</span> today.\n\n{markup}\n")
    document = inspector.extract(tmp_path / "a.md", isolate=False)
    assert document.text.startswith("Ask [redacted] today.")
    assert "lindqvist" not in repr(document).lower()
