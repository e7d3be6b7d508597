"""Words that were removed under a bar, and that the file still has elsewhere."""

import pymupdf
import pytest

from tests.formats.pdf.making import BLACK, PROSE, add_content, alarms, new_page, only, read

NAME = "Ottoline Varga"


def with_bar(before="Statement of ", after="", colour=BLACK):
    page = new_page()
    left, width = 72 + pymupdf.get_text_length(before, fontsize=14), pymupdf.get_text_length(NAME, fontsize=14)
    bar = pymupdf.Rect(left, 386, left + width, 404)
    page.insert_text((72, 400), before, fontsize=14)
    page.insert_text((bar.x1, 400), after, fontsize=14)
    page.draw_rect(bar, fill=colour, color=None)
    return page, bar


def bookmark(page, text):
    page.parent.set_toc([[1, text, 1]])


def title(page, text):
    page.parent.set_metadata({"title": text})


def tag(page, text):
    tree = f"<</K<</S/H1/Pg {page.xref} 0 R/ActualText({text})>>>>"
    page.parent.xref_set_key(page.parent.pdf_catalog(), "StructTreeRoot", tree)


@pytest.mark.parametrize("keep", [bookmark, title, tag])
@pytest.mark.parametrize(
    ("before", "after", "stored"),
    [
        ("Statement of ", "", "Statement of {}"),
        ("2.1 Letter from ", " to the board", "Letter from {} to the board"),
        ("", ", second interview", "{}, Second Interview"),
        ("Statement of ", "", "4. Statement of {}"),
    ],
)
def test_a_name_that_survives_is_a_failed_redaction_and_a_secret(keep, before, after, stored, tmp_path):
    page, bar = with_bar(before, after)
    keep(page, stored.format(NAME))
    page.parent.set_metadata({**page.parent.metadata, "author": NAME})
    document = read(page, tmp_path)
    warning = only(document, "failed-redaction")
    assert (warning.reason, warning.boxes[0].x0) == (f"left-in-{keep.__name__}", pytest.approx(bar.x0))
    assert "Varga" not in repr(document)


def test_a_link_that_was_left_on_a_bar_is_a_failed_redaction(tmp_path):
    page, bar = with_bar("Write to ")
    page.insert_link({"kind": pymupdf.LINK_URI, "from": bar, "uri": "mailto:varga@example.org"})
    assert only(read(page, tmp_path), "failed-redaction").reason == "left-in-link"


def comment(page, bar, text):
    page.add_rect_annot(bar).set_info(content=text)


def sticky_note(page, bar, text):
    page.add_text_annot(bar.top_right - (12, 4), text)


def alternative_text(page, bar, text):
    add_content(page, f"/Figure <</Alt({text})>> BDC 0 g {bar.x0} {842 - bar.y1} {bar.width} {bar.height} re f EMC")


@pytest.mark.parametrize("note", [comment, sticky_note, alternative_text])
@pytest.mark.parametrize("text", [NAME, f"Redacted: {NAME}", "varga@example.org", f"Statement of {NAME}"])
def test_a_name_that_is_noted_on_its_bar_is_a_failed_redaction(note, text, tmp_path):
    page, bar = with_bar()
    note(page, bar, text)
    document = read(page, tmp_path)
    assert only(document, "failed-redaction").reason == (
        "left-in-tag" if note is alternative_text else "left-in-comment"
    )
    assert "varga" not in repr(document).lower()


@pytest.mark.parametrize("note", [comment, alternative_text])
@pytest.mark.parametrize("text", ["Personal Data", "Trade Secret", "Black Box", "Exemption 6", "2021-03-04", "ask Jo"])
def test_the_reason_for_a_redaction_is_no_alarm(note, text, tmp_path):
    page, bar = with_bar()
    note(page, bar, text)
    assert alarms(read(page, tmp_path)) == []


@pytest.mark.parametrize("initials", ["O.V.", "OV", "X. Y."])
def test_a_name_that_is_the_replacement_text_of_its_initials_stays_out(initials, tmp_path):
    page, _ = with_bar()
    add_content(page, f"BT /helv 11 Tf 72 300 Td (Then ) Tj /Span <</ActualText({NAME})>> BDC ({initials}) Tj EMC ET")
    document = read(page, tmp_path)
    assert document.text.endswith(f"Then {initials}")
    assert "Varga" not in repr(document)


@pytest.mark.parametrize(("width", "colour", "redacted"), [(0, 0.5, True), (0, 1, False), (300, 0.5, False)])
def test_black_on_navy_is_redacted_on_a_highlight_and_not_on_a_band(width, colour, redacted, tmp_path):
    page, bar = with_bar(colour=(0, 0, colour))
    page.draw_rect((bar.x0, bar.y0 - 2, bar.x1 + width, bar.y1 + 2), fill=(0, 0, colour), color=None)
    page.insert_text((bar.x0, 400), NAME, fontsize=14)
    assert read(page, tmp_path).text.endswith("[redacted]" if redacted else NAME)


def test_a_button_with_a_link_is_no_redaction(tmp_path):
    page, bar = with_bar("Press ")
    page.insert_text((bar.x0 + 8, 400), "Order now", fontsize=14, color=(1, 1, 1))
    page.insert_link({"kind": pymupdf.LINK_URI, "from": bar, "uri": "https://example.org/order"})
    assert alarms(read(page, tmp_path)) == []


@pytest.mark.parametrize(
    "stored",
    [
        "Statement of",
        "Statement of [redacted]",
        "Statement of the carrier",
        "Table of contents and so on",
        "Statement of " + PROSE[::-1],
        "Another chapter",
    ],
)
def test_an_ordinary_bookmark_is_no_alarm(stored, tmp_path):
    page, _ = with_bar()
    bookmark(page, stored)
    assert alarms(read(page, tmp_path)) == []


def test_a_pale_box_beside_a_heading_is_no_redaction(tmp_path):
    page, _ = with_bar(colour=(0.9, 0.9, 0.9))
    bookmark(page, f"Statement of {NAME}")
    assert alarms(read(page, tmp_path)) == []


def test_the_name_is_masked_although_its_page_was_not_asked_for(tmp_path):
    page, _ = with_bar()
    document = page.parent
    title(page, f"Statement of {NAME}")
    document.new_page().insert_text((72, 100), PROSE[:60])
    assert read(document[0], tmp_path, pages="2").metadata.title == "Statement of [redacted]"
