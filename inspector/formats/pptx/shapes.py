"""A slide's tree of shapes, each with its place and with what it inherits."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from inspector.formats.ooxml.drawing.frames import GroupSpace, ShapeFrame, read_frame, transform_box
from inspector.formats.ooxml.markup import A, Element, tags
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.pptx.deck import Slide, placeholder_of
from inspector.formats.pptx.markup import HIDDEN_SHAPE_NAME, Inherited, P, children
from inspector.formats.pptx.scene.animations import Animation, read_animations

_SHAPES = tags("sp cxnSp pic graphicFrame grpSp contentPart", P)
_MARGIN_PLACEHOLDERS = ("dt", "ftr", "hdr", "sldNum")


@dataclass(eq=False, slots=True)
class SlideShape:
    element: Element
    part: PackagePart  # The slide, the layout or the master.
    lineage: Inherited  # Its element, then those of the placeholders that it takes after.
    placeholder: str | None  # Its kind, as a master names it.
    frame: ShapeFrame | None  # None if the file does not say where it is.
    order: int  # A shape with a higher number lies on top.
    hidden: bool
    animation: Animation
    animated_with: frozenset[str | None]  # The ids of the shape and of its groups, where these are animated.
    is_furniture: bool  # It belongs to the layout or the master, or is a footer, a date or a slide number.
    members: list[SlideShape] = field(default_factory=list)

    @property
    def properties(self) -> Inherited:
        return self.lineage.below(P + "spPr")

    def leaves(self) -> Iterator[SlideShape]:
        """The shape itself, or all that a group holds."""
        if self.element.tag != P + "grpSp":
            yield self
        for member in self.members:
            yield from member.leaves()


class _Group(NamedTuple):
    """What a group passes on to its members."""

    space: GroupSpace | None = None
    hidden: bool = False
    animation: Animation = Animation.NONE
    animated_with: frozenset[str | None] = frozenset()


class _TreeReader:
    def __init__(self, slide: Slide) -> None:
        self._slide, self._orders = slide, itertools.count(1)
        self._animations = read_animations(slide.part.root)

    def members(self, parent: Element, part: PackagePart, group: _Group) -> Iterator[SlideShape]:
        is_own = part is self._slide.part
        for element in children(parent):
            placeholder = placeholder_of(element)
            if element.tag not in _SHAPES or (placeholder and not is_own):  # A template's placeholder is a prompt.
                continue
            lineage = Inherited([element, *(self._slide.ancestors(placeholder) if placeholder else ())])
            names, kind = Inherited([element.find(f"*/{P}cNvPr")]), placeholder.kind if placeholder else None
            transforms = [element.find("{*}xfrm"), *lineage.below(f"*/{A}xfrm").elements]
            frame = next(filter(None, map(read_frame, transforms)), None)
            animation = self._animations.get(names.get("id"), Animation.NONE) if is_own else Animation.NONE
            shape = SlideShape(
                element=element,
                part=part,
                lineage=lineage,
                placeholder=kind,
                frame=group.space.place(frame) if frame and group.space else frame,
                order=next(self._orders),
                hidden=group.hidden or names.is_on("hidden") or (names.get("name") or "").startswith(HIDDEN_SHAPE_NAME),
                animation=group.animation | animation,
                animated_with=group.animated_with | ({names.get("id")} if animation else set()),
                is_furniture=not is_own or kind in _MARGIN_PLACEHOLDERS,
            )
            if element.tag == P + "grpSp":
                area = transform_box(element.find(f"{P}grpSpPr/{A}xfrm"), "chOff", "chExt")
                has_space = area and (area.width or area.height)
                space = GroupSpace(shape.frame, area) if shape.frame and area and has_space else group.space
                shape.members += self.members(
                    element, part, _Group(space, shape.hidden, shape.animation, shape.animated_with)
                )
            yield shape


def read_shapes(slide: Slide) -> list[SlideShape]:
    """All that the slide shows, in the order of painting."""
    reader = _TreeReader(slide)
    return [
        shape
        for part in (*slide.shown_templates(), slide.part)
        for tree in part.root.iterfind(f"{P}cSld/{P}spTree")
        for shape in reader.members(tree, part, _Group())
    ]
