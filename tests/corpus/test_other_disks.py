"""Shares, long paths and locked files. The errors of Windows are raised by stand-ins."""

import errno
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest

from inspector.corpus import catalogue
from inspector.corpus.errors import ScanError
from inspector.corpus.network_disks import is_on_network
from tests.corpus.folders import SENTENCE


def mount(monkeypatch, mounts):
    table = [SimpleNamespace(mountpoint=str(point), fstype=kind) for point, kind in mounts.items()]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: table)


def refuse(patch, code, is_refused):
    """Make replacing and deleting these files fail."""
    for name in "replace", "unlink":

        def method(*paths, original=getattr(Path, name)):  # noqa: B008
            if is_refused(paths[-1]):
                raise OSError(code, "Refused")
            return original(*paths)

        patch.setattr(Path, name, method)


@pytest.mark.parametrize("file", [r"\\server\share\50% #1?\catalogue.db", r"C:\счета\catalogue.db"])
def test_the_address_of_a_catalogue_has_no_host(file):
    parts = urlsplit(catalogue._address(PureWindowsPath(file), "rw"))
    assert (parts.netloc, unquote(parts.path), parts.query) == ("", file, "mode=rw")


def test_shares_are_told_from_local_disks(monkeypatch):
    mount(monkeypatch, {"/": "ext4", "/mnt/team": "cifs", "/mnt/team/stick": "fuseblk", "/Volumes/x": "smbfs"})
    shares = [*map(PureWindowsPath, [r"\\server\share\a", r"\\?\UNC\server\share\a"])]
    shares += map(PurePosixPath, ["/mnt/team/a", "/Volumes/x"])
    local = [*map(PureWindowsPath, [r"C:\a", r"\\?\C:\a"]), *map(PurePosixPath, ["/mnt/teams", "/mnt/team/stick/a"])]
    assert [path for path in shares + local if is_on_network(path)] == shares


@pytest.mark.parametrize(("kind", "journal"), [("nfs4", "delete"), ("ext4", "wal")])
def test_a_catalogue_on_a_share_is_written_without_wal(place, monkeypatch, kind, journal):
    mount(monkeypatch, {place.output: kind})
    place.write({"a.txt": SENTENCE}).scan()
    with catalogue.open_catalogue_for_writing(place.output) as opened, catalogue.open_catalogue(place.output) as reader:
        assert (opened.value("PRAGMA journal_mode"), reader.value("SELECT path FROM documents")) == (journal, "a.txt")


def test_a_path_that_is_too_long_for_windows_gets_a_short_name(place, monkeypatch):
    refuse(monkeypatch, errno.ENOENT, lambda path: "deep" in path.parts)
    place.write({"deep/a.txt": SENTENCE, "b.txt": SENTENCE}).scan()
    assert sorted(name.partition("~")[0] for name in place.clean()) == ["a.txt", "b.txt.txt"]


@pytest.mark.parametrize("deleted", [False, True])
def test_a_locked_output_gets_a_notice_and_is_put_right_by_the_next_scan(place, monkeypatch, deleted):
    place.write({"a.txt": "The first text.", "b.txt": "The first text."}).scan()
    place.write({"a.txt": SENTENCE, "b.txt": SENTENCE})
    if deleted:
        (place.folder / "a.txt").unlink()
    with monkeypatch.context() as patch:
        refuse(patch, errno.EACCES, lambda path: path.name == "a.txt.txt")
        place.scan()
    assert place.clean() == {"a.txt.txt": "The first text.\n", "b.txt.txt": f"{SENTENCE}\n"}
    assert "clean/a.txt.txt is out of date" in place.notices()["a.txt"]
    place.scan()
    assert place.clean() == dict.fromkeys(["b.txt.txt"] if deleted else ["a.txt.txt", "b.txt.txt"], f"{SENTENCE}\n")
    assert (place.notices(), len(place.query("SELECT * FROM outputs"))) == ({}, len(place.clean()))
    assert not (place.output / "displaced").exists()


def test_an_output_folder_that_cannot_be_written_still_ends_the_scan(place, monkeypatch):
    refuse(monkeypatch, errno.EACCES, lambda path: "clean" in path.parts)
    with pytest.raises(ScanError):
        place.write({"a.txt": SENTENCE}).scan()
