"""Repairs a made page, and looks at the copy with poppler and pypdf."""

import io
import subprocess

import numpy as np
import pypdf
from PIL import Image

import inspector
from tests.formats.pdf.making import saved

NAME = "Zorblat Quenwick"
FONTS = "/Font <</helv <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>"
BLACK_BAR = "0 g 68 437 162 17 re f"  # Over the place where `making.shows` writes.


def repaired(page, folder, keep=(), **settings):
    return inspector.repair(saved(page, folder), folder / "out", keep, isolate=False, **settings)


def output(*words):
    return subprocess.run(list(map(str, words)), capture_output=True, check=True).stdout


def poppler_text(path, *options):
    return " ".join(output("pdftotext", *options, path, "-").decode().split())


def pixels(path, page=1):
    return np.asarray(Image.open(io.BytesIO(output("pdftoppm", "-r", 72, "-f", page, "-l", page, path)))).astype(int)


def looks_the_same(copy, folder, page=1, levels=0):
    return abs(pixels(folder / "made.pdf", page) - pixels(copy.path, page)).max() <= levels


def everything(path):
    """Every object and decoded stream of a file, used or not, with its strings decoded."""
    reader, found = pypdf.PdfReader(path), []
    for number in range(1, reader.trailer["/Size"]):
        value = reader.get_object(number)
        found.append(repr(value))
        if isinstance(value, pypdf.generic.StreamObject) and value.get("/Subtype") != "/Image":
            found.append(value.get_data().decode("latin-1").replace("\0", ""))
    return "\n".join(found)


def holds(path, word):
    stored = everything(path).lower()
    return word.lower() in stored or word.encode().hex() in stored or word in poppler_text(path)


def was_pictured(copy):
    return any("into a picture" in change.message for change in copy.changes)


def add_object(document, source, stream=None):
    number = document.get_new_xref()
    document.update_object(number, source)
    if stream is not None:
        document.update_stream(number, stream if isinstance(stream, bytes) else stream.encode("latin-1"))
    return number


def add_resource(page, kind, name, value):
    document = page.parent
    holder = int(document.xref_get_key(page.xref, "Resources")[1].split()[0])
    document.xref_set_key(holder, f"{kind}/{name}", f"{value} 0 R" if isinstance(value, int) else value)


def add_form(page, name, content):
    form = add_object(page.parent, f"<</Subtype /Form /BBox [0 0 595 842] /Resources <<{FONTS}>>>>", content)
    add_resource(page, "XObject", name, form)
    return form
