import zlib

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

import inspector
from inspector.formats.pdf.document.metadata import iso_date
from inspector.formats.pdf.reader import PdfReader
from inspector.model import DocumentReadError, EncryptedDocumentError, Options, Severity
from tests.formats.pdf.making import (
    AT,
    BAR,
    BLACK,
    OTHER,
    PROSE,
    SECRET,
    add_content,
    alarms,
    new_page,
    only,
    read,
    saved,
    shows,
    words,
)


def opened(path, **settings):
    return inspector.extract(path, isolate=False, ocr="never", **settings)


def rewritten(path, change):
    path.write_bytes(change(path.read_bytes()))
    return path


def test_properties_come_with_iso_dates_version_and_language(tmp_path):
    page = new_page()
    page.parent.set_metadata({"title": "Terms", "author": "Ада", "creationDate": "D:20240229133000+01'00'"})
    page.parent.set_language("en-GB")
    about = read(page, tmp_path).metadata
    assert (about.title, about.author, about.version) == ("Terms", "Ада", "1.7")
    assert (about.created, about.modified, about.language[:2]) == ("2024-02-29T13:30:00+01:00", None, "en")


def test_properties_are_read_from_xmp_where_there_are_no_others(tmp_path):
    page = new_page()
    page.parent.set_xml_metadata(
        '<rdf:RDF xmlns:rdf="r" xmlns:dc="d" xmlns:xmp="x"><rdf:Description xmp:CreateDate="2023-05-01T08:00:00Z">'
        "<dc:title><rdf:Alt><rdf:li>Terms &amp; prices</rdf:li></rdf:Alt></dc:title></rdf:Description></rdf:RDF>"
    )
    about = read(page, tmp_path).metadata
    assert (about.title, about.created) == ("Terms & prices", "2023-05-01T08:00:00+00:00")


@pytest.mark.parametrize(
    ("stated", "iso"),
    [
        ("D:2021", "2021"),
        ("D:20210304", "2021-03-04"),
        ("20210304101112", "2021-03-04T10:11:12"),
        ("D:20210304101112Z00'00'", "2021-03-04T10:11:12+00:00"),
        ("D:20210304101112-05'30", "2021-03-04T10:11:12-05:30"),
        ("D:20211304", None),
        ("last Tuesday", None),
    ],
)
def test_a_date_is_no_more_exact_than_the_file_states_it(stated, iso):
    assert iso_date(stated) == iso


@given(st.text("D:0123456789+-Z'T ", max_size=24))
def test_no_date_is_too_odd_to_be_refused_quietly(stated):
    assert (iso_date(stated) or "0")[0].isdigit()


def test_pages_have_their_labels(tmp_path):
    document = new_page().parent
    for _ in range(3):
        document.new_page()
    document.set_page_labels(
        [{"startpage": 0, "style": "r"}, {"startpage": 2, "style": "D", "prefix": "A-", "firstpagenum": 7}]
    )
    assert [page.label for page in read(document[0], tmp_path).pages] == ["i", "ii", "A-7", "A-8"]


def test_a_password_is_asked_for_only_where_a_reader_needs_one(tmp_path):
    locked = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "boss"}
    assert words(opened(saved(new_page(), tmp_path, **locked))) == PROSE
    path = saved(new_page(), tmp_path, user_pw="пароль", **locked)
    assert words(opened(path, password="пароль")) == PROSE
    for password, cause in ((None, "needs a password"), ("guess", "is wrong")):
        with pytest.raises(EncryptedDocumentError, match=cause):
            opened(path, password=password)


def test_an_xfa_form_is_reported_as_unread(tmp_path):
    page = new_page()
    page.parent.xref_set_key(page.parent.pdf_catalog(), "AcroForm", "<</XFA []>>")
    warning = only(read(page, tmp_path), "unread-content")
    assert ("XFA" in warning.message, warning.reference) == (True, "document")


def test_embedded_and_pinned_files_are_read_and_a_programs_settings_are_only_listed(tmp_path):
    page = new_page()
    page.parent.embfile_add("a", b"/CompressPages true", ufilename="Press Quality.joboptions")
    page.parent.embfile_add("b", b"Oats cost more.", ufilename="prices.txt")
    page.add_file_annot(AT, b"Ring the miller.", "notes.txt")
    document = read(page, tmp_path)
    listed = [(one.name, one.status) for one in document.attachments]
    assert listed == [("Press Quality.joboptions", "unread"), ("prices.txt", "ok"), ("notes.txt", "ok")]
    assert document.text.endswith("Oats cost more.\n\nRing the miller.")
    assert (only(document, "unread-content").severity, alarms(document)) == (Severity.INFO, [])


@pytest.mark.parametrize(("dynamic", "severity"), [("false", Severity.INFO), ("true", Severity.WARNING)])
def test_an_xfa_form_is_a_warning_only_if_its_pages_do_not_show_it(dynamic, severity, tmp_path):
    page, field = new_page(), pymupdf.Widget()
    field.field_type, field.field_name, field.rect = pymupdf.PDF_WIDGET_TYPE_TEXT, "name", BAR
    page.add_widget(field)
    page.parent.xref_set_key(page.parent.pdf_catalog(), "AcroForm/XFA", "[]")
    page.parent.xref_set_key(page.parent.pdf_catalog(), "NeedsRendering", dynamic)
    assert only(read(page, tmp_path), "unread-content").severity is severity


def shifted_objects(data):
    return data.replace(b"\n1 0 obj", b"\n%" + b"-" * 40 + b"\n1 0 obj")


def test_a_repair_is_only_info_unless_something_may_be_lost(tmp_path):
    page = new_page()
    add_content(page, shows(SECRET))
    last = b"\n%d 0 obj" % page.get_contents()[-1]

    def severity(damage):
        warnings = opened(rewritten(saved(page, tmp_path), damage)).warnings
        return next(one.severity for one in warnings if (one.code, one.reference) == ("damaged-file", "document"))

    assert severity(shifted_objects) is Severity.INFO
    assert severity(lambda data: shifted_objects(data).replace(last, b"\n")) is Severity.WARNING
    assert severity(lambda data: data[: data.rindex(b"xref\n0")]) is Severity.WARNING


def test_bytes_before_the_header_change_nothing(tmp_path):
    path = rewritten(saved(new_page(), tmp_path, use_objstms=True), lambda data: b"X-Junk: yes\r\n" * 400 + data)
    document = opened(path)
    assert (words(document), alarms(document)) == (PROSE, [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: data.rindex(b"xref\n0")],
        shifted_objects,
    ],
    ids=["no cross-reference table", "shifted objects"],
)
def test_a_file_that_needs_repair_is_read_and_reported(damage, tmp_path):
    document = opened(rewritten(saved(new_page(), tmp_path), damage))
    assert (words(document), only(document, "damaged-file").reference) == (PROSE, "document")


def test_a_file_without_any_page_left_is_a_clear_error(tmp_path):
    with pytest.raises(DocumentReadError, match="too damaged"):
        opened(rewritten(saved(new_page(), tmp_path), lambda data: data[:30]))


def test_a_stream_that_breaks_off_is_an_error_on_its_page_alone(tmp_path):
    document = new_page().parent
    for _ in range(2):
        page = document.new_page()
        page.insert_text(AT, OTHER[:60])
        add_content(page, " ".join(shows(f"Line {n * 7919}", (72, 420 + 12 * n)) for n in range(30)))
        xref = page.get_contents()[-1]
        document.update_stream(xref, zlib.compress(document.xref_stream(xref))[:150], compress=False)
        document.xref_set_key(xref, "Filter", "/FlateDecode")
    found = [(one.code, one.severity, one.reference) for one in read(document[0], tmp_path).warnings]
    assert found == [("damaged-file", Severity.ERROR, "page:2"), ("damaged-file", Severity.ERROR, "page:3")]


def with_text_beyond_junk(page):
    """MuPDF gives up on a stream after so many unknown operators, and pypdf reads on."""
    add_content(page, "junk " * 200 + shows(OTHER[:60], (72, 600)))
    return page


def test_text_that_only_pypdf_finds_is_added_and_said_to_be_unchecked(tmp_path):
    document = read(with_text_beyond_junk(new_page()), tmp_path)
    assert words(document) == f"{PROSE} {OTHER[:60].strip()}"
    assert "could not be checked for hidden words" in only(document, "damaged-file").message


def test_pypdf_is_not_asked_about_a_page_with_a_redaction(tmp_path):
    page = new_page()
    page.insert_text(AT, SECRET)
    page.draw_rect(BAR, fill=BLACK)
    document = read(with_text_beyond_junk(page), tmp_path)
    assert (words(document), sorted(alarms(document))) == (f"{PROSE} [redacted]", ["damaged-file", "failed-redaction"])


@pytest.mark.parametrize("engine", ["pypdf", "pymupdf"])
def test_another_engines_text_is_given_as_it_is(engine, tmp_path):
    page = new_page()
    page.insert_text(AT, SECRET, render_mode=3)
    reader = PdfReader(pymupdf.open(saved(page, tmp_path)), Options())
    assert " ".join(reader.other_text(1, engine).split()) == f"{PROSE} {SECRET}"


def test_a_page_that_damage_emptied_is_unreadable_and_not_blank(tmp_path):
    document = new_page().parent
    page = document.new_page()
    page.insert_text(AT, OTHER[:60])
    document.update_stream(page.get_contents()[0], b"not deflated at all", compress=False)
    document.xref_set_key(page.get_contents()[0], "Filter", "/FlateDecode")
    assert [page.verdict for page in read(page, tmp_path).pages] == ["ok", "unreadable"]


@pytest.mark.parametrize("key", ["Subtype", "IT"])
def test_an_annotation_with_a_name_that_is_not_utf_8_costs_no_page(key, tmp_path):
    page = new_page()
    page.parent.xref_set_key(page.add_rect_annot(BAR).xref, key, "/Odd#E9#FF")
    assert words(read(page, tmp_path)) == PROSE


@pytest.mark.parametrize("stated", [b"0", b"1", b"2000000000"])
def test_every_page_is_read_whatever_number_of_pages_the_file_states(stated, tmp_path):
    made = new_page().parent
    made.new_page().insert_text(AT, "The last page")
    path = tmp_path / "miscounted.pdf"
    path.write_bytes(made.tobytes().replace(b"/Count 2", b"/Count " + stated))
    document = opened(path)
    assert (words(document), alarms(document)) == (f"{PROSE} The last page", ["damaged-file"])


def test_a_whole_stream_with_a_wrong_checksum_is_no_damage(tmp_path):
    page = new_page()
    (stream,) = page.get_contents()
    page.parent.update_stream(stream, zlib.compress(page.read_contents())[:-4] + b"1234", compress=False)
    page.parent.xref_set_key(stream, "Filter", "/FlateDecode")
    document = read(page, tmp_path)
    assert (words(document), alarms(document)) == (PROSE, [])
