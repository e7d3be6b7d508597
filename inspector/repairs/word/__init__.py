"""Repairs Word files: accepts changes, and removes comments, unseen text and the unseen parts of pictures."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from inspector.formats.ooxml.encryption import decrypted, encrypted
from inspector.formats.ooxml.package import UnpackBudget
from inspector.intake import Source
from inspector.model import Options
from inspector.repairs.protocols import RemovedText, RepairPlan
from inspector.repairs.results import Change
from inspector.repairs.word.editing import WordEditor
from inspector.repairs.word.embedded import mend_embedded_files
from inspector.repairs.word.looks import changed_looks
from inspector.repairs.word.package import EditedPackage
from inspector.repairs.word.stored import stored_content

__all__ = ["changed_looks", "stored_content", "write_copy"]


def write_copy(source: Source, options: Options, plan: RepairPlan, draft: Path) -> Iterator[Change | RemovedText]:
    plain = decrypted(source.path, options.password)
    with closing(EditedPackage(plain or source.path, UnpackBudget(options.limits), draft.parent)) as package:
        editor = WordEditor(package, options, plan)
        yield from mend_embedded_files(package, plan.attachments)
        yield from editor.edit_pictures()
        yield from editor.transcribe_pictures()
        yield from editor.erase_unseen_text()
        yield from editor.accept_changes()
        yield from editor.remove_comments()
        yield from editor.remove_authors()
        yield from editor.remove_leftovers()
        file, changes = editor.saved_without_repeats()
    yield from changes
    draft.write_bytes(encrypted(file, options.password) if plain and options.password else file.getbuffer())
