"""Makes the changes of a plan in a Word package, step by step."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from inspector.checks.masking import Gate
from inspector.checks.secrets import Secrets
from inspector.formats.docx.content_controls import STALE_CONTENT
from inspector.formats.docx.origins import RunOrigin, RunOrigins
from inspector.formats.docx.postprocessing.block_sequence import order_blocks
from inspector.formats.docx.reader import WordReader
from inspector.formats.ooxml.drawing.picture_views import PictureView
from inspector.formats.ooxml.drawing.pictures import VIEW_SEPARATOR, PictureReader
from inspector.formats.ooxml.markup import Element, W, local_name
from inspector.model import DOCUMENT, Block, BlockKind, Code, Layer, Ocr, Options, Run
from inspector.model.blocks import REDACTION_MARK, block_id
from inspector.model.joining import in_text
from inspector.model.phrases import count
from inspector.model.reasons.office import Graphic, PictureText
from inspector.model.reasons.revisions import Revision
from inspector.repairs.protocols import RemovedText, RepairPlan
from inspector.repairs.results import Change
from inspector.repairs.word import revisions
from inspector.repairs.word.erasure import erase
from inspector.repairs.word.package import EditedPackage, remove
from inspector.repairs.word.pictures import PictureEditor, Transcriber
from inspector.repairs.word.repeats import WordRepeatRemover, is_data

_CODES = {Layer.HIDDEN: Code.HIDDEN_TEXT, Layer.REDACTED: Code.FAILED_REDACTION}
_PICTURES = "blip", "imagedata"
# A VML shape keeps a zipped copy of its DrawingML here, with its description.
_SHAPE_COPY = "{urn:schemas-microsoft-com:office:office}gfxdata"
_ERASED = {
    Code.HIDDEN_TEXT: "Hidden text was removed in {}.",
    Code.FAILED_REDACTION: "Redacted text was removed in {}. The bars stay.",
}


class _StoredRun(NamedTuple):
    run: Run
    origin: RunOrigin
    block: Block

    @property
    def is_picture(self) -> bool:
        return local_name(self.origin.element) in _PICTURES


class WordEditor:
    """The reader judges the file as it is. The steps then edit its trees, in the order in which they stand here."""

    def __init__(self, package: EditedPackage, options: Options, plan: RepairPlan) -> None:
        self._package, self._plan = package, plan
        self._kept = {(warning.code, warning.block) for warning in plan.kept}
        self._covered: set[str] = set()  # The ids of the pictures in which a plain shape covers writing.
        self._passages: set[str] = set()  # And of those that hold a passage of text.
        self._options = options
        self._runs = list(self._read(replace(options, ocr=Ocr.NEVER)))
        self._secrets = set(plan.secrets)
        self._authors: set[str] = set()

    def _read(self, options: Options) -> Iterator[_StoredRun]:
        origins, number = RunOrigins(), 0
        for item in order_blocks(WordReader(self._package, options, PictureReader(options), origins).read()):
            if isinstance(item, Block):
                number += 1
                block = item._replace(id=block_id(number))  # The plan's warnings name blocks by these ids.
                yield from (_StoredRun(run, origin, block) for run in block.runs if (origin := origins.of(run)))
            elif item.reason is PictureText.COVERED:
                self._covered.add(block_id(number))
            elif item.reason is PictureText.PASSAGE:
                self._passages.add(block_id(number))

    def _mends(self, code: Code, block: Block | None = None) -> bool:
        """Past a limit, a finding has no warning of its own. So all is mended but what the user chose to keep."""
        if not any(kept is code for kept, _ in self._kept):
            return True
        return self._plan.mends(code) and (block is None or (code, block.id) not in self._kept)

    def _unseen_code(self, stored: _StoredRun) -> Code | None:
        """The code of the finding for which this run goes, if it does."""
        code = _CODES.get(stored.run.layer)
        return code if code and self._mends(code, stored.block) else None

    def edit_pictures(self) -> Iterator[Change]:
        parts = {part.root: part for part in self._package.xml_parts()}
        editor, done = PictureEditor(self._package), Counter[Code | None]()
        for stored in self._runs:
            picture, block = stored.origin.element, stored.block
            if not stored.is_picture or stored.run.text or stored.run.layer in (Layer.HIDDEN, Layer.DELETED):
                continue
            is_redacted = any(run.layer is Layer.REDACTED for run in block.runs)
            code = Code.FAILED_REDACTION if is_redacted else Code.HIDDEN_TEXT if block.id in self._covered else None
            code = code if code and self._mends(code, block) else None
            encoded = (block.picture or "").partition(VIEW_SEPARATOR)[2]
            view = PictureView.decoded(encoded) if encoded else PictureView()
            view = view if code else view._replace(masks=())
            if is_redacted and code:
                _remove_description(picture)
            if not view.is_whole and editor.replace(parts[picture.getroottree().getroot()], picture, view):
                done[code] += 1
            elif code:
                erase([(stored.run, stored.origin)])
                yield Change(DOCUMENT, "A picture with covered words cannot be edited, and was removed.", code)
        for code, number in done.items():
            what = "covered words" if code else "cropped-away parts"
            yield Change(DOCUMENT, f"The {what} of {count(number, 'picture')} were removed.", code)

    def transcribe_pictures(self) -> Iterator[Change]:
        """A Word file has no text layer, and a picture's description is where programs look for its words."""
        pictures = {
            one.block.id: one
            for one in self._runs
            if one.is_picture and one.block.id in self._passages and self._mends(Code.TEXT_IN_IMAGE, one.block)
        }
        transcriber = Transcriber(self._package, self._options)
        if done := sum(transcriber.describe(one.origin.element, one.block.picture or "") for one in pictures.values()):
            message = f"The recognised words of {count(done, 'picture')} were added as alternative text."
            yield Change(DOCUMENT, message, Code.TEXT_IN_IMAGE)

    def erase_unseen_text(self) -> Iterator[Change | RemovedText]:
        for code, sentence in _ERASED.items():
            # The mark in a redacted picture stands for pixels, which are gone by now.
            runs = [one for one in self._runs if self._unseen_code(one) is code]
            runs = [one for one in runs if not (one.is_picture and one.run.layer is Layer.REDACTED)]
            self._secrets |= erase((one.run, one.origin) for one in runs)
            if places := {one.block.id for one in runs if one.run.text.strip()}:
                yield Change(DOCUMENT, sentence.format(count(len(places), "place")), code)
            if code is Code.HIDDEN_TEXT:
                yield from (RemovedText(one.run.text) for one in runs if one.run.reason is not Graphic.DESCRIPTION)
        for part in self._package.xml_parts():
            for stale in list(part.root.iter(STALE_CONTENT)):  # Word drops it too, when it opens the file.
                remove(stale)

    def accept_changes(self) -> Iterator[Change]:
        if not self._mends(Code.TRACKED_CHANGES):
            return
        revised = [one for one in self._runs if one.run.layer is Layer.DELETED or isinstance(one.run.reason, Revision)]
        left = [one for one in revised if not self._mends(Code.TRACKED_CHANGES, one.block)]
        kept = {outer for one in left for outer in one.origin.element.iterancestors(*revisions.REVISION_MARKUP)}
        number = 0
        for part in self._package.xml_parts():
            self._authors |= revisions.authors(part.root.iter(*revisions.REVISION_MARKUP))
            number += revisions.accept_changes(part.root, kept)
        if number:
            yield Change(DOCUMENT, f"Accepted {count(number, 'tracked change')}.", Code.TRACKED_CHANGES)

    def remove_comments(self) -> Iterator[Change]:
        if not self._mends(Code.COMMENTS):
            return
        comments = [comment for part in self._package.xml_parts() for comment in part.root.iter(W + "comment")]
        self._authors |= revisions.authors(comments)
        self._package.drop_relationships(*revisions.COMMENT_PARTS)
        for part in self._package.xml_parts():
            revisions.remove_comment_marks(part.root)
        if comments:
            yield Change(DOCUMENT, f"Removed {count(len(comments), 'comment')}.", Code.COMMENTS)

    def remove_authors(self) -> Iterator[Change]:
        """Those who made only the changes and comments that are gone may also be named in the properties."""
        parts = list(self._package.xml_parts())
        remaining = revisions.authors(element for part in parts for element in part.root.iter())
        gone = self._authors - remaining
        if not remaining:
            self._package.drop_relationships("people")
        for part in parts:
            for person in part.root.findall("{*}person"):
                if gone.intersection(person.attrib.values()):
                    remove(person)
            for element in part.root.iter() if is_data(part.name) else ():
                if local_name(element) in ("creator", "lastModifiedBy", "Manager") and element.text in gone:
                    element.text = ""
        if gone:
            names = "name" if len(gone) == 1 else "names"
            yield Change(DOCUMENT, f"Removed the {names} of {count(len(gone), 'author')}.")

    def remove_leftovers(self) -> Iterator[Change]:
        """Remove what only the removed content used, and what shows or seals the file as it was."""
        parts = list(self._package.xml_parts())
        hidden = [] if self._mends(Code.HIDDEN_TEXT) else [one for one in self._runs if one.run.layer is Layer.HIDDEN]
        for kind in "footnote", "endnote":
            used = {one.get(W + "id") for part in parts for one in part.root.iter(f"{W}{kind}Reference")}
            notes = (note for part in parts if part.root.tag == f"{W}{kind}s" for note in part.root)
            spared = {outer for one in hidden for outer in one.origin.element.iterancestors(W + kind)}
            for note in [note for note in notes if note.get(W + "type", "normal") == "normal"]:
                if note.get(W + "id") not in used and note not in spared:
                    remove(note)
        self._package.drop_unused_relationships()
        self._package.drop_relationships("thumbnail")
        if self._package.drop_relationships("origin"):
            yield Change(DOCUMENT, "The file was signed. The signature does not hold in the copy, and was removed.")

    def saved_without_repeats(self) -> tuple[io.BytesIO, list[Change]]:
        if not self._secrets:
            return self._package.saved(), []
        shown = {
            one.origin.element
            for one in self._runs
            if (in_text(one.run) or one.run.layer is Layer.REDACTED) and one.block.kind is not BlockKind.COMMENT
        }
        gate = Gate(Secrets(self._secrets, lambda: self._plan.visible_text).find, REDACTION_MARK)
        remover = WordRepeatRemover(self._package, gate, shown)
        remover.run()
        for part in self._package.xml_parts():
            for element in part.root.iterfind(f".//*[@{_SHAPE_COPY}]"):
                del element.attrib[_SHAPE_COPY]
        files = (name for name in self._package.linked_names() if not name.lower().endswith(".xml"))
        file = self._package.saved(frozenset(filter(remover.repeats, files)))
        message = f"Removed {count(remover.count, 'repeat')} of redacted words from properties, links and the like."
        return file, [Change(DOCUMENT, message, Code.FAILED_REDACTION)] if remover.count else []


def _remove_description(picture: Element) -> None:
    """The covered words are not known, and the description may well hold them."""
    frame = next(picture.iterancestors(W + "drawing", W + "pict", W + "object"), picture)
    for element in frame.iter():
        for name in "descr", "title", "alt":
            element.attrib.pop(name, "")
