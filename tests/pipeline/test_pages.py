import pytest

import inspector
from inspector.formats import REGISTRY
from inspector.model import ExtractionCancelledError, Limits, Options, Verdict
from inspector.pipeline import Extraction, Finished, Opened, PageRead
from inspector.workers import InPlacePool, Pool
from tests.installing import install


@pytest.fixture
def pages(tmp_path, monkeypatch):
    install(tmp_path / "site", monkeypatch, {}, formats={"words": "tests.workers.stand_ins:FORMAT"})

    def write(*words):
        path = tmp_path / "file.words"
        path.write_text("\n".join(["PAGES", *words]))
        return path

    return write


def test_a_kind_cannot_be_registered_twice():
    with pytest.raises(ValueError, match="already"):
        REGISTRY.register(REGISTRY["pdf"])


def test_pages_arrive_as_provisional_and_then_as_final(pages):
    events = list(inspector.stream(pages("one", "two"), isolate=False))
    assert isinstance(events[0], Opened)
    assert [page.verdict for page in events[0].document.pages] == [None, None]
    read = [(event.page.number, event.final) for event in events if isinstance(event, PageRead)]
    assert read == [(1, False), (2, False), (1, True), (2, True)]
    assert events[-1].document.text == "This page says one.\n\nThis page says two."


def test_a_page_that_hangs_crashes_or_fails_costs_only_itself(pages):
    document = inspector.extract(pages("one", "hang", "crash", "fail", "five"), limits=Limits(max_page_seconds=3))
    assert [page.verdict for page in document.pages] == ["ok", *[Verdict.UNREADABLE] * 3, "ok"]
    assert [part.reference for part in document.parts] == ["page:1", "page:5"]
    assert [(warning.code, warning.reference) for warning in document.warnings] == [
        ("unreadable-page", f"page:{number}") for number in (2, 3, 4)
    ]
    assert "--max-page-seconds" in document.warnings[0].remedy


def test_a_file_with_no_readable_page_is_an_error(pages):
    with pytest.raises(inspector.DocumentReadError, match="No page could be read"):
        inspector.extract(pages("fail"), isolate=False)


@pytest.mark.parametrize("focus", [None, 3, 7])
def test_reading_ends_after_a_row_of_stuck_pages_in_whatever_order_they_are_met(pages, focus):
    path = pages("one", "stuck", "three", "stuck", "stuck", "stuck", "seven")
    with Extraction(path, Options(limits=Limits(max_stuck_pages=2)), InPlacePool()) as extraction:
        extraction.focus = focus
        document = extraction.result()
    assert [part.page_number for part in document.parts] == [1, 3]
    assert [one.reference for one in document.warnings if "--max-stuck-pages" in one.remedy] == ["page:6", "page:7"]


def test_a_file_whose_every_page_is_stuck_is_given_up_early(pages):
    events = list(inspector.stream(pages(*["stuck"] * 500), isolate=False))
    assert sum(isinstance(event, PageRead) and not event.final for event in events) == Limits().max_stuck_pages
    with pytest.raises(inspector.DocumentLimitError) as caught:
        inspector.extract(pages("stuck"), isolate=False)
    assert caught.value.limit == "max_page_seconds"


def test_a_fault_in_the_last_pass_is_one_of_our_errors(pages, monkeypatch):
    monkeypatch.setattr("inspector.page.layout.document.last_pass.finish", lambda *_: 1 / 0)
    with pytest.raises(inspector.DocumentReadError):
        inspector.extract(pages("one"), isolate=False)


def test_the_page_in_focus_is_read_first(pages):
    with Extraction(pages(*"abcde"), Options(), InPlacePool()) as extraction:
        extraction.focus = 4
        read = [event.page.number for event in extraction.run() if isinstance(event, PageRead) and not event.final]
    assert read == [4, 5, 1, 2, 3]


def test_chosen_pages_keep_their_numbers(pages):
    document = inspector.extract(pages(*"abcde"), pages="2,4-", isolate=False)
    assert [part.reference for part in document.parts] == ["page:2", "page:4", "page:5"]
    assert document.metadata.page_count == 5
    with pytest.raises(inspector.FileValidationError, match="only 5 pages"):
        inspector.extract(pages(*"abcde"), pages=[9], isolate=False)


def test_too_many_pages_are_refused(pages):
    with pytest.raises(inspector.DocumentLimitError, match="2 pages"):
        inspector.extract(pages(*"abc"), limits=Limits(max_pages=2), isolate=False)


def test_cancel_ends_a_hanging_page_and_close_removes_the_snapshot(pages):
    with Pool(1) as pool, Extraction(pages("one", "hang"), Options(), pool) as extraction:
        events = extraction.run()
        next(event for event in events if isinstance(event, PageRead))
        extraction.cancel()
        with pytest.raises(ExtractionCancelledError):
            list(events)
    assert not extraction.source.path.parent.exists()


def test_a_file_that_vanishes_while_open_is_still_read_whole(pages):
    path = pages("one", "two")
    events = inspector.stream(path, isolate=False)
    next(events)
    path.unlink()
    (finished,) = [event for event in events if isinstance(event, Finished)]
    assert len(finished.document.parts) == 2


@pytest.mark.parametrize(("word", "disturbed"), [("vanish", True), ("crash", False)])
def test_a_worker_killed_from_outside_is_told_from_a_crash(pages, word, disturbed):
    with Pool(1) as pool, Extraction(pages(word, "two"), Options(), pool) as extraction:
        assert [page.verdict for page in extraction.result().pages] == ["unreadable", "ok"]
        assert extraction.disturbed is disturbed
