import pytest

from inspector.model import Layer
from inspector.model.reasons.visibility import Hidden, Redacted
from tests.formats.html.pages import PARAGRAPHS, PROSE, SECRET, blocks, extract, text, warnings

ELSEWHERE = "<link rel=stylesheet href=site.css>"


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        ("<p hidden>{}", Hidden.NOT_DISPLAYED),
        ("<P STYLE='DISPLAY : NONE'>{}", Hidden.NOT_DISPLAYED),
        ("<div style='visibility:hidden'><p>{}</div>", Hidden.INVISIBLE),
        ("<p style='opacity:0'>{}", Hidden.TRANSPARENT),
        ("<p style='color:rgba(0,0,0,0)'>{}", Hidden.TRANSPARENT),
        ("<p style='font-size:0'><b style='font-size:2em'>{}</b>", Hidden.TOO_SMALL),
        ("<p style='font: 1px Arial'>{}", Hidden.TOO_SMALL),
        ("<p style='position:absolute;left:-9999px'>{}", Hidden.OFF_PAGE),
        ("<p style='height:0;overflow:hidden'>{}", Hidden.CLIPPED),
        ("<p><font color=#FFFFFF>{}</font>", Hidden.SAME_COLOUR),
        (ELSEWHERE + "<p class=a style='color:red;background:#f00'>{}", Hidden.SAME_COLOUR),
        (
            "<style>/* a{{}} */ h1, div > .a {{ display: none }}</style><div><p class='b a'>{}</div>",
            Hidden.NOT_DISPLAYED,
        ),
        ("<style>@media screen and (min-width:40em){{#a{{color:#fff}}}}</style><p id=a>{}", Hidden.SAME_COLOUR),
        ("<style>p.a{{display:none!important}}</style><p class=a style='display:block'>{}", Hidden.NOT_DISPLAYED),
    ],
)
def test_text_that_no_reader_sees_is_hidden_and_reported(markup, reason):
    markup = f"<section>Before</section>{markup.format(SECRET)}<section>After</section>"
    (warning,) = warnings(markup)
    assert text(markup) == "Before\n\nAfter"
    assert (warning.code, warning.reason, SECRET in warning.message) == ("hidden-text", reason, True)


@pytest.mark.parametrize(
    "markup",
    [
        "<style>@media print{{p{{display:none}}}} @media (max-width:600px){{p{{display:none}}}}</style><p>{}",
        "<style media=print>p{{display:none}}</style><style>p:hover,p::after,p:no-such{{display:none}}</style><p>{}",
        "<style>#a{{display:block}} .b{{display:none}}</style><p id=a class=b>{}",
        "<div style='visibility:hidden'><p style='visibility:visible'>{}",
        "<div style='font-size:0'><p style='font-size:14px'>{}",
        "<div style='background:navy'><p style='color:white'>{}",
        "<div style='background:url(a.png)'><p style='color:white'>{}",
        "<div style='background:black'><a href=a>{}</a>",
        ELSEWHERE + "<div class=banner><p style='color:white'>{}",
        ELSEWHERE + "<p class='hidden md:block'>{}",
        "<p style='opacity:0;transition:opacity 1s'>{}",
        "<script>show()</script><body style='display:none'>{}",
        "<p aria-hidden=true>{}",
        "<div style='color:#fff'><section><img src=a.jpg style='position:absolute'><p>{}</section></div>",
        "<div style='color:#fff;border-top:30px solid #000'><p style='margin-top:-25px'>{}</div>",
        "<style>::first-line{{color:#000}} p{{color:#fff}}</style><p>{}",
        "<div style='height:0;overflow:hidden'><p style='position:absolute;top:50px'>{}",
        "<div style='position:absolute;left:-2000px'><p style='position:fixed;left:0'>{}",
        "<html style='color-scheme:dark'><p style='color:light-dark(#000,#fff);background:#000'>{}",
        "<details><p>{}</details>",
        "<noscript>{}</noscript>",
        "<div style='color:#fff'><img src=a.jpg style='position:absolute'><p>{}</div>",
        "<style>.a::before{{position:absolute;background:#123}} p{{color:#fff}}</style><div class=a><p>{}</div>",
        "<style>.a{{background:navy; h2{{margin:0}} }} .a p{{color:#fff}}</style><div class=a><p>{}</div>",
        "<style>p{{opacity:0;transition-property:opacity}}</style><p>{}",
        "<style>.a{{opacity:0}} .a.on{{opacity:1}}</style><script>a()</script><p class=a>{}",
        "<style>.a,.b{{background:#111; & > i, p{{color:#fff}} }}</style><div class=b><p>{}</div>",
        "<style>div{{ p{{display:none; @media (min-width:600px){{display:block}} }} }}</style><div><p>{}</div>",
        "<script>a()</script><p data-w-id=7 style='opacity:0'>{}",
        "<style>p{{display:none}} @media (orientation:landscape){{p{{display:block}}}}</style><p>{}",
        "<body style='background:#111'><p style='background:#000'>{}",
    ],
)
def test_text_that_a_reader_sees_stays(markup):
    assert (text(markup.format(SECRET)), warnings(markup.format(SECRET))) == (SECRET, [])


@pytest.mark.parametrize(
    "markup",
    [
        "<ul class=dropdown-menu hidden><li>{}</ul>",
        "<nav><div hidden>{}</div></nav>",
        "<button aria-controls=a></button><div id=a hidden>{}</div>",
        "<div role=tabpanel hidden>{}</div>",
        "<div class=accordion><div><div style='display:none'>{}</div></div></div>",
        "<div hidden><a href=/a>{}</a></div>",
        "<dialog>{}</dialog>",
        "<div popover>{}</div>",
        "<svg><text display=none>{}</text></svg>",
        ELSEWHERE + "<span class=sr-only>{}</span>",
        "<span class=spoiler style='background:#000'><b style='font-size:20px'>{}</b></span>",
        "<nav style='background:#000'><p style='opacity:0'>{}</nav>",
        "<nav style='background:#000'><p style='visibility:hidden'>{}</nav>",
    ],
)
def test_menus_and_collapsed_panels_are_hidden_without_alarm(markup):
    markup = markup.format(SECRET)
    assert (text(markup), warnings(markup)) == ("", [])
    assert [run.layer for block in blocks(markup) for run in block.runs if SECRET in run.text] == [Layer.HIDDEN]


def test_a_sentence_reads_on_around_hidden_words_which_can_be_included(tmp_path):
    markup = f"<h1>Terms</h1><div>Pay <span hidden>{SECRET} </span>within<div hidden>or not</div> thirty days.</div>"
    document = extract(tmp_path, markup)
    assert document.text == "Terms\n\nPay within thirty days."
    assert [(warning.code, warning.reference) for warning in document.warnings] == [("hidden-text", "section:1")] * 2
    assert f"Pay {SECRET} within" in extract(tmp_path, markup, include="hidden").text


def test_one_white_sentence_in_plain_prose_is_hidden_though_the_sheets_are_elsewhere():
    page, white = ELSEWHERE + "<div class=text>{}</div>", f"<p style='color:#fff'>{SECRET}</p>"
    assert SECRET not in text(page.format(PARAGRAPHS + white))
    assert text(page.format(white * 4)).count(SECRET) == 4


def test_rules_find_their_elements_in_a_long_page_too():
    markup = f"<style>div > p.a {{ display: none }}</style><p class=a>Seen{'<hr>' * 2000}<div><p class=a>{SECRET}</div>"
    assert text(markup) == "Seen"


def test_a_hidden_row_and_a_hidden_cell_leave_the_table():
    markup = "<table><tr><th>a<th>b<tr hidden><td>c<td>d<tr><td>e<td><span hidden>f</span>g</table>"
    assert text(markup) == "a | b\ne | g"


def test_hidden_text_outside_the_content_is_reported_too(tmp_path):
    document = extract(tmp_path, f"<script>a</script><main>{PARAGRAPHS}</main><div hidden>{SECRET}</div>")
    assert (document.text.split("\n\n"), [one.code for one in document.warnings]) == (PROSE, ["hidden-text"])


@pytest.mark.parametrize(
    "words", [("extract", "--format", "json", "--include", "hidden"), ("check", "--format", "html")]
)
def test_black_on_black_is_a_failed_redaction_whose_text_reaches_no_output(tmp_path, command, words):
    (path := tmp_path / "a.html").write_text("<p>Pay to the account <span style='background:#000'>47110815</span> now.")
    done = command(*words, path)
    assert "1 word can still be copied" in done.stdout
    assert "47110815" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        ("<p><span style='color:#c00;background:#c00'>{}</span>", Redacted.ON_BAR),
        ("<p style='color:#c00;background:#c00'>{}", Hidden.SAME_COLOUR),
        ("<p style='color:#000;background:#1a1a1a'>{}", Redacted.ON_BAR),
        ("<div style='background:#000'><p style='background:#000'>{}", Redacted.ON_BAR),
        ("<body style='background:#000;color:#fff'><p style='color:#000'>{}", Hidden.SAME_COLOUR),
    ],
)
def test_the_extent_of_the_background_tells_a_redaction_from_hidden_text(markup, reason):
    (warning,) = warnings(markup.format(SECRET))
    assert (warning.reason, SECRET in warning.message) == (reason, reason is Hidden.SAME_COLOUR)


def test_the_transparent_alt_text_of_a_picture_on_black_is_no_redaction():
    (block,) = blocks("<div style='background:#000'><img alt=Logo style='color:transparent'></div>")
    assert [run.layer for run in block.runs] == [Layer.HIDDEN]


def test_the_preview_line_of_an_email_is_information():
    markup = f"<div style='display:none'>{SECRET}</div><table><tr><td>{PARAGRAPHS}</table>"
    assert [(one.code, one.severity) for one in warnings(markup)] == [("hidden-text", "info")]


def test_a_deletion_that_word_saved_in_a_page_is_deleted_text():
    markup = "<p>Pay <del cite='mailto:Ann'>ten</del><ins cite='mailto:Ann'>twelve</ins> pounds."
    assert text(markup) == "Pay twelve pounds."
    assert [one.code for one in warnings(markup)] == ["tracked-changes"]


@pytest.mark.parametrize("moved", ["margin-top:-10px", "position:absolute;top:9px", "position:relative;left:2px"])
@pytest.mark.parametrize("sheet", ["", "div{background:#fff;border:1px solid #333}", "div::after{content:''}"])
def test_moved_white_text_is_hidden_where_it_has_nothing_to_lie_on(moved, sheet):
    markup = f"<style>{sheet}</style><div>Before</div><p style='color:#fff;{moved}'>{SECRET}"
    assert (text(markup), [one.code for one in warnings(markup)]) == ("Before", ["hidden-text"])
