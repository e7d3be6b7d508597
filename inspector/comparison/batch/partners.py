"""The documents of a folder, each with the file in another folder that it is compared with."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from inspector.comparison.other_text import OUTPUT_SUFFIXES, is_version
from inspector.formats import REGISTRY
from inspector.intake import Origin
from inspector.model.file_names import folded_name


class FilePair(NamedTuple):
    document: Origin
    partner: Origin | None  # None if it has none, or if an engine reads the document.


def _files(root: Path, skipped: Path | None) -> Iterator[str]:
    """Paths below the root, without hidden files and Office's lock files. A folder that cannot be listed is among
    them, so that it is reported."""
    failed: list[OSError] = []
    for folder, folders, names in os.walk(root, onerror=failed.append):
        here = Path(folder)
        folders[:] = [one for one in folders if not one.startswith(".") and (here / one).resolve() != skipped]
        yield from ((here / name).relative_to(root).as_posix() for name in names if not name.startswith((".", "~$")))
    yield from (Path(error.filename).relative_to(root).as_posix() for error in failed)


def _stem(path: str) -> str:
    return path.removesuffix(PurePosixPath(path).suffix)


def _stems(path: str) -> Iterator[str]:
    """The path, and then the path without more and more of its suffixes."""
    yield path
    while path != (path := _stem(path)):
        yield path


def _partners(documents: list[str], others: list[str]) -> dict[str, str]:
    """A file goes to the document that shares most of its name, so `b.docx` comes before `b.pdf` for `b.docx.txt`."""
    named: dict[str, list[str]] = defaultdict(list)
    stemmed: dict[str, list[str]] = defaultdict(list)
    for document in documents:
        named[folded_name(document)].append(document)
        stemmed[folded_name(_stem(document))].append(document)
    candidates: dict[str, list[str]] = defaultdict(list)
    for other in others:
        for stem in _stems(folded_name(other)):
            if owners := named.get(stem, []) + (stemmed.get(stem, []) if stem != folded_name(other) else []):
                for owner in owners:
                    candidates[owner].append(other)
                break

    def rank(document: str, other: str) -> tuple[bool, bool, int, int, str]:
        suffix = PurePosixPath(other).suffix.lower()
        order = OUTPUT_SUFFIXES.index(suffix) if suffix in OUTPUT_SUFFIXES else len(OUTPUT_SUFFIXES)
        whole_name = folded_name(other).startswith(folded_name(document))
        return not whole_name, not other.startswith(_stem(document)), order, len(other), other

    return {document: min(own, key=lambda other: rank(document, other)) for document, own in candidates.items()}


def pair_folder(folder: Path, others: Path | None) -> list[FilePair]:
    """`a/b.pdf` goes with `a/b.pdf.*` or else `a/b.*`, in any letter case. The pairs are sorted by path."""
    extensions = REGISTRY.extensions
    documents = sorted(
        path
        for path in _files(folder, others.resolve() if others else None)
        if PurePosixPath(path).suffix.lower() in extensions or (folder / path).is_dir() or is_version(folder / path)
    )
    if others is None:
        return [FilePair(os.fspath(folder / path), None) for path in documents]
    if same_folder := folder.resolve() == others.resolve():  # Outputs lie beside their documents.
        documents = [path for path in documents if PurePosixPath(path).suffix.lower() not in OUTPUT_SUFFIXES]
    files = set(_files(others, folder.resolve())) - set(documents if same_folder else ())
    partners = _partners(documents, sorted(files))
    return [
        FilePair(os.fspath(folder / path), os.fspath(others / partners[path]) if path in partners else None)
        for path in documents
    ]
