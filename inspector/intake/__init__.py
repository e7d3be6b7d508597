"""Intake: find a file's kind, apply the size limits and take a private snapshot of it or download it."""

from inspector.intake.addresses import is_url, without_credentials
from inspector.intake.file_types import FileType, Probe
from inspector.intake.scratch import ScratchFolder
from inspector.intake.snapshot import Snapshot, Source, file_sha256
from inspector.intake.uploads import Origin, Upload, shown_path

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
