import json
import os
import shutil

import pymupdf
import pytest

from inspector.cli.outputs import output_names


def test_one_file_goes_to_standard_output_and_its_warnings_to_standard_error(command, samples):
    done = command("extract", samples / "offer-under-review.docx")
    assert done.returncode == 0
    assert "Twenty family tents cost 8,900 euros in all." in done.stdout
    assert "tracked-changes" in done.stderr
    assert "tracked-changes" not in done.stdout


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (["check", "return-policy.txt"], 0),
        (["check", "offer-under-review.docx"], 1),
        (["check", "offer-under-review.docx", "--fail-on", "error"], 0),
        (["extract", "offer-under-review.docx", "--fail-on", "warning"], 1),
        (["check", "offer-under-review.docx", "absent.pdf"], 3),
        (["check", "return-policy.txt", "--pages", "3-1"], 2),
        (["extract", "return-policy.txt", "return-policy.md"], 2),
    ],
)
def test_exit_codes(command, samples, words, code):
    done = command(*words, cwd=samples)
    assert done.returncode == code
    assert "Traceback" not in done.stderr


def test_check_writes_a_line_for_each_file_whatever_its_state(command, samples, tmp_path):
    (tmp_path / "empty.pdf").touch()
    (tmp_path / "noise.pdf").write_bytes(bytes(range(256)) * 9)
    done = command("check", "--format", "json", "noise.pdf", "empty.pdf", samples / "return-policy.pdf", cwd=tmp_path)
    noise, empty, healthy = map(json.loads, done.stdout.splitlines())
    assert (noise["status"], noise["error"]["code"], noise["warnings"]) == ("error", "unsupported", [])
    assert (empty["status"], empty["error"]) == ("empty", None)
    assert (healthy["status"], healthy["pages"][0]["verdict"]) == ("ok", "ok")
    assert not {"text", "parts"} & healthy.keys()


def test_inputs_that_share_a_name_keep_the_folders_that_tell_them_apart(command, samples, tmp_path):
    inputs = ["in/a/notes.txt", "in/b/c/notes.txt", "in/b/other.txt"]
    for name in inputs:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(samples / "return-policy.txt", tmp_path / name)
    command("extract", "--output", "out", *inputs, cwd=tmp_path)
    written = {path.relative_to(tmp_path / "out").as_posix() for path in (tmp_path / "out").rglob("*.txt")}
    assert written == {"a/notes.txt.txt", "b/c/notes.txt.txt", "other.txt.txt"}


def test_a_password_comes_from_the_option_or_the_environment(command, samples, tmp_path):
    locked = tmp_path / "locked.pdf"
    pymupdf.open(samples / "return-policy.pdf").save(locked, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="tent")
    assert json.loads(command("extract", "--format", "json", locked).stdout)["error"]["code"] == "encrypted"
    assert "Return Policy" in command("extract", locked, "--password", "tent").stdout
    assert "Return Policy" in command("extract", locked, env=os.environ | {"INSPECTOR_PASSWORD": "tent"}).stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such names")
def test_a_file_name_cannot_steer_the_terminal(command, samples, tmp_path):
    shutil.copy(samples / "return-policy.txt", tmp_path / "\x1b[2J.txt")
    assert command("check", "\x1b[2J.txt", cwd=tmp_path).stdout.startswith("\\x1b[2J.txt: ")


def test_different_inputs_never_share_an_output():
    inputs = ["https://example.org/a?b=1", "https://example.org/a?b/1", "https://example.org/a?b:1", "a.txt"]
    assert len(set(output_names(inputs).values())) == len(inputs)
