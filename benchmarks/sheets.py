"""Times a sheet of 100,000 × 10 cells through the whole pipeline, beside openpyxl's read-only loop in the same run.

python benchmarks/sheets.py [--inputs FOLDER] [--times N]
"""

import argparse
import csv
import datetime
import random
import sys
import tempfile
import time
from pathlib import Path

import timing
import xlsxwriter
from timing import INSPECTOR

import inspector

_ROWS = 100_000
_HEADER = ["Order", "Customer", "Town", "Article", "Date", "Count", "Price", "Discount", "Weight", "Remark"]
_FORMATS = {"Date": "yyyy-mm-dd", "Price": "#,##0.00", "Discount": "0.0%"}
_EXPORTS = "text", "markdown", "chunks", "json"
_OPENPYXL = """
import sys, openpyxl
for sheet in openpyxl.load_workbook(sys.argv[1], read_only=True, data_only=True):
    for row in sheet.iter_rows(values_only=True):
        pass
"""


def _rows():
    chance, first_day = random.Random(0), datetime.date(2020, 1, 1)
    for number in range(1, _ROWS):
        names = f"Customer {chance.randrange(20_000)}", chance.choice(["Leeds", "Köln", "Lyon"]), f"Part {number % 500}"
        day = first_day + datetime.timedelta(chance.randrange(2000))
        figures = chance.randrange(1, 99), chance.random() * 5000, chance.random() / 4, round(chance.random() * 90, 3)
        yield [number, *names, day, *figures, f"Packed by shift {number}"]


def write_workbook(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Orders")
        for name, code in _FORMATS.items():
            sheet.set_column(_HEADER.index(name), _HEADER.index(name), 12, book.add_format({"num_format": code}))
        day = book.add_format({"num_format": _FORMATS["Date"]})
        sheet.add_write_handler(datetime.date, lambda own, row, at, value, *_: own.write_datetime(row, at, value, day))
        sheet.write_row(0, 0, _HEADER, book.add_format({"bold": True}))
        for number, row in enumerate(_rows(), 1):
            sheet.write_row(number, 0, row)


def _write_csv(path):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([_HEADER, *_rows()])


def first_rows(path):
    """The seconds until the first event that has a table, which is what the window waits for."""
    start = time.perf_counter()
    for event in inspector.stream(path):
        if any(block.cells for block in event.document.blocks):
            return time.perf_counter() - start
    raise SystemExit("No rows came.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=Path, default=Path(tempfile.gettempdir()), help="where the files are kept")
    parser.add_argument("--times", type=int, default=3)
    arguments = parser.parse_args()
    workbook, delimited = (arguments.inputs / f"100000-rows.{kind}" for kind in ("xlsx", "csv"))
    for path, write in (workbook, write_workbook), (delimited, _write_csv):
        if not path.exists():
            write(path)
    peer = timing.run([sys.executable, "-c", _OPENPYXL, workbook], arguments.times, watch_memory=True)
    timing.show("openpyxl, read-only", peer)
    commands = {"check": ["check", workbook], "extract, CSV": ["extract", delimited]}
    commands |= {f"extract --format {one}": ["extract", "--format", one, workbook] for one in _EXPORTS}
    for name, words in commands.items():
        cost = timing.run([*INSPECTOR, *words], arguments.times, watch_memory=True)
        timing.show(name, cost, f"{cost.cpu_seconds / peer.cpu_seconds:.2f} of openpyxl's CPU")
    print(f"  First rows after {first_rows(workbook):.2f} s")


if __name__ == "__main__":
    main()
