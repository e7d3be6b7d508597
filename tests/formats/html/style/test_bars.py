import base64

import pytest

from tests.formats.docx.shapes import plain_png
from tests.formats.html.pages import extract, text, warnings

NAME = "Oda Lindqvist"
OVER = "position:absolute;inset:0"
HOST = "<span style='position:relative'>"
BLACK, CLEAR = (f"data:image/png;base64,{base64.b64encode(plain_png(one)).decode()}" for one in ("black", (0, 0, 0, 0)))
BLACK_SVG = (
    "data:image/svg+xml,%3Csvg width=%224%22 height=%224%22%3E%3Crect width=%224%22 height=%224%22/%3E%3C/svg%3E"
)
GRID = "<style>b{display:inline-grid} b>*{grid-area:1/1} u{background:#000}</style><b>"
FLAT = "display:inline-block;height:0;line-height:0"


@pytest.fixture(autouse=True)
def _without_browser(monkeypatch):
    monkeypatch.setenv("INSPECTOR_BROWSER", "no-such-browser")


def line(markup):
    return f"<!doctype html><p>Ask {markup.replace('NAME', NAME)} today."


@pytest.mark.parametrize(
    "markup",
    [
        "<span style='color:transparent;background:#06c'>NAME</span>",
        "<mark style='background:#000'>NAME</mark>",
        "<mark style='background:navy'>NAME</mark>",
        "<span style='border-image:linear-gradient(#000,#000) fill 0'>NAME</span>",
        "<span style='border-image-source:linear-gradient(#000,#000);border-image-slice:1 fill'>NAME</span>",
        "<span style='background:#000'><span style='opacity:0'>NAME</span></span>",
        "<span style='background:#000'><span style='visibility:hidden'>NAME</span></span>",
        "<span style='display:inline-block;width:6em;height:1em;background:#000'><span hidden>NAME</span></span>",
        "<span style='display:inline-block;width:90px;height:14px;background:#000;font-size:0'>NAME</span>",
        "<span style='background:#fff;filter:brightness(0)'>NAME</span>",
        "<span style='filter:blur(6px)'>NAME</span>",
        "<span style='-webkit-text-security:disc'>NAME</span>",
        "<input value='NAME' style='background:#000;color:#000'>",
        "<svg><text x=5 y=20>NAME</text><rect y=2 width=150 height=26 /></svg>",
        "<svg font-size=10><g><text y=20>NAME</text><rect y=10 width=80 height=12 style='fill:#111' /></g></svg>",
        "<span style='background:linear-gradient(#000,#111)'>NAME</span>",
        f"{HOST}NAME<span style='{OVER};background:#000;transform:rotate(-1deg);transition:1s'></span></span>",
        "<style>b{position:relative} b:before{content:'█████████';position:absolute;left:0}</style><b>NAME</b>",
        "<span style='color:transparent;text-shadow:0 0 12px #000'>NAME</span>",
        "<s style='text-decoration-thickness:1.1em'>NAME</s>",
        f"<span style='background:url({BLACK})'>NAME</span>",
        f"<style>b{{background:url('{BLACK_SVG}') no-repeat 0 0/cover}}</style><b>NAME</b>",
        "<span style='background:linear-gradient(#000,#000) no-repeat;background-size:100% 100%'>NAME</span>",
        f"{HOST}NAME<img src='{BLACK}' style='{OVER};width:100%;height:100%'></span>",
        f"{HOST}NAME<i style='position:absolute;left:0;right:0;top:0;border-top:1.2em solid'></i></span>",
        f"<span style='{FLAT};border:solid #000;border-width:9px 0'>NAME</span>",
        "<span style='display:inline-block;height:0;border-bottom:20px solid #000'>NAME</span>",
        f"<span style='{FLAT};box-shadow:0 0 0 10px #000'>NAME</span>",
        "<span style='box-shadow:inset 0 -1.2em #000'>NAME</span>",
        "<span style='color:red;outline:.6em solid #000;outline-offset:-.6em'>NAME</span>",
        f"{GRID}<i style='color:red'>NAME</i><u></u></b>",
        f"{GRID}<u></u><i>NAME</i></b>",
        f"{HOST}NAME<span style='{OVER};background:#c00'></span></span>",
        f"{HOST}NAME<span style='{OVER};background:repeating-linear-gradient(45deg,#000,#777 8px)'></span></span>",
        f"{HOST}NAME<span style='{OVER};backdrop-filter:blur(8px)'></span></span>",
        f"{HOST}NAME<span style='{OVER};width:100px;height:18px;background:#000'></span></span>",
        f"<style>b{{position:relative}} b:after{{content:'X';{OVER};background:#000;color:#fff}}</style><b>NAME</b>",
        "<style>b{font-size:0} b::before{content:'\\2588\\2588\\2588';font-size:1rem}</style><b>NAME</b>",
    ],
)
def test_a_name_that_a_bar_stands_for_reaches_no_output(tmp_path, markup):
    document = extract(tmp_path, "<meta charset=utf-8>" + line(markup), include="hidden")
    assert document.text == "Ask [redacted] today."
    assert [(one.code, NAME in one.message) for one in document.warnings] == [("failed-redaction", False)]


def test_a_black_picture_that_is_saved_with_the_page_is_a_bar(tmp_path):
    (folder := tmp_path / "page_files").mkdir()
    (folder / "Bar.png").write_bytes(plain_png("black"))
    (folder / "site.css").write_text("b{background:url(Bar.png)}")
    markup = line("<link rel=stylesheet href=page_files/site.css><b>NAME</b>")
    cell = "<table><tr><td background=page_files/Bar.png>Leeds</table>"
    assert extract(tmp_path, markup + cell).text == "Ask [redacted] today.\n\n[redacted]"


@pytest.mark.parametrize(
    ("classes", "shown"),
    [
        ("bg-black text-black", "[redacted]"),
        ("px-1 bg-gray-900 text-transparent", "[redacted]"),
        ("bg-dark text-dark", "[redacted]"),
        ("bg-black text-white", NAME),
        ("bg-dark bg-opacity-10 text-dark", NAME),
        ("bg-black/10 text-black", NAME),
        ("bg-red-500 bg-clip-text text-transparent", NAME),
        ("bg-black text-black md:text-white", NAME),
        ("text-black dark:bg-black", NAME),
    ],
)
def test_utility_classes_count_where_their_sheet_is_not_saved(tmp_path, classes, shown):
    document = extract(tmp_path, line(f"<link rel=stylesheet href=a.css><span class='{classes}'>NAME</span>"))
    assert document.text == f"Ask {shown} today."


@pytest.mark.parametrize(
    "row",
    [
        "<span>Design</span><div style='position:absolute;left:200px;top:2px;BAR'></div>",
        "Design<div style='position:absolute;left:200px;top:2px;BAR;color:#fff'>May</div>",
        "<div style='position:absolute;left:20%;top:2px;BAR'></div>",
        "<div style='position:relative;left:40px;BAR'></div>",
    ],
)
def test_a_charts_bar_in_a_row_of_its_own_raises_nothing(row):
    row = row.replace("BAR", "width:180px;height:20px;background:#222")
    assert warnings(f"<!doctype html><p>Plan</p><div style='position:relative;height:24px'>{row}</div>") == []


def test_letters_that_are_piled_up_are_hidden():
    markup = line("<span style='letter-spacing:-.5em'>NAME</span>")
    assert (text(markup), [one.reason for one in warnings(markup)]) == ("Ask today.", ["piled-up"])


def test_a_hidden_name_beside_block_characters_is_redacted():
    assert [one.code for one in warnings(line("████<span hidden>NAME</span>"))] == ["failed-redaction"]


def test_a_bar_that_is_placed_by_coordinates_covers_only_its_own_line(tmp_path):
    lines = "".join(f"<div style='left:50px;top:{top}px'>{words}</div>" for top, words in [(20, NAME), (50, "Leeds")])
    bar = "<div style='left:48px;top:19px;width:110px;height:20px;background:#000'></div>"
    assert extract(tmp_path, f"<style>div{{position:absolute}}</style>{lines}{bar}").text == "[redacted]\n\nLeeds"


def test_a_positioned_bar_without_coordinates_covers_the_words_after_it(tmp_path):
    document = extract(tmp_path, line("<i style='position:absolute;width:90px;height:20px;background:#000'></i>NAME"))
    assert document.text == "Ask [redacted] today."
    assert {one.code for one in document.warnings} == {"failed-redaction", "not-verified"}


def line_with_bar(words, left, top=0):
    bar = f"<i style='position:absolute;left:{left}px;top:{top}px;width:95px;height:20px;background:#000'></i>"
    return f"<!doctype html><title>{NAME}</title><p style='position:relative'>{words}{bar}"


@pytest.mark.parametrize("name", [NAME, f"<b>{NAME}</b>"])
def test_a_bar_with_coordinates_in_its_own_line_covers_the_words_there(tmp_path, name):
    document = extract(tmp_path, line_with_bar(f"Witness: {name}, interviewed in Leeds.", 60))
    assert (document.text, document.metadata.title) == ("Witness: [redacted] interviewed in Leeds.", "[redacted]")
    assert {one.code for one in document.warnings} == {"failed-redaction", "not-verified"}


@pytest.mark.parametrize(
    ("words", "top"),
    [("Witness:", 0), ("Witness: none was found", 30), ("Witness: <u style='display:inline-block'></u>from Leeds", 0)],
)
def test_a_bar_beside_or_below_a_line_takes_none_of_its_words(tmp_path, words, top):
    assert "[redacted]" not in extract(tmp_path, line_with_bar(words, 55, top)).text


@pytest.mark.parametrize(
    ("markup", "reasons"),
    [
        (
            "<link rel=stylesheet href=a.css><span style='background:#000'>NAME</span>",
            ["web-unsaved-style-sheet", "unknown-ink"],
        ),
        (
            "<link rel=stylesheet href=a.css><span style='background:#000;color:#fff'>NAME</span>",
            ["web-unsaved-style-sheet"],
        ),
        ("<script src=//cdn.tailwindcss.com></script><span class=bg-black>NAME</span>", ["web-unsaved-style-sheet"]),
        (
            f"{HOST}NAME<img src=a.png style='{OVER};width:100%;height:100%'></span>",
            ["web-unsaved-picture", "unknown-cover"],
        ),
    ],
)
def test_a_bar_whose_effect_is_not_known_keeps_the_text_and_is_reported(tmp_path, markup, reasons):
    document = extract(tmp_path, line(markup))
    assert (document.text, [one.reason for one in document.warnings]) == (f"Ask {NAME} today.", reasons)


@pytest.mark.parametrize("colour", ["#000", "#c00"])
def test_a_bar_whose_place_in_the_text_is_not_known_is_reported(tmp_path, colour):
    bar = f"<div style='position:absolute;left:35px;top:15px;width:95px;height:20px;background:{colour}'></div>"
    document = extract(tmp_path, line("NAME") + bar)
    assert [(one.code, one.severity) for one in document.warnings] == [("not-verified", "warning")]


@pytest.mark.parametrize(
    "markup",
    [
        f"{HOST}NAME<span style='{OVER};background:#ff0;z-index:-1'></span></span>",
        f"{HOST}NAME<span style='{OVER};background:#ff08'></span></span>",
        f"{HOST}NAME<span style='{OVER};background:#ff0;mix-blend-mode:multiply'></span></span>",
        f"{HOST}NAME<span style='{OVER};background:#000;transform:scaleX(0)'></span></span>",
        f"{HOST}NAME<span style='{OVER};top:auto;height:2px;background:#000'></span></span>",
        f"{HOST}<span style='{OVER};background:#000'></span><b style='position:relative;color:#fff'>NAME</b></span>",
        "<span style='filter:blur(.3px)'>NAME</span>",
        "<span style='border:2px solid;border-image:linear-gradient(#000,#000) 1'>NAME</span>",
        "<span style='letter-spacing:-.05em'>NAME</span>",
        "<span style='letter-spacing:-1em'><b style='letter-spacing:normal'>NAME</b></span>",
        f"<span style='background:url({CLEAR})'>NAME</span>",
        f"<span style='background:url({BLACK}) no-repeat;padding-left:24px'>NAME</span>",
        f"<span style='background:url({BLACK}) repeat-x bottom/2px 2px'>NAME</span>",
        f"<span style='background:url({BLACK});color:#fff'>NAME</span>",
        "<span style='background:linear-gradient(#000,#000) 0 100%/100% 2px no-repeat'>NAME</span>",
        "<span style='border:12px solid #000;outline:12px solid #000;box-shadow:0 0 0 30px #000'>NAME</span>",
        "<span style='outline:2px solid #000;outline-offset:-2px;box-shadow:inset 0 -3px #000'>NAME</span>",
        f"<span style='{FLAT};border:10px solid #000;border-style:none'>NAME</span>",
        f"{GRID}<u></u><i style='color:#fff'>NAME</i></b>",
        f"{GRID}<i style='color:#fff;z-index:1'>NAME</i><u></u></b>",
        f"{GRID}<i>NAME</i><u style='grid-area:1/2'></u></b>",
        f"{GRID}<i>NAME</i><u style='height:2px'></u></b>",
        "<span class='bg-black text-black'>NAME</span>",
        "<svg><rect y=2 width=150 height=26 /><text x=5 y=20 fill=white>NAME</text></svg>",
        "<svg fill=none><text x=5 y=20 fill=red>NAME</text><rect y=2 width=150 height=26 /></svg>",
        "<svg><text x=5 y=20>NAME</text><rect y=2 width=150 height=26 fill-opacity=.1 /></svg>",
        "<svg><text x=5 y=20>NAME</text><rect x=120 y=2 width=150 height=26 /></svg>",
        "<span style='color:#fff;text-shadow:0 0 2px #000'>NAME</span>",
    ],
)
def test_highlights_underlines_and_labels_are_no_bars(markup):
    assert (text(line(markup)), warnings(line(markup))) == (f"Ask {NAME} today.", [])


@pytest.mark.parametrize(
    ("colour", "sheet", "shown"),
    [("#e96", "a.css", "Olsen"), ("#000", "a.css", "[redacted]"), ("#e96", "", "[redacted]")],
)
def test_a_badge_in_the_colour_of_the_links_gets_its_text_colour_from_a_missing_sheet(tmp_path, colour, sheet, shown):
    link = f"<link rel=stylesheet href={sheet}>" if sheet else ""
    style = f"<style>a {{color: {colour}}} .tags a {{background: {colour}}}</style>"
    document = extract(tmp_path, f"{link}{style}<p>Ask <span class=tags><a href=/olsen>Olsen</a></span> today.")
    assert document.text == f"Ask {shown} today."
