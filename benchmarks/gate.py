"""Measures `compare` as a gate: python benchmarks/gate.py FOLDER...

For the healthy PDFs in the folders, it lists every loss that is reported in pdftotext's whole output, plain and with
-layout, so that each can be judged against the page. Then it plants faults, one at a time, and counts those found.
With --speed it times a folder of 100 files against their extraction.
"""

from __future__ import annotations

import argparse
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

import timing

from inspector.comparison import LOSSES, OtherText, compare
from inspector.model import BlockKind, ExtractedDocument, Layer, Options, Run, Severity, Verdict
from inspector.model.joining import PlacedBlock, placed_blocks
from inspector.pipeline import extract_each
from inspector.workers import Lanes

MODES = {"plain": [], "layout": ["-layout"]}
# So many faults of each kind are planted in each text.
PLANTS = 2
TIMED_FILES = 100
SIGN_CHANGES = {
    "≤": "≥",
    "≥": "≤",
    "±": "",
    r"(?<=\d)%": "",
    r"\$(?=\d)": "€",
    "[€£]": "$",
    r"(?<=\d)°": "",
    r"(?<= )<(?= ?\d)": ">",
    r"(?<= )>(?= ?\d)": "<",
    r"(?<=\s)[−-](?=\d)": "",
    r"(?<=\d)\.(?=\d)": "",
    "☒": "☐",
    "☐": "☒",
}
# The characters on each side of a planted sign that must be in our text too, so that it is no page number.
CONTEXT = 3

Rows = list[list[str]]


class Plant(NamedTuple):
    kind: str
    before: str
    after: str
    note: str


def pdftotext(path: str, mode: str) -> str:
    return subprocess.run(["pdftotext", *MODES[mode], path, "-"], capture_output=True, check=True).stdout.decode()


def is_healthy(document: ExtractedDocument) -> bool:
    sound = all(page.verdict in (Verdict.OK, Verdict.BLANK) for page in document.pages)
    return sound and document.severity in (None, Severity.INFO)


def body_text(document: ExtractedDocument) -> str:
    """Without running headers and text that OCR read, which another tool may leave out."""

    def is_body(run: Run) -> bool:
        return run.layer is not Layer.FURNITURE and run.confidence is None

    own = (one for one in placed_blocks(document) if all(map(is_body, one.block.runs)))
    return " ".join(" ".join(document.text[one.start : one.end].split()) for one in own)


def cuts(document: ExtractedDocument, text: str, chance: random.Random) -> Iterator[Plant]:
    """A word, a line or a paragraph of the body is taken out."""
    body = body_text(document)
    patterns = {"word": r"(?<= )[a-z]{3,}(?= )", "line": r"(?m)^.{30,}$", "paragraph": r"(?m)(?:^.{30,}\n){3,}"}
    for unit, pattern in patterns.items():
        found = list(re.finditer(pattern, text))
        chance.shuffle(found)

        def is_body(match: re.Match[str]) -> bool:
            line = text[text.rfind("\n", 0, match.start()) + 1 : text.find("\n", match.end() - 1)]
            return " ".join(line.split()) in body and any(map(str.isalpha, match[0]))

        for match in [match for match in found[:200] if is_body(match)][:PLANTS]:
            yield Plant(f"cut: {unit}", text, text[: match.start()] + text[match.end() :], match[0][:60])


def changed_signs(document: ExtractedDocument, text: str, chance: random.Random) -> Iterator[Plant]:
    body = body_text(document)
    for pattern, new in SIGN_CHANGES.items():
        found = list(re.finditer(pattern, text))
        for match in chance.sample(found, min(PLANTS, len(found))):
            around = " ".join(text[max(match.start() - CONTEXT, 0) : match.end() + CONTEXT].split())
            if around in body:
                note = text[max(match.start() - 20, 0) : match.end() + 20]
                yield Plant("sign", text, text[: match.start()] + new + text[match.end() :], f"{match[0]} in {note!r}")


def html_row(row: list[str]) -> str:
    return "<tr>\n" + "".join(f"<td>{escape(cell)}</td>\n" for cell in row) + "</tr>"


WRITERS = {
    "Markdown": lambda rows: "\n".join(f"| {' | '.join(row)} |" for row in rows),
    "HTML": lambda rows: "".join(map(html_row, rows)),
    "tabs": lambda rows: "\n".join(map("\t".join, rows)),
    "spaces": lambda rows: "\n".join(map("   ".join, rows)),
}


def table_rows(document: ExtractedDocument, placed: PlacedBlock) -> Rows:
    lines = document.text[placed.start : placed.end].split("\n")
    rows = [[cell.strip() for cell in line.split("|")] for line in lines]
    return [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]


def shifts(rows: Rows, chance: random.Random) -> Iterator[tuple[str, Rows]]:
    """The table with one column's values moved down by a row, and with two columns' values under each other's heading.

    A column's heading is its topmost value. The first column holds the rows' labels, and stays.
    """
    words = [[re.sub(r"\W", "", cell) for cell in row] for row in rows]
    tops = {at: next((n for n, row in enumerate(words) if row[at]), len(rows)) for at in range(1, len(rows[0]))}
    varied = [at for at, top in tops.items() if len({row[at] for row in words[top + 1 :] if row[0]} - {""}) > 1]
    if varied:
        at = chance.choice(varied)
        head, body = rows[: tops[at] + 1], rows[tops[at] + 1 :]
        yield "down", head + [[*row[:at], body[number - 1][at], *row[at + 1 :]] for number, row in enumerate(body)]
    neighbours = {at: max(tops[at], tops[at + 1]) + 1 for at in varied if at + 1 in varied}
    if differing := [at for at, top in neighbours.items() if any(row[at] != row[at + 1] for row in words[top:])]:
        at = chance.choice(differing)
        head, body = rows[: neighbours[at]], rows[neighbours[at] :]
        yield "sideways", head + [[*row[:at], row[at + 1], row[at], *row[at + 2 :]] for row in body]


def shifted_columns(document: ExtractedDocument, chance: random.Random) -> Iterator[Plant]:
    tables = [one for one in placed_blocks(document) if one.block.kind is BlockKind.TABLE]
    for placed in chance.sample(tables, min(PLANTS, len(tables))):
        rows, start, end = table_rows(document, placed), document.text[: placed.start], document.text[placed.end :]
        for direction, shifted in shifts(rows, chance):
            for name, write in WRITERS.items():
                before, after = (start + write(one) + end for one in (rows, shifted))
                if before.split() != after.split() or (name == "tabs" and before != after):
                    yield Plant(f"column: {name}", before, after, f"{direction} in {placed.block.id}")


def lost_letters(document: ExtractedDocument, text: str) -> int:
    differences = compare(document, OtherText("theirs", text)).differences
    return sum(len(one.ours) + 1 for one in differences if one.kind in LOSSES)


def measure(document: ExtractedDocument, texts: dict[str, str]) -> Counter[str]:
    """Print the losses in the whole texts and the plants that are missed, and count both."""
    name, counts = Path(document.path).name, Counter({"healthy files": 1})
    chance = random.Random(name)
    plants = list(shifted_columns(document, chance))
    for mode, text in texts.items():
        losses = [one for one in compare(document, OtherText(mode, text)).differences if one.kind in LOSSES]
        counts[f"files with a loss: {mode}"] += bool(losses)
        for one in losses:
            print(f"{name}, {mode}, {one.reference}: {one.message}")
        plants += [*cuts(document, text, chance), *changed_signs(document, text, chance)]
    before = {text: lost_letters(document, text) for text in {plant.before for plant in plants}}
    for plant in plants:
        found = lost_letters(document, plant.after) > before[plant.before]
        counts.update({f"{plant.kind}: planted": 1, f"{plant.kind}: found": found})
        if not found:
            print(f"{name}: missed {plant.kind}: {plant.note}")
        if plant.kind.startswith("column") and before[plant.before]:
            counts["sound tables with a loss"] += 1
            print(f"{name}: a loss in the sound table, {plant.kind}: {plant.note}")
    return counts


def time_folder(paths: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        documents, texts = Path(scratch, "documents"), Path(scratch, "texts")
        documents.mkdir()
        texts.mkdir()
        chosen = random.Random(0).sample(paths, min(TIMED_FILES, len(paths)))
        for number, path in enumerate(chosen):
            shutil.copy(path, documents / f"{number}.pdf")
            (texts / f"{number}.txt").write_text(pdftotext(path, "plain"), "utf-8")
        output = Path(scratch, "output")
        extraction = timing.run([*timing.INSPECTOR, "extract", *documents.iterdir(), "--output", output])
        comparison = timing.run([*timing.INSPECTOR, "compare", documents, "--with", texts])
    timing.show(f"extract, {len(chosen)} files", extraction)
    ratios = comparison.seconds / extraction.seconds, comparison.cpu_seconds / extraction.cpu_seconds
    timing.show("compare", comparison, "{:.2f} times as long, {:.2f} times the CPU".format(*ratios))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    paths = [str(path) for folder in arguments.folders for path in sorted(folder.rglob("*.pdf"))]
    if arguments.speed:
        time_folder(paths)
        return
    counts: Counter[str] = Counter()
    with Lanes() as lanes:
        for _, document in extract_each(paths, Options(keep_redacted=True), lanes):
            if is_healthy(document):
                counts.update(measure(document, {mode: pdftotext(document.path, mode) for mode in MODES}))
    for name, number in sorted(counts.items()):
        print(f"{name}: {number:,}")


if __name__ == "__main__":
    main()
