import os

import pytest

from inspector import programs
from inspector.formats.html.browser import find_browser
from inspector.formats.libreoffice.conversion import find_program
from inspector.programs import find_executable


def make(file):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(0o755)
    return str(file)


@pytest.fixture
def windows(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "_EXTENSIONS", (".com", ".exe"))
    monkeypatch.setenv("PATH", os.pathsep.join([".", "", "inbox", str(tmp_path / "bin")]))
    monkeypatch.setenv("ProgramFiles", str(tmp_path / "Program Files"))
    monkeypatch.setenv("LocalAppData", str(tmp_path / "Local"))
    monkeypatch.delenv("INSPECTOR_BROWSER", raising=False)
    monkeypatch.chdir(tmp_path)


def test_neither_the_working_folder_nor_a_batch_file_gives_a_program(windows, tmp_path):
    for name in "soffice.bat", "soffice.exe", "inbox/soffice.exe", "bin/soffice.bat", "bin/soffice":
        make(tmp_path / name)
    assert find_executable(["soffice"]) is None
    installed = make(tmp_path / "bin/soffice.exe")
    assert find_executable(["soffice"]) == find_executable(["soffice.exe"]) == installed


def test_programs_are_found_where_their_installers_put_them(windows, tmp_path):
    make(tmp_path / "chrome.exe")
    office = make(tmp_path / "Program Files/LibreOffice/program/soffice.com")
    chrome = make(tmp_path / "Local/Google/Chrome/Application/chrome.exe")
    assert (find_program(), find_browser()) == (office, chrome)


def test_a_browser_may_be_named_by_its_path(windows, tmp_path, monkeypatch):
    own = make(tmp_path / "tools/browser.exe")
    for named in own, "tools/browser.exe":
        monkeypatch.setenv("INSPECTOR_BROWSER", named)
        assert find_browser() == own
