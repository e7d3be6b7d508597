"""Bars whose place only a browser's layout can tell."""

import pytest

from tests.formats.html.pages import extract
from tests.intake.server import serving

# The letters are 12 pixels wide, so the name reaches from 48 to 204.
PAGE = """<!doctype html><title>Oda Lindqvist</title>
<style>body { margin: 0; font: 20px/30px "DejaVu Sans Mono" } p { margin: 0 } i { display: block; width: 156px }</style>
<p>Minutes of the day</p><p>Ask Oda Lindqvist today.</p>{}<p>The meeting ended.</p>"""


@pytest.mark.parametrize(
    "bar",
    [
        "<i style='position:absolute;left:48px;top:33px;height:24px;background:#000;color:#fff'>REDACTED</i>",
        "<i style='position:absolute;left:48px;top:33px;height:24px;background:#000;z-index:-1'></i>",
        "<i style='margin:-30px 0 0 48px;border-top:30px solid #c00;position:relative'></i>",
        "<i style='margin-left:48px;height:30px;box-shadow:0 -30px #000'></i>",
        "<style>p + p { position: relative } p:nth-child(2)::after { content: ''; position: absolute; left: 48px;"
        " top: 0; width: 156px; height: 100%; background: #000 }</style>",
    ],
)
def test_exactly_the_words_under_a_bar_are_redacted(tmp_path, bar):
    document = extract(tmp_path, PAGE.replace("{}", bar))
    assert "Minutes of the day\n\nAsk [redacted] today." in document.text
    assert "Lindqvist" not in repr(document)
    assert [one.code for one in document.warnings] == ["failed-redaction"]


def test_a_bar_between_two_lines_raises_nothing(tmp_path):
    document = extract(tmp_path, PAGE.replace("{}", "<i style='margin-top:-2px;height:20px;background:#000'></i>"))
    assert ("Ask Oda Lindqvist today." in document.text, document.warnings) == (True, ())


def test_the_layout_fetches_nothing_and_runs_no_script(tmp_path):
    with serving() as server:
        address = f"http://{server.host}/seen"
        extras = f"<meta http-equiv=refresh content='0;{address}'><script>document.body.remove()</script>"
        bar = "<i style='position:absolute;left:48px;top:33px;height:24px;background:#000'></i>"
        document = extract(tmp_path, PAGE.replace("{}", f"{bar}{extras}<img src='{address}'>"))
        assert ("Ask [redacted] today." in document.text, server.connections) == (True, 0)
