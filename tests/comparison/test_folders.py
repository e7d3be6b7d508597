import json
from pathlib import Path
from xml.etree import ElementTree

import pymupdf
import pytest

import inspector
from inspector.comparison.batch import pair_folder

TEXT = "The seller delivers 40% of the goods <b>within</b> ten days."


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def pdf(text):
    document = pymupdf.open()
    document.new_page().insert_text((72, 300), text)
    return document.tobytes()


@pytest.fixture
def folders(tmp_path):
    documents, texts = tmp_path / "documents", tmp_path / "texts"
    for name in "a-whole.pdf", "sub/b-sign.pdf", "c-alone.pdf":
        write(documents / name, pdf(TEXT))
    write(documents / "d-broken.pdf", b"%PDF-1.7 and nothing else")
    for name, text in ("a-whole.txt", TEXT), ("sub/b-sign.pdf.md", TEXT.replace("%", "")), ("d-broken.txt", ""):
        write(texts / name, text)
    return documents, "--with", texts, "--jobs", 2


def test_each_document_gets_the_file_that_shares_most_of_its_name(tmp_path):
    for name in "a/b.pdf", "a/b.docx", "b.pdf", "b.2.pdf", "C.PDF", "d.pdf", ".hidden.pdf", "~$e.docx", "notes.xyz":
        write(tmp_path / "in" / name, "x")
    for name in "a/b.docx.txt", "a/b.md", "b.2.txt", "c.chunks.jsonl", "d.txt", "d.pdf.json":
        write(tmp_path / "in" / "out" / name, "x")
    pairs = pair_folder(tmp_path / "in", tmp_path / "in" / "out")
    assert [(Path(document).name, partner and Path(partner).name) for document, partner in pairs] == [
        ("C.PDF", "c.chunks.jsonl"),
        ("b.docx", "b.docx.txt"),
        ("b.pdf", "b.md"),
        ("b.2.pdf", "b.2.txt"),
        ("b.pdf", None),
        ("d.pdf", "d.pdf.json"),
    ]


def test_outputs_may_lie_beside_their_documents(tmp_path):
    document, text = write(tmp_path / "a.pdf", "x"), write(tmp_path / "a.txt", "x")
    assert pair_folder(tmp_path, tmp_path) == [(str(document), str(text))]


def test_a_bad_file_stops_no_other_and_the_worst_come_first(command, folders):
    result = command("compare", *folders, "--format", "json")
    files = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(Path(one["path"]).name, one["loss"], bool(one["error"])) for one in files] == [
        ("c-alone.pdf", True, False),
        ("d-broken.pdf", False, True),
        ("b-sign.pdf", True, False),
        ("a-whole.pdf", False, False),
    ]
    assert (result.returncode, files[2]["causes"][0]["example"]) == (3, "Has “40” for “40%”")


def test_junit_has_a_case_for_each_file(command, folders, tmp_path):
    write(folders[2] / "c-alone.txt", TEXT.replace("seller", "\x01\x02\x03\x04\x05\uffff"))
    command("compare", *folders, "--format", "junit", "--output", tmp_path / "report.xml")
    suite = ElementTree.parse(tmp_path / "report.xml").find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "errors")] == ["4", "2", "1"]
    assert any(one.text.startswith("Changed signs: 1") for one in suite.iter("failure"))


def test_the_html_report_shows_text_as_text(command, folders):
    write(folders[2] / "c-alone.txt", "")
    page = command("compare", *folders, "--format", "html").stdout
    assert ("&lt;b&gt;within" in page, "<b>" in page, "3 of 4 files need a look" in page) == (True, False, True)
    assert page.index("Lost pages") < page.index("d-broken.pdf") < page.index("a-whole.pdf")


def test_a_baseline_fails_only_on_new_findings_and_lists_those_that_are_gone(command, folders, tmp_path):
    (folders[0] / "d-broken.pdf").unlink()
    words = ["compare", *folders, "--baseline", tmp_path / "known.json"]
    assert command(*words, "--update-baseline").returncode == command(*words).returncode == 0
    write(folders[2] / "sub/b-sign.pdf.md", TEXT.replace("ten ", ""))
    result = command(*words)
    assert result.returncode == 1
    assert result.stdout.startswith("Lost text: 1 in 1 file")
    assert "1 known finding, 1 new or confirmed, 1 gone" in result.stderr


def test_a_broken_baseline_is_an_error_and_stays(command, folders, tmp_path):
    broken = write(tmp_path / "known.json", "{")
    result = command("compare", *folders, "--baseline", broken, "--update-baseline")
    assert (result.returncode, result.stdout, broken.read_text()) == (3, "", "{")


def test_an_engine_reads_the_files_that_it_can(command, folders):
    (folders[0] / "d-broken.pdf").unlink()
    write(folders[0] / "notes.txt", TEXT)
    result = command("compare", folders[0])
    assert (result.returncode, result.stdout) == (0, "3 files: 3 in agreement.\n")
    assert "Left out 1 file" in result.stderr


def test_a_folder_without_documents_does_not_pass(command, tmp_path):
    assert command("compare", tmp_path).returncode == 3


def test_a_document_is_another_version_and_its_secrets_are_masked(command, tmp_path):
    first = write(tmp_path / "first.pdf", pdf("Pay Halvorsen within ten days."))
    second = pymupdf.open(stream=pdf("Pay Halvorsen within five days."))
    second[0].draw_rect(second[0].search_for("Halvorsen")[0], fill=(0, 0, 0))
    second.save(tmp_path / "second.pdf")
    result = command("compare", first, "--with", tmp_path / "second.pdf")
    assert (result.returncode, "Halv" in result.stdout, "garbled" in result.stdout) == (1, False, False)
    assert "  deleted: Deletes “ten”\n  inserted: Inserts “five”" in result.stdout
    assert inspector.compare(first, tmp_path / "second.pdf").differences[-1].theirs == "five"


def test_a_renamed_file_without_a_partner_stays_known(command, tmp_path):
    document = write(tmp_path / "in" / "a.pdf", pdf(TEXT))
    (tmp_path / "out").mkdir()
    words = "compare", tmp_path / "in", "--with", tmp_path / "out", "--baseline", tmp_path / "known.json"
    write(tmp_path / "in" / "cut.pdf", pdf(TEXT + " Always."))
    write(tmp_path / "out" / "cut.txt", TEXT)
    command(*words, "--update-baseline")
    document.rename(document.with_name("b.pdf"))
    result = command(*words)
    assert (result.returncode, "1 with only known differences" in result.stdout) == (0, True)
