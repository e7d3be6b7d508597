"""Detecting a file's type. A signature decides a binary format, and the extension decides among text formats."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from inspector.intake.flat_office import refuse_flat_office
from inspector.model import DocumentReadError, UnsupportedDocumentFormatError

# Mail gateways and web servers put headers before a file's signature; none is longer than this.
HEAD_BYTES = 65_536
ZIP_SIGNATURE, OLE_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


class Probe:
    """What signatures look at: a file's extension, its first bytes and, for a container, the names in it."""

    def __init__(self, path: Path, extension: str) -> None:
        self.path, self.extension = path, extension
        with path.open("rb") as file:
            self.head = file.read(HEAD_BYTES)

    @cached_property
    def members(self) -> frozenset[str]:
        """The names in a ZIP archive or at the top of an OLE file, in lower case."""
        try:
            if self.head.startswith(ZIP_SIGNATURE):
                import zipfile

                with zipfile.ZipFile(self.path) as archive:
                    return frozenset(name.lower() for name in archive.namelist())
            if self.head.startswith(OLE_SIGNATURE):
                import olefile

                with olefile.OleFileIO(str(self.path)) as container:
                    return frozenset(names[0].lower() for names in container.listdir())
        except Exception as error:
            raise DocumentReadError("The file is damaged or cut short: its list of contents is missing.") from error
        return frozenset()

    @cached_property
    def ascii_head(self) -> bytes:
        """The first bytes without a byte order mark or UTF-16's zeros, so that ASCII reads alike in any encoding."""
        return self.head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")

    @property
    def container(self) -> bool:
        return self.head.startswith((ZIP_SIGNATURE, OLE_SIGNATURE))


@dataclass(frozen=True)
class FileType:
    """How to recognise a format. A text format's signature is used only if no format claims the extension."""

    kind: str
    name: str
    media_type: str
    extensions: tuple[str, ...]
    signature: Callable[[Probe], bool]
    textual: bool = False
    size_limit: str = "max_file_mb"


def detect(probe: Probe, kinds: Sequence[FileType]) -> FileType:
    """The file's type. The last text format accepts any file that no other format claims."""
    for kind in kinds:
        if not kind.textual and kind.signature(probe):
            return kind
    refuse_flat_office(probe.ascii_head)
    if probe.container:
        name = "another program's ZIP package" if probe.head.startswith(ZIP_SIGNATURE) else "an OLE compound file"
        raise UnsupportedDocumentFormatError(f"The file is {name}, which is not a supported format.")
    texts = [kind for kind in kinds if kind.textual]
    named = [kind for kind in texts if probe.extension in kind.extensions]
    return named[0] if named else next(kind for kind in texts if kind.signature(probe))


def served_as(media_type: str | None, extension: str, kinds: Sequence[FileType]) -> str:
    """The extension that a download's media type implies. Servers often label Markdown and CSV as plain text."""
    plain = [kind for kind in kinds if kind.kind in ("markdown", "csv", "tsv")]
    if media_type == "text/plain" and any(extension in kind.extensions for kind in plain):
        return extension
    media_type = "text/html" if media_type == "application/xhtml+xml" else media_type
    return next((kind.extensions[0] for kind in kinds if kind.media_type == media_type), extension)
