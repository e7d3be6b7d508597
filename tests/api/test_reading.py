import dataclasses
import os
import pickle
import subprocess
import sys

import psutil
import pytest

import inspector

POLICIES = ["return-policy.txt", "return-policy.md", "return-policy.docx", "return-policy.pdf", "return-policy.html"]


@pytest.mark.parametrize("name", POLICIES)
def test_the_return_policy_reads_cleanly_in_every_format(samples, name):
    document = inspector.extract(samples / name)
    assert "You may return an unused item within thirty days of its delivery." in " ".join(document.text.split())
    assert document.text == "\n\n".join(part.text for part in document.parts)
    assert document.metadata.character_count == len(document.text)
    assert [warning.code for warning in document.warnings] == (["hidden-text"] if name.endswith("html") else [])


def test_the_showcase_has_each_kind_of_page(samples):
    document = inspector.check(samples / "supply-agreement.pdf")
    odd = {page.number: page.verdict for page in document.pages if page.verdict != "ok"}
    assert odd == {6: "missing", 7: "missing", 9: "garbled", 12: "blank"}
    assert {one.code for one in document.warnings if one.reference == "page:4"} == {"failed-redaction", "hidden-text"}


def test_the_result_does_not_depend_on_the_number_of_jobs(samples):
    one, two = (inspector.extract(samples / "supply-agreement.pdf", ocr="never", jobs=jobs) for jobs in (1, 2))
    assert one == two


def test_a_document_is_frozen(samples):
    with pytest.raises(dataclasses.FrozenInstanceError):
        inspector.extract(samples / "return-policy.txt", isolate=False).text = ""


def test_a_file_without_text_raises_with_its_document(samples):
    with pytest.raises(inspector.EmptyDocumentError) as caught:
        inspector.extract(samples / "delivery-zh-scan.png", ocr="never")
    assert [page.verdict for page in pickle.loads(pickle.dumps(caught.value)).document.pages] == ["missing"]


@pytest.mark.parametrize(("name", "cause"), [("nothing.pdf", "no such file"), (".", "a folder")])
def test_a_path_that_is_no_file_is_named_as_such(tmp_path, name, cause):
    with pytest.raises(inspector.FileValidationError, match=cause):
        inspector.extract(tmp_path / name)


def test_a_file_past_the_size_limit_is_refused(samples):
    with pytest.raises(inspector.DocumentLimitError, match="MB for a PDF"):
        inspector.extract(samples / "return-policy.pdf", limits=inspector.Limits(max_pdf_mb=0.001))


@pytest.mark.parametrize(
    ("sample", "name", "kind", "wrong"),
    [
        ("return-policy.pdf", "a.docx", "pdf", True),
        ("return-policy.docx", "a.txt", "docx", True),
        ("return-policy.txt", "a.pdf", "text", True),
        ("return-policy.pdf", "A.PDF", "pdf", False),
        ("return-policy.md", "A.MD", "markdown", False),
        ("return-policy.txt", "README", "text", False),
    ],
)
def test_a_name_never_stops_a_file_from_opening(samples, tmp_path, sample, name, kind, wrong):
    (tmp_path / name).write_bytes((samples / sample).read_bytes())
    document = inspector.extract(tmp_path / name, isolate=False)
    assert document.metadata.kind == kind
    assert [warning.code for warning in document.warnings] == ["wrong-extension"] * wrong


def test_a_script_needs_no_main_guard_and_loads_no_parser_or_qt(samples, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, inspector\n"
        "print(inspector.extract(sys.argv[1]).metadata.title, {'pymupdf', 'numpy', 'PySide6'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, script, samples / "return-policy.pdf"], text=True)
    assert output == "Return Policy set()\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_calls_share_their_workers_but_not_with_a_forked_process_and_none_outlives_the_program(samples):
    script = """
import os, sys, psutil, inspector

def workers():
    assert inspector.extract(sys.argv[1]).text
    return [child.pid for child in psutil.Process().children()]

first = workers()
if not os.fork():
    os._exit(workers() == first)
assert os.wait()[1] == 0
assert workers() == first
print(*first)
"""
    (worker,) = subprocess.check_output([sys.executable, "-c", script, samples / "return-policy.txt"]).split()
    assert not psutil.pid_exists(int(worker))


def test_a_page_with_nothing_between_header_and_number_gives_no_text(samples):
    document = inspector.extract(samples / "supply-agreement.pdf", ocr="never")
    assert [part.page_number for part in document.parts] == [1, 2, 3, 4, 5, 8, 9, 10, 11]
