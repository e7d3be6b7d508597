import os
import subprocess
import sys
import time

import psutil
import pytest

from inspector.model import DocumentLimitError, DocumentReadError, ExtractionCancelledError, Limits
from inspector.workers import Pool
from inspector.workers.monitor import ResourceMonitor
from inspector.workers.process import WorkerProcess, spare_worker
from tests.workers import stand_ins


@pytest.fixture
def pool():
    with Pool(1) as pool:
        yield pool


def wait_for(condition):
    while not condition():
        time.sleep(0.02)


def hanging_child(marker):
    wait_for(lambda: marker.exists() and marker.read_text())
    return psutil.Process(int(marker.read_text()))


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_pool_takes_over_the_spare_child_with_its_imports(pool):
    before = set(psutil.Process().children())
    with spare_worker(["colorsys", "no_such_module"]):
        (spare,) = set(psutil.Process().children()) - before
        assert pool.submit(os.getpid).result() == spare.pid
    assert pool.submit(eval, "'colorsys' in __import__('sys').modules").result()


def test_a_spare_child_that_is_not_needed_ends():
    before = set(psutil.Process().children())
    with spare_worker([]):
        (spare,) = set(psutil.Process().children()) - before
    assert gone(spare)


def test_tasks_run_in_one_child_that_is_kept(pool):
    assert pool.submit(os.getpid).result() == pool.submit(os.getpid).result() != os.getpid()


def test_what_a_parser_prints_does_not_disturb_its_result(pool):
    assert pool.submit(stand_ins.chatter).result() == "result"


@pytest.mark.parametrize(
    ("parser", "limits", "error", "cause"),
    [
        (stand_ins.hang, Limits(max_page_seconds=0.5), DocumentLimitError, "0.5 s for a page"),
        (stand_ins.swell, Limits(max_memory_mb=200), DocumentLimitError, "200 MB for a worker's memory"),
        (stand_ins.swell_in_a_program, Limits(max_memory_mb=200), DocumentLimitError, "a worker's memory"),
        (stand_ins.leave, None, DocumentReadError, "exit status 7"),
        (stand_ins.unsendable, None, DocumentReadError, "parser failed"),
        (stand_ins.crash, None, DocumentReadError, "crashed"),
        (divmod, None, DocumentReadError, "parser failed"),
    ],
)
def test_a_fault_is_named_and_the_next_task_runs(pool, parser, limits, error, cause):
    with pytest.raises(error, match=cause):
        pool.submit(parser, limits=limits).result()
    assert pool.submit(abs, -1).result() == 1


def test_memory_is_measured_behind_a_launcher(tmp_path, monkeypatch):
    """On Windows, the `python` of a venv starts the real one and waits for it."""
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$1" "$2" "$3" $$\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    with Pool(1) as pool:
        first, second = (pool.submit(stand_ins.hoard, limits=Limits(max_memory_mb=320)).result() for _ in range(2))
    assert first != second


def test_memory_that_one_task_leaves_behind_is_not_held_against_the_next(pool):
    first, second = (pool.submit(stand_ins.hoard, limits=Limits(max_memory_mb=320)).result() for _ in range(2))
    assert first != second


def test_the_time_for_which_the_program_was_suspended_is_not_held_against_a_task():
    monitor = ResourceMonitor(
        child := WorkerProcess(), "max_page_seconds", Limits(), last_check=time.monotonic() - 3600
    )
    passed = monitor.exceeded_limit()
    child.close()
    assert passed is None


def test_a_large_child_is_ended_once_it_has_no_work(pool, monkeypatch):
    monkeypatch.setattr("inspector.workers.pool._IDLE_SECONDS", 0.3)
    monkeypatch.setattr("inspector.workers.pool._LARGE_MB", 200)
    child = psutil.Process(pool.submit(stand_ins.hoard).result())
    wait_for(lambda: gone(child))
    assert pool.submit(os.getpid).result() != child.pid


def test_aborting_kills_the_child(pool, tmp_path):
    task = pool.submit(stand_ins.hang, tmp_path / "pid")
    child = hanging_child(tmp_path / "pid")
    task.abort()
    assert isinstance(task.exception(), ExtractionCancelledError)
    assert pool.submit(os.getpid).result() != child.pid
    assert gone(child)


def test_a_child_killed_while_idle_is_replaced(pool):
    child = psutil.Process(pool.submit(os.getpid).result())
    child.kill()
    wait_for(lambda: gone(child))
    assert pool.submit(abs, -1).result() == 1


def test_closing_ends_running_and_waiting_tasks(tmp_path):
    with Pool(1) as pool:
        tasks = [pool.submit(stand_ins.hang, tmp_path / "pid") for _ in range(3)]
        child = hanging_child(tmp_path / "pid")
    assert [type(task.exception()) for task in tasks] == [ExtractionCancelledError] * 3
    assert gone(child)


def test_a_busy_child_dies_with_a_killed_parent(tmp_path, pytestconfig):
    script = (
        "import sys; from inspector.workers import Pool; from tests.workers.stand_ins import hang;"
        "Pool(1).submit(hang, sys.argv[1]).result()"
    )
    environment = os.environ | {"PYTHONPATH": str(pytestconfig.rootpath)}
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "pid"], env=environment) as parent:
        child = hanging_child(tmp_path / "pid")
        parent.kill()
    wait_for(lambda: gone(child))
    assert gone(child)


def test_nothing_is_imported_from_the_working_folder(pool, tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert pool.submit(abs, -1).result() == 1
