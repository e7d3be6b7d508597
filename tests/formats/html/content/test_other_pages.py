"""Dashboards, profiles and invoices, whose content is not prose."""

import pytest

from tests.formats.html.pages import LINKS, PARAGRAPHS, PROSE, extract

SITE = f"<meta property=og:title content=Wells><nav>{LINKS}</nav>"


@pytest.mark.parametrize(("box", "footer"), [("card wide", "card-footer"), ("tile", "small tile__footer")])
def test_the_footer_of_a_box_is_content_and_that_of_the_site_is_not(tmp_path, box, footer):
    totals = f"<div class='{box}'><h2>This month</h2><div class='{footer}'>Drawn: 35,210 litres</div></div>"
    markup = f"<div class=site><h1>Wells</h1>{totals}{PARAGRAPHS}<div class=site-footer>All rights reserved</div></div>"
    assert extract(tmp_path, markup).text.split("\n\n") == ["Wells", "This month", "Drawn: 35,210 litres", *PROSE]


def test_a_profile_keeps_the_facts_beside_its_prose(tmp_path):
    facts = "<div class=facts><p>Ann Reed<p>4 Mill Lane</div>"
    text = extract(tmp_path, f"{SITE}<div>{facts}<div class=text>{PARAGRAPHS * 2}</div></div>").text
    assert text.split("\n\n") == ["Ann Reed", "4 Mill Lane", *PROSE * 2]


def test_a_page_that_is_mainly_a_table_keeps_its_dates(tmp_path):
    rows = "".join(f"<tr><td>Pump and hose for the well number {number}<td>{number}0" for number in range(1, 20))
    order = f"<h1>Order</h1><p class=date>Due 2 May</p><table><tr><th>Item<th>Sum{rows}</table><p>{PROSE[0]}"
    assert "Due 2 May" in extract(tmp_path, f"{SITE}<div>{order}</div>").text


def test_plain_lines_are_content_under_a_name_that_suggests_a_menu(tmp_path):
    lines = "<p>Parameters<p>The depth in metres<p>The name of the village<p>Gives a <a href=/well>Well</a>"
    crumbs = "<div class=breadcrumbs><a href=/>Home</a> / How to dig a well by hand</div>"
    text = extract(tmp_path, f"{crumbs}{PARAGRAPHS}<div class=tags>{lines}</div>").text
    assert text.split("\n\n") == [
        *PROSE,
        "Parameters",
        "The depth in metres",
        "The name of the village",
        "Gives a Well",
    ]
