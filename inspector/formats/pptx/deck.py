"""A presentation's slides, and what each inherits from its layout, master and theme (ECMA-376 part 1, 19.2, 19.3)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from inspector.formats.ooxml.markup import OFF_VALUES, A, Element, R, integer, length
from inspector.formats.ooxml.package import Package, PackagePart
from inspector.formats.ooxml.theme import OfficeTheme, read_theme
from inspector.formats.pptx.markup import Inherited, P
from inspector.model import Box, DocumentReadError
from inspector.model.reasons.visibility import Hidden

_USUAL_WIDTH, _USUAL_HEIGHT = 720, 540  # In points, for a file that states no size.
_PLACEHOLDER = f"*/{P}nvPr/{P}ph"
# The placeholders that a master has. Any other kind takes after its body.
_MASTER_KINDS = {"title": "title", "ctrTitle": "title", "dt": "dt", "ftr": "ftr", "hdr": "hdr", "sldNum": "sldNum"}
_TEXT_STYLES = {"title": "titleStyle", "body": "bodyStyle"}


class Placeholder(NamedTuple):
    kind: str  # As a master names it.
    number: str | None
    element: Element


def placeholder_of(shape: Element) -> Placeholder | None:
    if (found := shape.find(_PLACEHOLDER)) is None:
        return None
    kind = found.get("type", "")
    return Placeholder(kind if kind == "sldImg" else _MASTER_KINDS.get(kind, "body"), found.get("idx"), shape)


class SlideTemplate:
    """A layout or a master."""

    def __init__(self, part: PackagePart) -> None:
        self.part = part
        self._placeholders = list(filter(None, map(placeholder_of, part.root.iter(P + "sp", P + "pic"))))

    def counterpart(self, placeholder: Placeholder) -> Element | None:
        """The shape that a placeholder takes its place and its formatting from."""
        alike = [one for one in self._placeholders if one.kind == placeholder.kind]
        same = (one for one in alike if one.number == placeholder.number)
        return next((one.element for one in (*same, *alike)), None)


class Deck:
    def __init__(self, package: Package) -> None:
        main = package.related(package.relationships(""), "officeDocument", "ppt/presentation.xml")
        if main is None or main.root.tag != P + "presentation":
            cause = package.warnings[-1].message if package.warnings else ""
            raise DocumentReadError(f"The file is damaged: it has no list of slides. {cause}".strip())
        self.main = main
        size = Inherited([main.root.find(P + "sldSz")])
        self.area = Box(0, 0, length(size.get("cx")) or _USUAL_WIDTH, length(size.get("cy")) or _USUAL_HEIGHT)
        first_number = integer(main.root.get("firstSlideNum"))
        self.first_number = 1 if first_number is None else first_number
        self._parts: dict[str, PackagePart | None] = {}
        self._templates: dict[str, SlideTemplate] = {}

    def shared_part(self, owner: PackagePart | None, kind: str) -> PackagePart | None:
        """A part that many slides use, which is parsed once."""
        name = owner.package.related_name(owner.relationships, kind, "") if owner else None
        if name and name not in self._parts:
            self._parts[name] = self.main.package.part(name, holds_text=False)
        return self._parts[name] if name else None

    def template(self, owner: PackagePart | None, kind: str) -> SlideTemplate | None:
        if (part := self.shared_part(owner, kind)) is None:
            return None
        if part.name not in self._templates:
            self._templates[part.name] = SlideTemplate(part)
        return self._templates[part.name]

    def slides(self) -> Iterator[Slide | None]:
        """In the order of the show, with None for one that is lost. Then come those that were taken out of it."""
        listed = [one.get(R + "id") for one in self.main.root.iterfind(f"{P}sldIdLst/{P}sldId")]
        kept = {key for key, one in self.main.relationships.items() if one.kind == "slide"}.difference(listed)
        keys = [*listed, *(key for key in self.main.relationships if key in kept)]
        limits = self.main.package.budget.limits
        if len(keys) > limits.max_pages:
            raise limits.exceeded("max_pages")
        for number, key in enumerate(keys, self.first_number):
            if (part := self.main.follow(key)) is None:
                yield None
            elif key in kept:
                yield Slide(self, part, number, Hidden.UNLISTED_SLIDE)
            else:
                yield Slide(self, part, number, Hidden.HIDDEN_SLIDE if part.root.get("show") in OFF_VALUES else None)


class Slide:
    def __init__(self, deck: Deck, part: PackagePart, number: int, unseen: Hidden | None) -> None:
        self.deck, self.part, self.unseen = deck, part, unseen
        self.number = number  # As a field on it shows it.
        self._layout = deck.template(part, "slideLayout")
        self._master = deck.template(self._layout.part if self._layout else None, "slideMaster")
        self._templates = [one for one in (self._layout, self._master) if one]
        self.lineage = [part, *(one.part for one in self._templates)]  # The slide, its layout and its master.
        themes = (deck.shared_part(one, "theme") for one in (*self.lineage, deck.main))
        self.theme_part = next(filter(None, themes), None)

    @cached_property
    def theme(self) -> OfficeTheme:
        roots = Inherited(part.root for part in self.lineage)
        mappings = [*roots.below(f"{P}clrMapOvr/{A}overrideClrMapping").elements, *roots.below(P + "clrMap").elements]
        roles = dict(mappings[0].items()) if mappings else {}
        theme = read_theme(self.theme_part, roles)
        overrides = (self.deck.shared_part(part, "themeOverride") for part in self.lineage)
        own = read_theme(next(filter(None, overrides), None), roles)
        return theme._replace(colours={**theme.colours, **own.colours})

    def shown_templates(self) -> list[PackagePart]:
        """The master and the layout, if the slide shows their shapes, in the order of painting."""
        shown: list[PackagePart] = []
        for part, template in zip(self.lineage, self._templates, strict=False):
            if part.root.get("showMasterSp") in OFF_VALUES:
                break
            shown.insert(0, template.part)
        return shown

    def ancestors(self, placeholder: Placeholder) -> list[Element]:
        """The shapes of the layout and the master that a placeholder takes after."""
        return [found for one in self._templates if (found := one.counterpart(placeholder)) is not None]

    def text_styles(self, placeholder: str | None) -> list[Element | None]:
        """The styles that apply where a shape and its ancestors set nothing."""
        name = _TEXT_STYLES.get(placeholder or "", "otherStyle")
        style = self._master.part.root.find(f"{P}txStyles/{P}{name}") if self._master else None
        default = self.deck.main.root.find(P + "defaultTextStyle")
        return [style, default] if placeholder else [default, style]
