"""Whole documents give the Markdown and the warnings that `expected/` holds. README.md says how to update those."""

import os
from pathlib import Path

import pytest

import inspector
from inspector.export.markdown import to_markdown

HERE = Path(__file__).parent


def findings(document):
    """The verdicts and the warnings as codes, so that a reworded message changes nothing."""
    lines = [f"page:{page.number} {page.verdict}" for page in document.pages]
    lines += [f"{warning.reference} {warning.severity} {warning.code}" for warning in document.warnings]
    return "".join(f"{line}\n" for line in [f"status {document.status}", *lines])


@pytest.fixture(scope="module", params=sorted(path.name for path in (HERE / "documents").iterdir()))
def document(request):
    return inspector.extract(HERE / "documents" / request.param, ocr="never")


@pytest.mark.parametrize(("suffix", "export"), [(".md", to_markdown), (".warnings.txt", findings)])
def test_the_output_is_the_golden_one(document, suffix, export):
    golden = HERE / "expected" / (document.metadata.original_name + suffix)
    if os.environ.get("UPDATE_GOLDENS"):
        golden.write_text(export(document), "utf-8", newline="\n")
    assert export(document) == golden.read_text("utf-8")
