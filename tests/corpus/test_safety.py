import errno
import os
import shutil
from pathlib import Path

import pytest

from inspector.corpus import scan as scanning
from inspector.corpus.errors import ScanError
from inspector.corpus.scan import ScanRequest, ScanRequestError, scan
from inspector.corpus.scanning.walk import FolderEntry, walk
from inspector.pipeline import Progress
from tests.corpus.folders import SENTENCE

FILES = {"top.txt": SENTENCE, "disk/a.txt": SENTENCE, "disk/deep/b.txt": SENTENCE, "diskette/c.txt": SENTENCE}


@pytest.fixture
def scanned(place):
    place.write(FILES).scan()
    return place


def assert_all_kept(place):
    assert place.column("status") == dict.fromkeys(FILES, "ok")
    assert set(place.clean()) == {f"{name}.txt" for name in FILES}


def test_an_unreadable_folder_keeps_its_rows_and_is_reported(scanned, monkeypatch):
    listing = os.scandir

    def guarded(path):
        if path == str(scanned.folder / "disk"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return listing(path)

    monkeypatch.setattr(os, "scandir", guarded)
    assert scanned.scan().removed == 0
    assert_all_kept(scanned)
    assert "Permission denied" in scanned.notices()["disk/"]
    shutil.rmtree(scanned.folder / "diskette")
    assert scanned.scan().removed == 1


def test_a_missing_folder_is_an_error_that_changes_nothing(scanned, tmp_path):
    scanned.folder.rename(tmp_path / "away")
    with pytest.raises(ScanError, match="cannot be read"):
        scanned.scan()
    assert_all_kept(scanned)


@pytest.mark.parametrize(("name", "files"), [(".", 4), ("disk", 2)])
def test_an_empty_folder_in_a_full_ones_place_is_taken_as_unmounted(scanned, tmp_path, name, files):
    (scanned.folder / name).rename(tmp_path / "away")
    (scanned.folder / name).mkdir()
    for _ in range(2):
        scanned.scan()
        assert_all_kept(scanned)
        assert "unmounted" in scanned.notices()[f"{name}/"]
    assert scanned.scan(prune=True).removed == files
    assert not scanned.notices()


def test_a_disk_that_takes_its_mount_point_with_it_keeps_its_rows(place, monkeypatch):
    def with_disk(*arguments):
        for entry in walk(*arguments):
            yield entry._replace(mounted=True) if isinstance(entry, FolderEntry) and entry.path == "disk/" else entry

    monkeypatch.setattr(scanning, "walk", with_disk)
    place.write(FILES).scan()
    shutil.rmtree(place.folder / "disk")
    place.scan()
    assert_all_kept(place)


def test_a_disk_that_goes_in_mid_scan_keeps_its_rows(scanned, tmp_path):
    for event in scan(ScanRequest(scanned.folder, scanned.output, {"fold": True}, jobs=1)):
        if event == Progress(scanning.READING, 0, len(FILES)):
            (scanned.folder / "disk").rename(tmp_path / "away")
    assert_all_kept(scanned)
    assert set(scanned.notices()) == {"disk/a.txt", "disk/deep/b.txt"}


def test_a_catalogue_follows_its_moved_folder_but_not_another(scanned, tmp_path):
    scanned.folder = scanned.folder.rename(tmp_path / "moved")
    assert scanned.scan().read == 0
    scanned.folder = tmp_path / "other"
    with pytest.raises(ScanRequestError, match="is that of"):
        scanned.write({"z.txt": SENTENCE}).scan()
    assert_all_kept(scanned)


def test_nothing_is_deleted_or_overwritten_that_the_scan_did_not_write(scanned):
    clean = scanned.output / "clean"
    mine = {"disk/notes.txt": "My notes", "disk/a.txt.txt": "My corrections", "new.txt.txt": "My draft"}
    for name, text in mine.items():
        (clean / name).write_text(text)
    shutil.rmtree(scanned.folder / "disk")
    scanned.write({"new.txt": SENTENCE}).scan()
    left = scanned.clean()
    assert (left["disk/notes.txt"], left["disk/a.txt.txt"]) == ("My notes", "My corrections")
    assert not (clean / "disk/deep").exists()
    assert left["new.txt.txt"] == SENTENCE + "\n"
    assert [path.read_text() for path in scanned.output.glob("displaced/*/new.txt.txt")] == ["My draft"]
    assert "displaced/" in scanned.notices()["new.txt"]


def test_a_new_catalogue_adopts_the_outputs_that_are_already_right(scanned):
    before = scanned.state()
    (scanned.output / "catalogue.db").unlink()
    scanned.scan()
    assert scanned.state() == before


def test_links_out_of_the_folder_are_listed_but_not_followed(place, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/private.txt").write_text("A private letter about xylophones.")
    place.write({"a.txt": SENTENCE})
    links = {
        "in": "a.txt",
        "out": "../outside/private.txt",
        "tree": "../outside",
        "loop": ".",
        "dead": "no",
        "me": "me",
    }
    for name, target in links.items():
        (place.folder / name).symlink_to(target)
    os.mkfifo(place.folder / "pipe")
    place.scan()
    assert place.column("status") == dict.fromkeys([*links, "pipe"], "error") | {"a.txt": "ok", "in": "ok"}
    assert "out of the folder" in place.column("error")["tree"]
    assert b"xylophones" not in place.stored_bytes()
    assert place.scan().read == 0


def test_a_link_in_clean_does_not_lead_the_scan_to_write_among_its_sources(place):
    (place.output / "clean").mkdir(parents=True)
    (place.output / "clean/sub").symlink_to(place.folder / "sub")
    place.write({"sub/a": SENTENCE, "sub/a.txt": "A source of its own, to stay as it is."}).scan()
    assert sorted(os.listdir(place.folder / "sub")) == ["a", "a.txt"]  # noqa: PTH208
    assert (place.folder / "sub/a.txt").read_text() == "A source of its own, to stay as it is."


def test_an_output_inside_the_folder_is_not_scanned(place):
    place.output = place.folder / "disk/output"
    place.write(FILES).scan()
    assert place.scan().files == len(FILES)


def test_the_folder_cannot_be_its_own_output(place, command):
    done = command("scan", place.folder, "--output", place.folder)
    assert done.returncode == 2
    assert not list(place.folder.iterdir())


def test_a_second_scan_into_the_same_output_is_refused(place, command):
    first = scan(ScanRequest(place.write(FILES).folder, place.output, jobs=1))
    next(first)
    second = command("scan", place.folder, "--output", place.output)
    assert second.returncode == 3
    assert "Another scan is writing" in second.stderr
    list(first)
    assert_all_kept(place)


def test_a_full_disk_leaves_no_half_written_file_and_the_scan_resumes(scanned, monkeypatch):
    whole = scanned.state()
    shutil.rmtree(scanned.output)
    write, room = Path.write_bytes, [len(SENTENCE) * 2.5]

    def write_while_there_is_room(path, data):
        write(path, data[: int(room[0])])
        room[0] -= len(data)
        if room[0] < 0:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_while_there_is_room)
        with pytest.raises(ScanError, match="disk is full"):
            scanned.scan()
    assert list(scanned.clean().values()) == [SENTENCE + "\n"] * 2
    scanned.scan()
    assert scanned.state() == whole
