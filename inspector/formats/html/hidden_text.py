"""The role of each hidden text: content that was concealed, or a menu, panel or preview that is ordinary on the web."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from lxml.html import HtmlElement

from inspector.checks.visibility import Role, UnseenText, visibility_warnings
from inspector.formats.html import known_producers
from inspector.formats.html.elements import has_ancestor, self_and_ancestors
from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.formats.html.style.computed_style import SHORTEST_SENTENCE, Concealment
from inspector.formats.html.tree import HtmlTree
from inspector.model import DocumentWarning, Layer
from inspector.model.reasons.visibility import Hidden

_LONGEST_PREVIEW = 120  # In letters: as many as an inbox shows.
_WIDGET_TAGS = {"nav", "menu", "dialog", "details", "noscript", "button", "select", "label", "form", "svg", "math"}
_WIDGET_ATTRIBUTES = {"role", "aria-labelledby", "aria-live", "aria-expanded", "popover"}
_WIDGET_ATTRIBUTES |= known_producers.TOGGLE_ATTRIBUTES
_WIDGET_NAMES = re.compile(
    r"menu|nav|drop-?down|collaps|accordion|toggle|expand|\btabs?\b|tab-?(?:pane|content|bed)|panel|modal|dialog"
    r"|pop-?(?:up|over)|tool-?tip|overlay|lightbox|drawer|slide|carousel|gallery|spoiler|answer|faq|more|cookie|consent"
    r"|newsletter|subscri|sign-?(?:up|in)|log-?in|search|share|social|success|error|alert|loading|spinner|player|video"
    r"|caption|mobile|desktop|print|sr-only|screen-?reader|visually|skip|template|comment|mathml"
    rf"|{known_producers.TOOLTIP_NAME}",
    re.IGNORECASE,
)
_WIDGET_DEPTH = 3  # A panel's name is on the hidden element, or on a wrapper this close.
_WIDGET_CONTENTS = "input", "button", "select", "img", "iframe"
_MENU_LINK_SHARE = 0.5  # An element with more of its text in links is a menu.
# The attributes by which a control names the element that it shows.
_TARGET_ATTRIBUTES = "aria-controls", "aria-describedby", "aria-labelledby", "onclick", "href[starts-with(., '#')]"


class HiddenTextRoles:
    """Gives each hidden text of a page its role, from which the visibility policy makes the warnings."""

    def __init__(self, tree: HtmlTree, blocks: Sequence[HtmlBlock], container: HtmlElement | None = None) -> None:
        """`container` is the element that holds the main content, if that was looked for."""
        self._tree, self._blocks, self._container = tree, blocks, container
        self._page_wrappers = {tree.root} if container is None else set(self_and_ancestors(container))
        self._unreported: dict[Concealment, list[str]] = defaultdict(list)
        for block in blocks:
            for concealment, text in block.concealed:
                self._unreported[concealment].append(text)

    def warnings(self, block: HtmlBlock) -> Iterator[DocumentWarning]:
        """The warnings about hidden elements that start in this block. Each covers all the text of its element."""
        for concealment, _ in block.concealed:
            if text := " ".join(" ".join(self._unreported.pop(concealment, ())).split()):
                role = self._role(block, concealment, text)
                unseen = UnseenText(concealment.reason, text, role=role, detail=concealment.detail)
                yield from visibility_warnings([unseen])

    def _role(self, block: HtmlBlock, concealment: Concealment, text: str) -> Role:
        if concealment.layer is not Layer.HIDDEN:
            return Role.CONTENT
        if not any(map(str.isalnum, text)) or text in self._visible_texts or self._is_interface(concealment, text):
            return Role.NOISE
        return Role.ARTEFACT if self._is_mail_preview(block, text) else Role.CONTENT

    def _is_mail_preview(self, block: HtmlBlock, text: str) -> bool:
        """An e-mail opens with a hidden line that the inbox shows beside its subject."""
        if block is not self._blocks[0] or sum(map(str.isalnum, text)) > _LONGEST_PREVIEW or self._tree.scripted:
            return False
        return has_ancestor(self._blocks[-1].element, "table")  # Mail is laid out in tables.

    def _is_interface(self, concealment: Concealment, text: str) -> bool:
        """Whether the text is a label, a menu, a panel or a message that the page shows when it is needed."""
        element, is_label = concealment.element, len(text) < SHORTEST_SENTENCE
        ancestry = self_and_ancestors(element)
        in_content = self._container is None or self._container in ancestry
        if concealment.camouflaged:
            return is_label and (not in_content or element.tag == "a")
        if is_label or concealment.reason is Hidden.SCREEN_READER or element.get("id") in self._control_targets:
            return True
        if element.get("itemprop"):
            return True  # Data for search engines.
        near = [one for one in ancestry[:_WIDGET_DEPTH] if one not in self._page_wrappers and one.tag != "body"]
        if any(map(_is_widget, near)) or next(element.iter(*_WIDGET_CONTENTS), None) is not None:
            return True
        if sum(_length(link.text_content()) for link in element.iter("a")) > _MENU_LINK_SHARE * _length(text):
            return True
        # Outside the content, a site keeps messages for its scripts to show. A script finds them by id or class.
        return not in_content and self._tree.scripted and any(one.get("id") or one.get("class") for one in near)

    @cached_property
    def _visible_texts(self) -> set[str]:
        """Pages hold hidden copies of these for other screen sizes and for machines."""
        texts = ("".join(run.text for run in one.block.runs if run.layer is not Layer.HIDDEN) for one in self._blocks)
        return {" ".join(text.split()) for text in texts}

    @cached_property
    def _control_targets(self) -> set[str]:
        """The ids that links and controls name."""
        names = *_TARGET_ATTRIBUTES, *known_producers.TOGGLE_TARGET_ATTRIBUTES
        values = [value for name in names for value in self._tree.root.xpath(f"//@{name}")]
        return set(re.findall(r"[\w:-]+", " ".join(values)))


def _length(text: str) -> int:
    """Without white space."""
    return len("".join(text.split()))


def _is_widget(element: HtmlElement) -> bool:
    if element.tag in _WIDGET_TAGS or (_WIDGET_ATTRIBUTES & set(element.keys()) and element.get("role") != "main"):
        return True
    return bool(_WIDGET_NAMES.search(f"{element.get('class', '')} {element.get('id', '')}".replace("_", "-")))
