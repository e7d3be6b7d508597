"""Runs the code blocks of the README and of docs/, page by page and in order, in a folder of made-up inputs.

A block whose first line is a comment with a file's name is that file. A command must exit with 0, or 1 for a finding.
"""

import contextlib
import importlib.util
import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import threading
import tomllib
import zipfile
from email.message import EmailMessage
from pathlib import Path

import openpyxl
import pptx
import pytest
import yaml
from markdown_it import MarkdownIt

import inspector
from inspector.review.baseline_file import read_baseline
from tests import manual_stand_ins
from tests.installing import install
from tests.intake.server import Server, page

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "sample_files" / "documents"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WEB_PAGE = (
    '<article><p class="text">Returns are free for thirty days.</p><table id="fees"><tr><td>Fee<td>5</table></article>'
)
# These install software or need other machines. tests/corpus/test_cluster.py runs a cluster on this one.
NOT_RUN = re.compile(r"pip install |python3 scripts/(start|test)\.py|dask |inspector scan .* --scheduler ")
# The real command, except that a window closes as soon as it has opened.
COMMAND = """\
import sys
from inspector import cli

if not set(sys.argv[1:2]) & set(cli.COMMANDS):
    from PySide6.QtWidgets import QApplication

    QApplication.exec = lambda: QApplication.processEvents() or 0
sys.exit(cli.main())
"""


def code_blocks(path):
    return [token for token in MarkdownIt().parse(path.read_text("utf-8")) if token.type == "fence"]


def write_input(path):
    """Make up a file of the kind that the name says, if that is a kind of input."""
    policy = SAMPLES / "return-policy.pdf"
    match path.suffix:
        case ".pdf" | ".docx" | ".txt" | ".md":
            shutil.copy(policy.with_suffix(path.suffix), path)
        case ".png" | ".jpg" | ".tif" | ".tiff":
            from PIL import Image

            Image.new("L", (200, 200), "white").save(path)
        case ".html":
            path.write_text(WEB_PAGE)
        case ".jsonl":
            path.write_text(json.dumps({"text": policy.with_suffix(".txt").read_text("utf-8")}))
        case ".csv":
            path.write_text("Item,Price\nTent,120\n")
        case ".xlsx":
            workbook = openpyxl.Workbook()
            for row in ["Item", "Price"], ["Tent", 120]:
                workbook.active.append(row)
            workbook.save(path)
        case ".pptx":
            deck = pptx.Presentation()
            deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Returns"
            deck.save(path)
        case ".zip":
            with zipfile.ZipFile(path, "w") as archive:
                archive.write(policy, policy.name)
        case ".eml":
            message = EmailMessage()
            message["From"], message["Subject"] = "ann@example.org", "Returns"
            message.set_content("The policy is attached.")
            message.add_attachment(policy.read_bytes(), "application", "pdf", filename=policy.name)
            path.write_bytes(bytes(message))


def provide_inputs(code):
    for name in re.findall(r"(?<![\w/.*:-])(?<!--output )(?<!> )\w[\w/.-]*\.[a-z]+\b(?![(.\w])", code):
        if not (path := Path(name)).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_input(path)


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """The address of a web server, which stands for example.org."""
    monkeypatch.chdir(tmp_path)
    for name in "sample_files", "resources", "benchmarks":
        (tmp_path / name).symlink_to(ROOT / name)
    for name in "inbox", "archive", "bin":
        (tmp_path / name).mkdir()
    for name in "inbox/policy.pdf", "archive/policy.txt":
        write_input(tmp_path / name)
    for name, arguments in {"inspector": ["-c", COMMAND], "python": []}.items():
        (tmp_path / "bin" / name).write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, *arguments])} "$@"\n')
        (tmp_path / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    for name in "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    with Server() as server:
        server.pages = {"/app": page(WEB_PAGE), "/terms.pdf": page((SAMPLES / "return-policy.pdf").read_bytes())}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://{server.host}"
        server.shutdown()


def run_command(line, address):
    if NOT_RUN.match(line):
        return ""
    # A benchmark needs files that are not in the project, so it only shows its options.
    line = re.sub(r"^uv run .*?(benchmarks/\w+\.py).*", r"python \1 --help", line).replace(
        "https://example.org", address
    )
    assert "://" not in line.replace(address, ""), "only example.org has a stand-in"
    provide_inputs(line)
    result = subprocess.run(line, shell=True, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)
    assert result.returncode in ((0, 1) if "inspector " in line else (0,)), f"{line}\n{result.stdout}{result.stderr}"
    assert "Traceback" not in result.stderr
    return result.stdout


def run_python(code, names, monkeypatch):
    assert "://" not in code, "a test must not use the network"
    provide_inputs(" ".join(re.findall(r'"([^"\n]*)"', code)))
    with monkeypatch.context() as patch:
        real = {name for name in manual_stand_ins.MODULES if importlib.util.find_spec(name.partition(".")[0])}
        for name in manual_stand_ins.MODULES.keys() - real:
            if name in code:
                patch.setitem(sys.modules, name, manual_stand_ins.MODULES[name])
        exec(code, names)


def install_package(files, monkeypatch):
    entry_points = tomllib.loads(files["pyproject.toml"])["project"]["entry-points"]
    modules = {name.removesuffix(".py"): code for name, code in files.items() if name.endswith(".py")}
    groups = {group.removeprefix("inspector."): entries for group, entries in entry_points.items()}
    install(Path("site").absolute(), monkeypatch, modules, **groups)


@pytest.mark.skipif(sys.platform == "win32", reason="the manual's commands are for a POSIX shell")
@pytest.mark.parametrize("path", [path for path in PAGES if code_blocks(path)], ids=lambda path: path.name)
def test_every_code_block_runs(path, workspace, monkeypatch):
    names, files = {}, {}
    for block in code_blocks(path):
        code = block.content
        if named := re.match(r"# (\w+\.\w+)\n", code):
            files[named[1]] = code
            continue
        if files:
            install_package(files, monkeypatch)
            files = {}
        match block.info:
            case "python":
                run_python(code, names, monkeypatch)
            case "sh" | "":
                for line in code.replace("\\\n", "").splitlines():
                    run_command(line, workspace)
            case "console":
                for line, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE):
                    # A line that is only an ellipsis stands for any lines.
                    pattern = "(?:.*\n)+".join(map(re.escape, re.split("(?m)^…\n", output)))
                    assert re.fullmatch(pattern, printed := run_command(line, workspace)), printed
            case "sql":
                with contextlib.closing(sqlite3.connect("file:scanned/catalogue.db?mode=ro", uri=True)) as catalogue:
                    catalogue.executescript(code)
            case "json" if "document-inspector-baseline" in code:
                Path("example.json").write_text(code, "utf-8")
                assert read_baseline(Path("example.json"))
            case "json":
                assert json.loads(code)
            case "yaml":
                assert yaml.safe_load(code)
            case other:
                assert other == "text", "a block that is neither run nor marked as plain text"
    assert not files, "a file that no block uses"


def test_every_public_name_is_in_the_manual():
    manual = set(re.findall(r"\w+", " ".join(path.read_text("utf-8") for path in PAGES)))
    assert [name for name in inspector.__all__ if not getattr(inspector, name) or name not in manual] == []
