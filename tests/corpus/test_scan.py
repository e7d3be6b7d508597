import json
import os
import signal
from datetime import UTC, datetime

import pymupdf
import pytest

import inspector
from inspector.corpus import settings
from inspector.corpus.errors import ScanError
from inspector.corpus.scan import ScanCounts
from inspector.model import DocumentExtractionError
from tests.corpus.folders import SENTENCE, pdf

SCANNED = f"scan:{SENTENCE} Late payments bear interest, and the supplier may hold further deliveries."
BINARY = bytes(range(256)) * 8


def test_every_file_gets_a_row_and_every_text_a_file(place, command):
    place.write(
        {"a/b.pdf": pdf(SENTENCE), "a/c/d.txt": SENTENCE, "empty.txt": "", "x.bin": BINARY, "y.pdf": "%PDF-1.4"}
    )
    os.utime(place.folder / "a/b.pdf", (0, datetime(2020, 2, 3, 4, 5, 6, tzinfo=UTC).timestamp()))
    done = command("scan", place.folder, "--output", place.output, "--format", "markdown", "--jobs", 1)
    assert (done.returncode, done.stderr) == (0, "5 files read, 0 unchanged, 0 removed.\n")
    assert "5 files: 2 ok, 1 empty, 2 error" in done.stdout
    assert place.query("SELECT path, status, error_code, category, n_chars FROM documents ORDER BY path") == [
        ("a/b.pdf", "ok", None, "a", len(SENTENCE)),
        ("a/c/d.txt", "ok", None, "a", len(SENTENCE)),
        ("empty.txt", "empty", None, None, 0),
        ("x.bin", "error", "unsupported", None, 0),
        ("y.pdf", "error", "unreadable", None, 0),
    ]
    assert "not a document" in place.column("error")["x.bin"]
    assert place.column("updated_at")["a/b.pdf"] == "2020-02-03T04:05:06+00:00"
    assert all(place.column("sha256").values())
    clean = place.clean()
    assert clean["a/b.pdf.txt"] == SENTENCE + "\n"
    assert set(clean) == {name + suffix for name in ("a/b.pdf", "a/c/d.txt", "empty.txt") for suffix in (".txt", ".md")}


def test_verdicts_and_warnings_are_those_of_a_check(place):
    place.write({"mixed.pdf": pdf(SENTENCE, SCANNED, "")}).scan({"ocr": "never"})
    checked = inspector.check(place.folder / "mixed.pdf", isolate=False)
    assert place.query("SELECT verdict FROM pages") == [(page.verdict,) for page in checked.pages]
    assert place.query("SELECT code, reference FROM warnings") == [(w.code, w.reference) for w in checked.warnings]
    assert place.query("SELECT number FROM pages WHERE needs_ocr") == [(2,)]


@pytest.mark.parametrize(("level", "code"), [("never", 0), ("error", 1)])
def test_an_unreadable_file_is_a_finding_like_any_other(place, command, level, code):
    place.write({"x.bin": BINARY})
    assert command("scan", place.folder, "--output", place.output, "--fail-on", level).returncode == code


def test_a_second_scan_goes_by_size_and_time_and_then_by_the_hash(place):
    place.write({name: f"{name}: {SENTENCE}" for name in ("same", "touched", "edited", "old/gone")})
    place.write({"cut.docx": b"PK\x03\x04 and no more"}).scan()
    assert place.scan() == ScanCounts(files=5, read=0)
    os.utime(place.folder / "touched", (0, 86_400))
    (place.folder / "old/gone").unlink()
    place.write({"edited": "Another text altogether, and longer.", "new": SENTENCE})
    assert place.scan() == ScanCounts(files=5, read=2, removed=1)
    assert place.column("updated_at")["touched"] == "1970-01-02T00:00:00+00:00"
    assert place.clean()["edited.txt"] == "Another text altogether, and longer.\n"
    assert sorted(path.name for path in (place.output / "clean").iterdir()) == [
        "edited.txt",
        "new.txt",
        "same.txt",
        "touched.txt",
    ]


def test_a_lost_output_is_written_again(place):
    place.write({"a": SENTENCE, "b": SENTENCE, "c": SENTENCE}).scan()
    before = place.state()
    (place.output / "clean/a.txt").unlink()
    (place.output / "clean/b.txt").write_text("")
    assert place.scan().read == 2
    assert place.state() == before


def test_options_are_remembered_until_the_user_changes_or_forgets_them(place):
    place.write({"a.txt": f"ＡＢＣ {SENTENCE}"}).scan({"fold": True, "format": ["json"]})
    place.write({"b.txt": f"ＤＥＦ {SENTENCE}"})
    assert place.scan({"ocr": "auto", "format": ["text", "json"]}).read == 1
    assert place.clean()["b.txt.txt"].startswith("DEF")
    assert json.loads(place.clean()["b.txt.json"])["path"] == "b.txt"
    assert place.scan(forget=True).read == 2
    assert place.clean() == {"a.txt.txt": f"ＡＢＣ {SENTENCE}\n", "b.txt.txt": f"ＤＥＦ {SENTENCE}\n"}


def test_a_higher_limit_rereads_only_what_it_can_help(place):
    place.write({"small": SENTENCE, "large": SENTENCE * 100}).scan({"max_file_mb": 0.001})
    assert place.column("error_code") == {"small": None, "large": "limit"}
    assert place.scan({"max_file_mb": 1}).read == 1
    assert place.column("status") == {"small": "ok", "large": "ok"}


def test_a_newer_extractor_rereads_everything(place, monkeypatch):
    place.write({"a": SENTENCE}).scan()
    monkeypatch.setattr(settings, "__version__", "99.0")
    assert place.scan().read == 1


def test_recognised_text_is_never_replaced_by_less(place):
    place.write({"scan.pdf": pdf(SCANNED), "plain.pdf": pdf(SENTENCE)}).scan({"ocr": "never"})
    assert place.scan({"ocr": "auto"}).read == 1
    recognised = place.clean()
    assert "invoice" in recognised["scan.pdf.txt"]
    assert place.scan(first_settings={"ocr": "never"}).read == 0
    place.scan({"max_ocr_seconds": 0.001})
    assert place.clean() == recognised
    assert "could not be recognised again" in place.notices()["scan.pdf"]


def test_a_password_is_never_stored_and_the_text_that_it_opened_stays(place):
    place.write({"locked.pdf": pdf(SENTENCE, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="opensesame")}).scan()
    assert place.column("error_code") == {"locked.pdf": "encrypted"}
    place.scan(password="opensesame")
    assert b"opensesame" not in place.stored_bytes()
    place.scan({"fold": True})
    assert place.clean() == {"locked.pdf.txt": SENTENCE + "\n"}
    assert "password" in place.notices()["locked.pdf"]


def test_redacted_text_is_stored_only_while_it_is_asked_for(place):
    document = pymupdf.open("pdf", pdf(f"{SENTENCE}\nThe account is zyxwvuts."))
    document[0].draw_rect(document[0].search_for("zyxwvuts")[0], fill=(0, 0, 0))
    place.write({"a.pdf": document.tobytes()}).scan({"format": ["json", "markdown", "chunks"]})
    assert place.column("worst_warning") == {"a.pdf": "failed-redaction"}
    assert b"zyxwvuts" not in place.stored_bytes()
    place.scan({"include": ["redacted"]})
    assert b"zyxwvuts" in place.stored_bytes()
    place.scan(forget=True)
    assert b"zyxwvuts" not in place.stored_bytes()


@pytest.fixture
def fatal(tmp_path, monkeypatch):
    """Makes the workers' text reader send itself a signal on the file `b`, until the returned file is deleted."""

    def arrange(number):
        (tmp_path / "sitecustomize.py").write_text(
            "import os\nfrom inspector.formats import text\nread = text.read\n"
            f"text.read = lambda f, options: os.kill(os.getpid(), {number}) if f.name == 'b' else read(f, options)"
        )
        monkeypatch.syspath_prepend(tmp_path)
        return tmp_path / "sitecustomize.py"

    return arrange


@pytest.mark.parametrize(("fault", "code"), [(signal.SIGSEGV, "unreadable"), (signal.SIGSTOP, "limit")])
def test_a_file_that_crashes_or_hangs_costs_only_itself_and_no_snapshot_stays(place, fatal, monkeypatch, fault, code):
    cause, temporary = fatal(fault), place.folder.with_name("temporary")
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr("tempfile.tempdir", None)
    place.write(dict.fromkeys("abc", SENTENCE)).scan({"max_file_seconds": 3})
    assert place.column("error_code") == {"a": None, "b": code, "c": None}
    assert not list(temporary.iterdir())
    cause.unlink()
    assert place.scan().read == 0
    assert place.scan(retry=True).read == 1
    assert place.column("status")["b"] == "ok"


def test_a_file_whose_worker_was_killed_from_outside_is_read_next_time(place, fatal):
    cause = fatal(signal.SIGKILL)
    place.write({"b": SENTENCE}).scan()
    assert place.column("status") == {"b": "error"}
    cause.unlink()
    place.scan()
    assert place.column("status") == {"b": "ok"}


def test_a_tokenizer_that_cannot_be_loaded_stops_the_scan_before_it_costs_any_text(place):
    place.write({"a": SENTENCE}).scan()
    before = place.state()
    with pytest.raises(DocumentExtractionError, match="could not be opened"):
        place.scan({"format": ["chunks"], "tokenizer": "absent.json"})
    assert place.state() == before


def test_a_newer_catalogue_is_refused_and_left_as_it_is(place, command):
    place.write({"a": SENTENCE}).scan()
    place.query("PRAGMA user_version = 3")
    before = place.stored_bytes()
    for words in ["scan", place.folder, "--output", place.output], ["report", place.output]:
        done = command(*words)
        assert done.returncode == 3
        assert "schema version 3, which is newer" in done.stderr
    assert place.stored_bytes() == before


def test_another_programs_database_is_refused(place):
    place.output.mkdir()
    place.query("CREATE TABLE books (title)")
    with pytest.raises(ScanError, match="another program's"):
        place.scan()
    assert place.query("SELECT name FROM sqlite_master") == [("books",)]
