import pymupdf
import pytest

import inspector
from inspector.formats.pdf.earlier import losses
from tests.formats.pdf.making import AT, BAR, BLACK, OTHER, PROSE, alarms, new_page, only, saved, scanned

NAME = "Ottoline Varga"
LOCKED = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "boss", "user_pw": "open"}


def statement():
    page = new_page()
    page.insert_text(AT, NAME)
    document = page.parent
    document.set_metadata({"title": f"Statement of {NAME}"})
    document.new_page().insert_text(AT, OTHER[:60])
    return document[0]


def save_again(path, *changes, **options):
    for change in changes:
        with pymupdf.open(path) as document:
            document.authenticate("open")
            change(document)
            document.save(path, incremental=True, encryption=pymupdf.PDF_ENCRYPT_KEEP, **options)
    return inspector.check(path, isolate=False, password="open")


def redact(document):
    page = document[0]
    page.add_redact_annot(BAR, fill=BLACK)
    page.apply_redactions()


def add_line(document):
    document[0].insert_text((72, 600), "Approved by the clerk")


def add_field(value):
    def change(document):
        field = pymupdf.Widget()
        field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "sum", value
        field.rect = pymupdf.Rect(72, 500, 300, 520)
        document[0].add_widget(field)

    return change


def fill_in(document):
    page = document[0]
    field = page.first_widget
    field.field_value = "1,250"
    field.update()


def move_page(document):
    document.fullcopy_page(0)
    document.delete_page(0)


@pytest.mark.parametrize(
    ("first", "later"),
    [({}, {}), (LOCKED, {}), ({"use_objstms": True}, {"use_objstms": True})],
    ids=["plain", "encrypted", "object streams"],
)
def test_a_name_that_a_later_save_removed_is_reported_and_masked(first, later, tmp_path):
    report = save_again(saved(statement(), tmp_path, **first), add_line, redact, add_line, **later)
    assert "2 words from page 1" in only(report, "earlier-version").message
    assert report.metadata.title == "Statement of [redacted]"
    assert "Varga" not in repr(report)


def test_a_removed_page_is_reported(tmp_path):
    report = save_again(saved(statement(), tmp_path), lambda document: document.delete_page(1))
    assert "a page that was removed" in only(report, "earlier-version").message


@pytest.mark.parametrize(
    "changes",
    [
        [lambda document: document[0].insert_text((72, 600), "Pay nothing"), lambda document: document.delete_page(0)],
        [add_field("9,900"), fill_in],
        [lambda document: document[0].add_text_annot(AT, "Too dear"), lambda made: made.bake()],
        [lambda document: document[0].draw_rect(BAR, fill=BLACK), redact],
    ],
    ids=["page of a middle save", "changed value", "removed comment", "mended redaction"],
)
def test_other_losses_are_reported(changes, tmp_path):
    assert "earlier-version" in alarms(save_again(saved(statement(), tmp_path), *changes))


@pytest.mark.parametrize(
    "changes",
    [
        [add_line],
        [add_field(""), fill_in],
        [add_field("0.00"), fill_in, lambda document: document.bake()],
        [lambda document: document[0].add_text_annot(AT, "Agreed")],
        [lambda document: document[0].set_rotation(90)],
        [lambda document: document[0].clean_contents()],
        [move_page],
        [lambda document: document.fullcopy_page(0), lambda document: document.delete_page(2)],
        [lambda document: document.embfile_add("old.pdf", new_page("Another file").parent.tobytes())],
    ],
    ids=["added", "filled", "flattened", "commented", "turned", "rewritten", "moved", "copy removed", "attached"],
)
def test_a_save_that_loses_no_text_raises_nothing(changes, tmp_path):
    report = save_again(saved(statement(), tmp_path), *changes)
    assert not {"earlier-version", "not-verified"} & {warning.code for warning in report.warnings}
    assert report.metadata.title == f"Statement of {NAME}"


def test_text_that_became_a_picture_is_still_shown(tmp_path):
    def flatten(document):
        page = document[0]
        picture = page.get_pixmap(dpi=150)
        page.add_redact_annot(page.rect)
        page.apply_redactions()
        page.insert_image(page.rect, pixmap=picture)

    assert "earlier-version" not in alarms(save_again(saved(statement(), tmp_path), flatten))


@pytest.mark.parametrize("name_removed", [True, False])
def test_a_scan_that_was_replaced_is_read_for_words_that_are_gone(name_removed, tmp_path):
    source = new_page(PROSE[:80])
    source.insert_text(AT, NAME)
    page = scanned(source)
    page.parent.set_metadata({"title": NAME})
    if name_removed:
        source.draw_rect(BAR, fill=BLACK)

    def replace(document):
        again = source.get_pixmap(dpi=120).tobytes("jpeg", jpg_quality=70)
        document[0].replace_image(document[0].get_images()[0][0], stream=again)

    report = save_again(saved(page, tmp_path), replace)
    assert ("earlier-version" in alarms(report), report.metadata.title != NAME) == (name_removed, name_removed)


def test_only_pages_that_a_save_touched_are_read(tmp_path, monkeypatch):
    indexes, stored_lines = [], losses.stored_lines
    monkeypatch.setattr(losses, "stored_lines", lambda made, index: indexes.append(index) or stored_lines(made, index))
    path = saved(statement(), tmp_path)
    save_again(path)
    assert indexes == []
    save_again(path, add_line)
    assert set(indexes) == {0}
