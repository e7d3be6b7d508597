"""Replaces a picture by what the document shows of it: without its cropped-away and covered parts."""

from __future__ import annotations

from inspector.formats.ooxml.drawing.picture_placement import PictureCrop, picture_id
from inspector.formats.ooxml.drawing.picture_views import PictureView, shown_file
from inspector.formats.ooxml.markup import A, Element
from inspector.formats.ooxml.package import PackagePart, Relationship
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
