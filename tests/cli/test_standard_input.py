import json
import subprocess
import sys

import pytest


@pytest.mark.parametrize("words", [["extract"], ["check"], ["compare"]])
def test_standard_input_gives_what_the_file_gives(command, samples, words):
    name = "offer-under-review.docx"
    with (samples / name).open("rb") as file:
        piped = command(*words, "-", "--name", name, stdin=file)
    direct = command(*words, name, cwd=samples)
    assert (piped.returncode, piped.stdout, piped.stderr) == (direct.returncode, direct.stdout, direct.stderr)


def test_the_name_gives_the_format_and_the_outputs_name_but_no_folder(command, tmp_path):
    out = tmp_path / "out"
    command("extract", "-", "--name", "../up.md", "--format", "json", "--output", out, input="# Title\n\nText.")
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [out / "up.md.json"]
    assert json.loads((out / "up.md.json").read_text())["metadata"]["kind"] == "markdown"


@pytest.mark.parametrize(("words", "cause"), [(["-", "-"], "only once"), (["a.pdf", "--name", "b"], "give - as")])
def test_wrong_use_is_refused(command, words, cause):
    result = command("check", *words, input="")
    assert (result.returncode, cause in result.stderr) == (2, True)


def test_the_file_behind_standard_input_is_not_overwritten(command, tmp_path):
    (path := tmp_path / "a.txt").write_text("Text.")
    with path.open("rb") as file:
        assert command("check", "-", "--output", path, stdin=file).returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe cannot be polled")
def test_a_silent_pipe_ends_at_the_timeout():
    line = [sys.executable, "-m", "inspector", "check", "-", "--timeout", "0.2"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.wait() == 3
        assert "--timeout" in process.stdout.read()
