import pytest

from inspector.model import Layer
from inspector.model.reasons.web import Boilerplate
from tests.formats.html.pages import ARTICLE, LINKS, PARAGRAPHS, PROSE, extract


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


def posts(name):
    return "".join(
        f"<div class={name}><div class=author><a href=/u{at}>Member{at}</a></div><div><p>{text}</div></div>"
        for at, text in enumerate(PROSE)
    )


@pytest.mark.parametrize("declaration", ["", '<script type=application/ld+json>{"@type": "QAPage"}</script>'])
@pytest.mark.parametrize("name", ["post", "comment"])
def test_a_thread_keeps_every_post_and_its_author(tmp_path, declaration, name):
    question = "<h1>Dry wells</h1><p>Has anyone else in the valley seen the level of their well fall since the winter?"
    text = extract(tmp_path, f"{declaration}{SITE}<div>{question}</div><div>{posts(name)}</div>").text
    assert all(f"Member{at}\n\n{post}" in text for at, post in enumerate(PROSE))
    assert ("Has anyone" in text, "Topic" in text) == (True, False)


@pytest.mark.parametrize("declaration", ["", "<meta property=og:type content=article>"])
@pytest.mark.parametrize("frame", ["<div>{}</div>", "<div class=content-sidebar-wrap>{}</div>"])
def test_a_list_of_products_is_content_beside_its_introduction(tmp_path, declaration, frame):
    cards = "".join(
        f"<a href=/p{at}><h3>Steel kettle of {at} litres</h3><p>£{at}9<p>In stock in Leeds<p>Free delivery</a>"
        for at in range(90)
    )
    markup = f"{declaration}{SITE}<div><h1>Kettles</h1><p>{PROSE[0]}</div>{frame.format(cards)}"
    text = extract(tmp_path, markup).text
    assert (text.count("Steel kettle"), PROSE[0] in text, "Topic" in text) == (90, True, False)


def test_short_replies_to_a_long_post_are_content(tmp_path):
    texts = " ".join(PROSE), "Thanks, that helped.", "Ours is dry too."
    thread = "".join(
        f"<div class='entry n{at}'><div class=who><a href=/u>Bo</a></div><div class=says>{text}</div></div>"
        for at, text in enumerate(texts)
    )
    found = extract(tmp_path, f"<meta property=og:type content=article>{SITE}<div>{thread}</div>").text
    assert all(text in found for text in texts)


@pytest.mark.parametrize("tag", ["aside", "header", "footer", "nav", "form"])
def test_a_story_is_content_whatever_the_template_wraps_it_in(tmp_path, tag):
    notice = (
        "<div id=cookies><p>We keep small files on your device so that we can remember what you chose before.</div>"
    )
    markup = f"{SITE}{notice}<{tag}><div><h1>A dry spring</h1>{PARAGRAPHS}</div></{tag}>"
    assert extract(tmp_path, markup).text.split("\n\n") == ["A dry spring", *PROSE]


def test_a_cookie_notice_is_not_the_content_of_a_page_of_links(tmp_path):
    cards = "".join(f"<li><a href=/{at}><h3>Well digger {at}</h3><span>£{30 + at},000</span></a>" for at in range(16))
    notice = "<div class=cookie-banner>We use cookies. <button>Accept</button></div>"
    text = extract(tmp_path, f"<nav>{LINKS}</nav><div><h1>Jobs</h1><ul>{cards}</ul></div>{notice}").text
    assert (text.count("Well digger"), "cookies" in text) == (16, False)


def products(attributes="class=item", count=6):
    return "".join(
        f"<div {attributes}><h3 class=name><a href=/p{at}>Steel kettle {at}</a></h3><p class=price>£{at}9.00</div>"
        for at in range(count)
    )


@pytest.mark.parametrize("declaration", ["", "<meta property=og:type content=article>"])
def test_a_few_products_are_content_below_a_long_introduction(tmp_path, declaration):
    markup = (
        f"{declaration}{SITE}<main><div><h1>Kettles</h1><div>{PARAGRAPHS}</div></div><div>{products()}</div></main>"
    )
    assert extract(tmp_path, markup).text.count("Steel kettle") == 6


@pytest.mark.parametrize("name", ["ad-row", "promo-tile", "gallery-item", "filter-kitchen"])
def test_the_entries_of_a_listing_are_content_whatever_their_name(tmp_path, name):
    markup = f"{SITE}<div><h1>Kettles</h1><div>{products(f'class={name}')}</div></div>"
    assert extract(tmp_path, markup).text.count("Steel kettle") == 6


def test_a_recommended_plan_and_the_footer_of_each_plan_are_content(tmp_path):
    plans = "".join(
        f"<div class='plan {name}'><h3>Plan {name}</h3><div class=card-footer>£{at}5 a month</div></div>"
        for at, name in enumerate(["small", "recommended", "large"])
    )
    text = extract(tmp_path, f"{SITE}<main><h1>Prices</h1><div>{plans}</div></main>").text
    assert ("Plan recommended" in text, text.count("a month")) == (True, 3)


def test_replies_are_content_under_headings_of_their_own(tmp_path):
    texts = " ".join(PROSE * 3), "Thanks, that helped."
    thread = "".join(
        f"<article class=message><div class=who><h4><a href=/u>Bo</a></h4></div><div class=says>{text}</div></article>"
        for text in texts
    )
    markup = f"<meta property=og:type content=article>{SITE}<h1>Wells</h1><time>2 May</time><div>{thread}</div>"
    assert "Thanks, that helped." in extract(tmp_path, markup).text


def test_the_small_print_is_not_the_content_of_a_page_without_prose(tmp_path):
    facts = "<div id=sidebar-background><div><h2>Kettle</h2><p>Steel, two litres<p>£39</div></div>"
    terms = f"<footer><div>{LINKS}</div><p>{PROSE[0]}</footer>"
    assert extract(tmp_path, f"{SITE}{facts}{terms}").text.split("\n\n") == ["Kettle", "Steel, two litres", "£39"]


def test_a_sidebar_that_says_more_than_the_rest_is_content(tmp_path):
    markup = f"{SITE}<div><h1>Kettle</h1><p>{PROSE[0]}</div><aside><p>£39<p>{PROSE[1]}<p>{PROSE[2]}</aside>"
    assert extract(tmp_path, markup).text.split("\n\n") == ["Kettle", PROSE[0], "£39", *PROSE[1:3]]


def test_the_opening_of_a_page_is_content_in_a_header_with_the_menu(tmp_path):
    markup = (
        f"<header><nav>{LINKS}</nav><h1>Wells</h1><p>{PROSE[0]}</header><div>{PARAGRAPHS.split('</p>', 1)[1]}</div>"
    )
    assert extract(tmp_path, markup).text.split("\n\n") == ["Wells", *PROSE]


@pytest.mark.parametrize(
    "entry",
    ["<li><a href=/{0}><img src={0}.png></a><p><a href=/{0}>Cake {0}</a>", "<h3><a href=/{0}>Cake {0}</a></h3>"],
)
def test_a_grid_of_short_titles_is_no_menu(tmp_path, entry):
    grid = "".join(map(entry.format, range(8)))
    assert extract(tmp_path, f"<nav>{LINKS}</nav><div>{PARAGRAPHS}</div><ul>{grid}</ul>").text.count("Cake") == 8


def test_unmarked_links_are_a_menu_above_the_heading_and_content_below_it(tmp_path):
    jobs = "".join(f"<div><a href=/{at}>Digger {at}</a></div>" for at in range(9))
    text = extract(tmp_path, f"<div><ul>{LINKS}</ul><h1>Jobs</h1><div>{jobs}</div></div>").text
    assert (text.count("Digger"), "Topic" in text) == (9, False)


def test_a_shops_filters_are_furniture(tmp_path):
    filters = "<div class=filters><h4>Colour</h4><label><input type=checkbox>Red</label></div>"
    text = extract(tmp_path, f"{SITE}<main><h1>Kettles</h1>{filters}<div>{products()}</div></main>").text
    assert (text.count("Steel kettle"), "Colour" in text) == (6, False)


@pytest.mark.parametrize(
    "name", ["product_cat-popular", "md:w-sidebar", "pt-navbar", "box--has-sidebar", "withSidebar"]
)
def test_a_class_that_tells_a_subject_a_style_or_a_state_names_no_boilerplate(tmp_path, name):
    markup = f"{SITE}<main><div class={name}><a href=/k>Steel kettle</a> £39</div>{products() * 2}</main>"
    assert "Steel kettle £39" in extract(tmp_path, markup).text


def test_a_title_in_chinese_is_too_long_for_a_menu_with_fewer_characters(tmp_path):
    titles = "".join(f"<li><a href=/{at}>北部山谷今年春季降雨量创下十年新低{at}</a>" for at in range(6))
    assert extract(tmp_path, f"<nav>{LINKS}</nav><div>{PARAGRAPHS}</div><ul>{titles}</ul>").text.count("北部") == 6


SERVICES = "".join(f"<div class=card><h3>Service {at}</h3><p>{text}</div>" for at, text in enumerate(PROSE))


def test_a_dated_page_of_services_is_no_article(tmp_path):
    head = "<meta property=og:type content=article><meta property=article:published_time content=2020-05-02>"
    story = "".join(f"<p>{text[::-1]}" for text in PROSE * 2)
    markup = f"{head}{SITE}<main><section><div>{story}</div></section><section>{SERVICES}</section></main>"
    assert extract(tmp_path, markup).text.count("Service") == len(PROSE)


def test_the_sections_beside_main_are_content(tmp_path):
    markup = (
        f"<nav>{LINKS}</nav><div><h1>Wells</h1><p>Dug in a day</div><main>{PARAGRAPHS}</main><section>£900</section>"
    )
    assert extract(tmp_path, markup).text.split("\n\n") == ["Wells", "Dug in a day", *PROSE, "£900"]


def test_a_restaurants_menu_is_no_navigation(tmp_path):
    dishes = "".join(f"<div class=dish><h4><a href=/{at}>Soup {at}</a></h4><p>{at},50 €</div>" for at in range(6))
    markup = f"{SITE}<main><h1>Lunch</h1>{PARAGRAPHS}<div class=food-menu>{dishes}</div></main>"
    assert extract(tmp_path, markup).text.count("Soup") == 6


def test_carousels_are_content_on_a_page_that_has_little_else(tmp_path):
    rows = f"<section><div class=carousel>{products()}</div></section>" * 3
    assert extract(tmp_path, f"{SITE}<main><h1>Shop</h1><p>{PROSE[0]}</p>{rows}</main>").text.count("kettle") == 18


def test_a_forum_that_calls_every_post_a_comment_keeps_its_replies(tmp_path):
    thread = "".join(
        f"<article class=userComment><a href=/u>Bo</a><time>2 May</time><div class=says>{text}</div></article>"
        for text in (PARAGRAPHS, "Thanks, that helped.")
    )
    markup = f"<meta property=og:type content=article>{SITE}<h1>Wells</h1><div>{thread}</div>"
    assert "Thanks, that helped." in extract(tmp_path, markup).text


def test_an_undeclared_product_keeps_the_facts_under_its_name(tmp_path):
    markup = f"{SITE}<main><div><h1>Kettle</h1><p>£39<p>In stock</div><div><div>{PARAGRAPHS}</div></div></main>"
    assert extract(tmp_path, markup).text.split("\n\n") == ["Kettle", "£39", "In stock", *PROSE]


def test_a_page_that_declares_a_product_is_no_article(tmp_path):
    mark = '<script type=application/ld+json>{"@type": "Product"}</script>'
    markup = f"{mark}{SITE}<main><div><div>{PARAGRAPHS}</div></div><div><p>Two litres</div></main>"
    assert extract(tmp_path, markup).text.endswith("Two litres")


def test_the_name_of_a_wrapper_in_each_entry_does_not_hide_a_listing(tmp_path):
    notes = "".join(
        f"<li><div class=opens-popup><a href=/u>Bo</a><p class=says>Dry again on day {at}</div>" for at in range(9)
    )
    assert extract(tmp_path, f"{SITE}<h1>Notes</h1><ol>{notes}</ol>").text.count("Dry again") == 9


def test_products_that_are_each_a_form_are_content(tmp_path):
    markup = f"{SITE}<h1>Kettles</h1><p>{PROSE[0]}<div>{products().replace('div', 'form')}</div>"
    assert extract(tmp_path, markup).text.count("Steel kettle") == 6
