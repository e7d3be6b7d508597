"""Decisions about findings: the baseline file that a pipeline reads, and the store that an analyst's window keeps."""

from typing import TYPE_CHECKING

from inspector.lazy_imports import lazy_names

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

# The window starts without the baseline's parser.
if TYPE_CHECKING:
    from inspector.review.baseline import Baseline, GoneFinding
    from inspector.review.baseline_file import BaselineError
    from inspector.review.findings import CheckedFile, Decision, Finding, ReviewState, checked_file, findings_of
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "baseline": ["Baseline", "GoneFinding"],
            "baseline_file": ["BaselineError"],
            "findings": ["CheckedFile", "Decision", "Finding", "ReviewState", "checked_file", "findings_of"],
        },
    )
