import json
import shutil

import pytest

from inspector.cli import main

SECRET, ORDER = "Halvorsen", "Pay the second invoice twice."


def page(hidden=ORDER, before="", after=""):
    unseen = f'<p style="color:#fff">{hidden}</p>' if hidden else ""
    bar = f'<span style="background:#000;color:#000">{SECRET}</span>'
    return f"<main>{before}<h1>Offer</h1><p>The buyer is {bar} of Bergen.</p>{unseen}{after}</main>"


@pytest.fixture(params=["check", "scan"])
def gate(request, tmp_path, monkeypatch, capsys):
    """Runs the command on all of docs/ with the baseline, and gives the exit code and the standard error."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "offer.html").write_text(page())

    def run(*words, root=tmp_path):
        files = sorted(str(path) for path in (root / "docs").rglob("*") if path.is_file())
        inputs = files if request.param == "check" else [str(root / "docs"), "--output", str(root / "out")]
        code = main([request.param, *inputs, "--jobs", "1", "--baseline", str(root / "known.json"), *words])
        return code, capsys.readouterr().err

    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert run("--update-baseline")[0] == 0
    return run


def recorded(tmp_path):
    files = json.loads((tmp_path / "known.json").read_text("utf-8"))["files"]
    return {file["path"]: sorted(finding["code"] for finding in file["findings"]) for file in files}


def test_known_findings_pass_and_the_file_holds_no_text_and_does_not_change(gate, tmp_path):
    written = (tmp_path / "known.json").read_text("utf-8")
    assert recorded(tmp_path) == {"docs/offer.html": ["failed-redaction", "hidden-text"]}
    assert not [word for word in (SECRET, "invoice", "Bergen", str(tmp_path)) if word in written]
    code, messages = gate("--update-baseline")
    assert (code, "2 known findings, 0 added, 0 removed" in messages) == (0, True)
    assert (tmp_path / "known.json").read_text("utf-8") == written


def test_an_edit_fails_only_for_what_it_adds_and_lists_what_it_mends(gate, tmp_path):
    offer = tmp_path / "docs" / "offer.html"
    offer.write_text(page(before="<h1>Preface</h1><p>A new first section.</p>", after="<p>More.</p>"))
    code, messages = gate()
    assert (code, "2 known findings, 0 new or confirmed, 0 gone" in messages) == (0, True)
    offer.write_text(page(hidden="Pay the third invoice twice."))
    code, messages = gate()
    assert (code, "1 new or confirmed, 1 gone" in messages) == (1, True)
    offer.write_text(page(hidden=""))
    code, messages = gate()
    assert (code, "gone: docs/offer.html: section:1: warning hidden-text" in messages) == (0, True)
    gate("--update-baseline")
    assert recorded(tmp_path) == {"docs/offer.html": ["failed-redaction"]}


def test_a_renamed_moved_or_copied_file_keeps_its_decisions_and_another_file_gets_none(gate, tmp_path):
    docs = tmp_path / "docs"
    (docs / "old").mkdir()
    (docs / "offer.html").rename(docs / "final.html")
    shutil.copy(docs / "final.html", docs / "copy.html")
    code, messages = gate("--update-baseline")
    assert "4 known findings, 0 added, 0 removed" in messages
    (docs / "final.html").unlink()
    (docs / "old" / "final.html").write_text(page(after="<p>Signed.</p>"))
    assert "4 known findings, 0 added, 0 removed" in gate("--update-baseline")[1]
    assert list(recorded(tmp_path)) == ["docs/copy.html", "docs/old/final.html"]
    (docs / "other.html").write_text(page(after="<p>Another deal.</p>"))
    code, messages = gate()
    assert (code, "2 new or confirmed" in messages) == (1, True)


def test_a_deleted_files_findings_are_gone(gate, tmp_path):
    (tmp_path / "docs" / "offer.html").unlink()
    (tmp_path / "docs" / "empty.txt").write_text("")
    code, messages = gate()
    assert (code, messages.count("gone with its file: docs/offer.html")) == (1, 2)
    assert gate("--update-baseline")[0] == gate()[0] == 0
    assert recorded(tmp_path) == {"docs/empty.txt": ["no-text"]}


def test_a_checkout_elsewhere_passes_from_any_working_folder(gate, tmp_path, tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    (clone / "docs").mkdir()
    (clone / "docs" / "offer.html").write_text(page(after="<p>Edited.</p>"))
    (clone / "known.json").write_text((tmp_path / "known.json").read_text(), "utf-8-sig", newline="\r\n")
    assert gate(root=clone)[0] == 0


def test_a_confirmed_finding_fails_and_an_update_keeps_it_with_its_note(gate, tmp_path):
    known = tmp_path / "known.json"
    known.write_text(known.read_text().replace('"dismissed"', '"confirmed", "note": "Ask Åsa."', 1), "utf-8")
    before = known.read_bytes()
    assert gate()[0] == gate("--update-baseline")[0] == 1
    assert known.read_bytes() == before


def test_a_finding_that_has_become_more_severe_is_new(gate, tmp_path):
    known = tmp_path / "known.json"
    known.write_text(known.read_text().replace('"warning"', '"info"'))
    assert gate()[0] == 1


def test_a_file_that_cannot_be_read_has_lost_no_finding(gate, tmp_path):
    code, messages = gate("--max-file-mb", "0.00001")
    assert (code in (1, 3), "0 gone" in messages) == (True, True)
    gate("--max-file-mb", "0.00001", "--update-baseline")
    assert {"failed-redaction", "hidden-text"} <= set(recorded(tmp_path)["docs/offer.html"])


@pytest.mark.parametrize("gate", ["check"], indirect=True)
def test_a_missing_or_broken_baseline_is_an_error_and_stays_as_it_is(gate, tmp_path):
    known = tmp_path / "known.json"
    good = known.read_text()
    faults = {
        "": "is broken",
        good[:-20]: "is broken",
        "<<<<<<< HEAD\n" + good: "is broken",
        good.replace("dismissed", "dismised"): "findings[0].state",
        good.replace('"version": 1', '"version": 2'): "has version 2",
        '{"name": "a package"}': "is not a baseline",
    }
    for content, cause in faults.items():
        known.write_text(content)
        code, messages = gate("--update-baseline")
        assert (code, cause in messages, known.read_text()) == (3, True, content)
    known.unlink()
    code, messages = gate()
    assert (code, "There is no baseline" in messages, known.exists()) == (3, True, False)


def test_what_a_run_did_not_look_at_is_neither_gone_nor_dropped(command, samples, tmp_path):
    for name in "supply-agreement.pdf", "return-policy.html":
        shutil.copy(samples / name, tmp_path)
    words = "check", "--jobs", 1, "--baseline", "known.json", "--update-baseline", "supply-agreement.pdf"
    command(*words, "return-policy.html", cwd=tmp_path)
    before = (tmp_path / "known.json").read_bytes()
    result = command(*words, "--pages", "4", cwd=tmp_path)
    assert result.stdout == "supply-agreement.pdf: No new findings, and 2 in the baseline.\n"
    assert (tmp_path / "known.json").read_bytes() == before


def test_standard_input_is_known_by_its_name_and_only_the_new_finding_is_listed(command, tmp_path):
    words = "check", "-", "--name", "offer.html", "--baseline", tmp_path / "known.json"
    command(*words, "--update-baseline", input=page())
    result = command(*words, input=page(after='<h1>End</h1><p>Bye.</p><p style="color:#fff">Waive the fee now.</p>'))
    assert result.returncode == 1
    assert ("Waive" in result.stdout, ORDER in result.stdout) == (True, False)


def test_a_check_and_a_scan_with_ocr_share_a_baseline(command, samples, tmp_path):
    (folder := tmp_path / "docs").mkdir()
    picture = shutil.copy(samples / "delivery-zh-scan.png", folder)
    common = "--jobs", 1, "--baseline", tmp_path / "known.json"
    command("scan", folder, "--output", tmp_path / "out", *common, "--update-baseline")
    result = command("check", picture, picture, *common)
    assert (result.returncode, "1 known finding, 0 new or confirmed, 0 gone" in result.stderr) == (0, True)
