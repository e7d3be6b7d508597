import io
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import inspector


class Trickle:
    """A stream that cannot seek, and gives a few bytes at a time."""

    def __init__(self, content):
        self.file = io.BytesIO(content)

    def read(self, size):
        return self.file.read(min(size, 3))


class Asynchronous:
    async def read(self, size):
        return b""


class Endless:
    given = 0

    def read(self, size):
        self.given += size
        return b"a" * size


@pytest.mark.parametrize("wrap", [bytes, bytearray, memoryview, io.BytesIO, Trickle])
@pytest.mark.parametrize("name", ["return-policy.pdf", "return-policy.md", "offer-under-review.docx"])
def test_content_gives_the_same_document_as_its_file(samples, name, wrap):
    document = inspector.extract(wrap((samples / name).read_bytes()), name=name)
    assert document == replace(inspector.extract(samples / name), path=name)


def test_an_open_file_gives_its_own_name_and_stays_open(samples):
    with (samples / "return-policy.md").open("rb") as file:
        assert inspector.check(file).metadata.kind == "markdown"
        assert not file.closed


def test_a_forms_upload_is_named_after_its_file_and_not_its_field():
    upload = io.BytesIO(b"# Title")
    upload.name, upload.filename = "attachment", "notes.md"
    assert inspector.check(upload, isolate=False).path == "notes.md"


def test_content_needs_no_name(samples):
    *_, finished = inspector.stream((samples / "return-policy.docx").read_bytes())
    assert (finished.document.path, finished.document.metadata.kind) == ("unnamed", "docx")


@pytest.mark.parametrize(
    "name", ["../../a.html", "C:\\Users\\ann\\a.html", "https://example.invalid/a.html", "{}/a.html"]
)
def test_the_name_is_never_a_path(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.html").write_text("<p>From the disk.</p>")
    (tmp_path / "a.css").write_text("p {display: none}")
    page = b'<link rel="stylesheet" href="a.css"><p>From the upload.</p>'
    document = inspector.extract(page, name=name.format(tmp_path), isolate=False)
    assert (document.path, document.text) == ("a.html", "From the upload.")


def test_a_stream_is_refused_as_soon_as_it_passes_the_limit():
    stream = Endless()
    with pytest.raises(inspector.DocumentLimitError, match="2 MB"):
        inspector.extract(stream, limits=inspector.Limits(max_file_mb=2))
    assert stream.given < 4_000_000


def test_an_uploaded_pdf_has_the_limit_of_a_pdf(samples):
    content = (samples / "return-policy.pdf").read_bytes()
    assert inspector.check(content, limits=inspector.Limits(max_file_mb=0.001)).pages
    with pytest.raises(inspector.DocumentLimitError, match="for a PDF"):
        inspector.check(Trickle(content), limits=inspector.Limits(max_pdf_mb=0.001))


@pytest.mark.parametrize(
    ("call", "error", "wanted"),
    [
        (lambda: inspector.extract(None), TypeError, "a path, bytes or a binary file, not NoneType"),
        (lambda: inspector.extract(["a.pdf"]), TypeError, "a path, bytes or a binary file, not list"),
        (lambda: inspector.extract(io.StringIO("a")), TypeError, "binary mode"),
        (lambda: inspector.extract(Asynchronous()), TypeError, "await file.read"),
        (lambda: inspector.extract("a.pdf", name="b.pdf"), TypeError, "only with bytes"),
        (lambda: inspector.stream(b"a", ocr=True), ValueError, "ocr must be one of 'auto', 'never', 'always'"),
        (lambda: inspector.check(b"a", include="hiden"), ValueError, "include must be one of .*'hidden'"),
        (lambda: inspector.extract(b"a", include=3), TypeError, "include must be a string or a list"),
        (lambda: inspector.extract(b"a", pages=[0]), ValueError, "as in 1-5,9"),
        (lambda: inspector.extract(b"a", pages=[]), ValueError, "pages is empty"),
        (lambda: inspector.extract(b"a", language="de"), TypeError, "no argument 'language'.* lang,"),
        (lambda: inspector.extract(b"a", max_pages=3), TypeError, r"Limits\(max_pages="),
        (lambda: inspector.extract(b"a", limits={}), TypeError, "limits must be an inspector.Limits"),
        (lambda: inspector.extract(b"a", jobs=0), ValueError, "jobs must be a whole number above 0"),
        (lambda: inspector.extract(b"a", password=b"x"), TypeError, "password must be a string, not bytes"),
        (lambda: inspector.extract(b"a", fold="no"), TypeError, "fold must be True or False"),
        (lambda: inspector.extract(b"a", timeout=0), ValueError, "timeout must be a number above 0"),
        (lambda: inspector.extract(b"a", timeout="5"), TypeError, "timeout must be a number"),
        (lambda: inspector.Limits(max_pages=-1), ValueError, "max_pages must be a number above 0"),
        (lambda: inspector.to_markdown("a.pdf"), TypeError, "inspector.extract returns, not str"),
        (lambda: inspector.tables(None), TypeError, "inspector.extract returns"),
        (lambda: inspector.to_json(["a"]), TypeError, "to_chunks returns"),
        (lambda: inspector.from_json(Path("a.json")), TypeError, "the JSON itself"),
        (lambda: inspector.compare(b"a", "a", engine="pypdf"), TypeError, "not both"),
        (lambda: inspector.compare(b"a", b"a"), TypeError, "a list of chunks, .* not bytes"),
        (lambda: inspector.compare(b"a", {"text": "a"}), TypeError, "a list of chunks, .* not dict"),
        (lambda: inspector.extract(b"a", encoding="klingon"), ValueError, "such as 'cp1252'"),
        (lambda: inspector.extract(b"a", encoding="hex"), ValueError, "a text encoding"),
        (lambda: inspector.compare(b"a", __file__), ValueError, r"Path\(other\)"),
        (lambda: inspector.compare(b"a", isolate=False), ValueError, "there is no engine"),
        (lambda: inspector.repair(b"a", "out", keep="hidden"), ValueError, "such as 'hidden-text'"),
    ],
)
def test_a_wrong_argument_says_what_is_wanted(call, error, wanted):
    with pytest.raises(error, match=wanted):
        call()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("ending", ["sys.exit()", "events.close(); sys.exit()"])
def test_a_forked_child_that_exits_leaves_its_parent_the_snapshot_and_the_workers(samples, ending):
    script = f"""
import os, sys, psutil, inspector

events = inspector.stream(sys.argv[1], ocr="never", jobs=1)
next(events)
workers = psutil.Process().children()
if not os.fork():
    {ending}
assert os.wait()[1] == 0
*_, finished = events
assert psutil.Process().children() == workers
print(sum(page.verdict == "unreadable" for page in finished.document.pages))
"""
    assert subprocess.check_output([sys.executable, "-c", script, samples / "supply-agreement.pdf"]).strip() == b"0"


def test_our_own_chunks_can_be_compared():
    document = inspector.extract(b"The seller delivers.\n\nThe buyer pays the invoice.", isolate=False)
    chunks = inspector.to_chunks(document, chunk_size=30, overlap=0)
    assert [inspector.compare(document, some).has_loss for some in (chunks, chunks[:1])] == [False, True]
