"""Replies in elements that are named as comments."""

import pytest

from tests.formats.html.pages import LINKS, PARAGRAPHS, PROSE, extract

REPLIES = "Ours ran dry in the same week.", "Try lowering the pump by a metre."
DECLARED = "<meta property=og:type content=article>"
PUBLISHED = "<meta property=article:published_time content=2024-05-02>"
CARD = "<meta property=og:title content=Wells>"
COMMENTS = "".join(f"<div class=comment><div><a href=/u>Bo</a></div><p>{reply}</div>" for reply in REPLIES)


def page(head, opening=PARAGRAPHS, rest=f"<div class=comments>{COMMENTS}</div>"):
    return f"{head}<nav>{LINKS}</nav><main><h1>Wells</h1><time>2 May</time><div>{opening}</div></main>{rest}"


@pytest.mark.parametrize(
    "head",
    [
        "",
        CARD,
        f"{DECLARED}<link rel=canonical href=/discussion/12/wells>",
        f"{DECLARED}<meta property=og:url content=https://forum.example.org/12>",
        f"{DECLARED}<title>Wells | Garten-Forum</title>",
        f"{DECLARED}<body class=node-type-forum>",
        f"{DECLARED}<ol class=breadcrumb><li><a href=/f>Forums</a></ol>",
    ],
)
def test_replies_to_a_long_post_are_content(tmp_path, head):
    text = extract(tmp_path, page(head)).text
    assert [one for one in (*PROSE, *REPLIES, "Topic") if one in text] == [*PROSE, *REPLIES]


def test_replies_to_a_short_question_are_content_although_it_is_declared_an_article(tmp_path):
    text = extract(tmp_path, page(DECLARED, f"<p>{PROSE[0]}")).text
    assert all(reply in text for reply in REPLIES)


@pytest.mark.parametrize(
    "head",
    [DECLARED, f"{DECLARED}<title>A forum on wells | The Post</title><link rel=canonical href=/forum-on-wells/>"],
)
def test_comments_on_an_article_are_furniture(tmp_path, head):
    text = extract(tmp_path, page(head)).text
    assert [one for one in (*PROSE, *REPLIES) if one in text] == PROSE


@pytest.mark.parametrize(
    "rest",
    [
        f"<aside><div class=recent-comments>{COMMENTS}</div></aside>",
        f"<div id=respond><form><p>{REPLIES[0]}</p><textarea></textarea><a href=/rules>Rules</a></form></div>",
    ],
)
def test_a_box_of_recent_comments_and_the_form_for_a_new_one_are_no_replies(tmp_path, rest):
    assert REPLIES[0] not in extract(tmp_path, page(CARD, rest=rest)).text


def test_a_thread_leaves_out_its_members_statistics_and_the_labels_above_its_heading(tmp_path):
    post = f"<div><b>Bo</b><div class=postcount>Posts: 41</div>{PARAGRAPHS}</div>"
    markup = f"<title>Wells - Garden Forum</title><nav>{LINKS}</nav><p>Welcome, guest<h1>Wells</h1>{post}"
    assert extract(tmp_path, markup).text.split("\n\n") == ["Wells", "Bo", *PROSE]


def test_a_sellers_comment_is_content(tmp_path):
    shop = f"<meta property=og:type content=product><nav>{LINKS}</nav><h1>Kettles</h1>"
    note = "<div class=item-comment>Made of steel in our own works. <a href=/sizes>Sizes</a></div>"
    assert "Made of steel" in extract(tmp_path, f"{shop}{note}<div>{PARAGRAPHS}</div>").text
    cards = f"<li><p class=name>Kettle</p>{note}<p class=price>£9</p></li>" * 3
    assert extract(tmp_path, f"{shop}<div>{PARAGRAPHS}</div><ul>{cards}</ul>").text.count("Made of steel") == 3


def test_the_dates_of_replies_do_not_make_their_post_an_article(tmp_path):
    nested = "".join(f"<div class=comment><a href=/u>Bo</a> <time>May</time><p>{reply}</p>" for reply in REPLIES)
    text = extract(tmp_path, f"{DECLARED}<nav>{LINKS}</nav><main><div>{PARAGRAPHS}</div>{nested}</main>").text
    assert all(reply in text for reply in REPLIES)


@pytest.mark.parametrize(("head", "is_kept"), [(DECLARED, True), (DECLARED + PUBLISHED, False)])
def test_a_long_discussion_is_content_unless_the_article_is_clearly_declared(tmp_path, head, is_kept):
    reply = "We lowered the pump by a metre in the same week, and have had enough water for the garden since."
    replies = f"<div class=comment><div><a href=/u>Bo</a></div><p>{reply}</div>" * 3
    assert (reply in extract(tmp_path, page(head, rest=f"<div class=comments>{replies}</div>")).text) is is_kept


def test_answers_are_content_although_they_are_also_named_comments(tmp_path):
    text = extract(tmp_path, page(DECLARED + PUBLISHED, rest=f"<div class='comments answers'>{COMMENTS}</div>")).text
    assert all(reply in text for reply in REPLIES)


@pytest.mark.parametrize("title", ["Dry wells", "Dry wells | The Post"])
@pytest.mark.parametrize("note", ["", " <a href=/host>example.org</a>"])
def test_a_title_that_is_a_link_is_content(tmp_path, title, note):
    links = f"<div><a href=/>The Post</a></div><div class=line><a href=/12>Dry wells</a>{note}</div>"
    text = extract(tmp_path, f"<title>{title}</title>{links}<div class=posts>{PARAGRAPHS}</div>").text
    assert text.startswith("Dry wells")
