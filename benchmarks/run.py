"""Times every feature through the command, the API and the window, beside the peers in the same run.

    uv run --group peers benchmarks/run.py PATH... [--only PART...]

A PATH is a document, or a folder whose documents are read as one batch. The samples are the small inputs, and the
largest ones are generated. The window's part needs a display or `xvfb-run`.
"""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import peers
import pymupdf
import timing
from timing import INSPECTOR
from window_inputs import build

import inspector

HERE = Path(__file__).parent
SAMPLES = sorted((HERE.parent / "sample_files" / "documents").glob("return-policy.*"))
PEERS = {".pdf": ["liteparse", "to_markdown"], ".docx": ["python_docx"], ".html": ["trafilatura"]}
# It takes minutes for a manual, so once is enough.
SLOW_PEER = "to_markdown"


def documents(path):
    return sorted(file for file in path.iterdir() if file.suffix in PEERS) if path.is_dir() else [path]


def commands(arguments, scratch):
    for path in SAMPLES + arguments.paths:
        if not (files := documents(path)):
            continue
        print(f"{path.name}: whole commands")
        extract = [*INSPECTOR, "extract", "--ocr", "never", "--output", scratch / "out", *files, "--format"]
        ours = timing.run([*extract, "markdown"], arguments.times)
        timing.show("extract --format markdown", ours)
        for name in PEERS.get(files[0].suffix, []):
            if name not in arguments.without:
                theirs = timing.run(peers.command(name, files), 1 if name == SLOW_PEER else arguments.times)
                timing.show(name, theirs, f"we are {theirs.seconds / ours.seconds:.2f} times as fast")
        check = timing.run([*INSPECTOR, "check", *files], arguments.times)
        pages = sum(pymupdf.open(file).page_count for file in files if file.suffix == ".pdf")
        timing.show("check", check, f"{check.cpu_seconds / pages * 1000:.1f} ms of CPU a page" if pages > 1 else "")
        for form in "json", "chunks":
            timing.show(f"extract --format {form}", timing.run([*extract, form]))
        timing.show("check --format html", timing.run([*INSPECTOR, "check", "--format", "html", *files]))


def api(arguments, _):
    print("API: calls in a running program, after a first one")
    for path in [*SAMPLES, *(path for path in arguments.paths if path.is_file())]:
        calls = {
            "extract": partial(inspector.extract, path, ocr="never"),
            "in place": partial(inspector.extract, path, ocr="never", isolate=False),
            **{name: partial(peers.PEERS[name], path) for name in PEERS.get(path.suffix, [])[:1]},
        }
        for call in calls.values():
            call()
        figures = (f"{name} {timing.call(call, arguments.times):.3f} s" for name, call in calls.items())
        print(f"  {path.name:<30}{', '.join(figures)}", flush=True)


def growth(arguments, scratch):
    print("Ten times the input")
    pdf, text = (build(arguments.inputs, name) for name in ("5000-pages.pdf", "50-megabytes.txt"))
    with pymupdf.open(pdf) as document:
        document.select(range(document.page_count // 10))
        document.save(scratch / pdf.name, garbage=1)
    (scratch / text.name).write_bytes(text.read_bytes()[: text.stat().st_size // 10])
    for path in pdf, text:
        small, large = (
            timing.run([*INSPECTOR, "extract", one], watch_memory=True) for one in (scratch / path.name, path)
        )
        timing.show(path.name, large, f"{large.seconds / small.seconds:.1f} times a tenth's time")
    script("growth.py", "--folder", arguments.inputs)


def script(name, *words):
    subprocess.run([sys.executable, HERE / name, *words], check=True)


def pdfs(arguments):
    return [path for path in arguments.paths if path.suffix == ".pdf"]


def window(arguments, _):
    files = [*(path for path in arguments.paths if path.is_file()), *SAMPLES]
    showcase = SAMPLES[0].with_name("supply-agreement.pdf")
    script("window.py", *files, "--folder", arguments.inputs, "--leak", showcase, "--large")


def compare(arguments, _):
    for path in pdfs(arguments) or [path for path in SAMPLES if path.suffix == ".pdf"]:
        script("accuracy.py", "compare", path)
    if folders := [path for path in arguments.paths if path.is_dir()]:
        script("gate.py", *folders)
        script("gate.py", "--speed", *folders)


def scan(arguments, _):
    folders = [path for path in arguments.paths if path.is_dir() and any(path.glob("*.pdf"))]
    script("scanning.py", *(["--pdfs", folders[0]] if folders else []))


def ocr(arguments, scratch):
    for folder in filter(Path.is_dir, arguments.paths):
        if pictures := [path for path in sorted(folder.iterdir()) if path.suffix in (".png", ".jpg", ".tif")]:
            script("ocr_speed.py", *pictures)
    script("accuracy.py", "ocr", scratch / "ocr")


PARTS = {part.__name__: part for part in (commands, api, growth, window, compare, scan, ocr)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--without", nargs="+", choices=peers.PEERS, default=[], help="peers to leave out")
    parser.add_argument("--times", type=int, default=3, help="runs to take the median of")
    parser.add_argument("--inputs", type=Path, default=Path(tempfile.gettempdir(), "inspector-benchmark-inputs"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.only:
            PARTS[name](arguments, Path(scratch))


if __name__ == "__main__":
    main()
