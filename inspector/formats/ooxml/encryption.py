"""Office files that need a password to open."""

from __future__ import annotations

import io
import zipfile
from pathlib import Path

from inspector.intake.file_types import OLE_SIGNATURE
from inspector.model import DocumentReadError, EncryptedDocumentError

# Excel encrypts a workbook that is only protected against changes with this password, and opens it without asking.
_READ_ONLY_PASSWORD = "VelvetSweatshop"
_FOLDERS = {"word": "docx", "xl": "xlsx", "ppt": "pptx"}
# In bytes. msoffcrypto writes a smaller package into the wrong part of the compound file, where no reader finds it.
_SMALL_STREAM = 4096


def password_error(password: str | None) -> EncryptedDocumentError:
    return EncryptedDocumentError("The password is wrong." if password else "The file needs a password.")


def _padded(package: io.BytesIO) -> io.BytesIO:
    """With spaces after one part's XML. LibreOffice would not open an archive with a long comment."""
    with zipfile.ZipFile(package) as small, zipfile.ZipFile(padded := io.BytesIO(), "w") as archive:
        for name in small.namelist():
            archive.writestr(name, small.read(name) + b" " * _SMALL_STREAM * (name == "[Content_Types].xml"))
    return padded


def encrypted(package: io.BytesIO, password: str) -> bytes:
    from msoffcrypto.format.ooxml import OOXMLFile

    if package.getbuffer().nbytes < _SMALL_STREAM:
        package = _padded(package)
    OOXMLFile(package).encrypt(password, locked := io.BytesIO())
    return locked.getvalue()


def decrypted(path: Path, password: str | None) -> io.BytesIO | None:
    """The content of an encrypted Office file, old or new. None if it is not encrypted."""
    with path.open("rb") as file:
        if file.read(len(OLE_SIGNATURE)) != OLE_SIGNATURE:
            return None
        import msoffcrypto
        from msoffcrypto.exceptions import InvalidKeyError

        plain, locked = io.BytesIO(), False
        try:
            office = msoffcrypto.OfficeFile(file)
            if not (locked := office.is_encrypted()):
                return None
            office.load_key(
                password=password or _READ_ONLY_PASSWORD,
                **({"verify_password": True} if office.format == "ooxml" else {}),
            )
            if office.format == "ppt97":
                from inspector.formats.ooxml.ppt_encryption import decrypt_presentation

                return io.BytesIO(decrypt_presentation(path.read_bytes(), office))
            office.decrypt(plain)
        except InvalidKeyError as error:
            raise password_error(password) from error
        except Exception as error:
            if locked and not password:
                raise password_error(password) from error
            raise DocumentReadError(
                "The file is damaged, or is protected in a way that a password does not open.",
                "Save a copy without protection in Office, and open that.",
            ) from error
        return plain


def encrypted_kind(path: Path, password: str | None) -> str | None:
    """The kind of an encrypted package, which only its content tells for sure. None if it is not encrypted."""
    if (plain := decrypted(path, password)) is None or not zipfile.is_zipfile(plain):
        return None
    with zipfile.ZipFile(plain) as archive:
        return next(filter(None, (_FOLDERS.get(name.partition("/")[0]) for name in archive.namelist())), None)
