"""No output carries a control character, wherever a file or its name has one."""

import json
import random
import re
import sys

import pymupdf
import pytest

from inspector.corpus.reports import REPORTS
from inspector.export import EXPORTS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no control characters in names.")
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")
SEQUENCES = ["\x1b[2J", "\x1b]0;title\x07", "\x1b]8;;a\x1b\\", "\x1bP1\x1b\\", "\x1bc", "\x9b31m", "\x9d0;a\x9c"]
SINGLE = [chr(code) for code in (*range(1, 32), *range(127, 160))]
PROSE = "The supplier delivers the goods to the harbour on Monday."


def write_files(folder, chance):
    def noisy(word):
        return word + "".join([*chance.sample(SEQUENCES, 2), *chance.sample(SINGLE, 5), "\x9b\x1b"]) + word

    sources = {
        "log": f"{PROSE} {noisy('log')}",
        "md": f"---\ntitle: {json.dumps(noisy('a'))}\n---\n# {noisy('b')}\n\n{PROSE} <!-- {noisy('see this here')} -->",
        "html": f"<html lang='{noisy('a')}'><title>{noisy('b')}</title><p id='{noisy('c')}'>{PROSE}"
        f"<a href='/{noisy('d')}'>link</a><img alt='{noisy('e')}'><p style='color:#fff'>{PROSE}{noisy('f')}",
    }
    for extension, source in sources.items():
        (folder / f"{noisy('n')}.{extension}").write_text(source, "utf-8-sig")
    with pymupdf.open() as pdf:
        page = pdf.new_page()
        page.insert_text((72, 72), PROSE)
        page.add_text_annot((72, 144), noisy("note")).set_info(title=noisy("author"))
        pdf.set_metadata({"title": noisy("title"), "producer": noisy("tool")})
        pdf.set_toc([[1, noisy("chapter"), 1]])
        (folder / f"{noisy('n')}.pdf").write_bytes(pdf.tobytes())
    (folder / f"{noisy('broken')}.docx").write_bytes(b"PK\x03\x04 cut short")
    return sorted(map(str, folder.iterdir()), key=lambda name: name.rpartition(".")[2])


def test_no_command_prints_or_writes_a_control_character(command, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (out := tmp_path / "out").mkdir()
    broken, page, log, markdown, pdf = files = write_files(folder, random.Random(1))
    runs = [
        *(["check", *files, "--format", name] for name in ("text", "json", "html")),
        ["extract", *files, "--format", "json", "--include", "hidden", "--output", out / "json"],
        ["extract", markdown, "--format", "markdown"],
        ["extract", log, f"--{broken}"],
        ["compare", pdf, "--with", log],
        ["compare", page, "--with", markdown, "--format", "json"],
        ["scan", folder, "--output", out / "scan", *(f"--format={name}" for name in EXPORTS)],
        *(["report", out / "scan", "--format", name] for name in REPORTS),
    ]
    for words in runs:
        done = command(*words)
        assert "Traceback" not in done.stderr
        assert done.stdout or done.stderr
        assert not CONTROL.search(done.stdout + done.stderr), words
    written = [path for path in out.rglob("*") if path.suffix in (".txt", ".md", ".json", ".yaml")]
    assert len(written) > 4 * len(EXPORTS)
    for path in written:
        assert not CONTROL.search(path.read_bytes().decode()), path
    documents = [json.loads(path.read_bytes()) for path in (out / "json").iterdir()]
    assert {document["path"] for document in documents} == set(files)
    for document in documents:
        assert not CONTROL.search(" ".join(strings(document)))


def strings(value):
    """What a program that reads the JSON would print. A name and a run before cleaning have to be exact."""
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key not in ("path", "original_name", "raw")]
    return [text for item in value for text in strings(item)] if isinstance(value, list) else [str(value)]
