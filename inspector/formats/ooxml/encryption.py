"""Office files that need a password to open."""

from __future__ import annotations

import io
from pathlib import Path

from inspector.model import DocumentReadError, EncryptedDocumentError

_OLE = b"\xd0\xcf\x11\xe0"


def password_error(password: str | None) -> EncryptedDocumentError:
    return EncryptedDocumentError("The password is wrong." if password else "The file needs a password.")


def decrypted(path: Path, password: str | None) -> io.BytesIO | None:
    """The content of an encrypted Office file, old or new. None if it is not encrypted."""
    with path.open("rb") as file:
        if file.read(len(_OLE)) != _OLE:
            return None
        import msoffcrypto
        from msoffcrypto.exceptions import InvalidKeyError

        plain = io.BytesIO()
        try:
            office = msoffcrypto.OfficeFile(file)
            if not office.is_encrypted():
                return None
            if not password:
                raise password_error(password)
            office.load_key(password=password, **({"verify_password": True} if office.format == "ooxml" else {}))
            if office.format == "ppt97":
                from inspector.formats.ooxml.ppt_encryption import decrypt_presentation

                return io.BytesIO(decrypt_presentation(path.read_bytes(), office))
            office.decrypt(plain)
        except InvalidKeyError as error:
            raise password_error(password) from error
        except EncryptedDocumentError:
            raise
        except Exception as error:
            raise DocumentReadError(
                "The file is damaged, or is protected in a way that a password does not open.",
                "Save a copy without protection in Office, and open that.",
            ) from error
        return plain
