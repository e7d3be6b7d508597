import csv
import io
import json
import os

import lxml.html
import pytest

from inspector.corpus.reports import render_report
from tests.corpus.folders import SENTENCE, Place, pdf

SCANNED = f"scan:{SENTENCE} Late payments bear interest, and the supplier may hold further deliveries."
FORMULA, MARKUP = "=SUM(1,2).txt", "<b>bold\x1b[31m.txt"


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    place = Place(tmp_path_factory.mktemp("report"))
    place.write({f"news/{day}.txt": f"Day {day}. {SENTENCE}" for day in range(1, 6)})
    for day in range(1, 6):
        os.utime(place.folder / f"news/{day}.txt", (0, day * 86_400))
    place.write({"a.txt": SENTENCE, "copy.txt": SENTENCE, "windows.txt": SENTENCE.encode("utf-16")})
    place.write({FORMULA: "Short", MARKUP: "", "nothing.txt": "", "x.bin": bytes(range(256))})
    place.write({"scans.pdf": pdf(SCANNED, SCANNED, f"Page 3. {SENTENCE}", SCANNED)}).scan({"ocr": "never"})
    return place


def test_an_infinite_limit_leaves_the_json_valid(place, command):
    place.write({"a.txt": SENTENCE})
    done = command("scan", place.folder, "--output", place.output, "--max-pages", "inf", "--report", "json")
    assert json.loads(done.stdout, parse_constant=pytest.fail)["options"] == {"max_pages": None}


def test_the_report_names_what_is_wrong_with_the_folder(scanned, command):
    done = command("report", scanned.output, "--format", "json", "--fail-on", "error")
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert [report["totals"][name] for name in ("files", "ok", "empty", "error")] == [13, 10, 2, 1]
    assert report["error_reasons"] == [{"reason": "unsupported", "files": 1}]
    assert [row["path"] for row in report["empty"]] == [MARKUP, "nothing.txt"]
    assert [(row["path"], row["warning"], row["reference"]) for row in report["flagged"]] == [
        ("scans.pdf", "no-text-layer", "page:1"),
        (FORMULA, "little-text", "document"),
    ]
    assert report["short"] == [{"path": FORMULA, "characters": 5, "bytes": 5}]
    assert report["needs_ocr"] == [{"path": "scans.pdf", "count": 3, "pages": "1-2,4"}]
    assert report["warnings"][0] == {"code": "no-text-layer", "severity": "error", "files": 1, "count": 3}
    assert report["duplicates"] == [
        {"path": "copy.txt", "original": "a.txt", "same": "bytes"},
        {"path": "windows.txt", "original": "a.txt", "same": "text"},
    ]
    newest = [row["path"] for row in report["newest"] if row["category"] == "news"]
    assert newest == ["news/5.txt", "news/4.txt", "news/3.txt"]


def test_no_cell_of_the_csv_becomes_a_formula(scanned):
    rows = list(csv.DictReader(io.StringIO(render_report(scanned.output, "csv"))))
    assert [row["path"] for row in rows if row["section"] == "short"] == [f"'{FORMULA}"]
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_a_file_name_cannot_steer_the_terminal(scanned, command):
    text = command("report", scanned.output / "catalogue.db").stdout
    assert "13 files: 10 ok (2 with warnings), 2 empty, 1 error" in text
    assert r"<b>bold\x1b[31m.txt" in text


def test_a_report_without_a_scan_says_how_to_make_one(tmp_path, command):
    done = command("report", tmp_path)
    assert (done.returncode, done.stdout) == (3, "")
    assert "There is no catalogue" in done.stderr
    assert not list(tmp_path.iterdir())


def test_the_html_report_shows_names_as_text_and_loads_nothing(scanned):
    page = lxml.html.fromstring(render_report(scanned.output, "html").replace("\x1b", ""))
    assert page.xpath("//*[@id='empty']//td[1]/text()") == ["<b>bold[31m.txt", "nothing.txt"]
    assert page.xpath("string(//*[@class='headline'])") == "5 of 13 files need a look"
    assert not page.xpath("//b | //script | //*[@src]")
