import shutil
import sqlite3
import subprocess
import sys

import pytest

import inspector
from inspector.corpus.catalogue import open_catalogue
from inspector.corpus.findings import checked_files
from inspector.review import BaselineError, Decision, ReviewState, findings_of
from inspector.review.decisions import DecisionStore, DecisionStoreError

CONFIRMED, DISMISSED = ReviewState


@pytest.fixture(scope="module")
def offer(samples):
    return inspector.extract(samples / "offer-under-review.docx")


@pytest.fixture
def store(tmp_path):
    with DecisionStore(tmp_path / "data" / "decisions.db") as opened:
        yield opened


def test_decisions_survive_a_restart_a_rename_and_a_rescan(command, samples, offer, store, tmp_path):
    sha256, (first, second, *_) = offer.metadata.sha256, findings_of(offer)
    store.decide({sha256: [first, second]}, DISMISSED, "Agreed with Åsa.")
    store.decide({sha256: [second]}, CONFIRMED, "")
    (folder := tmp_path / "in").mkdir()
    shutil.copy(samples / "offer-under-review.docx", folder / "renamed.docx")
    command("scan", folder, "--output", tmp_path / "out", "--jobs", 1)
    with open_catalogue(tmp_path / "out") as catalogue, DecisionStore(store.path) as restarted:
        (file,) = checked_files(catalogue)
        found = [restarted.decisions(file.sha256).get(finding.id) for finding in file.findings]
    assert found[:3] == [Decision(first, DISMISSED, "Agreed with Åsa."), Decision(second, CONFIRMED), None]


@pytest.mark.skipif(sys.platform != "linux", reason="the variable is Linux's")
def test_it_lies_in_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with DecisionStore() as store:
        assert store.path == tmp_path / "document-inspector" / "decisions.db"


def test_undo_and_redo_leave_another_windows_later_decision(offer, store):
    sha256, (first, second, *_) = offer.metadata.sha256, findings_of(offer)
    changes = store.decide({sha256: [first, second]}, DISMISSED)
    assert not store.changed_elsewhere()
    with DecisionStore(store.path) as other:
        other.decide({sha256: [second]}, CONFIRMED, "Real.")
    assert (store.changed_elsewhere(), store.changed_elsewhere()) == (True, False)
    undone = store.undo(changes)
    assert store.all_decisions() == {sha256: {second.id: Decision(second, CONFIRMED, "Real.")}}
    store.undo(undone)
    store.decide({sha256: [second]}, None)
    assert store.decisions(sha256) == {first.id: Decision(first, DISMISSED)}


def test_programs_that_start_and_write_at_once_lose_nothing(tmp_path):
    script = """
import pathlib, sys
from inspector.review import Finding, ReviewState
from inspector.review.decisions import DecisionStore

with DecisionStore(pathlib.Path(sys.argv[1])) as store:
    for number in range(20):
        store.decide({"f": [Finding(f"{sys.argv[2]}{number}", "comments", "info", "document")]}, ReviewState.DISMISSED)
"""
    writers = [subprocess.Popen([sys.executable, "-c", script, tmp_path / "d.db", name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    with DecisionStore(tmp_path / "d.db") as store:
        assert len(store.decisions("f")) == 60


def test_an_export_gates_a_check_and_imports_elsewhere(command, offer, store, tmp_path):
    sha256, findings, exported = offer.metadata.sha256, findings_of(offer), tmp_path / "known.json"
    store.decide({sha256: findings, "another file": findings}, DISMISSED, "Fine.")
    assert store.export_baseline(exported, {offer.path: sha256}) == len(findings)
    assert command("check", offer.path, "--baseline", exported).returncode == 0
    with DecisionStore(tmp_path / "colleague.db") as colleague:
        colleague.decide({sha256: findings[:1]}, CONFIRMED)
        assert len(colleague.import_baseline(exported)) == len(findings) - 1
        own = {findings[0].id: Decision(findings[0], CONFIRMED)}
        assert colleague.all_decisions() == {sha256: store.decisions(sha256) | own}
    store.decide({sha256: findings[-1:]}, CONFIRMED, "Fine.")
    store.export_baseline(exported, {offer.path: sha256}, notes=False)
    assert "Fine." not in exported.read_text()
    assert command("check", offer.path, "--baseline", exported).returncode == 1
    with pytest.raises(BaselineError, match="is broken"):
        store.import_baseline(store.path)


def test_clearing_leaves_no_note_on_the_disk(offer, store):
    store.decide({"f": findings_of(offer)}, DISMISSED, "Zanzibar")
    store.clear()
    assert not store.all_decisions()
    assert b"Zanzibar" not in b"".join(path.read_bytes() for path in store.path.parent.iterdir())


def test_a_damaged_or_newer_store_is_named_and_left_alone(store, tmp_path):
    (damaged := tmp_path / "damaged.db").write_bytes(b"not a database" * 100)
    with sqlite3.connect(store.path) as database:
        database.execute("PRAGMA user_version = 2")
    database.close()
    for path, cause in (damaged, "not a database"), (store.path, "newer version"):
        before = path.read_bytes()
        with pytest.raises(DecisionStoreError, match=cause):
            DecisionStore(path)
        assert path.read_bytes() == before
