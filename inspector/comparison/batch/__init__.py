"""Comparing files for a command: which goes with which, reading them in parallel, and what is kept of each result."""

from inspector.comparison.batch.file_comparison import FileComparison, worst_first
from inspector.comparison.batch.partners import FilePair, pair_folder
from inspector.comparison.batch.running import ComparisonRequest, NoEngineError, compare_each

__all__ = [
    "ComparisonRequest",
    "FileComparison",
    "FilePair",
    "NoEngineError",
    "compare_each",
    "pair_folder",
    "worst_first",
]
