import pytest

from inspector.model import Layer
from tests.formats.docx.building import alarms, deleted, in_layer, p, parts, r, style, tbl, tr, val

THEME = (
    '<a:themeElements><a:clrScheme><a:dk1><a:sysClr val="windowText" lastClr="000000"/></a:dk1>'
    '<a:lt1><a:srgbClr val="FFFFFF"/></a:lt1><a:accent1><a:srgbClr val="4472C4"/></a:accent1>'
    "</a:clrScheme></a:themeElements>"
)
WHITE, BLACK, BAR = val("color", "FFFFFF"), val("color", "000000"), val("highlight", "black")
OPENING = p("The committee met on Monday.")


def solid(colour, transparency=0):
    alpha = f'<w14:alpha w14:val="{transparency * 1000}"/>'
    return f'<w14:solidFill><w14:srgbClr w14:val="{colour}">{alpha}</w14:srgbClr></w14:solidFill>'


def gradient(*colours):
    stops = "".join(f'<w14:gs><w14:srgbClr w14:val="{colour}"/></w14:gs>' for colour in colours)
    return f"<w14:gradFill><w14:gsLst>{stops}</w14:gsLst></w14:gradFill>"


def fill(content):
    return f"<w14:textFill>{content}</w14:textFill>"


def outline(content):
    return f"<w14:textOutline>{content}</w14:textOutline>"


@pytest.mark.parametrize(
    ("properties", "layer"),
    [
        (BLACK + fill(solid("FFFFFF")), Layer.HIDDEN),
        (WHITE + fill(solid("000000")), Layer.BODY),
        (fill(solid("000000", 100)), Layer.HIDDEN),
        (fill(solid("000000", 40)), Layer.BODY),
        (fill("<w14:noFill/>"), Layer.HIDDEN),
        (fill("<w14:noFill/>") + outline(solid("000000")), Layer.BODY),
        (WHITE + outline(solid("FFFFFF")), Layer.HIDDEN),
        (WHITE + "<w:outline/>", Layer.HIDDEN),
        (WHITE + "<w:emboss/>", Layer.BODY),
        (fill(gradient("FFFFFF", "FEFEFE")), Layer.HIDDEN),
        (fill(gradient("FFFFFF", "000080")), Layer.BODY),
        (fill('<w14:solidFill><w14:schemeClr w14:val="tx1"/></w14:solidFill>') + BAR, Layer.REDACTED),
        ('<w:color w:val="000000" w:themeColor="background1"/>', Layer.HIDDEN),
        ('<w:color w:val="FFFFFF" w:themeColor="background1" w:themeShade="80"/>', Layer.BODY),
        ('<w:color w:val="4472C4" w:themeColor="accent1" w:themeTint="01"/>', Layer.HIDDEN),
        (BLACK + '<w:shd w:val="clear" w:themeFill="text1"/>', Layer.REDACTED),
        (BLACK + '<w:shd w:val="pct95" w:color="auto" w:fill="auto"/>', Layer.REDACTED),
        (BLACK + '<w:shd w:val="pct15" w:color="auto" w:fill="auto"/>', Layer.BODY),
        (WHITE + '<w:shd w:val="diagStripe" w:color="FFFFFF" w:fill="FFFFFF"/>', Layer.HIDDEN),
        (val("szCs", 2) + "<w:cs/>", Layer.HIDDEN),
        (val("szCs", 2), Layer.BODY),
        (val("sz", 2) + val("szCs", 24) + "<w:rtl/>", Layer.BODY),
        (val("w", "5%"), Layer.HIDDEN),
        (val("spacing", -200), Layer.HIDDEN),
        (val("spacing", -20), Layer.BODY),
        ("<w:strike/>", Layer.DELETED),
        ("<w:dstrike/>", Layer.DELETED),
        (val("rStyle", "Withdrawn"), Layer.DELETED),
        (val("rStyle", "Withdrawn") + val("strike", 0), Layer.BODY),
        ("<w:strike/>" + BAR, Layer.REDACTED),
    ],
)
def test_a_runs_properties_decide_its_layer(read, properties, layer):
    styles = style("Withdrawn", run="<w:strike/>", kind="character")
    document = read(OPENING, p(r("Olsen", properties)), theme=THEME, styles=styles)
    codes = {Layer.HIDDEN: {"hidden-text"}, Layer.REDACTED: {"failed-redaction"}, Layer.DELETED: {"struck-out"}}
    assert ([run.layer for run in list(document.blocks)[-1].runs], alarms(document)) == (
        [layer],
        codes.get(layer, set()),
    )


@pytest.mark.parametrize(("settings", "text"), [("<w:displayBackgroundShape/>", "White yellow"), ("", "navy yellow")])
def test_the_pages_colour_is_the_background_where_it_is_switched_on(open_word, settings, text):
    runs = r("White ", WHITE), r("navy ", val("color", "000080")), r("yellow", val("color", "FFFF00"))
    members, name = parts(p(*runs), settings=settings), "word/document.xml"
    members[name] = members[name].replace("<w:body>", '<w:background w:color="000080"/><w:body>')
    assert open_word(members).text == text


@pytest.mark.parametrize(
    ("condition", "look", "hidden"),
    [
        ("firstRow", 'w:firstRow="1"', "a1 b1"),
        ("firstRow", 'w:firstRow="0"', ""),
        ("lastRow", 'w:val="0040"', "a3 b3"),
        ("lastCol", 'w:lastColumn="1"', "b1 b2 b3"),
        ("band1Horz", 'w:firstRow="1"', "a2 b2"),
        ("band2Vert", 'w:val="0000"', "b1 b2 b3"),
        ("band1Horz", 'w:noHBand="1"', ""),
        ("nwCell", 'w:val="00A0"', "a1"),
    ],
)
def test_a_table_styles_conditions_reach_the_right_cells(read, condition, look, hidden):
    part = f'<w:tblStylePr w:type="{condition}"><w:rPr>{WHITE}</w:rPr></w:tblStylePr></w:style>'
    styles = style("Base", kind="table").replace("</w:style>", part) + style("Own", based_on="Base", kind="table")
    rows = (tr(f"a{number}", f"b{number}") for number in (1, 2, 3))
    document = read(tbl(*rows, properties=val("tblStyle", "Own") + f"<w:tblLook {look}/>"), styles=styles)
    assert in_layer(document, Layer.HIDDEN) == hidden.split()


def test_bold_and_italic_follow_the_script_of_the_run(read):
    properties = ("<w:b/>", "<w:bCs/><w:i/>", "<w:bCs/><w:i/><w:rtl/>", "<w:iCs/><w:cs/>")
    [block] = read(p(*(r("word ", one) for one in properties))).blocks
    styles = [(run.style.bold, run.style.italic) for run in block.runs]
    assert styles == [(True, False), (False, True), (True, False), (False, True)]


def test_struck_out_words_leave_the_sentence_that_applies(read):
    document = read(p("We shall ", r("not ", "<w:strike/>"), "pay $", r("500", "<w:dstrike/>"), "750."))
    assert (document.text, in_layer(document, Layer.DELETED)) == ("We shall pay $750.", ["not ", "500"])


RAISED, LOWERED = val("vertAlign", "superscript"), val("vertAlign", "subscript")


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (("10", r("-", RAISED), r("6", RAISED + "<w:b/>"), " m"), "10⁻⁶ m"),
        (("H", r("2", LOWERED), "O"), "H₂O"),
        (("$500", r("1", val("position", 6) + val("sz", 14))), "$500¹"),
        (("CO", r("2", val("position", -6))), "CO₂"),
        (("1", r("st", RAISED)), "1st"),
        (("Room ", r("12", val("position", 1))), "Room 12"),
        ((r("A whole line of 12 words", val("position", 8)),), "A whole line of 12 words"),
    ],
)
def test_raised_and_lowered_figures_do_not_fuse(read, runs, text):
    assert read(p(*runs)).text == text


@pytest.mark.parametrize("name", [deleted("Olsen"), r("Olsen", "<w:vanish/>")])
def test_a_name_that_a_typed_bar_replaces_is_a_failed_redaction(read, name):
    document = read(p("The witness is ", name, "█████", "."))
    assert "failed-redaction" in alarms(document)
    assert "Olsen" not in repr((list(document.blocks), document.warnings))


@pytest.mark.parametrize(
    ("hidden", "severity"),
    [("The fee is 500 euros", "info"), ("Terms", "info"), ("The fee is 50", "warning"), ("fee", "warning")],
)
def test_a_hidden_copy_of_visible_words_is_only_information(read, hidden, severity):
    document = read(p(r(hidden, WHITE)), p("Terms"), p("The fee is 500 euros a month."))
    assert [(one.code, one.severity) for one in document.warnings] == [("hidden-text", severity)]


@pytest.mark.parametrize(
    ("text", "severity"), [("Call \ue012 the office today.", "info"), ("The o\ue012ce is shut.", "warning")]
)
def test_a_private_use_character_has_a_finding(read, text, severity):
    assert [(one.code, one.severity) for one in read(OPENING, p(text)).warnings] == [("garbled-text", severity)]


@pytest.mark.parametrize(
    ("ink", "text"), [("000000", "Ask [redacted]"), ("FFFFFF", "Ask Olsen"), ("auto", "Ask Olsen")]
)
def test_black_on_a_navy_highlight_is_redacted(read, ink, text):
    assert read(p("Ask ", r("Olsen", val("color", ink) + '<w:shd w:val="clear" w:fill="002060"/>'))).text == text
