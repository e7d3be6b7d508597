"""Scores the extraction on a folder of labelled documents. Prints the misses, and then the figures as one line of JSON.

    uv run benchmarks/accuracy.py SUITE FOLDER

docs/benchmarks.md describes each suite's folder and measures, and says where the public sets come from.
"""

import argparse
import importlib
import json
import os
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# The module in `scoring/` for each suite.
SUITES = {
    **dict.fromkeys(["cases", "docx", "office", "other", "reports", "unseen", "wild"], "expectations"),
    "compare": "compare",
    "documents": "documents",
    "html": "articles",
    "ocr": "ocr",
    "outline": "outline",
    "pdf-structure": "structure",
    "scans": "scans",
    "tables": "tables",
    "text-layer": "text_layer",
    "web": "web",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", choices=SUITES, metavar="SUITE", help=", ".join(sorted(SUITES)))
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="the suite's files and labels")
    arguments = parser.parse_args()
    figures = importlib.import_module(f"scoring.{SUITES[arguments.suite]}").score(arguments.folder)
    print(json.dumps({name: round(value, 4) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
