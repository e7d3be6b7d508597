"""A real scheduler and two workers, on loopback only and without dashboards."""

import json
import shutil
import subprocess
import sys
import time

import pytest

from inspector.corpus.errors import ScanError
from inspector.corpus.scan import ScanRequest, scan
from inspector.corpus.scanning import cluster
from inspector.corpus.settings import make_plan
from inspector.pipeline import Progress
from inspector.workers import Lanes
from tests.corpus.folders import SENTENCE, pdf

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    started = []

    def start(*words):
        line = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
        started.append(subprocess.Popen(line, cwd=tmp_path, stderr=subprocess.DEVNULL))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def address_in(file):
    while True:
        try:
            return json.loads(file.read_text())["address"]
        except (OSError, ValueError):
            time.sleep(0.05)


def test_a_cluster_gives_the_same_result_though_a_worker_is_killed_midway(place, dask, tmp_path, monkeypatch):
    place.write({f"{number}.txt": f"{number} {SENTENCE}" for number in range(600)})
    place.write({"a.pdf": pdf(SENTENCE), "large.txt": SENTENCE * 100}).scan(settings := {"max_file_mb": 0.002})
    local = place.state()
    assert place.column("error_code")["large.txt"] == "limit"
    shutil.rmtree(place.output)

    dask("scheduler", "--port", 0, "--scheduler-file", tmp_path / "scheduler.json")
    address = address_in(tmp_path / "scheduler.json")
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "_CONNECT_SECONDS", 2)
        with pytest.raises(ScanError, match="no workers"):
            place.scan(settings, scheduler=address)
    own = "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path
    victim, _ = (dask("worker", address, *own) for _ in range(2))
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2)
    for event in scan(ScanRequest(place.folder, place.output, scheduler=address)):
        if isinstance(event, Progress) and 100 <= event.done < event.total:
            victim.kill()
    assert victim.poll() is not None
    assert place.state() == local


def test_a_worker_needs_the_same_plugins(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text(SENTENCE)
    monkeypatch.setattr(cluster, "_lanes", lambda: Lanes(1))
    with monkeypatch.context() as patch:
        patch.setattr("inspector.corpus.settings.installed_plugins", lambda: ["ledger 1.0"])
        task = cluster._ClusterTask([], make_plan(tmp_path, {}, None))
        assert task() == []
    with pytest.raises(ScanError, match="A worker has"):
        task()
