import errno
import os
import tempfile
from pathlib import Path

import pytest

import inspector
from inspector.intake import ScratchFolder
from inspector.model import Options
from inspector.pipeline import Extraction
from inspector.workers import InPlacePool
from tests.formats.mail.building import zipped
from tests.intake.server import page, serving

TEXT = b"The buyer pays each invoice within thirty days. " * 1000


def fill(monkeypatch, is_full):
    def open_full(path, mode="r", *more, original=Path.open, **settings):
        return original(Path("/dev/full") if mode == "wb" and is_full(path) else path, mode, *more, **settings)

    if not Path("/dev/full").exists():
        pytest.skip("needs a device that is always full")
    monkeypatch.setattr(Path, "open", open_full)


def test_a_full_temporary_folder_is_named_for_each_kind_of_input(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_bytes(TEXT)
    fill(monkeypatch, lambda path: path.name == "snapshot")
    with serving() as server:
        for origin in tmp_path / "a.txt", TEXT, server.add("/a.txt", page(TEXT, "text/plain")):
            with pytest.raises(inspector.FileValidationError, match=f"folder {tempfile.gettempdir()} is full") as full:
                inspector.extract(origin, isolate=False)
            assert "TMPDIR" in full.value.remedy


def test_it_may_fill_while_attachments_are_unpacked(monkeypatch):
    fill(monkeypatch, lambda path: path.parent.name.startswith("attachment-"))
    (attachment,) = inspector.check(zipped({"a.txt": TEXT.decode()}), isolate=False).attachments
    assert "TMPDIR" in attachment.error.remedy


def test_having_no_temporary_folder_is_not_taken_for_a_missing_file(monkeypatch):
    def none_usable():
        raise FileNotFoundError(errno.ENOENT, "No usable temporary directory found")

    monkeypatch.setattr(tempfile, "gettempdir", none_usable)
    with pytest.raises(inspector.FileValidationError, match="temporary folder cannot be used"):
        inspector.extract(TEXT, isolate=False)


def test_a_file_that_cannot_be_deleted_is_emptied(tmp_path, monkeypatch):
    def in_use(*_, **__):
        raise PermissionError

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "unlink", in_use)
    with ScratchFolder() as folder:
        (draft := Path(folder, "copy.pdf")).write_bytes(TEXT)
    assert draft.read_bytes() == b""


def test_the_path_of_an_attachment_does_not_grow_with_its_depth(tmp_path):
    (path := tmp_path / "a.zip").write_bytes(zipped({"b.zip": zipped({"c.zip": zipped({"d.txt": "The end."})})}))
    with Extraction(path, Options(), InPlacePool()) as extraction:
        extraction.result()
        assert extraction.attachment_path((1, 1, 1)).parents[1] == extraction.source.path.parent
