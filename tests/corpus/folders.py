"""A folder and its output, for tests."""

import contextlib
import os
import sqlite3

import pymupdf

from inspector.corpus.scan import ScanRequest, scan

SENTENCE = "The buyer pays each invoice within thirty days."


def pdf(*pages, **saving):
    """A PDF with a page for each text. A text that starts with `scan:` is there as a picture only."""
    document = pymupdf.open()
    for text in pages:
        page = document.new_page(width=420, height=160)
        page.insert_textbox((20, 20, 400, 150), text.removeprefix("scan:"), fontsize=14)
        if text.startswith("scan:"):
            picture = page.get_pixmap(dpi=200)
            document.delete_page(-1)
            page = document.new_page(width=420, height=160)
            page.insert_image(page.rect, pixmap=picture)
    return document.tobytes(deflate=True, **saving)


class Place:
    def __init__(self, root):
        self.folder, self.output = root / "folder", root / "output"
        self.folder.mkdir(parents=True)

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def scan(self, settings=None, **request):
        """Scan, and return the tally."""
        *_, tally = scan(ScanRequest(self.folder, self.output, settings or {}, **{"jobs": 1, **request}))
        return tally

    def query(self, sql):
        with contextlib.closing(sqlite3.connect(self.output / "catalogue.db", isolation_level=None)) as catalogue:
            return catalogue.execute(sql).fetchall()

    def column(self, name):
        return dict(self.query(f"SELECT path, {name} FROM documents"))

    def clean(self):
        """The content of each file in `clean/`, by its name."""
        top = self.output / "clean"
        return {path.relative_to(top).as_posix(): path.read_text() for path in top.rglob("*") if path.is_file()}

    def notices(self):
        return dict(self.query("SELECT path, message FROM notices"))

    def state(self):
        """All that a scan leaves, but for the numbers that SQLite gives to rows."""
        tables = "documents", "warnings", "pages", "attachments", "outputs", "notices", "folders", "facts"
        indexed = "SELECT path, reference, passages.text FROM search JOIN passages ON id = search.rowid"
        return {
            **{table: sorted(self.query(f"SELECT * FROM {table}"), key=repr) for table in tables},
            "passages": sorted(self.query("SELECT path, reference, text FROM passages")),
            "found": sorted(self.query(f"{indexed} WHERE search MATCH 'invoice'")),
            "clean": self.clean(),
            "names": sorted(os.path.relpath(path, self.output) for path in self.output.rglob("*")),
        }

    def stored_bytes(self):
        return b"".join(path.read_bytes() for path in self.output.rglob("*") if path.is_file())
