from inspector.model import Layer
from tests.formats.docx.building import (
    in_layer,
    lines,
    note,
    p,
    reference,
    section,
    tbl,
    tc,
    tr,
    val,
)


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


def test_comments_raise_one_finding_for_the_file(read):
    comments = note("comment", 1, p("Too low."), attributes='w:author="Ann"') + note("comment", 2, p("Agreed."))
    document = read(p("The fee is ten euros.", reference("comment", 1)), comments=comments)
    assert [(one.code, one.severity, one.message) for one in document.warnings] == [
        ("comments", "info", "The file carries 2 comments.")
    ]
