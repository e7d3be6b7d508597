"""The CPU time that the glyph check adds to reading PDFs.

    uv run benchmarks/glyph_check.py PDF...

Each file gets a new process. There, each page's text is read without the check and then with it, and the difference
counts. It includes the second reading of a page whose glyphs are corrected. The check's own imports are given apart.
"""

import gc
import importlib
import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pymupdf
from pymupdf import mupdf

# What the check shares with the rest of the reading of a page, and what it has to itself.
SHARED = "formats.pdf.internals", "formats.pdf.document.opening", "page.verdicts.garbled.unmapped"
OWN = "formats.pdf.filters.glyphs", "page.verdicts.garbled.glyph_check"


def cpu_milliseconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return (time.process_time() - start) * 1000


def load(modules):
    for name in modules:
        importlib.import_module(f"inspector.{name}")


def unchecked_text(player):
    found = mupdf.FzStextPage(mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE))
    device = mupdf.fz_new_stext_device(found, mupdf.FzStextOptions(0))
    player.play_content(device)
    mupdf.fz_close_device(device)


def measure(path):
    gc.set_threshold(100_000)  # As in a worker.
    load(SHARED)
    imports, added = cpu_milliseconds(load, OWN), 0
    from inspector.formats.pdf.drawing import PagePlayer

    with pymupdf.open(path) as document:
        for player in map(PagePlayer, document):
            unchecked_text(player)  # This loads the page's fonts.
            added += cpu_milliseconds(player.text) - cpu_milliseconds(unchecked_text, player)
        return (
            f"{path.name:<44}{len(document):5} pages {added / len(document):7.2f} ms a page, imports {imports:.0f} ms"
        )


if __name__ == "__main__":
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for line in pool.map(measure, map(Path, sys.argv[1:])):
            print(line, flush=True)
