import docx
import pytest
from PySide6.QtWidgets import QFileDialog

from tests.formats.docx.building import p, packed, parts
from tests.formats.mail.building import message, zipped
from tests.formats.pdf.making import new_page, scanned
from tests.formats.xlsx.workbooks import needs_libreoffice
from tests.gui.review.reviewing import SECRET, faulty_pdf
from tests.gui.user import OFFSCREEN, rows_of

pytestmark = OFFSCREEN
TERMS = faulty_pdf(hidden=["Pay the other account"], redacted=True)


def titles(user):
    return [row[0] for row in rows_of(user.panes.parts)]


@pytest.fixture
def mail(user, tmp_path):
    archive = zipped({"tool.bin": bytes(range(256)), "../notes.md": b"# Notes\n\nThe oven is lit at four."})
    (path := tmp_path / "mail.eml").write_bytes(message(files={"papers.zip": archive, "terms.pdf": TERMS}).as_bytes())
    return user.open(path)


def test_an_attachment_unfolds_into_its_parts_and_attachments(mail):
    assert titles(mail) == ["Flour", "papers.zip", "terms.pdf"]
    mail.go_to("papers.zip")
    mail.press("Right", "Down", "Down", "Right", "Down", "Right")
    assert titles(mail) == [
        "Flour",
        "papers.zip",
        "tool.bin",
        "../notes.md",
        "Notes",
        "# Notes",
        "The oven is lit at four.",
        "terms.pdf",
    ]
    assert mail.reference == "attachment:1/attachment:2/section:1"
    assert ["Attachment", "../notes.md"] in rows_of(mail.panes.metadata)
    mail.press("Left", "Left", "Left", "Left", "Left")
    assert titles(mail) == ["Flour", "papers.zip", "terms.pdf"]


def test_findings_lead_into_attachments_and_to_their_pages(mail):
    page, places = mail.panes.page, []
    assert not page.isVisible()
    for _ in range(3):
        mail.press("F8")
        places.append((mail.reference, titles(mail)[mail.panes.parts.currentIndex().row()]))
    assert places == [
        ("attachment:1/attachment:1/document", "tool.bin"),
        ("attachment:2/page:1", "Page 1"),
        ("attachment:2/page:2", "Page 2"),
    ]
    mail.wait(lambda: page.view.images.whole)
    assert page.number.text() == "2 / 2"
    assert SECRET not in mail.visible_text()
    mail.go_to("Flour")
    assert page.isVisible()
    assert not page.view.images.whole


@pytest.mark.parametrize("title", ["Markdown", "Chunks"])
def test_the_other_tabs_follow_past_an_attachment_without_text(mail, title):
    mail.go_to("terms.pdf")
    mail.switch_to(title)
    mail.wait(lambda: mail.view.row_model)
    mail.click_text("The buyer pays")
    assert mail.reference == "attachment:2/page:1"


def test_an_attachment_is_saved_byte_for_byte_under_a_safe_name(mail, tmp_path, monkeypatch):
    assert not mail.action("Save attachment…").isEnabled()
    assert mail.find("oven") == "1 of 1"
    proposals = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _, __, path, ___: proposals.append(path) or (path, ""))
    mail.choose("Save attachment…")
    mail.wait((tmp_path / "notes.md").exists)
    assert proposals == [str(tmp_path / "notes.md")]
    assert (tmp_path / "notes.md").read_bytes() == b"# Notes\n\nThe oven is lit at four."


def test_an_attached_scan_is_recognised_and_stays_so_after_a_reload(user, tmp_path):
    scan = scanned(new_page("The warehouse opens at seven. Late deliveries wait outside the gate.")).parent.tobytes()
    (path := tmp_path / "scans.zip").write_bytes(zipped({"scan.pdf": scan}))
    user.open(path)
    assert user.panes.banner.button.text() == "Recognise 1 page"
    user.panes.banner.button.click()
    assert "warehouse opens" in user.wait_for_the_work().visible_text()
    user.press("F5")
    assert "warehouse opens" in user.wait_for_the_work().visible_text()


@needs_libreoffice
def test_an_attached_word_file_gets_pages_of_its_own(user, tmp_path):
    word = packed(parts(p("The loaves cool on the rack.")))
    (path := tmp_path / "mail.eml").write_bytes(message(files={"bread.docx": word}).as_bytes())
    user.open(path).go_to("bread.docx")
    user.wait(user.panes.show_pages.isVisible)
    user.panes.show_pages.click()
    view = user.panes.page.view
    user.wait(lambda: view.images.whole)
    assert [(one.part, one.block) for one in view.page.printed] == [(1, 0)]


def test_slides_are_listed_by_number_and_title(user, samples):
    user.open(samples / "store-update.pptx")
    assert user.panes.trees.tabText(0) == "Slides"
    *shown, hidden = titles(user)
    assert ([title.split()[0] for title in shown], hidden) == (["1.", "2.", "3."], "Slide 4")


def test_a_warning_names_its_attachment_as_the_tree_does(mail):
    assert [row[1] for row in rows_of(mail.panes.warnings)] == ["tool.bin", "terms.pdf, page 1", "terms.pdf, page 2"]


def test_the_original_layer_is_shown_for_one_page_and_not_for_others_of_its_number(user, tmp_path):
    lines = {"a.pdf": "The warehouse opens at seven each day.", "b.pdf": "The bakery closes at noon on Sunday."}
    scans = {name: scanned(new_page(line)).parent.tobytes() for name, line in lines.items()}
    (path := tmp_path / "scans.zip").write_bytes(zipped(scans))
    user.open(path).press("Ctrl+R")
    user.wait_for_the_work().go_to("a.pdf")
    user.choose("Original text layer")
    assert [words in user.visible_text() for words in ("warehouse", "bakery")] == [False, True]
    user.choose("Original text layer")
    assert "warehouse" in user.visible_text()


def test_speaker_notes_are_told_from_a_slides_own_text(user, samples):
    model = user.open(samples / "store-update.pptx").view.row_model
    remarks = [model.row(at).remark for at in model.walk(model.first(0, 0))]
    assert 0 < remarks.count("Speaker notes") < len(remarks) / 2


def test_a_warning_stays_in_view_when_the_text_gets_narrower(user, tmp_path):
    """As it does when an attachment's page appears beside it."""
    document = docx.Document()
    document.add_paragraph("The quotation holds until the end of April. " * 22)
    document.add_paragraph().add_run("We would go lower.").font.hidden = True
    document.save(tmp_path / "offer.docx")
    user.open(tmp_path / "offer.docx")
    user.press("F8")
    user.view.resize(250, user.view.height())
    assert "We would go lower." in user.visible_text()
