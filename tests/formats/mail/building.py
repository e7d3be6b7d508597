"""Messages, archives and compound files, for tests."""

import io
import struct
import zipfile
from email.message import EmailMessage

import inspector
from inspector.model import EmptyDocumentError

BODY = "The mill delivers the flour on Thursday morning."
END, FREE = 0xFFFFFFFE, 0xFFFFFFFF


def read(content, name="mail.eml", **settings):
    content = content if isinstance(content, bytes) else content.as_bytes()
    try:
        return inspector.extract(content, name=name, **{"isolate": False, "ocr": "never", **settings})
    except EmptyDocumentError as empty:
        return empty.document


def alarms(document):
    return [(one.code, one.reference) for one in document.warnings if one.severity != "info"]


def listed(document):
    return [(one.name, one.error.limit or one.error.code if one.error else one.status) for one in document.attachments]


def message(body=BODY, html=None, files=None, subject="Flour"):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "Ida Marsh <ida@example.org>", "bakery@example.org", subject
    mail["Date"] = "Tue, 03 Mar 2026 09:30:00 +0100"
    mail.set_content(body)
    if html:
        mail.add_alternative(html, subtype="html")
    for name, content in (files or {}).items():
        if isinstance(content, EmailMessage):
            mail.add_attachment(content, filename=name)
        else:
            mail.add_attachment(content, "application", "octet-stream", filename=name)
    return mail


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _chained(data, size, table, store):
    """Add data to a store of sectors and to its table of successors, and return its first sector."""
    first, count = len(table), -(-len(data) // size)
    table += [*range(first + 1, first + count), END][:count]
    store += data.ljust(count * size, b"\0")
    return first if count else END


def compound_file(tree):
    """An OLE file (MS-CFB) of up to 60 kB. In `tree`, a dictionary is a storage and bytes are a stream."""
    entries, table, store, small_table, small_store = [], [0xFFFFFFFD], bytearray(), [], bytearray()

    def add(name, node, sibling):
        entries.append(entry := [name, 1 if isinstance(node, dict) else 2, sibling, FREE, END, 0])
        number = len(entries) - 1
        if isinstance(node, dict):
            for inner in sorted(node, key=lambda one: (len(one), one.upper()), reverse=True):
                entry[3] = add(inner, node[inner], entry[3])
        else:
            place = (64, small_table, small_store) if len(node) < 4096 else (512, table, store)
            entry[4:] = _chained(node, *place), len(node)
        return number

    add("Root Entry", tree, FREE)
    entries[0][1], entries[0][4:] = 5, (_chained(bytes(small_store), 512, table, store), len(small_store))
    small = struct.pack(f"<{len(small_table)}I", *small_table)
    small_start = _chained(small, 512, table, store)
    directory = b"".join(
        struct.pack("<64sHBBIII36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, FREE, *rest)
        for name, kind, *rest in entries
    )
    places = 1, _chained(directory, 512, table, store), 0, 4096, small_start, -(-len(small) // 512), END, 0, 0
    header = struct.pack("<8s16x5H10x9I", bytes.fromhex("d0cf11e0a1b11ae1"), 62, 3, 0xFFFE, 9, 6, *places)
    return header.ljust(512, b"\xff") + struct.pack(f"<{len(table)}I", *table).ljust(512, b"\xff") + store


def storage(values, header=32, attachments=(), recipients=()):
    """A storage of an MSG file. A key is a tag, or a tag and a type; a dictionary as a value is an inner message."""
    tree, fixed = {}, bytes(header)
    for key, value in values.items():
        tag, kind = key if isinstance(key, tuple) else (key, {str: 0x1F, bytes: 0x102, int: 3, dict: 0xD}[type(value)])
        if isinstance(value, int):
            fixed += struct.pack("<HHIQ", kind, tag, 6, value)
        else:
            tree[f"__substg1.0_{tag:04X}{kind:04X}"] = value.encode("utf-16-le") if isinstance(value, str) else value
    for prefix, rows in ("attach", attachments), ("recip", recipients):
        tree |= {f"__{prefix}_version1.0_#{at:08X}": storage(row, 8) for at, row in enumerate(rows)}
    return tree | {"__properties_version1.0": fixed}


def tnef(properties, files):
    """`properties` are binary ones of the message, by their tags."""

    def attribute(level, number, value):
        return struct.pack("<BII", level, number, len(value)) + value + struct.pack("<H", sum(value) & 0xFFFF)

    def listing(values, kind):
        each = (
            struct.pack("<HHII", kind, tag, 1, len(one)) + one + bytes(-len(one) % 4) for tag, one in values.items()
        )
        return struct.pack("<I", len(values)) + b"".join(each)

    data = bytes.fromhex("789f3e220100") + attribute(1, 0x69007, struct.pack("<II", 1252, 0))
    data += attribute(1, 0x69003, listing(properties, 0x102))
    for name, content in files.items():
        data += attribute(2, 0x69002, bytes(14)) + attribute(2, 0x18010, b"SHORT~1.TXT\0")
        data += attribute(2, 0x6800F, content)
        data += attribute(2, 0x69005, listing({0x3707: f"{name}\0".encode("utf-16-le")}, 0x1F))
    return data
