"""The CPU time of OCR on pictures of pages, beside that of the `tesseract` program on one thread.

    uv run benchmarks/ocr_speed.py PICTURE... [--lang eng]

Only Tesseract is told the language. It is started for each page, and we are started once.
"""

import argparse
import os
import tempfile
from pathlib import Path

import timing


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pictures", nargs="+", type=Path, metavar="PICTURE")
    parser.add_argument("--lang", default="eng", help="Tesseract's name for the language of the pictures")
    arguments = parser.parse_args()
    os.environ["OMP_THREAD_LIMIT"] = "1"
    pictures = arguments.pictures
    with tempfile.TemporaryDirectory() as scratch:
        ours = timing.run([*timing.INSPECTOR, "extract", "--jobs", "1", "--output", scratch, *pictures]).cpu_seconds
    theirs = sum(timing.run(["tesseract", path, "-", "-l", arguments.lang]).cpu_seconds for path in pictures)
    print(f"OCR of {len(pictures)} pages, in seconds of CPU a page")
    print(f"  ours {ours / len(pictures):.2f}, tesseract {theirs / len(pictures):.2f}, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
