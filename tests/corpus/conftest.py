import pytest

from inspector.workers import Lanes
from tests.corpus.folders import Place


class KeptLanes(Lanes):
    def __exit__(self, *_):
        pass


@pytest.fixture(scope="module")
def kept_lanes():
    lanes = KeptLanes(1)
    yield lanes
    Lanes.__exit__(lanes)


@pytest.fixture
def place(tmp_path, request, monkeypatch, kept_lanes):
    """Its scans share one worker, whose start is most of a small scan, unless the test tampers with workers."""
    if "fatal" not in request.fixturenames:
        monkeypatch.setattr("inspector.corpus.scanning.runners.Lanes", lambda *_: kept_lanes)
    return Place(tmp_path)
