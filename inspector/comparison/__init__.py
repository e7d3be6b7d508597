"""What another extractor's text lost, added, garbled or reordered, and where in the document."""

from inspector.comparison.differences import compare
from inspector.comparison.engines import ENGINES, engine_text, engines_for
from inspector.comparison.other_text import parse_other, read_other
from inspector.comparison.results import LOSSES, Comparison, Difference, DifferenceKind, OtherText, PartComparison

__all__ = [
    "ENGINES",
    "LOSSES",
    "Comparison",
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
