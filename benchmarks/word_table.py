"""Times a Word table of 100,000 rows through the whole pipeline, beside python-docx in the same run.

python benchmarks/word_table.py [--inputs FOLDER] [--times N]
"""

import argparse
import sys
import tempfile
from pathlib import Path

import timing
from sheets import first_rows
from timing import INSPECTOR
from window_inputs import build

# The quickest way to have python-docx give each cell's text.
_PYTHON_DOCX = """
import sys, docx
from docx.table import _Cell
table = docx.Document(sys.argv[1]).tables[0]
rows = [" | ".join(_Cell(cell, table).text for cell in row.tc_lst) for row in table._tbl.tr_lst]
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=Path, default=Path(tempfile.gettempdir(), "inspector-benchmark-inputs"))
    parser.add_argument("--times", type=int, default=3)
    arguments = parser.parse_args()
    path = build(arguments.inputs, "100000-rows.docx")
    peer = timing.run([sys.executable, "-c", _PYTHON_DOCX, path], arguments.times, watch_memory=True)
    timing.show("python-docx", peer)
    cost = timing.run([*INSPECTOR, "extract", path], arguments.times, watch_memory=True)
    timing.show("extract", cost, f"{cost.cpu_seconds / peer.cpu_seconds:.2f} of python-docx's CPU")
    print(f"  First rows after {first_rows(path):.2f} s")


if __name__ == "__main__":
    main()
