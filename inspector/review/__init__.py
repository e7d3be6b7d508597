"""Decisions about findings: the baseline file that a pipeline reads, and the store that an analyst's window keeps."""

from inspector.review.baseline import Baseline, GoneFinding
from inspector.review.baseline_file import BaselineError
from inspector.review.findings import CheckedFile, Decision, Finding, ReviewState, checked_file, findings_of

__all__ = [
    "Baseline",
    "BaselineError",
    "CheckedFile",
    "Decision",
    "Finding",
    "GoneFinding",
    "ReviewState",
    "checked_file",
    "findings_of",
]
