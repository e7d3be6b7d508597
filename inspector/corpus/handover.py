"""Handing over a scanned folder: its report and tables, and the text of chosen files."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from inspector.corpus.catalogue import Catalogue, open_catalogue
from inspector.corpus.errors import ScanError
from inspector.corpus.paths import from_stored
from inspector.corpus.review import folder_review, reviewed_files, summarise_review
from inspector.corpus.scanning.outputs import CLEAN
from inspector.corpus.settings import make_plan, shows_redacted
from inspector.corpus.summary import overview
from inspector.export.files import write_file
from inspector.model import Options, Reference
from inspector.model.phrases import count
from inspector.pipeline import Extraction, Progress
from inspector.report.files import WarningEvidence
from inspector.report.handover import ReviewRecord, evidence_by_id, new_folder, write_handover
from inspector.review.documents import Decisions
from inspector.review.files import ReviewedFile
from inspector.review.findings import NO_TEXT, UNREADABLE_FILE
from inspector.workers import Lane, Lanes


class HandoverRequest(NamedTuple):
    catalogue: Path
    folder: Path
    parent: Path  # The hand-over is a new folder in this one.
    decisions: Mapping[str, Decisions]
    password: str | None
    ocr_cache: Path | None


def _refuse_redacted_text(catalogue: Catalogue) -> None:
    if any(shows_redacted(row["recipe"]) for row in catalogue.execute("SELECT DISTINCT recipe FROM documents")):
        raise ScanError("This scan was asked to keep redacted text.", "Open the folder itself, and hand that over.")


def _with_attachment_names(catalogue: Catalogue, file: ReviewedFile) -> ReviewedFile:
    rows = catalogue.execute("SELECT reference, name FROM attachments WHERE path = ?", [file.path])
    return file._replace(attachment_names={Reference(row["reference"]).attachments: row["name"] for row in rows})


def _gather(
    files: Sequence[ReviewedFile], folder: Path, options: Options, found: dict[str, Mapping[str, WarningEvidence]]
) -> Iterator[Progress]:
    """Read the files with warnings again. One that has changed since the scan gives no evidence."""
    warned = (one for one in files if any(each.finding.code not in (NO_TEXT, UNREADABLE_FILE) for each in one.findings))
    paths = list({one.sha256: folder / from_stored(one.path) for one in warned}.values())

    def read(path: Path) -> None:
        with Lane(lanes) as lane, Extraction(path, options, lane) as extraction:
            document = extraction.result()
            if document.metadata.sha256 and not document.error:
                found[document.metadata.sha256] = evidence_by_id(document, extraction, len(paths))

    with Lanes(None, options.limits) as lanes, ThreadPoolExecutor(lanes.count, "evidence") as threads:
        unfinished = {threads.submit(read, path): path for path in paths}
        finishing = as_completed(list(unfinished))  # In any order, so that a slow file does not hold up the count.
        while oldest := next(iter(unfinished.values()), None):
            yield Progress(f"Gathering the evidence in {oldest.name}", len(paths) - len(unfinished), len(paths))
            (finished := next(finishing)).result()
            del unfinished[finished]


def hand_over(request: HandoverRequest) -> Iterator[Progress | Path]:
    """Yields progress, and finally the folder that it wrote."""
    with open_catalogue(request.catalogue) as catalogue:
        _refuse_redacted_text(catalogue)
        about = overview(catalogue)
        summary = summarise_review(about, folder_review(catalogue, request.decisions))
        listed = reviewed_files(catalogue, request.decisions, clean=True)
        files = [_with_attachment_names(catalogue, file) for _, file in listed]
    options = make_plan(request.folder, about.settings, request.password).options
    evidence: dict[str, Mapping[str, WarningEvidence]] = {}
    yield from _gather(files, request.folder, replace(options, ocr_cache=request.ocr_cache), evidence)
    yield write_handover(request.parent, ReviewRecord(request.folder.name, summary, files, evidence))


def save_texts(location: Path, rows: Sequence[int], parent: Path, name: str) -> str:
    """Copy the text of the files in these rows to a new folder in `parent`, and say how that went."""
    query = """SELECT name, n_pages_to_recognise FROM documents JOIN outputs USING (path)
        WHERE documents.rowid = ? AND format = 'text' AND n_chars"""
    with open_catalogue(location) as catalogue:
        _refuse_redacted_text(catalogue)
        clean = catalogue.file.parent / CLEAN
        found = [output for row in rows if (output := catalogue.execute(query, [row]).fetchone())]
    if not found:
        return "None of the selected files has text, so nothing was saved."
    target = new_folder(parent, f"{name} text")
    for output in found:
        write_file(target / from_stored(output["name"]), clean / from_stored(output["name"]))
    sentences = [f"Saved the text of {count(len(found), 'file')} in {target}."]
    if empty := len(rows) - len(found):
        sentences.append(f"{count(empty, 'file has', 'files have')} none.")
    if partial := sum(bool(output["n_pages_to_recognise"]) for output in found):
        sentences.append(f"{count(partial, 'text lacks', 'texts lack')} pages that have not been recognised.")
    return " ".join(sentences)
