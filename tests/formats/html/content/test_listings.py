"""Pages whose prose only introduces a list, although they declare an article."""

import pytest

from tests.formats.html.pages import LINKS, PARAGRAPHS, extract

DECLARED = "<meta property=og:type content=article>"
PUBLISHED = f"{DECLARED}<meta property=article:published_time content=2024-05-02>"
NAMES = [f"Keeper of the well number {number}" for number in range(10, 22)]
CARD = "<li><a href=/job><h3>{}</h3><div class=meta>Closes 2 May</div></a></li>"
LINE = "<li><span class=date>2 May</span> <a href=/job>{}</a></li>"


def rows(template, names=NAMES):
    return "".join(map(template.format, names))


def kept(folder, rest, head=PUBLISHED, opening="<h1>Work</h1>"):
    story = f"<article>{opening}{PARAGRAPHS * 2}</article>"
    text = extract(folder, f"<title>Work | Post</title>{head}<nav>{LINKS}</nav><div>{story}{rest}</div>").text
    assert "Topic" not in text
    return [name for name in NAMES if name in text]


@pytest.mark.parametrize("name", ["widget", "popular", "ads", "carousel", "toggle-menu", "author"])
@pytest.mark.parametrize("template", [CARD, LINE])
def test_the_list_after_an_introduction_is_content_whatever_its_name(tmp_path, name, template):
    assert kept(tmp_path, f"<div class={name}><ul>{rows(template)}</ul></div>") == NAMES


@pytest.mark.parametrize(
    "rest",
    [
        f"<table>{rows('<tr><td><a href=/job>{}</a><td>Monday')}</table>",
        "".join(f"<h2>Group</h2><ul class=social>{rows(LINE, NAMES[at : at + 4])}</ul>" for at in (0, 4, 8)),
    ],
)
def test_it_may_be_a_table_or_have_several_parts(tmp_path, rest):
    assert kept(tmp_path, f"<div>{rest}</div>") == NAMES


@pytest.mark.parametrize("opening", ["<h2>Work</h2>", "<h1>Work</h1><p>Updated <time>2 May</time>"])
def test_its_introduction_may_have_a_lower_heading_or_a_date(tmp_path, opening):
    assert kept(tmp_path, f"<ul>{rows(CARD)}</ul>", DECLARED, opening) == NAMES


@pytest.mark.parametrize("box", ["<aside>{}</aside>", "<div class=related><h2>Read next</h2>{}</div>"])
def test_a_box_of_the_site_is_furniture(tmp_path, box):
    assert kept(tmp_path, box.format(f"<ul>{rows(CARD)}</ul>")) == []


@pytest.mark.parametrize("byline", ["<p class=byline>Ann Reed", "<p>Written by Ann Reed", "<time>2 May</time>"])
def test_the_teasers_after_a_signed_article_are_furniture(tmp_path, byline):
    assert kept(tmp_path, f"<ul>{rows(CARD)}</ul>", opening=f"<h1>Work</h1>{byline}") == []


def test_an_offer_keeps_the_lines_around_its_price(tmp_path):
    head = "<div class=product-meta><h1>Kettle</h1><p>£49.00<p>In stock</div>"
    text = extract(tmp_path, f"{PUBLISHED}<nav>{LINKS}</nav><main>{head}<div>{PARAGRAPHS * 2}</div></main>").text
    assert text.split("\n\n")[:3] == ["Kettle", "£49.00", "In stock"]


def test_a_search_form_may_stand_before_the_list(tmp_path):
    form = "<form><p>Town<p>Day<p>Age<p>Level<p>Fee</form>"
    assert kept(tmp_path, f"{form}<ul class=promo>{rows(CARD)}</ul>") == NAMES


def test_three_offers_with_prices_are_a_list(tmp_path):
    plans = rows("<div><h3>{}</h3><p>$9 a month<p><a href=/buy>Buy</a></div>", NAMES[:3])
    assert kept(tmp_path, f"<div class=subscription>{plans}</div>") == NAMES[:3]
