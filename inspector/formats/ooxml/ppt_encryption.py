"""Decrypts a PowerPoint 97 file (MS-PPT, 2.3.7).

msoffcrypto finds the key. Its own decryption assumes that objects are stored in the order of their ids, which gives
garbage for a file that was edited, and it leaves the pictures encrypted.
"""

from __future__ import annotations

import io
import struct
from collections.abc import Callable, Mapping

import olefile
from msoffcrypto.format.ppt97 import Ppt97File, construct_persistobjectdirectory
from msoffcrypto.method.rc4_cryptoapi import DocumentRC4CryptoAPI

# Deciphers data with the key of this number, from the start of its key stream.
Decipher = Callable[[bytes, int], bytes]

_HEADER = struct.Struct("<HHI")  # A record's version and instance, its type, and its length.
_KEY_RECORD, _PICTURE_ENTRY, _METAFILES = 0x2F14, 0xF007, (0xF01A, 0xF01B, 0xF01C)
_TOKEN_AT, _PLAIN_TOKEN = 12, struct.pack("<I", 0xE391C05F)
# In bytes. Each field of a picture is encrypted on its own.
_ENTRY_FIELDS, _NAME_LENGTH_AT = (1, 1, 16, 2, 4, 4, 4, 1, 1, 1, 1), 33
_DIGEST, _METAFILE_HEADER, _BITMAP_TAG = 16, 34, 1


def _decrypt_objects(stream: bytes, offsets: Mapping[int, int], decipher: Decipher) -> bytes:
    plain = bytearray(stream)
    for key, start in offsets.items():
        _, stored_type, _ = _HEADER.unpack_from(stream, start)
        if stored_type != _KEY_RECORD:
            _, _, length = _HEADER.unpack(decipher(stream[start : start + _HEADER.size], key))
            end = start + _HEADER.size + length
            plain[start:end] = decipher(stream[start:end], key)
    return bytes(plain)


def _decrypt_pictures(stream: bytes, decipher: Decipher) -> bytes:
    source, plain = io.BytesIO(stream), io.BytesIO()

    def fields(*sizes: int) -> bytes:
        plain.write(data := b"".join(decipher(source.read(size), 0) for size in sizes))
        return data

    while len(header := fields(_HEADER.size)) == _HEADER.size:
        instance, kind, length = _HEADER.unpack(header)
        if kind == _PICTURE_ENTRY:  # Its name follows, and then perhaps the picture, as a record of its own.
            fields(fields(*_ENTRY_FIELDS)[_NAME_LENGTH_AT])
        else:
            digests = [_DIGEST] * (2 if instance >> 4 & 1 else 1)
            start = fields(*digests, _METAFILE_HEADER if kind in _METAFILES else _BITMAP_TAG)
            fields(max(length - len(start), 0))
    return plain.getvalue()


def decrypt_presentation(data: bytes, office: Ppt97File) -> bytes:
    """`office` is the same file, with its key loaded."""

    def decipher(secret: bytes, key: int) -> bytes:
        plain: io.BytesIO = DocumentRC4CryptoAPI.decrypt(
            office.key, office.salt, office.keySize, io.BytesIO(secret), blocksize=len(secret), block=key
        )
        return plain.getvalue()

    file, offsets = io.BytesIO(data), construct_persistobjectdirectory(office.data)
    with olefile.OleFileIO(file, write_mode=True) as container:
        user = bytearray(container.openstream("Current User").read())
        user[_TOKEN_AT : _TOKEN_AT + len(_PLAIN_TOKEN)] = _PLAIN_TOKEN
        container.write_stream("Current User", bytes(user))
        objects = container.openstream("PowerPoint Document").read()
        container.write_stream("PowerPoint Document", _decrypt_objects(objects, offsets, decipher))
        if container.exists("Pictures") and (pictures := container.openstream("Pictures").read()):
            container.write_stream("Pictures", _decrypt_pictures(pictures, decipher))
        # LibreOffice refuses a file that has a stream of this name. It holds only the properties.
        return file.getvalue().replace("EncryptedSummary".encode("utf-16-le"), "EncryptedDetails".encode("utf-16-le"))
