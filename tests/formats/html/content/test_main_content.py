import pytest

import inspector
from inspector.model import DocumentReadError, Layer
from inspector.model.reasons.web import Boilerplate
from tests.formats.html.pages import LINKS, PARAGRAPHS, PROSE, extract, saved

ARTICLE = f"""<title>A dry spring - The Valley Post</title><meta property=og:type content=article>
<div><ul>{LINKS}</ul></div>
<article><h1>A dry spring</h1><div class=byline>By Ann Reed</div>
<p>{PROSE[0]}<p>{PROSE[1]}<p>Read more: <a href=/a>Ten ways in which the last flood changed the old town for good</a>
<h2>What next</h2><p>{PROSE[2]}<div class=shareButtons>Tell your friends</div>
<table><tr><th>Well<th>Depth<tr><td>North<td>40</table><p>{PROSE[3]}</article>
<div id=comments><p>I have lived here for sixty years, and I have never seen the river so low as it is now.</div>
<footer>All rights reserved</footer>"""


def test_an_article_is_its_text_and_the_rest_is_furniture_with_a_reason(tmp_path):
    document = extract(tmp_path, ARTICLE)
    table = "Well | Depth\nNorth | 40"
    assert document.text.split("\n\n") == ["A dry spring", *PROSE[:2], "What next", PROSE[2], table, PROSE[3]]
    reasons = {run.text[:9]: run.reason for block in document.blocks for run in block.runs if run.left_out}
    assert reasons.items() >= {
        ("By Ann Re", Boilerplate.BYLINE),
        ("I have li", Boilerplate.COMMENTS),
        ("Topic num", Boilerplate.OUTSIDE_CONTENT),
        ("All right", Boilerplate.FOOTER),
    }
    assert "By Ann Reed" in extract(tmp_path, ARTICLE, include=Layer.FURNITURE).text


def test_an_article_that_advertisements_cut_up_is_whole(tmp_path):
    pieces = "<div class=ad>Buy now</div>".join(
        f"<div class=text><p>{a}<p>{b}</div>" for a, b in (PROSE[:2], PROSE[2:])
    )
    markup = f"<meta property=og:type content=article><nav>{LINKS}</nav><div>{pieces}</div>"
    assert extract(tmp_path, markup).text.split("\n\n") == PROSE


@pytest.mark.parametrize("frame", ["<div role=main>{}</div>", "<div class=page>{}</div>", "{}"])
def test_a_manual_keeps_every_heading_table_and_code_block(tmp_path, frame):
    names = ["comments", "navigation", "date-objects", "sharing", "see-also"]
    sections = "".join(f"<section id={name}><h2>{name}</h2><pre>run {name}</pre></section>" for name in names)
    links = (
        "<section><h2>Index</h2><table><tr><th>Name<tr><td><a href=a.html>A function's long name</a></table></section>"
    )
    content = frame.format(f"<header><h1>Manual</h1></header><section>{PARAGRAPHS * 3}</section>{sections}{links}")
    document = extract(tmp_path, f"<meta property=og:title content=Manual><div><ul>{LINKS}</ul></div>{content}")
    assert [part.section_title for part in document.parts] == ["Manual", *names, "Index"]
    assert all(f"run {name}" in document.text for name in names)
    assert ("long name" in document.text, "Topic" in document.text) == (True, False)


def test_a_plain_document_is_all_content(tmp_path):
    markup = f"<div class=date>2 May</div><p>Dear Ann,<div>{PARAGRAPHS}</div><p class=author>Bo<aside>P.S. Write."
    assert extract(tmp_path, markup).text.split("\n\n") == ["2 May", "Dear Ann,", *PROSE, "Bo", "P.S. Write."]


def test_on_a_page_of_links_alone_they_are_the_content(tmp_path):
    assert extract(tmp_path, f"<nav><ul>{LINKS}</ul></nav>").text.count("Topic") == 25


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
    assert extract(tmp_path, markup, select=selector).text == PROSE[0]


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


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<div id=root></div><script src=app.js></script>", True),
        ("<p>Loading…<script src=app.js></script>", True),
        ("<noscript>You need to enable JavaScript.</noscript><h1>Shop</h1><script src=app.js></script>", True),
        (f"<nav>{LINKS}</nav><main></main><footer>All rights reserved</footer><script src=app.js></script>", True),
        ("<h1>Closed</h1><p>The shop opens again on Monday.<script src=count.js></script>", False),
        (f"{PARAGRAPHS}<div id=app></div><script src=app.js></script>", False),
        ("<div id=root></div>", False),
    ],
)
def test_only_an_empty_shell_needs_javascript(tmp_path, markup, expected):
    document = inspector.check(saved(tmp_path, markup), isolate=False)
    assert ("needs-javascript" in [warning.code for warning in document.warnings]) is expected


@pytest.mark.parametrize("markup", ["<frameset><frame src=text.html></frameset>", f"{PARAGRAPHS}<embed src=terms.pdf>"])
def test_frames_and_embedded_documents_are_reported_as_unread(tmp_path, markup):
    assert [one.code for one in inspector.check(saved(tmp_path, markup), isolate=False).warnings] == ["unread-content"]


def test_a_headline_apart_from_its_article_is_content(tmp_path):
    markup = ARTICLE.replace("<article><h1>A dry spring</h1>", "<header><h1>A dry spring</h1></header><article>")
    assert extract(tmp_path, markup).parts[0].section_title == "A dry spring"


SITE = f"<meta property=og:title content=Post><nav>{LINKS}</nav>"


@pytest.mark.parametrize("site", ["", SITE])
def test_a_section_is_content_whatever_its_subject(tmp_path, site):
    names = "scope", "cookies", "sharing", "contact"
    sections = (
        f"<div id={name}><h2>{name}</h2><p>{text} <a href=/a>More</a></div>"
        for name, text in zip(names, PROSE, strict=True)
    )
    assert [part.section_title for part in extract(tmp_path, site + "".join(sections)).parts if part.text] == [*names]


def test_a_documents_own_comments_shares_and_footnotes_are_content(tmp_path):
    rest = "<p class=comment>Agreed<p class=share-count>40<footer class=footnotes>Net</footer>"
    assert extract(tmp_path, PARAGRAPHS + rest).text.split("\n\n") == [*PROSE, "Agreed", "40", "Net"]


@pytest.mark.parametrize("mark", ["<meta property=og:type content=product>", "<meta name=generator content=MediaWiki>"])
def test_a_shop_or_a_wiki_keeps_what_is_not_prose(tmp_path, mark):
    facts = "<div><h1>Kettle</h1><p>£39<ul><li><a href=/steel>Steel</a></ul></div>"
    text = extract(tmp_path, f"{mark}{SITE}<main>{facts}<div><div>{PARAGRAPHS}</div></div></main>").text
    assert text.split("\n\n") == ["Kettle", "£39", "• Steel", *PROSE]


def test_an_article_keeps_its_headline_and_its_lists_and_drops_labels_of_advertisements(tmp_path):
    story = f"<div><div><p>{PROSE[0]}<p>Advertisement<p>{'<p>'.join(PROSE[1:])}</div></div>"
    markup = f"{SITE}<main><div><h1>Soup</h1></div>{story}<div><h2>You need</h2><ul><li>Leeks</ul></div></main>"
    assert extract(tmp_path, markup).text.split("\n\n") == ["Soup", *PROSE, "You need", "• Leeks"]


def test_a_list_of_stories_keeps_the_title_of_each(tmp_path):
    stories = "".join(f"<div><h2><a href=/{at}>Story {at}</a></h2><p>{text}</div>" for at, text in enumerate(PROSE))
    assert extract(tmp_path, f"{SITE}<main>{stories}</main>").text.count("Story") == len(PROSE)


def test_the_button_of_an_email_is_content(tmp_path):
    markup = f"<table><tr><td>{PARAGRAPHS}<tr><td><a href=/track>Track the parcel</a></table>"
    assert extract(tmp_path, markup).text.endswith("Track the parcel")


def test_a_manual_keeps_its_plain_title_and_a_closing_sentence_of_links(tmp_path):
    head = f"<title>Kit: Stride Reference</title><div class=header>{LINKS}<div>Stride Reference</div></div>"
    markup = f"{head}<div>{PARAGRAPHS}</div><p>See <a href=a>the list of all changes</a>."
    assert extract(tmp_path, markup).text.split("\n\n") == ["Stride Reference", *PROSE, "See the list of all changes."]
