"""Private copies of the files being read, so that the original is never locked and cannot change underneath."""

from __future__ import annotations

import contextlib
import hashlib
import os
import stat
import threading
from collections.abc import Sequence
from pathlib import Path, PurePath

from inspector.intake.addresses import is_url
from inspector.intake.file_types import FileType, Probe, detect, served_as
from inspector.intake.scratch import ScratchFolder, raise_if_full
from inspector.intake.source import Source, extension_warnings
from inspector.intake.uploads import BinaryFile, Upload
from inspector.model import ExtractionCancelledError, FileValidationError, Limits

_CHUNK_BYTES = 1 << 20


class Snapshot:
    """Copies or downloads a file on creation and removes the copy on `close`."""

    def __init__(
        self, location: str | Upload, kinds: Sequence[FileType], limits: Limits, cancelled: threading.Event
    ) -> None:
        with contextlib.ExitStack() as cleanup:
            try:
                self._folder = ScratchFolder()
                self._file = Path(self._folder.name, "snapshot")
                cleanup.callback(self.close)
                if isinstance(location, Upload):
                    self.source = _receive(location, self._file, kinds, limits, cancelled)
                else:
                    take = _download if is_url(location) else _copy
                    self.source = take(location, self._file, kinds, limits, cancelled)
            except FileNotFoundError as error:
                raise FileValidationError("There is no such file.") from error
            except (OSError, ValueError) as error:
                raise_if_full(error)
                cause = getattr(error, "strerror", None) or error
                raise FileValidationError(f"The file could not be copied for reading: {cause}.") from error
            cleanup.pop_all()

    def close(self) -> None:
        # A worker may still have the copy open, which would keep its content on the disk.
        with contextlib.suppress(OSError):
            os.truncate(self._file, 0)
        self._folder.cleanup()


def _copy(location: str, copy: Path, kinds: Sequence[FileType], limits: Limits, cancelled: threading.Event) -> Source:
    original = Path(location)
    status = original.stat()
    if not stat.S_ISREG(status.st_mode):
        what = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        raise FileValidationError(f"This is {what}, not a file.", "Choose a file.")
    extension = PurePath(original.name).suffix.lower()
    kind = detect(Probe(original, extension), kinds)
    digest, size = hashlib.sha256(), 0
    with original.open("rb") as reading, copy.open("wb") as writing:
        while chunk := reading.read(_CHUNK_BYTES):
            size += len(chunk)
            limits.check_size(kind.size_limit, max(size, status.st_size))
            if cancelled.is_set():
                raise ExtractionCancelledError
            digest.update(chunk)
            writing.write(chunk)
    if _size_and_time(original.stat()) != _size_and_time(status):
        raise FileValidationError("The file changed while it was being read.", "Try again once it is saved.")
    warnings = extension_warnings(extension, kind, kinds) if size else ()
    return Source(copy, original.name, kind.kind, size, digest.hexdigest(), warnings, folder=original.absolute().parent)


def _read_chunk(file: BinaryFile) -> bytes:
    """A whole chunk unless the file ends. A pipe or a socket may give less at each call."""
    chunk = bytearray()
    while len(chunk) < _CHUNK_BYTES and (piece := file.read(_CHUNK_BYTES - len(chunk))):
        chunk += piece
    return bytes(chunk)


def _receive(
    upload: Upload, copy: Path, kinds: Sequence[FileType], limits: Limits, cancelled: threading.Event
) -> Source:
    extension = PurePath(upload.file_name).suffix.lower()
    reading, digest, size = upload.open(), hashlib.sha256(), 0
    limit = FileType.size_limit
    with copy.open("wb") as writing:
        while chunk := _read_chunk(reading):
            writing.write(chunk)
            if not size:  # The first bytes tell whether it is a format with a limit of its own, as PDF is.
                writing.flush()
                start = Probe(copy, extension)
                limit = next(
                    (one.size_limit for one in kinds if one.size_limit != limit and one.signature(start)), limit
                )
            size += len(chunk)
            limits.check_size(limit, size)
            if cancelled.is_set():
                raise ExtractionCancelledError
            digest.update(chunk)
    kind = detect(Probe(copy, extension), kinds)
    warnings = extension_warnings(extension, kind, kinds) if size else ()
    return Source(copy, upload.file_name, kind.kind, size, digest.hexdigest(), warnings)


def _download(
    address: str, copy: Path, kinds: Sequence[FileType], limits: Limits, cancelled: threading.Event
) -> Source:
    from inspector.intake.download import download

    served = download(address, copy, limits, cancelled)
    extension = PurePath(served.name).suffix.lower()
    probe = Probe(copy, served_as(served.media_type, extension, kinds))
    kind, size = detect(probe, kinds), copy.stat().st_size
    limits.check_size(kind.size_limit, size)
    # Only binary formats' extensions are checked, since a web page about a text file is often named after it.
    warnings = extension_warnings(extension, kind, [other for other in kinds if not other.textual])
    return Source(copy, served.name, kind.kind, size, file_sha256(copy), warnings, served.charset, served.address)


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _size_and_time(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns
