"""Replaces the embedded files that were repaired, and takes out those that could give a secret away."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.document.attachments import stream_chunks
from inspector.formats.pdf.objects import elements, entries
from inspector.model import DOCUMENT, Code, DocumentReadError, page_reference
from inspector.model.phrases import count
from inspector.repairs.pdf.content.pages import EditablePage
from inspector.repairs.pdf.objects import Object, delete_keys, identity, set_stream, walk
from inspector.repairs.pdf.removal.annotations import remove_annotations
from inspector.repairs.protocols import AttachmentPlan
from inspector.repairs.results import Change


def _digest(stream: Object) -> str:
    digest = hashlib.sha256()
    try:
        for chunk in stream_chunks(stream):
            digest.update(chunk)
    except DocumentReadError:
        return ""
    return digest.hexdigest()


def _unlist(document: pymupdf.Document, gone: set[int]) -> Iterator[Change]:
    """Remove these file specifications from the name tree, from `AF` and, with their icons, from the pages."""

    def is_gone(specification: Object) -> bool:
        return bool(mupdf.pdf_is_dict(specification)) and identity(specification) in gone

    for number in range(1, document.page_count + 1):
        page = EditablePage(document, number)
        if icons := [one for one in page.annotations if is_gone(mupdf.pdf_dict_gets(one, "FS"))]:
            boxes = tuple(map(page.annotation_box, icons))
            yield Change(page_reference(number), "The icons of the files that were taken out are gone.", boxes=boxes)
            remove_annotations(page, icons)
    for holder, key in walk(document):
        if mupdf.pdf_is_array(holder) and key in ("Names", "AF"):
            for at in reversed([at for at, item in enumerate(elements(holder)) if is_gone(item)]):
                mupdf.pdf_array_delete(holder, at)
                if key == "Names" and at:
                    mupdf.pdf_array_delete(holder, at - 1)


def mend_attachments(document: pymupdf.Document, plan: AttachmentPlan) -> Iterator[Change]:
    if not plan.mended and not plan.unsafe and plan.safe is None:
        return
    gone: set[int] = set()
    for specification, _ in walk(document):
        streams = [one for _, one in entries(mupdf.pdf_dict_gets(specification, "EF")) if mupdf.pdf_is_stream(one)]
        for stream in {identity(one): one for one in streams}.values():
            digest = _digest(stream)
            if digest in plan.mended:
                set_stream(document, stream, data := plan.mended[digest].read_bytes())
                document.xref_set_key(mupdf.pdf_to_num(stream), "Params", f"<</Size {len(data)}>>")
                plan = plan._replace(safe=None if plan.safe is None else plan.safe | {_digest(stream)})
            elif plan.must_go(digest):
                delete_keys(specification, "EF", "RF", "Thumb")
                gone.add(identity(specification))
    if gone:
        yield from _unlist(document, gone)
        files = count(len(gone), "attached file was", "attached files were")
        yield Change(DOCUMENT, f"{files} taken out, for holding a secret or being unsearchable.", Code.FAILED_REDACTION)
