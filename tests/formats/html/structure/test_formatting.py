"""Formatting that changes what a text says, and text in frames and pictures."""

import base64
import io
from html import escape

import pytest
from PIL import Image, ImageDraw, ImageFont

from inspector.model import Layer
from tests.formats.html.pages import PARAGRAPHS, PROSE, SECRET, blocks, extract, text, warnings


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("H<sub>2</sub>O costs $500<sup><a href=#n>1</a></sup>", "H₂O costs $500¹"),
        ("10<sup><b>-</b>1<i>2</i></sup> and x<sup><i>n</i>+1</sup>", "10⁻¹² and x^(n+1)"),
        ("10<span style='vertical-align:super'>6</span>", "10⁶"),
        ("10<span style='font-size:70%;position:relative;top:-.5em'>6</span>", "10⁶"),
        ("CO<span style='font-size:70%;vertical-align:-.3em'>2</span>", "CO₂"),
        ("1<span style='vertical-align:top'>0</span>", "10"),
        ("<ruby>東<rp>(<rt>とう<rp>)</ruby>へ", "東(とう)へ"),
        ("<input type=checkbox checked>Yes <input type=radio>No", "☒ Yes ☐ No"),
        ("<label><input type=checkbox checked style='opacity:0'>Yes</label>", "☒ Yes"),
        ("<span role=checkbox aria-checked=true>Yes</span>", "☒ Yes"),
        ("<input type=checkbox id=menu-state><label>Contents</label>", "Contents"),
        ("<i>\uf095</i> Call us", "Call us"),
        ("a <b title='&#1;&#12;&#xffff;'>b</b> c", "a b c"),
        ("$5.<sup>99</sup>", "$5.99"),
        ("<del style='text-decoration:none'>Stays</del>", "Stays"),
    ],
)
def test_formatting_keeps_its_meaning(markup, expected):
    assert text(f"<p>{markup}").strip() == expected


@pytest.mark.parametrize("struck", ["<s>{}</s>", "<del>{}</del>", "<u style='text-decoration:red line-through'>{}</u>"])
def test_struck_out_words_are_deleted_text(struck):
    markup = f"<p>We shall {struck.format('<b>not</b> ')}pay ${struck.format(500)}750."
    assert text(markup) == "We shall pay $750."
    assert [(one.code, one.severity) for one in warnings(markup)] == [("struck-out", "warning")] * 2
    assert [run.text.strip() for run in blocks(markup)[0].runs if run.layer is Layer.DELETED] == ["not", "500"]


def test_runs_are_bold_and_italic_as_the_page_shows_them():
    markup = "<b style='font-weight:normal'>a <span style='font:italic 700 1em serif'>b</span> <em>c</em></b>"
    (block,) = blocks(markup)
    found = [(run.text.strip(), run.style and (run.style.bold, run.style.italic)) for run in block.runs]
    assert found == [("a", None), ("b", (True, True)), ("c", (False, True))]


@pytest.mark.parametrize(("markup", "severity"), [("Total: \ue001\ue002 euros", "warning"), ("\ue001 Call us", "info")])
def test_private_use_characters_that_stay_in_the_text_are_reported(markup, severity):
    assert [(one.code, one.severity) for one in warnings(markup)] == [("garbled-text", severity)]


def test_the_pages_in_frames_are_read_in_place_with_their_own_styles(tmp_path):
    inner = f"<style>i{{display:none}}</style><p>{PROSE[1]}<i>{SECRET}</i>"
    stored = base64.b64encode(PROSE[2].encode()).decode()
    frames = (
        f'<iframe srcdoc="{escape(inner)}">No frames</iframe><iframe src="data:text/html;base64,{stored}"></iframe>'
    )
    document = extract(tmp_path, f"<p>{PROSE[0]}</p>{frames}<p><i>{PROSE[3]}")
    assert (document.text.split("\n\n"), [one.code for one in document.warnings]) == (PROSE, ["hidden-text"])


@pytest.mark.parametrize("attribute", ["hidden", "width=0 height=0"])
def test_the_page_in_a_hidden_frame_is_hidden(attribute):
    assert text(f"<p>Seen</p><iframe {attribute} srcdoc='{SECRET}'></iframe>") == "Seen"


@pytest.mark.parametrize("ocr", ["never", "auto"])
def test_a_scan_that_is_stored_in_the_page_is_reported_and_read(tmp_path, ocr):
    scan, file = Image.new("L", (1300, 180), 255), io.BytesIO()
    ImageDraw.Draw(scan).multiline_text((20, 20), "\n".join(PROSE), 0, ImageFont.load_default(22), spacing=12)
    scan.save(file, "PNG")
    picture = f"<img src='data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}'>"
    document = extract(tmp_path, f"{PARAGRAPHS}{picture}<p>The end", ocr=ocr)
    assert "text-in-image" in [one.code for one in document.warnings]
    assert document.text.count("moved their herds") == (1 if ocr == "never" else 2)
    assert document.text.endswith("The end")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<math><mn>2</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "2 1/2"),
        ("<math><msup><mi>x</mi><mn>2</mn></msup><mn>3</mn></math>", "x^2 3"),
        ("10<span style='font-variant-position:super'>4</span>", "10⁴"),
    ],
)
def test_figures_on_different_levels_stay_apart(markup, expected):
    assert text(markup) == expected
