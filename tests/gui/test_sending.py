import pymupdf
import pytest
from PySide6.QtGui import QTextCharFormat

from inspector.gui.text import styles
from inspector.gui.text.rows import WarningRow
from tests.formats.docx.building import deleted, inserted, note, p, packed, parts, r, reference
from tests.formats.mail.building import message
from tests.gui.review.reviewing import SECRET, faulty_pdf
from tests.gui.user import OFFSCREEN, rows_of

pytestmark = OFFSCREEN
START, END = '<w:commentRangeStart w:id="7"/>', '<w:commentRangeEnd w:id="7"/>'
RESTYLED = '<w:b/><w:rPrChange w:id="9" w:author="Cem"><w:rPr/></w:rPrChange>'


def reviewed_word_file():
    body = (
        p(
            "The price is ",
            deleted("90"),
            inserted("80"),
            " euros for ",
            START,
            "each sack",
            END,
            reference("comment", 7),
        )
        + p(r("Delivery is free.", RESTYLED))
        + p("Thank you.", r(" We can go lower.", "<w:vanish/>"))
    )
    comments = note("comment", 7, p("Of rye too?"), attributes='w:author="Bea"')
    return packed(parts(body, comments=comments) | {"_xmlsignatures/sig1.xml": "<Signature/>"})


def signed_pdf(path):
    """It has a failed redaction, a signed and an empty signature field, and was saved twice."""
    path.write_bytes(faulty_pdf(redacted=True))
    document = pymupdf.open(path)
    signed = f"<</FT/Sig/T(a)/V<</ByteRange[0 1 2 3]/Contents<00>/Name({SECRET} and Ines)>>>>"
    document.xref_set_key(document.pdf_catalog(), "AcroForm", f"<</Fields[<</Kids[{signed}]>><</FT/Sig/T(b)>>]>>")
    document.saveIncr()
    return path


def listed(user):
    user.press("Ctrl+5")
    tab = user.panes.tabs.sending
    user.wait(lambda: not tab.task.busy)
    return rows_of(tab.table)


@pytest.fixture
def word(user, tmp_path):
    (tmp_path / "offer.docx").write_bytes(reviewed_word_file())
    return user.open(tmp_path / "offer.docx")


def test_all_that_a_word_file_carries_is_listed(word):
    rows = dict(listed(word))
    assert (rows["Hidden text"], rows["Tracked changes and struck-out text"]) == ("1", "2")
    assert rows["Attachments"] == rows["Earlier versions"] == "None found"
    assert rows.keys() >= {
        "[Comment by Bea] Of rye too?",
        "Ann: tracked changes",
        "Bea: wrote comments",
        "Cem: tracked changes",
        "1 digital signature: present, not validated.",
    }


def test_an_item_leads_into_the_text_and_the_list_to_the_repair(word):
    listed(word)
    tab = word.panes.tabs.sending
    word.click_row(tab.table, "Of rye too?")
    word.press("Return")
    assert word.view.isVisible()
    assert word.view.hasFocus()
    assert word.session.contents.block(word.session.location).kind == "comment"
    listed(word)
    tab.repair.click()
    assert len(word.window.tab.repairs.dialog.ticks) == 3


def test_changes_and_a_comments_anchor_are_marked_in_the_text_and_get_no_card(word):
    rows = [one.row for one in word.view.rows()]
    assert not any(isinstance(row, WarningRow) for row in rows)
    display = next(row for row in rows if row.layouts).layouts[0].display
    block = word.session.contents.parts[0].blocks[0]
    marked = {display.text[a:b]: look for a, b, look in styles.formats(block, display, 0, 100, raw=False)}
    assert list(marked) == ["90", "80", "each sack"]
    assert marked["90"].fontStrikeOut()
    assert marked["80"].fontUnderline()
    assert marked["each sack"].underlineStyle() is QTextCharFormat.UnderlineStyle.DashUnderline


def test_a_pdfs_signature_and_earlier_save_are_listed_without_its_secret(user, tmp_path):
    rows = dict(listed(user.open(signed_pdf(tmp_path / "terms.pdf"))))
    assert rows["Text under redactions"] == rows["Digital signatures"] == "1"
    assert "1 earlier save is still inside the file." in rows
    assert "1 digital signature by [redacted] and Ines: present, not validated." in rows


def test_what_attachments_carry_is_listed_under_their_names(user, tmp_path):
    files = {"offer.docx": reviewed_word_file(), "tool.bin": bytes(range(256))}
    (tmp_path / "mail.eml").write_bytes(message(files=files).as_bytes())
    rows = dict(listed(user.open(tmp_path / "mail.eml")))
    assert (rows["Attachments"], rows["Not checked"]) == ("2", "1")
    assert rows["Bea: wrote comments"] == "offer.docx"
    assert "cannot be repaired here" in user.panes.tabs.sending.advice.text()


def test_a_plain_file_carries_nothing(user, samples):
    assert {number for _, number in listed(user.open(samples / "return-policy.txt"))} == {"None found"}


def test_a_heading_counts_the_places_that_are_not_listed_one_by_one(user, tmp_path):
    (tmp_path / "a.docx").write_bytes(packed(parts("".join(p("It costs ", deleted(f"{n}")) for n in range(70)))))
    rows = listed(user.open(tmp_path / "a.docx"))
    assert len(rows) < 70
    assert dict(rows)["Tracked changes and struck-out text"] == "70"


def test_the_repair_warns_of_a_signature_before_it_starts(user, tmp_path):
    user.open(signed_pdf(tmp_path / "terms.pdf")).choose("Save a repaired copy…")
    assert "the signature will not hold" in user.window.tab.repairs.dialog.detail.text()
