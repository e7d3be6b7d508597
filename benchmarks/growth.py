"""Times each feature on an input of a usual size and on one ten times as large.

    uv run benchmarks/growth.py [NAME...] [--folder DIR]

It prints the CPU time of all processes for both, and the ratio. A ratio over 10 means that the time grows faster than
the job. The inputs stay in the folder, where `window.py` can open them too.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import timing
from growth_inputs import BUILDERS
from timing import INSPECTOR

_FACTOR = 10
_REPAIRABLE = ".pdf", ".docx"
_API = "import inspector as i, sys; d = i.extract(sys.argv[1]); i.tables(d); i.to_chunks(d); i.from_json(i.to_json(d))"


def commands(path, scratch):
    found = {
        "extract": [*INSPECTOR, "extract", path, "--format", "markdown", "--output", scratch],
        "report": [*INSPECTOR, "check", path, "--format", "html"],
        "compare": [*INSPECTOR, "compare", path, "--with", path],
        "API": [sys.executable, "-c", _API, path],
    }
    if path.suffix in _REPAIRABLE:
        found["repair"] = [*INSPECTOR, "repair", path, "--output", scratch]
    return found


def costs(name, units, folder):
    path = folder / f"{units}-{name}"
    if not path.exists():
        build, _ = BUILDERS[name]
        build(path, units)
    with tempfile.TemporaryDirectory() as scratch:
        return {job: timing.run(words, watch_memory=True) for job, words in commands(path, scratch).items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", default=BUILDERS, metavar="NAME", help=", ".join(BUILDERS))
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "inspector-benchmark-inputs"))
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name in arguments.names:
        _, units = BUILDERS[name]
        print(f"{name}: {units * _FACTOR:,} units, against {units:,}")
        usual, large = (costs(name, size, arguments.folder) for size in (units, units * _FACTOR))
        for job, cost in large.items():
            seconds = usual[job].cpu_seconds
            timing.show(job, cost, f"{cost.cpu_seconds / seconds:.1f} times {seconds:.2f} s")


if __name__ == "__main__":
    main()
