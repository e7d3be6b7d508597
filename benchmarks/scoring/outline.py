"""Scores how many of the titles in a PDF's outline are found as headings once the outline is removed.

A heading matches an entry on the same page whose title has the same letters, with or without its number.
"""

import re
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

import pymupdf

import inspector
from inspector.model import BlockKind
from inspector.model.joining import heading_title
from scoring.suite import Figures, pdfs

NUMBER = re.compile(r"^(?:(?:Chapter|Appendix|Part) \w+|[\dA-Z]\d*(?:\.\d+)*)\.?\s+")


def key(title: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", title)).casefold()


def keys(title: str) -> list[str]:
    return [key(title), key(NUMBER.sub("", title)), key(title.removeprefix("Appendix"))]


def measure(path: Path) -> tuple[int, int, int]:
    """The numbers of titles found, of titles, and of headings."""
    with pymupdf.open(path) as source, tempfile.TemporaryDirectory() as folder:
        entries = [(page, title) for _, title, page in source.get_toc()]
        source.set_toc([])
        stripped = Path(folder, path.name)
        source.save(stripped)
        document = inspector.extract(stripped, ocr="never")
    missed = Counter((page, key(title)) for page, title in entries)
    headings = [(block.page, heading_title(block)) for block in document.blocks if block.kind is BlockKind.HEADING]
    for page, title in headings:
        if match := next(((page, own) for own in keys(title) if missed[page, own]), None):
            missed[match] -= 1
        else:
            print(f"  not in the outline, page {page}: {title}")
    for page, title in entries:
        if missed[page, key(title)]:
            print(f"  missed, page {page}: {title}")
    return len(entries) - missed.total(), len(entries), len(headings)


def score(folder: Path) -> Figures:
    figures = {}
    for path in pdfs(folder):
        print(path.name)
        found, titles, headings = measure(path)
        if titles:
            figures |= {f"recall {path.name}": found / titles, f"precision {path.name}": found / max(headings, 1)}
    return figures
