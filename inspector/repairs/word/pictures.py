"""Replaces a picture by what the document shows of it: without its cropped-away and covered parts."""

from __future__ import annotations

import re
from dataclasses import replace

from inspector.formats.ooxml.drawing.picture_placement import PictureCrop, picture_id
from inspector.formats.ooxml.drawing.picture_views import PictureView, shown_file
from inspector.formats.ooxml.drawing.pictures import KEY_SEPARATOR, TRANSCRIPT_LABEL, VIEW_SEPARATOR, PictureReader
from inspector.formats.ooxml.markup import A, Element, local_name
from inspector.formats.ooxml.package import PackagePart, Relationship
from inspector.model import Block, Ocr, Options, Run
from inspector.repairs.word.erasure import detach_copies
from inspector.repairs.word.package import EditedPackage, remove


def _remove_crop(picture: Element) -> None:
    """A negative crop is a margin around the picture, and stays."""
    for cut in picture.itersiblings(A + "srcRect"):
        for side, share in cut.items():
            if not share.startswith("-"):
                del cut.attrib[side]
    for side in PictureCrop._fields:
        if not picture.get(f"crop{side}", "-").startswith("-"):
            del picture.attrib[f"crop{side}"]


class PictureEditor:
    def __init__(self, package: EditedPackage) -> None:
        self._package = package
        self._made: dict[tuple[str, PictureView], str | None] = {}

    def _shown_part(self, name: str, view: PictureView) -> str | None:
        if (name, view) not in self._made:
            shown = shown_file(self._package.content(name), view)
            self._made[name, view] = shown and self._package.add_picture(*shown)
        return self._made[name, view]

    def replace(self, part: PackagePart, picture: Element, view: PictureView) -> bool:
        """Returns False for a picture that cannot be edited, such as a metafile."""
        key = picture_id(picture) or ""
        stored = part.relationships[key]
        if (name := self._shown_part(stored.target, view)) is None:
            return False
        new_key = "rId" + name.rpartition("/")[2].partition(".")[0]
        part.relationships[new_key] = Relationship(stored.type, name, external=False)
        picture.attrib.update({attribute: new_key for attribute, value in picture.items() if value == key})
        _remove_crop(picture)
        # These name further copies of the whole picture: in SVG, and as it was before any effect.
        for extensions in picture.findall(A + "extLst"):
            remove(extensions)
        detach_copies(picture)
        return True


class Transcriber:
    def __init__(self, package: EditedPackage, options: Options) -> None:
        self._package, self._reader = package, PictureReader(replace(options, ocr=Ocr.AUTO))
        self._words: dict[str, str] = {}

    def _read(self, key: str) -> str:
        """Only what the document shows of the picture is read."""
        name, _, encoded = key.partition(VIEW_SEPARATOR)
        if not name or KEY_SEPARATOR in name:
            return ""
        data = self._package.content(name)
        if encoded:
            data, _ = shown_file(data, PictureView.decoded(encoded)) or (b"", "")
        blocks = (item for item in self._reader.read_text(data, Run("")) if isinstance(item, Block)) if data else ()
        return " ".join(re.sub(r"[\x00-\x1f]", " ", run.text).strip() for block in blocks for run in block.runs)

    def describe(self, picture: Element, key: str) -> bool:
        """Adds its words to the description of the picture with this key. Returns False if none were read."""
        if key not in self._words:
            self._words[key] = self._read(key)
        frame = next(picture.iterancestors("{*}inline", "{*}anchor", "{*}shape"), picture)
        holder, attribute = (frame, "alt") if local_name(frame) == "shape" else (frame.find("{*}docPr"), "descr")
        if holder is None or not (words := self._words[key]):
            return False
        own, _, _ = holder.get(attribute, "").partition(TRANSCRIPT_LABEL)  # An earlier transcript is out of date.
        holder.set(attribute, f"{own.strip()} {TRANSCRIPT_LABEL} {words}".strip())
        return True
