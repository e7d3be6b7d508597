import pytest

from inspector.model import Layer
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.visibility import Hidden, Redacted
from tests.formats.docx.building import (
    alarms,
    code,
    deleted,
    drawing,
    field,
    in_layer,
    inserted,
    lines,
    mark,
    note,
    p,
    packed,
    parts,
    r,
    reference,
    section,
    style,
    tbl,
    tc,
    tr,
    val,
)

WHITE, NAVY = val("color", "FFFFFF"), '<w:shd w:val="clear" w:fill="000080"/>'


def test_insertions_and_moves_count_and_deletions_have_their_layer(read):
    moved = f"<w:moveFrom>{r('Pay now. ')}</w:moveFrom>", f"<w:moveTo>{r(' Pay now.')}</w:moveTo>"
    document = read(p(moved[0], "The fee is ", deleted("ninety"), inserted("forty"), " euros.", moved[1]))
    assert document.text == "The fee is forty euros. Pay now."
    assert in_layer(document, Layer.DELETED) == ["Pay now. ", "ninety"]
    messages = {warning.reason: warning.message for warning in document.warnings}
    assert list(messages) == [Revision.MOVED_FROM, Revision.DELETED, Revision.INSERTED, Revision.MOVED_TO]
    assert messages[Revision.DELETED] == "The text is a tracked deletion (Ann): “ninety”"


def test_a_deleted_paragraph_mark_joins_two_paragraphs(read):
    document = read(p("The fee is ", properties="<w:rPr><w:del/></w:rPr>"), p("forty euros."), p("Next."))
    assert (lines(document), alarms(document)) == (["The fee is forty euros.", "Next."], {"tracked-changes"})


def test_joined_paragraphs_each_keep_what_their_style_hides(read):
    body = p("Seen", properties="<w:rPr><w:del/></w:rPr>"), p("unseen", style="Secret")
    assert read(*body, styles=style("Secret", run="<w:vanish/>")).text == "Seen"


def test_a_deleted_row_leaves_the_text(read):
    assert read(tbl(tr("a", "b"), tr("old", "row", properties="<w:del/>"), tr("c", "d"))).text == "a | b\nc | d"


def test_a_change_of_formatting_alone_is_pending_too(read):
    document = read(p(r("Plain", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>")))
    assert (document.text, alarms(document)) == ("Plain", {"tracked-changes"})


@pytest.mark.parametrize(
    ("properties", "reason"),
    [
        ("<w:vanish/>", Hidden.FORMATTED),
        (val("rStyle", "Child"), Hidden.FORMATTED),
        (WHITE, Hidden.SAME_COLOUR),
        (val("color", "F0F0E0") + '<w:shd w:val="clear" w:fill="F0F0E0"/>', Hidden.SAME_COLOUR),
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
        p(r("Seen", WHITE)) + p(drawing("<wps:wsp/>", behind=True)),
        p(r("Seen", '<w:shd w:val="clear" w:fill="000000"/>')),
    ],
)
def test_white_text_on_a_dark_ground_is_body_text(read, body):
    banded = (
        f'<w:style w:type="table" w:styleId="Banded"><w:tblStylePr><w:tcPr>{NAVY}</w:tcPr></w:tblStylePr></w:style>'
    )
    document = read(body, styles=banded)
    assert (document.text, alarms(document)) == ("Seen", set())


def test_text_under_a_black_highlight_is_a_failed_redaction_and_reaches_no_output(tmp_path, command):
    secret = inserted("x").replace("<w:rPr>", "<w:rPr>" + val("highlight", "black")).replace(">x<", ">Olsen<")
    (path := tmp_path / "a.docx").write_bytes(packed(parts(p("The witness is ", secret, ".", style="Heading1"))))
    done = command("extract", path, "--format", "json")
    assert "failed-redaction" in done.stdout
    assert "Olsen" not in done.stdout + done.stderr


def test_notes_and_comments_end_their_section(read):
    first = p("Fee", reference("footnote", 7), " and tax", reference("endnote", 1), reference("comment", 0))
    document = read(
        p("One", style="Heading1"),
        first,
        p("More."),
        p("Two", style="Heading1"),
        tbl(tr(tc(p("Cell", reference("footnote", 3))), "b")),
        footnotes=note("footnote", 0, p("____"), attributes='w:type="separator"')
        + note("footnote", 3, p("Later."))
        + note("footnote", 7, p("<w:r><w:footnoteRef/></w:r>", " Net."), p("Of tax.")),
        endnotes=note("endnote", 1, p("See annex.")),
        comments=note("comment", 0, p("Too high?"), attributes='w:author="Ann"'),
    )
    assert [part.text for part in document.parts] == [
        "One\n\nFee[1] and tax[i]\n\nMore.\n\n[1] Net.\nOf tax.\n\n[i] See annex.\n\n[Comment by Ann] Too high?",
        "Two\n\nCell[2] | b\n\n[2] Later.",
    ]
    assert "Too high?" in in_layer(document, Layer.NOTE)


def test_note_marks_follow_each_sections_settings(read):
    settings = f"<w:footnotePr>{val('numFmt', 'lowerLetter')}{val('numRestart', 'eachSect')}</w:footnotePr>"
    body = (
        p("A", reference("footnote", 1), properties=section()),
        p("B", reference("footnote", 2)),
        section(extra=settings),
    )
    assert lines(read(*body, footnotes=note("footnote", 1, p("x")) + note("footnote", 2, p("y"))))[:2] == [
        "A[1]",
        "B[a]",
    ]


def test_a_note_goes_with_its_deleted_mark_and_one_without_a_mark_is_hidden(read):
    notes = "".join(note("footnote", key, p(text)) for key, text in enumerate(("Old.", "Kept.", "Orphan.")))
    document = read(p("Fee", f"<w:del>{reference('footnote', 0)}</w:del>", reference("footnote", 1)), footnotes=notes)
    assert lines(document) == ["Fee[1]", "[1] Kept."]
    assert (in_layer(document, Layer.DELETED), in_layer(document, Layer.HIDDEN)) == (["Old."], ["Orphan."])


def test_notes_that_refer_to_each_other_are_read_once(read):
    notes = note("footnote", 1, p("One", reference("footnote", 1), reference("endnote", 1)))
    document = read(
        p("Fee", reference("footnote", 1)),
        footnotes=notes,
        endnotes=note("endnote", 1, p("Two", reference("footnote", 1))),
    )
    assert (document.text.count("One"), document.text.count("Two")) == (1, 1)


def test_each_header_and_footer_stands_once_without_page_numbers(read):
    footer = p("Confidential\tPage ", field("PAGE", "3"), " of ", field("NUMPAGES", "9")) + p(
        "- ", field("PAGE", "3"), " -"
    )
    body = (
        p("One", properties=section(("header1", "default"), ("footer1", "default"))),
        p("Two"),
        section(("header2", "default")),
    )
    document = read(*body, header1=p("Acme", style="Heading1"), header2=p("Acme"), footer1=footer)
    assert [(part.reference, part.text) for part in document.parts] == [
        ("document", "Acme\n\nConfidential\n\nOne\n\nTwo")
    ]


@pytest.mark.parametrize(("switch", "text"), [("<w:titlePg/>", "Cover\n\nBody"), ("", "Body")])
def test_a_first_page_header_counts_only_where_it_is_switched_on(read, switch, text):
    document = read(p("Body"), section(("header1", "first"), extra=switch), header1=p("Cover"))
    assert (document.text, alarms(document)) == (text, set())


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


@pytest.mark.parametrize(("height", "text"), [(40, "Body"), (800, "Body\n\nWhite")])
def test_only_a_tall_shape_in_a_header_can_lie_behind_white_text(read, height, text):
    header = p(drawing("<wps:wsp/>", (90, height), behind=True))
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


def test_a_field_whose_code_spans_paragraphs_gives_only_its_result(read):
    first = p(mark("begin"), code("IF "), field("MERGEFIELD paid", "Y"), code('= "Y" "Thanks'), "<w:r><w:tab/></w:r>")
    assert lines(read(first, p(code('again"'), mark("separate"), "Thanks"), p("again", mark("end")))) == [
        "Thanks",
        "again",
    ]
