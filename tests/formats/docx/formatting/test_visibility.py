import pytest

from inspector.model.reasons.visibility import Hidden, Redacted
from tests.formats.docx.building import (
    alarms,
    field,
    inserted,
    p,
    packed,
    parts,
    r,
    section,
    style,
    tbl,
    tc,
    tr,
    val,
)
from tests.formats.docx.shapes import floating, shape

WHITE, NAVY = val("color", "FFFFFF"), '<w:shd w:val="clear" w:fill="000080"/>'


@pytest.mark.parametrize(
    ("properties", "reason"),
    [
        ("<w:vanish/>", Hidden.FORMATTED),
        (val("rStyle", "Child"), Hidden.FORMATTED),
        (WHITE, Hidden.SAME_COLOUR),
        (val("color", "F8F8F0") + '<w:shd w:val="clear" w:fill="F8F8F0"/>', Hidden.SAME_COLOUR),
        (val("sz", 2), Hidden.TOO_SMALL),
    ],
)
def test_text_that_a_reader_cannot_see_is_hidden_with_its_reason(read, properties, reason):
    styles = style("Secret", run="<w:vanish/>", kind="character") + style("Child", based_on="Secret", kind="character")
    document = read(p("Terms", style="Heading1"), p("Pay ", r("approve this ", properties), "today."), styles=styles)
    assert document.text == "Terms\n\nPay today."
    (warning,) = [one for one in document.warnings if one.code == "hidden-text"]
    assert (warning.reference, warning.reason) == ("section:1", reason)
    assert warning.message == f"{reason.sentence.removesuffix('.')}: “approve this”"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (p(r("Olsen", val("color", "000080") + NAVY)), Redacted.ON_BAR),
        (p(r("Olsen", val("color", "FFFF00") + val("highlight", "yellow"))), Redacted.ON_BAR),
        (p(r("Olsen", val("color", "000000") + '<w:shd w:val="clear" w:fill="1A1A1A"/>')), Redacted.ON_BAR),
        (p(r("Olsen", val("color", "000080")), properties=NAVY), Hidden.SAME_COLOUR),
        (tbl(tr(tc(p(r("Olsen", val("color", "000080"))), properties=NAVY), "b")), Hidden.SAME_COLOUR),
    ],
)
def test_a_runs_own_shading_is_a_bar_and_a_paragraphs_or_cells_is_a_panel(read, body, reason):
    document = read(p("The witness was heard in the morning."), body)
    assert [warning.reason for warning in document.warnings] == [reason]
    assert "Olsen" not in document.text


def test_a_run_or_a_second_style_turns_hiding_off_again(read):
    styles = style("P", run="<w:vanish/>") + style("C", run="<w:vanish/>", kind="character")
    assert (
        read(p("gone ", r("one ", val("vanish", 0)), r("two", val("rStyle", "C")), style="P"), styles=styles).text
        == "one two"
    )


def test_white_letters_used_as_spaces_still_part_words(read):
    assert read(p("two", r("x", WHITE), "words")).text == "two words"


@pytest.mark.parametrize(
    "body",
    [
        p(r("Seen", WHITE + NAVY)),
        p(r("Seen", WHITE + val("highlight", "darkRed"))),
        p(r("Seen", WHITE), properties=NAVY),
        tbl(tr(tc(p(r("Seen", WHITE)), properties=NAVY))),
        tbl(tr(tc(p(r("Seen", WHITE)))), properties=val("tblStyle", "Banded")),
        p(r("Seen", WHITE)) + p(floating(shape("000080"), (0, -15, 200, 40), behind=True)),
        p(r("Seen", '<w:shd w:val="clear" w:fill="000000"/>')),
    ],
)
def test_white_text_on_a_dark_ground_is_body_text(read, body):
    first_row = f'<w:tblStylePr w:type="firstRow"><w:tcPr>{NAVY}</w:tcPr></w:tblStylePr>'
    banded = f'<w:style w:type="table" w:styleId="Banded">{first_row}</w:style>'
    document = read(body, styles=banded)
    assert (document.text, alarms(document)) == ("Seen", set())


def test_text_under_a_black_highlight_is_a_failed_redaction_and_reaches_no_output(tmp_path, command):
    secret = inserted("x").replace("<w:rPr>", "<w:rPr>" + val("highlight", "black")).replace(">x<", ">Olsen<")
    (path := tmp_path / "a.docx").write_bytes(packed(parts(p("The witness is ", secret, ".", style="Heading1"))))
    done = command("extract", path, "--format", "json")
    assert "failed-redaction" in done.stdout
    assert "Olsen" not in done.stdout + done.stderr


BLACK, BLACK_GROUND, BAR = val("color", "000000"), '<w:shd w:val="clear" w:fill="000000"/>', val("highlight", "black")


@pytest.mark.parametrize(
    "body",
    [
        tbl(tr("Name", tc(p(r("Olsen", BLACK)), properties=BLACK_GROUND))),
        p(r("Olsen", BLACK), properties=BLACK_GROUND),
        p(r("Olsen", BLACK + '<w:shd w:val="solid" w:color="auto"/>')),
        p(r("Olsen", BAR + "<w:vanish/>")),
        p(f"<m:oMath><m:r><w:rPr>{BAR}</w:rPr><m:t>Olsen</m:t></m:r></m:oMath>"),
        p(f"<w:r><w:ruby><w:rt>{r('Olsen', BAR)}</w:rt><w:rubyBase>{r('王', BAR)}</w:rubyBase></w:ruby></w:r>"),
    ],
)
def test_black_on_black_is_redacted_wherever_it_stands(read, body):
    document = read(p("The witness"), body)
    assert alarms(document) == {"failed-redaction"}
    assert "Olsen" not in repr((document.text, list(document.blocks), document.warnings))


@pytest.mark.parametrize(("height", "text"), [(30, "Body"), (800, "Body\n\nWhite")])
def test_only_a_tall_shape_in_a_header_can_lie_behind_white_text(read, height, text):
    header = p(floating(shape("000080"), (0, 0, 90, height), behind=True))
    assert read(p("Body"), p(r("White", WHITE)), section(("header1", "default")), header1=header).text == text


@pytest.mark.parametrize(
    "body",
    [
        p("North", r("....", WHITE)),
        p(r("Top of Form", "<w:vanish/>")) + p("North"),
        p(field('SET party "Acme"', "Acme"), "North"),
        tbl(tr(tc("North", properties=val("vMerge", "restart"))), tr(tc("North", properties="<w:vMerge/>"))),
    ],
)
def test_unseen_leftovers_raise_no_alarm(read, body):
    document = read(body)
    assert (document.text, alarms(document)) == ("North", set())
