import hashlib
import struct

from inspector.formats.ooxml.ppt_encryption import _decrypt_objects, _decrypt_pictures


def cipher(data, key):
    """A stream cipher, so the same call encrypts and decrypts."""
    return bytes(a ^ b for a, b in zip(data, hashlib.shake_128(bytes([key])).digest(len(data)), strict=True))


def record(kind, *fields, instance=0):
    return [struct.pack("<HHI", instance << 4, kind, sum(map(len, fields))), *fields]


def test_objects_need_not_be_stored_in_the_order_of_their_ids():
    later, earlier, key = (
        b"".join(one) for one in (record(1006, b"slide"), record(1000, b"deck"), record(0x2F14, b"k"))
    )
    stream = cipher(later, 2) + cipher(earlier, 1) + key
    offsets = {1: len(later), 2: 0, 3: len(later + earlier)}
    assert _decrypt_objects(stream, offsets, cipher) == later + earlier + key


def test_each_field_of_a_picture_is_encrypted_on_its_own():
    digest = bytes(range(16))
    fields = record(0xF01E, digest, b"\xff", b"a bitmap", instance=0x6E0)
    fields += record(0xF01A, digest, digest, bytes(34), b"a metafile", instance=0x3D5)
    assert _decrypt_pictures(b"".join(cipher(field, 0) for field in fields), cipher) == b"".join(fields)
