"""What another extractor's text lost, added, garbled or reordered, and where in the document.

Throughout this package, `ours` is the document's text as we extract it, and `theirs` is the other tool's. Both are cut
into words (`tokens`), the words are paired (`matching`, `alignment`), and what stays unpaired is classified
(`mismatches`) and worded (`differences`).
"""

from inspector.comparison.differences import compare
from inspector.comparison.engines import ENGINES, engine_text, engines_for
from inspector.comparison.other_text import parse_other, read_other
from inspector.comparison.results import (
    LOSSES,
    Comparison,
    ComparisonEngine,
    Difference,
    DifferenceKind,
    OtherText,
    PartComparison,
)

__all__ = [
    "ENGINES",
    "LOSSES",
    "Comparison",
    "ComparisonEngine",
    "Difference",
    "DifferenceKind",
    "OtherText",
    "PartComparison",
    "compare",
    "engine_text",
    "engines_for",
    "parse_other",
    "read_other",
]
