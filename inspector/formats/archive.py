"""ZIP archives, whose members are their attachments."""

from __future__ import annotations

import struct
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import IO

from inspector.formats.decoding import decode
from inspector.formats.protocols import AttachedFile, Item
from inspector.intake import Source
from inspector.model import DocumentReadError, EncryptedDocumentError, Options, UnsupportedDocumentFormatError

_CHUNK_BYTES = 1 << 20
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
_AES_METHOD = 99
_UNICODE_PATH_FIELD = 0x7075  # Info-ZIP's: a version, the checksum of the plain name, and the name in UTF-8.
_LITTER = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini"}  # What Finder and Explorer keep in folders.
_RESOURCE_FORK = b"\x00\x05\x16\x07"  # The start of a file such as `._report.pdf`.
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, UnicodeDecodeError  # The last is for a name that claims UTF-8.


def _stored_name(member: zipfile.ZipInfo) -> bytes:
    return member.orig_filename.encode("utf-8" if member.flag_bits & _UTF8_FLAG else "cp437")


def _unicode_name(member: zipfile.ZipInfo) -> str | None:
    """The name, if the archive says how it is encoded."""
    if member.flag_bits & _UTF8_FLAG:
        return member.orig_filename
    extra = member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        value, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH_FIELD and value[1:5] == zlib.crc32(_stored_name(member)).to_bytes(4, "little"):
            return value[5:].decode(errors="replace")
    return None


def _names(members: Sequence[zipfile.ZipInfo]) -> list[str]:
    """Other names are in the code page of the machine that packed them, which is guessed from all of them at once."""
    unlabelled = (_stored_name(one) for one in members if _unicode_name(one) is None)
    sample = b"\n".join(name for name in unlabelled if not name.isascii())
    try:
        encoding = decode(sample).encoding if sample else "ascii"
    except UnsupportedDocumentFormatError:
        encoding = "cp850"
    if encoding in ("cp1252", "mac-roman") and any(0x80 <= byte < 0xA6 for byte in sample):
        encoding = "cp850"  # Windows packs with its DOS code page, which has its accented letters there.
    names = (_unicode_name(one) or _stored_name(one).decode(encoding, "replace") for one in members)
    return [name.replace("\\", "/") for name in names]


class _ZipReader:
    def __init__(self, archive: zipfile.ZipFile, path: Path, password: str | None) -> None:
        self._archive, self._path, self._password = archive, path, password
        self._aes_archive: zipfile.ZipFile | None = None

    def _open(self, index: int, member: zipfile.ZipInfo) -> IO[bytes]:
        if not 0 <= member.header_offset < self._path.stat().st_size:
            raise zipfile.BadZipFile("The member lies outside the archive.")
        if not member.flag_bits & _ENCRYPTED_FLAG:
            return self._archive.open(member)
        if not self._password:
            raise EncryptedDocumentError("It is protected by a password.")
        archive = self._archive
        if member.compress_type == _AES_METHOD:
            import pyzipper

            archive = self._aes_archive = self._aes_archive or pyzipper.AESZipFile(self._path)
        for encoding in "utf-8", "cp850", "cp866", "cp1252":  # The format does not say how a password is encoded.
            try:
                return archive.open(archive.infolist()[index], pwd=self._password.encode(encoding))
            except NotImplementedError:
                raise
            except (RuntimeError, UnicodeError):
                continue
        raise EncryptedDocumentError("The password does not open it.")

    def chunks(self, index: int, member: zipfile.ZipInfo) -> Iterator[bytes]:
        try:
            with self._open(index, member) as stream:
                while chunk := stream.read(_CHUNK_BYTES):
                    yield chunk
        except NotImplementedError as error:
            method = zipfile.compressor_names.get(member.compress_type, member.compress_type)  # type: ignore[attr-defined]
            message = f"It is packed or encrypted in a way that is not read, with the method {method}."
            raise DocumentReadError(message, "Unpack it with another program, and open that file.") from error
        except _DAMAGE as error:
            if member.flag_bits & _ENCRYPTED_FLAG:  # One wrong password in 256 passes the first check.
                raise EncryptedDocumentError("The password does not open it, or its data is damaged.") from error
            raise DocumentReadError("Its data is damaged or cut short.") from error

    def is_litter(self, index: int, name: str, member: zipfile.ZipInfo) -> bool:
        steps = name.lower().split("/")
        if steps[-1] in _LITTER or not steps[-1]:  # A folder's name ends in a slash.
            return True
        if not steps[-1].startswith("._") or member.flag_bits & _ENCRYPTED_FLAG:
            return steps[-1].startswith("._") and "__macosx" in steps
        try:
            with self._open(index, member) as stream:
                return "__macosx" in steps or stream.read(len(_RESOURCE_FORK)) == _RESOURCE_FORK
        except (*_DAMAGE, NotImplementedError):
            return False

    def close(self) -> None:
        if self._aes_archive:
            self._aes_archive.close()


def read(source: Source, options: Options) -> Iterator[Item]:
    try:
        archive = zipfile.ZipFile(source.path)
    except _DAMAGE as error:
        raise DocumentReadError("The archive's list of files is damaged.") from error
    with archive, closing(_ZipReader(archive, source.path, options.password)) as reader:
        members = archive.infolist()
        for index, (member, name) in enumerate(zip(members, _names(members), strict=True)):
            if not reader.is_litter(index, name, member):
                yield AttachedFile(name, reader.chunks(index, member), member.file_size)
