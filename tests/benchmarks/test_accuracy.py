import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "accuracy.py"
STATEMENT = Path(__file__).parents[1] / "golden" / "documents" / "statement.pdf"
SENTENCE = "The buyer pays each invoice within thirty days"
TABLE = "| Item | Price |\n| --- | --- |\n| Tea | 3 |\n"


@pytest.fixture
def accuracy(tmp_path):
    def run(suite, files):
        for name, content in files.items():
            (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return subprocess.run([sys.executable, SCRIPT, suite, tmp_path], capture_output=True, text=True, check=False)

    return run


def figures(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout.splitlines()[-1])


def test_a_file_that_fails_an_expectation_is_named_and_counted(accuracy):
    cases = [
        {"file": "right.md", "once": ["invoice"], "headings": [[1, "Terms"]], "status": "ok"},
        {"file": "wrong.md", "order": ["invoice", "buyer"]},
    ]
    result = accuracy("cases", {"expectations.json": cases, "right.md": f"# Terms\n\n{SENTENCE}", "wrong.md": SENTENCE})
    assert figures(result) == {"files_right": 0.5, "files_wrong": 1}
    assert result.stdout.startswith("wrong.md fails: order\n")


def test_a_wrong_cell_costs_its_relations(accuracy):
    cells = [[0, 0, 1, 1, "Item"], [0, 1, 1, 1, "Price"], [1, 0, 1, 1, "Tea"], [1, 1, 1, 1, "4"]]
    result = accuracy("tables", {"expectations.json": [{"file": "a.md", "readings": [[cells]]}], "a.md": TABLE})
    assert figures(result) == {"f1": 0.5, "precision": 0.5, "recall": 0.5, "exact": 0}


def test_lost_words_lower_the_score_of_a_web_page(accuracy):
    labels = [{"file": "a.html", "kind": "forum", "text": f"{SENTENCE} " * 3}]
    result = accuracy("web", {"expectations.json": labels, "a.html": f"<p>{SENTENCE}</p>"})
    assert figures(result) == {"alarms": 0, "f1": 0.5, "f1 forum": 0.5, "lost": 1}


def test_page_labels_are_compared_with_verdicts_and_warnings(accuracy, tmp_path):
    shutil.copy(STATEMENT, tmp_path)
    pages = {1: {"verdict": "garbled"}, 2: {"verdict": "ok", "flags": ["hidden"]}}
    result = accuracy("text-layer", {"labels.json": [{"file": STATEMENT.name, "pages": pages}]})
    assert figures(result) == {"f1": 0, "exact": 0.5, "false_alarms": 0, "hidden": 1}


@pytest.mark.parametrize(("files", "named"), [({}, "truth.json"), ({"truth.json": {"gone.html": "Text"}}, "gone.html")])
def test_an_incomplete_folder_is_an_error_and_not_a_low_score(accuracy, files, named):
    result = accuracy("html", files)
    assert (result.returncode, named in result.stderr, "Traceback" in result.stderr) == (1, True, False)
