"""The files that are saved with a page: in its archive, in `data:` addresses, or in the folder beside it."""

from __future__ import annotations

import copy
import mimetypes
from pathlib import Path, PurePosixPath
from typing import Protocol
from urllib.parse import quote, unquote, urljoin, urlsplit

from w3lib.url import parse_data_uri

from inspector.formats.html.archive import SavedPart
from inspector.intake import Source

_MOST_BYTES = 50_000_000  # No more is read from the folder for one page.
# Browsers name the folder after the page. Chromium always ends it in `_files`; Firefox and Word translate that.
_FOLDER_ENDINGS = "_files", ".files", "-Dateien", "_fichiers", "_archivos", "_arquivos", "_bestanden", "_file", "_pliki"


class FileCollection(Protocol):
    """The files of a web archive or a book."""

    def find(self, reference: str, base: str | None = None) -> SavedPart | None: ...


class SavedFiles:
    """Nothing is fetched from the network, and no file outside the page's own folder is opened."""

    def __init__(self, archive: FileCollection | None = None, source: Source | None = None) -> None:
        self._archive = archive
        self._base: str | None = None
        self._read: dict[Path, bytes] = {}
        self._beside = source.folder if source and not archive else None
        self._folders = tuple(Path(source.name).stem + ending for ending in _FOLDER_ENDINGS) if source else ()

    def seen_from(self, frame: SavedPart) -> SavedFiles:
        """The same files, for a frame's page, whose references start from its own address."""
        files = copy.copy(self)
        files._base = frame.address
        return files

    def find(self, reference: str, base: str | None = None) -> SavedPart | None:
        """The file that an `href` or `src` names. `base` is the address of the saved file that refers to it."""
        base = base or self._base
        if not reference:
            return None
        try:
            if reference[: len("data:")].lower() == "data:":
                inline = parse_data_uri(reference)
                return SavedPart(
                    inline.media_type, inline.data, inline.media_type_parameters.get("charset"), base or ""
                )
            if self._archive:
                return self._archive.find(reference, base)
            in_folder = base or unquote(reference).removeprefix("./").startswith(self._folders)
            return self._from_folder(urljoin(base or "", reference)) if self._beside and in_folder else None
        except (ValueError, OSError, RuntimeError):
            return None  # The address is not valid, or the file cannot be read.

    def _from_folder(self, address: str) -> SavedPart | None:
        parts = urlsplit(address)
        path = PurePosixPath(unquote(parts.path))
        if not self._beside or parts.scheme or parts.netloc or not path.parts or path.parts[0] not in self._folders:
            return None
        if "\\" in str(path):  # On Windows it could name another machine's share, which resolving would connect to.
            return None
        folder = self._beside.resolve() / path.parts[0]
        file = (self._beside / path).resolve()  # This follows links, so that none leads out of the folder.
        if not file.is_relative_to(folder) or not file.is_file():
            return None
        if file not in self._read:
            if file.stat().st_size + sum(map(len, self._read.values())) > _MOST_BYTES:
                return None
            self._read[file] = file.read_bytes()
        return SavedPart(mimetypes.guess_type(file.name)[0] or "", self._read[file], None, quote(str(path)))
