import json
import subprocess
import sys
import zipfile

import pytest

from tests.installing import install

EXTRAS = """
import os
import inspector

print("A plug-in that talks.")
BOX = inspector.Format("box", "Box", "application/x-box", ("BOX",), lambda probe: "box.txt" in probe.members)
TOUCHY = inspector.Format("touchy", "Touchy", "text/x-touchy", (".touchy",), lambda probe: 1 / 0)
LOST = inspector.Format("lost", "Lost", "text/x-lost", (".lost",), lambda probe: True, module="no_such_module")
SHOUT = inspector.ComparisonEngine("Shout", ("text",), lambda source, options: "Only this.")


def read(source, options):
    yield inspector.Block(inspector.BlockKind.PARAGRAPH, (inspector.Run(f"Read by process {os.getpid()}."),))


def quote_all(document):
    runs = " ".join(run.text for block in document.blocks for run in block.runs)
    yield inspector.warn(inspector.Code.CUSTOM_CHECK, f"It has “{runs}”.", severity="error", reference="section:1")


def crash(document):
    os.abort()


def misplace(document):
    yield inspector.warn(inspector.Code.CUSTOM_CHECK, "Here.", reference="somewhere")
"""


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    modules = {"extras": EXTRAS, "exiting": "raise SystemExit(5)"}
    return lambda **groups: install(tmp_path / "site", monkeypatch, modules, **groups)


def test_a_format_is_read_in_a_worker_and_a_scan_takes_it_up(command, plug_in, tmp_path):
    (folder := tmp_path / "in").mkdir()
    with zipfile.ZipFile(folder / "a.box", "w") as archive:
        archive.writestr("box.txt", "")
    command("scan", folder, "--output", tmp_path / "out", "--jobs", 1)
    plug_in(formats={"box": "extras:BOX"})
    line = [sys.executable, "-m", "inspector", "extract", folder / "a.box"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        text = process.stdout.read()
    assert text.startswith("Read by process ")
    assert text != f"Read by process {process.pid}.\n"
    command("scan", folder, "--output", tmp_path / "out", "--jobs", 1)
    assert (tmp_path / "out" / "clean" / "a.box.txt").read_text().startswith("Read by process ")


def test_a_check_sets_the_exit_code_and_sees_no_secret(command, plug_in, tmp_path):
    plug_in(checks={"quotes": "extras:quote_all"})
    page = tmp_path / "a.html"
    page.write_text('<h1>Sale</h1><p>To <span style="background:#000;color:#000">Halvorsen</span> today.</p>')
    result = command("check", "--format", "json", page)
    found = json.loads(result.stdout)["warnings"][-1]
    assert (found["code"], found["reason"], found["severity"]) == ("custom-check", "quotes", "error")
    assert "[redacted]" in found["message"]
    assert found["id"]
    script = (
        "import sys; from inspector.pipeline import Extraction; from inspector.workers import Pool; import inspector\n"
        "with Pool(1) as pool, Extraction(sys.argv[1], inspector.Options(keep_redacted=True), pool) as one:\n"
        "    print(ascii(one.result().warnings[-1].message))"
    )
    assert "[redacted]" in subprocess.check_output([sys.executable, "-c", script, page], text=True)


def test_an_engine_is_offered_and_runs(command, plug_in, samples):
    plug_in(engines={"shout": "extras:SHOUT"})
    result = command("compare", samples / "return-policy.txt", "--engine", "shout")
    assert (result.returncode, "Shout differs" in result.stdout) == (1, True)


def test_broken_plug_ins_are_named_and_skipped(command, plug_in, samples):
    formats = {"absent": "no_such_module:X", "exits": "exiting:X", "pdf": "extras:BOX", "wrong": "extras:read"}
    formats |= {"touchy": "extras:TOUCHY", "lost": "extras:LOST", "misnamed": "extras:BOX"}
    before = command("compare", samples / "return-policy.pdf")
    plug_in(formats=formats, checks={"constant": "extras:BOX"}, engines={"motor": "extras:read"})
    result = command("compare", samples / "return-policy.pdf")
    assert (result.returncode, result.stdout) == (before.returncode, before.stdout)
    for name in [*formats, "constant", "motor"]:
        assert result.stderr.count(f"The plug-in '{name}' was skipped") == 1


def test_a_check_that_fails_costs_only_itself_and_the_document_says_so(command, plug_in, samples):
    plug_in(checks={"crashing": "extras:crash", "misplacing": "extras:misplace", "quotes": "extras:quote_all"})
    result = command("check", "--format", "json", "--jobs", 1, samples / "return-policy.md")
    reasons = [warning["reason"] for warning in json.loads(result.stdout)["warnings"]]
    assert reasons == ["plug-in-check-failed", "plug-in-check-failed", "quotes"]
    assert "'crashing' was skipped" in result.stderr


def test_without_plug_ins_nothing_is_loaded_for_them(samples):
    script = "import sys, inspector; inspector.extract(sys.argv[1]); print('importlib.metadata' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, samples / "return-policy.txt"]).strip() == b"False"
