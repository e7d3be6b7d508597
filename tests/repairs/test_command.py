"""`inspector repair`, and a repair of an extraction that is already open."""

import errno
import shutil

import pytest

import inspector
from inspector.model import ExtractionCancelledError, Options
from inspector.ocr import page as ocr
from inspector.pipeline import Extraction, Progress
from inspector.repairs import Repair
from inspector.workers import InPlacePool, Pool
from tests.formats.pdf.making import OTHER, add_content, new_page, saved, shows
from tests.ocr.scans import scan, scanned_pdf
from tests.repairs.copies import BLACK_BAR, NAME, poppler_text


@pytest.fixture
def leaky(tmp_path):
    add_content(page := new_page(), f"{shows(NAME)} {BLACK_BAR} 1 g {shows('Pale remark here', (72, 500))}")
    return saved(page, tmp_path)


def test_it_says_what_was_changed_and_leaves_the_original(command, leaky, tmp_path):
    before = leaky.read_bytes()
    done = command("repair", leaky, "--output", tmp_path / "out")
    assert done.returncode == 0
    assert done.stdout.splitlines() == [
        f"{leaky}: wrote {tmp_path / 'out' / 'made.pdf'}. It checks clean.",
        "  changed page:1: Redacted text of 2 words was removed.",
        "  changed page:1: Hidden text of 3 words was removed.",
    ]
    assert leaky.read_bytes() == before


def test_it_says_what_remains_without_quoting_a_secret(command, leaky, tmp_path):
    done = command("repair", leaky, "--keep", "failed-redaction", "--output", tmp_path / "out")
    assert done.returncode == 1
    assert "  remains page:1: error failed-redaction" in done.stdout
    assert "Quenwick" not in done.stdout + done.stderr


def test_the_copy_of_an_upload_without_a_name_has_its_formats_extension(leaky, tmp_path):
    assert inspector.repair(leaky.read_bytes(), tmp_path / "out").path == tmp_path / "out" / "unnamed.pdf"


def test_an_added_extension_does_not_take_the_place_of_another_copy(command, leaky, tmp_path):
    bare = shutil.copy(leaky, leaky.with_suffix(""))
    assert command("repair", bare, leaky, "--output", tmp_path / "out").returncode == 0
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"made.pdf", "made~2.pdf"}


def test_a_file_without_a_copy_does_not_stop_the_others(command, leaky, tmp_path):
    (notes := tmp_path / "notes.txt").write_text(OTHER)
    done = command("repair", notes, tmp_path / "missing.pdf", leaky, "--output", tmp_path / "out")
    assert done.returncode == 3
    assert "notes.txt: no copy. Plain text files cannot be repaired." in done.stderr
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["made.pdf"]


def test_the_original_is_never_overwritten(command, leaky, tmp_path):
    before = leaky.read_bytes()
    (tmp_path / "link.pdf").symlink_to(leaky)
    assert command("repair", leaky, "--output", tmp_path).returncode == 2
    for target in tmp_path, tmp_path / "link.pdf":
        with pytest.raises(inspector.RepairError, match="overwrite the original"):
            inspector.repair(leaky, target, isolate=False)
    assert leaky.read_bytes() == before


def test_a_full_disk_leaves_no_part_of_a_copy(leaky, tmp_path, monkeypatch):
    copy_whole = shutil.copyfileobj

    def fill_up(source, target, *rest):
        if "out" not in str(getattr(target, "name", "")).split("/"):
            return copy_whole(source, target, *rest)
        target.write(source.read(100))
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", fill_up)
    with pytest.raises(inspector.RepairError, match="No space left"):
        inspector.repair(leaky, tmp_path / "out", isolate=False)
    assert not list((tmp_path / "out").iterdir())


@pytest.mark.parametrize("stage", ["Writing the copy", "Checking the copy", "Comparing the copy"])
def test_a_cancelled_repair_leaves_no_copy_and_can_be_run_again(leaky, tmp_path, stage):
    with Pool(1) as pool, Extraction(leaky, Options(), pool) as extraction:
        document, target = extraction.result(), tmp_path / "copy.pdf"
        repair = Repair(extraction, document, target)
        with pytest.raises(ExtractionCancelledError):
            repair.result(lambda progress: progress.stage == stage and repair.cancel())
        assert not target.exists()
        assert Repair(extraction, document, target).result().clean


def test_pages_that_were_recognised_are_not_read_again(tmp_path, monkeypatch):
    with InPlacePool() as pool, Extraction(saved(scanned_pdf(scan(OTHER))[0], tmp_path), Options(), pool) as extraction:
        document = extraction.result()
        monkeypatch.delattr(ocr, "read_picture")
        *progress, copy = Repair(extraction, document, tmp_path / "copy.pdf").run()
    assert all(isinstance(event, Progress) for event in progress)
    assert poppler_text(copy.path) == OTHER
