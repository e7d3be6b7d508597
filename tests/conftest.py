import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from hypothesis import settings

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test touches the real user's data. Not every system heeds the variable, so the call is replaced too."""
    monkeypatch.setenv("XDG_DATA_HOME", f"{tmp_path_factory.getbasetemp()}/data-{os.urandom(6).hex()}")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, **_: Path(os.environ["XDG_DATA_HOME"], name))


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent.parent / "sample_files" / "documents"


@pytest.fixture(scope="session")
def command():
    """Runs the real command and returns the finished process, with its output as text."""

    def run(*words, **options):
        line = [sys.executable, "-m", "inspector", *map(str, words)]
        return subprocess.run(line, capture_output=True, encoding="utf-8", check=False, **options)

    return run
