"""Intake: find a file's kind, apply the size limits and take a private snapshot of it or download it."""

from inspector.intake.addresses import is_url, without_credentials
from inspector.intake.file_types import FileType, Probe
from inspector.intake.snapshot import Snapshot, Source, scratch_folder

__all__ = ["FileType", "Probe", "Snapshot", "Source", "is_url", "scratch_folder", "without_credentials"]
