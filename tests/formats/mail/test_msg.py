import struct

import pytest
from compressed_rtf import compress

from inspector.model import DocumentReadError, Layer
from tests.formats.docx.building import in_layer
from tests.formats.mail.building import BODY, alarms, compound_file, listed, message, read, storage

SUBJECT, PLAIN, RTF, HTML, NAME, CONTENT = 0x37, 0x1000, 0x1009, 0x1013, 0x3707, 0x3701


def read_msg(values, **rows):
    return read(compound_file(storage(values, **rows)), "mail.msg")


def read_rtf(rtf):
    return read_msg({RTF: compress(rtf)})


def test_properties_and_the_body():
    values = {SUBJECT: "Flour", PLAIN: BODY, 0xC1A: "Ida", 0xC1F: "ida@example.org", (0x39, 0x40): 134170002000000000}
    tom = {0xC15: 3, 0x3001: "Tom", 0x3003: "/O=MILL/CN=TOM", 0x39FE: "tom@example.org"}
    document = read_msg(values, recipients=[tom])
    about = document.metadata
    assert (document.text, about.kind, about.author) == (f"Flour\n\n{BODY}", "msg", "Ida <ida@example.org>")
    assert (about.created, about.extra) == ("2026-03-03T08:30:00+00:00", (("bcc", "Tom <tom@example.org>"),))


@pytest.mark.parametrize(
    ("words", "encoding", "stated"),
    [
        ("Мука", "cp1251", {0x3FFD: 1251}),
        ("Мука", "cp1251", {0x3FDE: 20866, 0x3FF1: 1033}),
        ("麵粉", "big5", {0x3FF1: 1028}),
        ("面粉", "gbk", {0x3FF1: 2052}),
        ("Größe", "cp1252", {0x3FDE: 65001, 0x3FF1: 1031}),
    ],
)
def test_eight_bit_strings_follow_the_code_page_or_the_language(words, encoding, stated):
    data = words.encode(encoding) + b"\0"
    assert read_msg({(SUBJECT, 0x1E): data, (PLAIN, 0x1E): data, **stated}).text == f"{words}\n\n{words}"


def test_an_html_body_is_read_in_place_of_the_plain_one():
    document = read_msg({PLAIN: "Größe: 5 kg", HTML: "<h2>Größe: 5 kg</h2>".encode(), 0x3FDE: 65001, 0x3FFD: 1252})
    assert ([part.section_title for part in document.parts], document.warnings) == (["Größe: 5 kg"], ())


def test_html_and_text_are_taken_out_of_the_rtf_that_wraps_them():
    wrapped = (
        rb"{\rtf1\ansi\ansicpg1252\fromhtml1{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial;}}"
        rb"{\*\htmltag64 <style>i\{display:none\}</style><p>}\htmlrtf {\f1\htmlrtf0 \'cc\'f3\'ea\'e0\htmlrtf }"
        rb"\htmlrtf0 "
        rb"{\*\htmltag84 &amp;}\htmlrtf &\htmlrtf0 caf\'e9 \u-10179?\u-8704?{\*\mhtmltag84 <b>}"
        rb"{\*\htmltag84 <i>}Tell nobody about the second van.{\*\htmltag92 </i></p>}\htmlrtf \par\htmlrtf0 }"
    )
    document = read_rtf(wrapped)
    assert (document.text, alarms(document)) == ("Мука&café 😀", [("hidden-text", "document")])
    assert read_rtf(rb"{\rtf1\ansi\fromtext{\fonttbl{\f0 Arial;}}a <b>\par c}").text == "a <b>\nc"


def test_an_rtf_body_keeps_its_tables_and_shows_what_it_hides():
    document = read_rtf(
        rb"{\rtf1\ansi\ansicpg932{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}{\*\generator Riched;}"
        rb"\'95\'b2 <1> {\field{\*\fldinst HYPERLINK x}{\fldrslt link}}{\pict\bin3 {{{}\par"
        rb"\trowd\cellx1\clcbpat1\cellx2\pard\intbl Rye\cell\cf2 12\cf0\cell\row"
        rb"\trowd\cellx1\cellx2\pard\intbl Oats\cell 9\cell\row"
        rb"\pard Ask {\cf1\highlight1 Ada Quill} soon.{\cf2 The second van stays a secret.}\par}"
    )
    assert document.text == "粉 <1> link\n\nRye | 12\nOats | 9\n\nAsk [redacted] soon."
    assert in_layer(document, Layer.HIDDEN) == ["The second van stays a secret."]


def test_a_damaged_rtf_body_is_reported_and_the_plain_one_is_read():
    document = read_msg({PLAIN: BODY, RTF: compress(b"{\\rtf1 Other words}")[:-4] + b"oops"})
    assert (document.text, alarms(document)) == (BODY, [("damaged-file", "document")])


def test_a_damaged_header_is_named_as_the_cause():
    data = bytearray(compound_file(storage({PLAIN: BODY})))
    data[32] = 92  # The size of a small sector, as a power of two.
    with pytest.raises(DocumentReadError, match="Outlook message is damaged"):
        read(bytes(data), "mail.msg")


def test_a_stream_that_claims_gigabytes_is_read_as_far_as_the_file_goes():
    data = bytearray(compound_file(storage({SUBJECT: "Flour", PLAIN: "Rye " * 1000})))
    entry = data.index("__substg1.0_1000".encode("utf-16-le"))
    (first_sector,) = struct.unpack_from("<I", data, entry + 116)
    struct.pack_into("<I", data, entry + 120, 4_000_000_000)  # Its size.
    struct.pack_into("<I", data, 512 + 4 * first_sector, first_sector)  # The sector follows itself.
    document = read(bytes(data), "mail.msg")
    assert document.text.startswith("Flour\n\nRye Rye")
    assert len(document.text) < len(data)


def test_attached_files_messages_and_links():
    oats = {NAME: "Größen.txt", CONTENT: b"Rye costs more."}
    inner = storage({SUBJECT: "Овёс", HTML: b"<p>The oats are late.</p>"}, 24, [oats])
    document = read_msg({PLAIN: BODY}, attachments=[{CONTENT: inner}, {NAME: "shared.docx"}])
    assert listed(document) == [("Овёс.eml", "ok"), ("Größen.txt", "ok"), ("shared.docx", "unreadable")]
    assert document.text == f"{BODY}\n\nОвёс\n\nThe oats are late.\n\nRye costs more."
    assert alarms(document) == [("unread-content", "attachment:2/document")]


def test_a_signed_message_is_read_from_its_only_attachment():
    signed = {NAME: "smime.p7m", CONTENT: message(files={"note.txt": b"Rye costs more."}).as_bytes()}
    document = read_msg({0x1A: "IPM.Note.SMIME.MultipartSigned", SUBJECT: "Rye", PLAIN: BODY}, attachments=[signed])
    assert (document.text, listed(document)) == (f"Rye\n\n{BODY}\n\nRye costs more.", [("note.txt", "ok")])
