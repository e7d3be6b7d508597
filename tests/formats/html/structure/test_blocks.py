import pytest
from hypothesis import given
from hypothesis import strategies as st

import inspector
from inspector.model import BlockKind, Options
from inspector.model.joining import block_text
from inspector.pipeline import Extraction
from inspector.workers import InPlacePool
from tests.formats.html.pages import PARAGRAPHS, blocks, extract, saved, text


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p> One\n  <b>two</b> <i> three</i>four </p>", "One two threefour"),
        ("<p>One<br>two <br> <br>three", "One\ntwo\n\nthree"),
        ("One<div>two</div>three", "One\n\ntwo\n\nthree"),
        ("<span style='display:block'>One</span><span style='display:block'>two</span>", "One\n\ntwo"),
        ("<p>One<!-- no --><script>no</script><style>no</style><template>no</template> two", "One two"),
        (
            "<p>&lt;b&gt; &amp;amp; <q>said</q> <ruby>漢<rp>[</rp><rt>kan</rt><rp>]</rp></ruby>",
            "<b> &amp; “said” 漢(kan)",
        ),
        ("<p style='white-space:pre-wrap'>One\n  two", "One\n  two"),
        ("<title>t</title><nav>One</nav></body></html>two", "One\n\ntwo"),
        ("<?xml version='1.0'?><html><head><script src='a'/><title/></head><p>One<br/>two</p></html>", "One\ntwo"),
        ("<p @click=a {b}=c>One<o:p>\x01two</o:p>", "One two"),
        ("<p>Name:<input value=Ann><input type=password value=no><input type=checkbox checked>Yes", "Name: Ann ☒ Yes"),
        ("<p>Size <select><option>S<option selected>M</select> <button>Send</button>", "Size M"),
        ("<p><img alt='A dog'> One <img alt='A cat'> two", "One two"),
        ("<p>10<sup>-2</sup> m<sup>2</sup> on the 1<sup>st</sup>", "10⁻² m² on the 1st"),
        ("<div><template shadowrootmode=open><template>no</template>One</template> two</div>", "One two"),
        pytest.param(f"<script>{'<div>' * 2000}</script><div hidden><div>no</div>no</div>One", "One", id="script"),
        ("<dl><dt>Term<dd>Meaning<dt>Next</dl>", "Term\nMeaning\n\nNext"),
    ],
)
def test_text_reads_as_a_browser_shows_it(markup, expected):
    assert text(markup) == expected


def test_headings_give_sections_without_their_permalinks(tmp_path):
    markup = f"<p>Before.<h1>Terms<a href='#terms'>¶</a></h1>{PARAGRAPHS}<h2><p>Late<br>payment</p></h2>Interest."
    parts = extract(tmp_path, markup + "<div role=heading aria-level=3>Notice</div>").parts
    assert [(part.reference, part.heading_level, part.section_title) for part in parts] == [
        ("document", None, None),
        ("section:1", 1, "Terms"),
        ("section:2", 2, "Late payment"),
        ("section:3", 3, "Notice"),
    ]


def test_list_items_have_their_numbers_and_depths():
    markup = """<ol start=3><li>a<ol type=i><li value=4>b<li hidden>no<li><p>c</ol><li>d<ul><li>e</ul></ol>
        <ol reversed style='list-style-type:upper-alpha'><li>f<li>g</ol><ul style='list-style:none'><li>h</ul>"""
    assert text(markup) == "3. a\niv. b\nv. c\n4. d\n• e\n\nB. f\nA. g\n\nh"
    items = [(block.level, block.marker) for block in blocks(markup) if block_text(block)]
    assert items[:5] == [(1, "3."), (2, "iv."), (2, "v."), (1, "4."), (2, "•")]


def test_a_table_keeps_its_caption_spans_and_header():
    caption, table = blocks(
        """<table><caption>Fees</caption><tfoot><tr><td colspan=3>Net</tfoot><thead><tr><td rowspan=9>Days<td>A<td>B
        <tbody><tr><th rowspan=2>1<td><p>x<p>y<td>2<tr><td>z<td>3</table>"""
    )
    assert (caption.kind, block_text(caption)) == (BlockKind.CAPTION, "Fees")
    assert block_text(table) == "Days | A | B\n1 | x y | 2\n| z | 3\nNet"
    assert [cell[:5] for cell in table.cells if cell.column == 0] == [
        (0, 0, 1, 1, True),
        (1, 0, 2, 1, True),
        (3, 0, 1, 3, False),
    ]


def test_a_table_that_arranges_the_page_gives_its_content_as_blocks():
    markup = "<table><tr><td>Menu<td><h1>Title</h1><p>Words<table><tr><td>a<td>b<tr><td>c<td>d</table></table>"
    assert [block.kind for block in blocks(markup)] == ["paragraph", "heading", "paragraph", "table"]


@pytest.mark.parametrize(
    "markup",
    [
        "<pre>\n<span>if</span> a:\n    b\n</pre>",
        "<table><tr><td class=linenos><pre>1\n2</pre><td><pre>if a:\n    b</pre></table>",
        "<div class=fragment><div class=line>if a:</div>\n<div class=line>    b</div>\n</div>",
    ],
)
def test_code_keeps_its_white_space_and_loses_its_line_numbers(markup):
    assert (text(markup), blocks(markup)[-1].kind) == ("if a:\n    b", BlockKind.CODE)


def test_runs_have_their_link_emphasis_and_an_xpath_that_selects_them(tmp_path):
    markup = "<div id=a><p>First</p><p>See <a href=/x><b>this</b></a> <a href='javascript:x'>now</a></p></div>"
    runs = blocks(markup)[1].runs
    assert [(run.text.strip(), run.link, bool(run.style and run.style.bold)) for run in runs] == [
        ("See", None, False),
        ("this", "/x", True),
        ("now", None, False),
    ]
    assert extract(tmp_path, markup, select=runs[0].source).text == "See this now"


def test_metadata_comes_from_the_head(tmp_path):
    head = "<html lang=de><meta charset=windows-1252><title> Grüße\n</title><meta name=Author content=Jörg>"
    about = inspector.extract(saved(tmp_path, head + PARAGRAPHS, "cp1252"), isolate=False).metadata
    assert (about.title, about.author, about.language, about.encoding) == ("Grüße", "Jörg", "de", "cp1252")


def test_only_the_window_gets_fragments_which_are_short_and_hold_no_redacted_text(tmp_path):
    path = saved(tmp_path, f"<p id=a>Pay <b style='background:#000'>4711</b> &amp; go<p>{'long ' * 9999}")
    with Extraction(path, Options(keep_redacted=True, keep_markup=True), InPlacePool()) as extraction:
        first, second = (block.fragment for block in extraction.result().blocks)
    assert first == '<p id="a">Pay <b style="background:#000">…</b> &amp; go</p>'
    assert len(second) < 2000
    assert not any(block.fragment for block in inspector.extract(path, isolate=False).blocks)


@pytest.mark.parametrize("opening", ["<div>", "<b>", "<ul><li>", "<table><tr><td>", "<x-y>", "<h2><span>"])
def test_no_text_is_lost_however_deep_it_nests(tmp_path, opening):
    words = [f"w{number}" for number in range(3000)]
    found = extract(tmp_path, "".join(f"{opening}{word} " for word in words) + "<h1>End</h1>").text
    assert [word for word in found.split() if word.isalnum()] == [*words, "End"]


TAGS = ["p", "div", "span", "b", "a", "ul", "ol", "li", "dl", "dt", "dd", "h1", "h2", "pre", "br", "hr", "figure"]
TAGS += ["table", "thead", "tbody", "tr", "td", "th", "caption", "section", "form"]


@given(st.lists(st.tuples(st.sampled_from(["<{}>", "</{}>", "<{} colspan=2 rowspan=0>"]), st.sampled_from(TAGS))))
def test_any_soup_of_tags_gives_each_word_once(tags):
    markup = "".join(f"{form.format(tag)} w{number} " for number, (form, tag) in enumerate(tags))
    words = [word for word in text(markup).split() if word.startswith("w")]
    assert sorted(words) == sorted(f"w{number}" for number in range(len(tags)))


SQUARE = "<math><semantics><msup><mi>x</mi><mn>2</mn></msup><annotation>x^2</annotation></semantics></math>"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f"<span class=katex><span>{SQUARE}</span><span aria-hidden=true>x2</span></span>", "x^2"),
        (f"<span class=mwe-math-element><span style='display:none'>{SQUARE}</span><img alt=x2></span>", "x^2"),
        (
            "<math><mfrac><mn>1</mn><mrow><mi>a</mi><mo>+</mo><msqrt><mn>2</mn></msqrt></mrow></mfrac></math>",
            "1/(a+√(2))",
        ),
        ("<script type=math/tex>a+b</script>", "a+b"),
        ("<img class=math alt=n^2>", "n^2"),
        ("<img class=emoji alt=🙂><i class=material-icons>home</i>", "🙂"),
    ],
)
def test_formulas_and_emoji_stand_once_in_their_sentence(markup, expected):
    assert text(f"<p>So {markup} holds.") == f"So {expected} holds."


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("p{display:flex}", "40 12"),
        ("b{display:inline-block;margin:4px}", "40 12"),
        ("b{display:inline-block}", "4012"),
    ],
)
def test_boxes_that_stand_apart_do_not_run_together(style, expected):
    assert text(f"<style>{style}</style><p><b>40</b><b>12</b>") == expected


@pytest.mark.parametrize("declaration", ["", "<meta charset={}>"])
@pytest.mark.parametrize(
    ("encoding", "sentence"),
    [("cp1251", "Совет долины сообщил, что осадков выпало мало."), ("gbk", "河谷委员会表示，今年春季的降雨量很低。")],
)
def test_a_legacy_encoding_is_found_after_long_scripts(tmp_path, declaration, encoding, sentence):
    markup = f"<script>{'count(1);' * 4000}</script>{declaration.format(encoding)}<p>{sentence * 3}"
    assert inspector.extract(saved(tmp_path, markup, encoding), isolate=False).text == sentence * 3


@pytest.mark.parametrize("name", ["page.mht", "export.doc"])
def test_a_page_saved_as_a_single_file_is_read(tmp_path, name):
    head = 'Subject: Export\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="cut"\r\n\r\n'
    part = "--cut\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
    (tmp_path / name).write_bytes(f"{head}{part}<h1>Caf=C3=A9 te=\r\nrms</h1>\r\n--cut--".encode())
    assert inspector.extract(tmp_path / name, isolate=False).text == "Café terms"


def test_a_stray_byte_does_not_spoil_a_page_that_declares_utf8(tmp_path):
    (path := tmp_path / "a.html").write_bytes("<meta charset=utf-8><p>Совет долины сообщил ".encode() + b"\xa9 2020")
    assert inspector.extract(path, isolate=False).text == "Совет долины сообщил \ufffd 2020"
