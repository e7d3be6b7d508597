"""Writing a file's attachments to private files of their own. This runs in a worker."""

from __future__ import annotations

import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from inspector.formats import REGISTRY
from inspector.formats.protocols import AttachedFile
from inspector.intake import Source
from inspector.intake.file_types import Probe, detect, served_as
from inspector.intake.source import extension_warnings
from inspector.intake.uploads import UNNAMED
from inspector.model import DocumentExtractionError, Failure, Options, Reason
from inspector.model.cleaning import clean
from inspector.model.reasons.attachments import UnreadAttachment
from inspector.workers.calls import own_errors

_FOLDER_PREFIX = "attachment-"
_LONGEST_NAME = 1000  # Characters. It is enough for any path in an archive, and the end is kept for its extension.


class Allowance(NamedTuple):
    """What is left of a family's limits when one of its members is read."""

    levels: float
    files: float
    size: float  # In bytes.
    size_limit: str  # The name of the limit that `size` comes from.


@dataclass(frozen=True, slots=True)
class UnpackedFile:
    """An attachment. It has a `source` if it is to be read, and otherwise a `failure` or a reason for skipping it."""

    name: str
    size: int | None
    path: Path | None = None  # Of its bytes, if they were unpacked.
    sha256: str | None = None
    source: Source | None = None
    failure: Failure | None = None
    skipped: Reason | None = None


@dataclass(slots=True)
class FamilyExchange:
    """The limits that a file's family gives it, and the attachments and secrets that its reading gives back."""

    allowance: Allowance
    files: list[UnpackedFile] = field(default_factory=list)
    secrets: set[str] = field(default_factory=set, repr=False)
    has_unknown_secrets: bool = False  # Some of its pages could not be searched.


class Unpacker:
    def __init__(self, parent: Source, options: Options, allowance: Allowance) -> None:
        # The folders of all levels lie side by side, since Windows limits the length of a path.
        folder = parent.path.parent
        self._folder = folder.parent if folder.name.startswith(_FOLDER_PREFIX) else folder
        self._options, self._left = options, allowance

    def unpack(self, file: AttachedFile) -> list[UnpackedFile]:
        """Files past the limit on their number are dropped, except the first, which tells the family of them."""
        self._left = self._left._replace(files=self._left.files - 1)
        if self._left.files < -1:
            return []
        name = " ".join(clean(file.name[-_LONGEST_NAME:]).split()) or UNNAMED
        unpacked = UnpackedFile(name, file.size)
        if not self._options.attachments or self._left.files < 0:
            return [replace(unpacked, skipped=UnreadAttachment.NOT_ASKED_FOR)]
        try:
            with own_errors("Unpacking"):
                path, size, digest = self._write(file)
                unpacked = UnpackedFile(name, size, path, digest, skipped=file.skipped)
                if not file.skipped:
                    unpacked = replace(unpacked, source=self._identify(file, name, path, digest))
        except DocumentExtractionError as error:
            unpacked = replace(unpacked, failure=error.failure)
        return [unpacked]

    def _check_size(self, size: int) -> None:
        limits = self._options.limits
        limits.check_size("max_pdf_mb" if limits.max_pdf_mb > limits.max_file_mb else "max_file_mb", size)
        if size > self._left.size:
            raise limits.exceeded(self._left.size_limit)

    def _write(self, file: AttachedFile) -> tuple[Path, int, str]:
        """The file gets a folder of its own, which its extractor may use. Its name has no part in the path."""
        import hashlib

        if self._left.levels < 1:
            raise self._options.limits.exceeded("max_attachment_depth")
        self._check_size(file.size or 0)
        path = Path(tempfile.mkdtemp(prefix=_FOLDER_PREFIX, dir=self._folder), "snapshot")
        size, digest = 0, hashlib.sha256()
        try:
            with path.open("wb") as writing:
                for chunk in file.chunks:
                    self._check_size(size := size + len(chunk))
                    digest.update(chunk)
                    writing.write(chunk)
        except Exception:
            path.unlink(missing_ok=True)
            size = min(size, int(self._left.size / 2))  # A ZIP bomb uses up at most half of what is left.
            raise
        finally:
            self._left = self._left._replace(size=self._left.size - size)
        return path, size, digest.hexdigest()

    def _identify(self, file: AttachedFile, name: str, path: Path, digest: str) -> Source:
        kinds, limits, size = list(REGISTRY), self._options.limits, path.stat().st_size
        extension = PurePosixPath(name).suffix.lower()
        named = any(extension in kind.extensions for kind in kinds)
        kind = detect(Probe(path, extension if named else served_as(file.media_type, extension, kinds)), kinds)
        limits.check_size(kind.size_limit, size)
        warnings = extension_warnings(extension, kind, kinds) if size else ()
        return Source(path, name, kind.kind, size, digest, warnings, file.charset)
