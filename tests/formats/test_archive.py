import io
import struct
import zipfile
import zlib

import pytest
import pyzipper

from inspector.model import DocumentReadError, UnsupportedDocumentFormatError
from tests.formats.mail.building import BODY, alarms, listed, read, zipped


def test_folders_and_the_litter_of_file_managers_are_no_attachments():
    litter = {"a/": "", "__MACOSX/a/._b.txt": "x", "a/.DS_Store": "x", "a/._b.txt": b"\0\5\26\7", "Thumbs.db": "x"}
    document = read(zipped({"a/b.txt": BODY, "._notes": "Mine", "empty.txt": "", **litter}), "a.zip")
    assert listed(document) == [("a/b.txt", "ok"), ("._notes", "ok"), ("empty.txt", "empty")]
    assert (document.text, document.warnings) == (f"{BODY}\n\nMine", ())


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Größen.txt", "utf-8"),
        ("Übersicht der Größen.txt", "cp850"),
        ("résumé.txt", "cp437"),
        ("Договор поставки муки.txt", "cp866"),
        ("小麦粉の納品について.txt", "cp932"),
        ("面粉供应合同的说明.txt", "gbk"),
    ],
)
def test_names_without_a_label_are_decoded(name, encoding):
    stored = name.encode(encoding)
    data = zipped({"#" * len(stored): BODY}).replace(b"#" * len(stored), stored)
    assert listed(read(data, "a.zip")) == [(name, "ok")]


def test_a_name_in_the_unicode_field_is_preferred():
    member, name = zipfile.ZipInfo("_.txt"), "Ω.txt".encode()
    member.extra = struct.pack("<HHBI", 0x7075, len(name) + 5, 1, zlib.crc32(b"_.txt")) + name
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(member, BODY)
    assert listed(read(data.getvalue(), "a.zip")) == [("Ω.txt", "ok")]


def test_an_encrypted_member_is_a_finding_until_its_password_is_given():
    with pyzipper.AESZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("open.txt", BODY)
        archive.setencryption(pyzipper.WZ_AES)
        archive.setpassword("Mühle".encode())
        archive.writestr("locked.txt", "Rye costs more.")
    for password in None, "wrong":
        document = read(data.getvalue(), "a.zip", password=password)
        assert (document.text, listed(document)) == (BODY, [("open.txt", "ok"), ("locked.txt", "encrypted")])
        assert alarms(document) == [("unread-content", "attachment:2/document")]
    assert read(data.getvalue(), "a.zip", password="Mühle").text == f"{BODY}\n\nRye costs more."


def test_a_damaged_member_costs_only_itself():
    data = bytearray(zipped({"a.txt": BODY * 9, "b.txt": BODY}))
    data[45] ^= 0xFF
    assert listed(read(bytes(data), "a.zip")) == [("a.txt", "unreadable"), ("b.txt", "ok")]


def test_a_damaged_list_of_files_is_named():
    with pytest.raises(DocumentReadError, match="list of files is damaged"):
        read(b"PK\x05\x06" + b"From: mill@example.org, and more", "a.zip")


def test_another_programs_package_is_not_taken_apart():
    with pytest.raises(UnsupportedDocumentFormatError):
        read(zipped({"[Content_Types].xml": "<Types/>", "visio/document.xml": "<a/>"}), "plan.vsdx")


def test_a_member_that_is_said_to_lie_before_the_archive_is_damaged():
    data = bytearray(zipped({"._notes": "Mine", "b.txt": BODY}))
    (start,) = struct.unpack_from("<I", data, len(data) - 6)
    struct.pack_into("<I", data, len(data) - 6, start + 5000)
    document = read(zipped({"a.zip": bytes(data), "c.txt": BODY}), "all.zip")
    assert document.text == BODY
    assert [one.error.message for one in document.attachments if one.name in ("._notes", "b.txt")] == [
        "Its data is damaged or cut short."
    ] * 2
