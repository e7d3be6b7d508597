"""The results of comparisons as text, JSON and JUnit XML."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from inspector.comparison.batch.file_comparison import FileComparison
from inspector.comparison.results import Cause, CauseCount, DifferenceKind
from inspector.export.json import boxes_data, encode
from inspector.model.phrases import count

# Differences of one kind that the text lists for each part. More would bury the other parts; the JSON has them all.
_SHOWN = 5
# Agreement is printed only where something differs, so it must not round to 100%.
_HIGHEST_AGREEMENT = 0.999
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class FolderCause(NamedTuple):
    """A cause in all files together. Its example is from the file that has it most often."""

    total: CauseCount
    files: int
    path: str


def percent(agreement: float) -> str:
    return f"{min(agreement, _HIGHEST_AGREEMENT):.1%}"


def folder_causes(files: Sequence[FileComparison]) -> list[FolderCause]:
    found: dict[Cause, list[tuple[CauseCount, str]]] = {cause: [] for cause in Cause}
    for file in files:
        for one in file.causes:
            found[one.cause].append((one, file.path))
    causes = []
    for own in filter(None, found.values()):
        example, path = max(own, key=lambda both: both[0].places)
        causes.append(FolderCause(example._replace(places=sum(one.places for one, _ in own)), len(own), path))
    return causes


def folder_verdict(files: Sequence[FileComparison]) -> str:
    """The results of all files in a sentence."""

    def outcome(file: FileComparison) -> str:
        if not file.is_compared:
            return "not compared" if file.error else "without a partner"
        if not file.differences:
            return "with only known differences" if file.known else "in agreement"
        return "with a loss" if file.has_loss else "with other differences"

    outcomes = Counter(map(outcome, files))
    return f"{count(len(files), 'file')}: {', '.join(f'{number:,} {name}' for name, number in outcomes.items())}."


def _cause_lines(file: FileComparison) -> Iterator[str]:
    for one in file.causes:
        yield f"{one.cause.caption}: {one.places:,}, as in {one.reference}: {one.example}"


def file_lines(file: FileComparison) -> Iterator[str]:
    """The causes, the differences part by part, and the verdict."""
    yield from _cause_lines(file)
    if file.causes:
        yield ""
    for reference, differences in file.parts.items():
        yield f"{reference}: {percent(file.agreements[reference])} agreement"
        seen: Counter[DifferenceKind] = Counter()
        for difference in differences.values():
            seen[difference.kind] += 1
            if seen[difference.kind] <= _SHOWN:
                yield f"  {difference.kind}: {difference.message}"
        yield from (f"  {kind}: and {total - _SHOWN:,} more" for kind, total in seen.items() if total > _SHOWN)
    yield file.verdict


def folder_lines(files: Sequence[FileComparison]) -> Iterator[str]:
    """The causes in all files, each file that needs a look with its own causes, and the verdict."""
    causes = folder_causes(files)
    for total, number, path in causes:
        yield (
            f"{total.cause.caption}: {total.places:,} in {count(number, 'file')}, "
            f"as in {path}, {total.reference}: {total.example}"
        )
    if causes:
        yield ""
    for file in files:
        if file.severity:
            yield f"{file.path}: {file.verdict}"
            yield from (f"  {line}" for line in _cause_lines(file))
    yield folder_verdict(files)


def json_line(file: FileComparison) -> str:
    parts = [
        {
            "reference": reference,
            "agreement": round(file.agreements[reference], 4),
            "differences": [
                one._asdict() | {"boxes": boxes_data(one.boxes), "id": name} for name, one in differences.items()
            ],
        }
        for reference, differences in file.parts.items()
    ]
    causes = [
        {
            "cause": one.cause,
            "title": one.cause.caption,
            "count": one.places,
            "reference": one.reference,
            "example": one.example,
        }
        for one in file.causes
    ]
    error = file.error and {"code": file.error.code, "message": file.error.message, "remedy": file.error.remedy}
    about = {"schema": 1, "path": file.path, "other": file.other_name, "error": error, "loss": file.has_loss}
    results = {"agreement": round(file.agreement, 4), "known": file.known, "causes": causes, "parts": parts}
    return encode(about | results)


def junit_xml(files: Sequence[FileComparison], failing: Set[str]) -> str:
    """A test case for each file. It fails if the file has a difference of a failing kind."""
    from xml.etree import ElementTree

    suite = ElementTree.Element("testsuite", name="inspector compare")
    for file in files:
        case = ElementTree.SubElement(suite, "testcase", classname="inspector.compare", name=file.path)
        details = "\n".join([*file_lines(file), *file.notices])
        if file.error:
            ElementTree.SubElement(case, "error", type=file.error.code, message=file.verdict)
        elif failures := file.failures(failing):
            ElementTree.SubElement(case, "failure", type=failures[0].code, message=file.verdict).text = details
        elif file.causes or file.notices:
            ElementTree.SubElement(case, "system-out").text = details
    paths = {"tests": "testcase", "failures": "testcase/failure", "errors": "testcase/error"}
    totals = {name: str(len(suite.findall(path))) for name, path in paths.items()}
    suite.attrib |= totals
    root = ElementTree.Element("testsuites", totals)
    root.append(suite)
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + _NOT_IN_XML.sub("\ufffd", ElementTree.tostring(root, "unicode"))
