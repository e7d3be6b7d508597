"""What another extractor's text lost, added, garbled or reordered, and where in the document.

Throughout this package, `ours` is the document's text as we extract it, and `theirs` is the other tool's. Both are cut
into words, which are paired (`pairing`). What stays unpaired is classified (`classification`, `losses`), paired words
are checked for their signs and their places in tables (`meaning`), and each difference gets a cause and a message
(`causes`, `differences`). Two versions of a document are compared in order instead (`versions`).
"""

from inspector.comparison.differences import compare
from inspector.comparison.engines import ENGINES, engine_text, engines_for
from inspector.comparison.other_text import is_version, parse_other, read_other
from inspector.comparison.results import (
    LOSSES,
    Cause,
    CauseCount,
    Comparison,
    ComparisonEngine,
    Difference,
    DifferenceKind,
    OtherText,
    PartComparison,
)
from inspector.comparison.versions import compare_versions

__all__ = [
    "ENGINES",
    "LOSSES",
    "Cause",
    "CauseCount",
    "Comparison",
    "ComparisonEngine",
    "Difference",
    "DifferenceKind",
    "OtherText",
    "PartComparison",
    "compare",
    "compare_versions",
    "engine_text",
    "engines_for",
    "is_version",
    "parse_other",
    "read_other",
]
