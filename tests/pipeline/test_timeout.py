import io

import pymupdf
import pytest

import inspector
from inspector.comparison import engine_text
from inspector.model import Limits, Ocr, Options
from inspector.pipeline import Extraction
from inspector.pipeline.job import Deadline
from inspector.repairs import Repair
from inspector.workers import InPlacePool
from tests.installing import install

HANGING = """
import inspector
from tests.workers.stand_ins import hang

FORMAT = inspector.Format("slow", "Slow", "text/x-slow", (".slow",), lambda probe: False, textual=True)


def read(source, options):
    hang()
"""


@pytest.fixture(autouse=True)
def formats(tmp_path, monkeypatch):
    entries = {"words": "tests.workers.stand_ins:FORMAT", "slow": "slow_format:FORMAT"}
    install(tmp_path / "site", monkeypatch, {"slow_format": HANGING}, formats=entries)


def test_pages_not_reached_are_unreadable_and_the_others_arrive():
    content = b"PAGES one two hang four five"
    inspector.extract(b"PAGES one", jobs=1)  # The worker has started by the time that the clock runs.
    document = inspector.extract(content, timeout=2, jobs=1)
    assert [page.verdict for page in document.pages] == ["ok", "ok", *["unreadable"] * 3]
    assert document.text == "This page says one.\n\nThis page says two."
    assert all("--timeout" in one.remedy for one in document.warnings if one.code == "unreadable-page")


@pytest.mark.parametrize(("content", "name"), [(b"text", "a.slow"), (b"PAGES hang two", "a.words")])
def test_a_file_of_which_nothing_was_read_is_an_error(content, name):
    with pytest.raises(inspector.DocumentLimitError, match=r"0\.5 s for a whole document") as caught:
        inspector.extract(content, name=name, timeout=0.5, jobs=1)
    assert caught.value.limit == "timeout"


def test_attachments_share_the_time_of_their_parent():
    with pymupdf.open() as file:
        file.new_page().insert_text((72, 72), "The cover letter.")
        file.embfile_add("a.slow", b"text")
        file.embfile_add("b.txt", b"Never reached.")
        content = file.tobytes()
    inspector.check(content, attachments=False, jobs=1)
    document = inspector.extract(io.BytesIO(content), timeout=2, jobs=1)
    assert document.text == "The cover letter."
    assert [one.error.limit for one in document.attachments] == ["timeout", "timeout"]


def test_words_that_an_unreached_page_may_black_out_are_withheld(monkeypatch):
    with pymupdf.open() as file:
        file.new_page().insert_text((72, 72), "The buyer is named on the next page.")
        page = file.new_page()
        page.insert_text((72, 72), "Halvorsen")
        page.draw_rect((70, 60, 200, 76), fill=(0, 0, 0))
        file.set_metadata({"title": "Sale to Halvorsen"})
        events = inspector.stream(file.tobytes(), timeout=60, isolate=False)
    next(event for event in events if isinstance(event, inspector.PageRead))
    monkeypatch.setattr(Deadline, "seconds_left", 0)
    *_, finished = events
    assert [page.verdict for page in finished.document.pages] == ["ok", "unreadable"]
    assert "Halvorsen" not in inspector.to_json(finished.document)


@pytest.fixture
def late(samples, monkeypatch):
    """An extraction whose reading has used up its time."""
    options = Options(ocr=Ocr.NEVER, limits=Limits(timeout=600))
    with Extraction(samples / "supply-agreement.pdf", options, InPlacePool()) as extraction:
        document = extraction.result()
        monkeypatch.setattr(extraction.deadline, "_end", 0)
        yield extraction, document


def test_a_repair_has_what_time_the_reading_left(late, tmp_path):
    with pytest.raises(inspector.DocumentLimitError, match="for a whole document"):
        Repair(*late, tmp_path / "copy.pdf").result()
    assert not (tmp_path / "copy.pdf").exists()


def test_so_has_the_other_engine_of_a_comparison(late):
    with pytest.raises(inspector.DocumentLimitError, match="for a whole document"):
        engine_text(*late, "pypdf")


def test_a_scan_gives_each_file_its_own_time(command, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.slow").write_text("text")
    (folder / "b.txt").write_text("A quick file.")
    result = command("scan", folder, "--output", tmp_path / "out", "--timeout", 3, "--jobs", 1)
    assert "0 empty, 1 error" in result.stdout
    assert "3 s for a whole document" in result.stdout
