from inspector.model import Layer
from inspector.model.reasons.revisions import Revision
from tests.formats.docx.building import (
    alarms,
    deleted,
    in_layer,
    inserted,
    lines,
    p,
    r,
    style,
    tbl,
    tr,
)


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
