"""Intake: find a file's kind, apply the size limits and take a private snapshot of it or download it."""

from typing import TYPE_CHECKING

from inspector.lazy_imports import lazy_names

__all__ = [
    "FileType",
    "Origin",
    "Probe",
    "ScratchFolder",
    "Snapshot",
    "Source",
    "Upload",
    "file_sha256",
    "is_url",
    "shown_path",
    "without_credentials",
]

# A worker needs few of these.
if TYPE_CHECKING:
    from inspector.intake.addresses import is_url, without_credentials
    from inspector.intake.file_types import FileType, Probe
    from inspector.intake.scratch import ScratchFolder
    from inspector.intake.snapshot import Snapshot, file_sha256
    from inspector.intake.source import Source
    from inspector.intake.uploads import Origin, Upload, shown_path
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "addresses": ["is_url", "without_credentials"],
            "file_types": ["FileType", "Probe"],
            "scratch": ["ScratchFolder"],
            "snapshot": ["Snapshot", "file_sha256"],
            "source": ["Source"],
            "uploads": ["Origin", "Upload", "shown_path"],
        },
    )
