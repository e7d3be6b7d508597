"""Small workbooks for tests: written as Excel writes them, by XlsxWriter, or from the XML of a sheet."""

import re
import subprocess
import zipfile
from contextlib import contextmanager

import pytest
import xlsxwriter

import inspector
from inspector.formats.libreoffice.conversion import find_program
from inspector.model import Severity

needs_libreoffice = pytest.mark.skipif(not find_program(), reason="LibreOffice is not installed")


@contextmanager
def workbook(path, **options):
    """Gives the workbook, and its first sheet."""
    with xlsxwriter.Workbook(path, options) as book:
        yield book, book.add_worksheet("Stock")


def rewrite(path, change):
    """Replace each part by `change(name, content)`, which drops it by giving None."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: change(name, archive.read(name)) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            if content is not None:
                archive.writestr(name, content)
    return path


def replace_in(path, part, pattern, replacement):
    def change(name, content):
        if part not in name or name.endswith(".rels"):
            return content
        changed, found = re.subn(pattern, replacement, content.decode(), flags=re.DOTALL)
        assert found
        return changed.encode()

    return rewrite(path, change)


def with_rows(path, rows, after=""):
    """A workbook whose sheet has this XML as its rows. Style 1 is a date's, and there is one shared string."""
    with workbook(path) as (book, sheet):
        sheet.write(0, 0, 1, book.add_format({"num_format": "yyyy-mm-dd hh:mm"}))
        sheet.write(0, 1, "Oak")
    return replace_in(path, "sheet1", "<sheetData>.*</sheetData>", lambda _: f"<sheetData>{rows}</sheetData>{after}")


def read(path, **options):
    return inspector.extract(path, **{"isolate": False, "ocr": "never"} | options)


def body(document):
    """The text after the first sheet's name."""
    return document.text.removeprefix("Stock").strip()


def alarms(document):
    """The reasons of the findings above info, but for the one that any tiny file gets."""
    found = (one for one in document.warnings if one.severity is not Severity.INFO and one.code != "little-text")
    return sorted(str(one.reason or one.code) for one in found)


def converted(paths, target, folder):
    """The files as LibreOffice saves them."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [find_program(), profile, "--headless", "--convert-to", target, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True)
    return [folder / f"{path.stem}.{target.partition(':')[0]}" for path in paths]
