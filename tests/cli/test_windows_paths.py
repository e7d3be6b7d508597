"""What Windows needs of paths, as far as it can be tried on any system."""

import ntpath
from types import SimpleNamespace

import pytest

from inspector.cli import main, wildcards
from inspector.cli.outputs import output_names
from inspector.export import files
from inspector.export.markdown import markdown_pieces
from inspector.model import Block, BlockKind
from inspector.model.file_names import portable_name


@pytest.fixture
def inbox(tmp_path, monkeypatch):
    monkeypatch.setattr(wildcards, "_SHELL_EXPANDS", False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in [old]").mkdir()
    for name in "B.txt", "a.txt", "c.md":
        (tmp_path / "in [old]" / name).write_text("The buyer pays each invoice within thirty days.")


def test_wildcards_are_expanded_and_all_else_stays(inbox):
    others = ["-", "*.pdf", "https://example.invalid/get?id=1", "in [old]/c.md"]
    assert wildcards.expand_wildcards(["in [old]/*.txt", *others]) == ["in [old]/a.txt", "in [old]/B.txt", *others]


def test_the_command_reads_each_match(inbox, tmp_path, monkeypatch):
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main(["extract", "*/?.txt", "--output", "out", "--jobs", "1"]) == 0
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["B.txt.txt", "a.txt.txt"]


@pytest.mark.parametrize(
    ("picture", "address"),
    [
        (r"C:\work\my pictures\b1.png", "../my%20pictures/b1.png"),
        (r"D:\my pictures\b1.png", "file:///D:/my%20pictures/b1.png"),
        (r"\\server\share\b1.png", "file://server/share/b1.png"),
    ],
)
def test_a_picture_on_another_drive_is_linked_by_its_whole_path(monkeypatch, picture, address):
    monkeypatch.setattr(files, "os", SimpleNamespace(path=ntpath, sep="\\"))
    block = Block(BlockKind.IMAGE, ())._replace(id="b1")
    ((_, piece),) = markdown_pieces([block], pictures={"b1": files.path_from(r"C:\work\out", picture)})
    assert piece.strip() == f"![]({address})"


@pytest.mark.parametrize(
    ("name", "portable"),
    [("AUX.pdf", "_AUX.pdf"), ("com1", "_com1"), ("C:a.pdf", "C_a.pdf"), ("a. ", "a"), ("..", "_")]
    + [(name, name) for name in ("contract.pdf", "com10.txt", ".profile", "счёт.pdf")],
)
def test_no_output_is_named_as_a_device_a_drive_or_a_stream(name, portable):
    assert portable_name(name) == portable


def test_names_from_an_address_and_from_standard_input_are_portable():
    names = output_names(["https://example.invalid/nul", "-"], "D:notes.txt")
    assert list(names.values()) == ["_nul", "D_notes.txt"]
