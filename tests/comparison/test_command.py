import json

import pymupdf
import pytest

LINES = [
    "The seller delivers the goods to the warehouse within ten days.",
    "The buyer pays each invoice by the end of the following month.",
    "Either party may end this agreement by a written notice.",
]


@pytest.fixture(scope="module")
def contract(tmp_path_factory):
    """Three pages. The second has a name under a black box."""
    pdf = pymupdf.open()
    for line in LINES:
        pdf.new_page().insert_text((72, 300), line)
    pdf[1].insert_text((72, 340), "Ingrid Halvorsen")
    pdf[1].draw_rect((68, 326, 180, 346), fill=(0, 0, 0))
    path = tmp_path_factory.mktemp("compare") / "contract.pdf"
    pdf.save(path)
    return path


def test_whole_output_passes_and_a_page_cut_out_is_named(command, contract, tmp_path):
    (tmp_path / "whole.txt").write_text("\f".join(LINES))
    (tmp_path / "cut.txt").write_text("\f".join(LINES[:2]))
    whole, cut = (command("compare", contract, "--with", tmp_path / name) for name in ("whole.txt", "cut.txt"))
    assert (whole.returncode, "page:" in whole.stdout) == (0, False)
    lacks = f"Lacks “{LINES[2][:-1]}”"
    assert cut.returncode == 1
    assert cut.stdout.splitlines() == [
        f"Lost pages: 1, as in page:3: {lacks}",
        "",
        "page:3: 0.0% agreement",
        f"  lost: {lacks}",
        "cut.txt differs in 1 of 3 pages, with a loss.",
    ]


@pytest.mark.parametrize(("words", "status"), [([], 0), (["--engine", "pymupdf", "--fail-on", "redacted"], 1)])
def test_an_engine_that_carries_redacted_text_is_reported_without_that_text(command, contract, words, status):
    result = command("compare", contract, "--format", "json", *words)
    (part,) = json.loads(result.stdout)["parts"]
    assert (result.returncode, part["reference"], part["differences"][0]["kind"]) == (status, "page:2", "redacted")
    assert "Halvorsen" not in result.stdout + result.stderr


def test_ocr_sees_only_what_the_page_shows(command, contract):
    result = command("compare", contract, "--engine", "ocr", "--pages", 2, "--lang", "eng")
    assert (result.returncode, result.stdout) == (0, "OCR agrees in 1 page.\n")


def test_python_docx_loses_a_tracked_insertion(command, samples):
    result = command("compare", samples / "offer-under-review.docx")
    assert (result.returncode, "Lacks “8,900”" in result.stdout) == (1, True)


def test_a_format_without_another_engine_needs_a_file(command, samples):
    result = command("compare", samples / "return-policy.txt")
    assert (result.returncode, "use --with FILE" in result.stderr) == (2, True)


@pytest.mark.parametrize(("lines", "status"), [(LINES, 0), (LINES[:2], 1)])
def test_the_other_text_may_come_from_a_pipe(command, contract, lines, status):
    result = command("compare", contract, "--with", "-", input="\n".join(lines))
    assert (result.returncode, "stdin" in result.stdout) == (status, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--with", ""], "--with is empty"),
        (["--with-encoding", "cp1252"], "give --with too"),
        (["--with", "other.txt", "--with-encoding", "bogus"], "the name of a text encoding"),
    ],
)
def test_wrong_options_for_the_other_text_are_refused_before_any_work(command, words, message):
    done = command("compare", "absent.pdf", *words)
    assert done.returncode == 2
    assert message in done.stderr
