"""The role of each hidden text: content that was concealed, or a menu, panel or preview that is ordinary on the web."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from lxml.html import HtmlElement

from inspector.checks.visibility import Role, UnseenText, visibility_warnings
from inspector.formats.html import known_producers
from inspector.formats.html.css.revealing import shown_on_demand
from inspector.formats.html.elements import has_ancestor, self_and_ancestors
from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.formats.html.style.computed_style import SHORTEST_SENTENCE, Concealment
from inspector.formats.html.tree import HtmlTree
from inspector.model import DocumentWarning, Layer
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.visibility import Hidden
from inspector.text.prompt_injection import addresses_model
from inspector.text.words import prose_word_count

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
_FIELDS = "input", "select", "textarea"
_MENU_LINK_SHARE = 0.5  # An element with more of its text in links is a menu.
# The attributes by which a control names the element that it shows.
_TARGET_ATTRIBUTES = "aria-controls", "aria-describedby", "aria-labelledby", "onclick", "href[starts-with(., '#')]"
_SITE_LINKS = 20  # A page with fewer links and scripts has no site around it.
_COMPONENT_PARTS, _MOST_PARTS = 3, 50  # A component has so many named elements among its first.
_PHRASE_LENGTH = 4  # In words. So many in a row are rarely the same by chance.
_SENTENCE_WORDS = 5  # Fewer words are a label.
_LONGEST_SPOKEN_LABEL = 60  # In characters. Sites clip such labels away, so that only screen readers get them.
_LONGEST_PRICE = 40  # In characters, with a label such as "Regular price".
_PRICE_NAMES = re.compile(r"price|sale|discount|msrp|compare", re.IGNORECASE)
_CURRENCY = re.compile(r"[$¢-¥₠-₿円元]|\b(?:[A-Z]{3}|Rs|kr|zł)\b")


class HiddenTextRoles:
    """Gives each hidden text of a page its role, from which the visibility policy makes the warnings.

    Books and mail override `role` and `is_mail_preview`, in `formats/scriptless_html.py`.
    """

    def __init__(
        self,
        tree: HtmlTree,
        blocks: Sequence[HtmlBlock],
        container: HtmlElement | None = None,
        sheets: Sequence[str] = (),
    ) -> None:
        """`container` holds the main content, if that was looked for. `sheets` are the page's CSS."""
        self._sheets = sheets
        self.tree, self.blocks, self._container = tree, blocks, container
        self._page_wrappers = {tree.root} if container is None else set(self_and_ancestors(container))
        self._unreported: dict[Concealment, list[str]] = defaultdict(list)
        for block in blocks:
            for concealment, text in block.concealed:
                self._unreported[concealment].append(text)

    def warnings(self, block: HtmlBlock) -> Iterator[DocumentWarning]:
        """The warnings about hidden elements that start in this block. Each covers all the text of its element."""
        for concealment, _ in block.concealed:
            if text := " ".join(" ".join(self._unreported.pop(concealment, ())).split()):
                role = self.role(block, concealment, text)
                unseen = UnseenText(concealment.reason, text, role=role, detail=concealment.detail)
                yield from visibility_warnings([unseen])

    def role(self, block: HtmlBlock, concealment: Concealment, text: str) -> Role:
        if concealment.reason is Revision.STRUCK_OUT:
            return self._struck_role(concealment.element, text)
        if concealment.layer is not Layer.HIDDEN:
            return Role.CONTENT
        if not any(map(str.isalnum, text)) or text in self.visible_texts:
            return Role.NOISE
        if addresses_model(text):  # No interface does, so this is reported even if it is dressed as a menu.
            return Role.ARTEFACT if self.is_copy(text) else Role.CONTENT
        if self._is_interface(concealment, text):
            return Role.NOISE
        ordinary = self.is_mail_preview(block, text) or self._is_part_of_site(concealment, text) or self.is_copy(text)
        ordinary = ordinary or (not concealment.camouflaged and concealment.element in self._shown_on_demand)
        return Role.ARTEFACT if ordinary else Role.CONTENT

    def _struck_role(self, element: HtmlElement, text: str) -> Role:
        """A shop strikes out the old price beside the new one. In a contract, a struck amount is a change."""
        if not any(map(str.isalnum, text)):
            return Role.NOISE
        ancestry = self_and_ancestors(element)
        if self._is_on_site and len(text) <= _LONGEST_PRICE and _PRICE_NAMES.search(text):
            return Role.ARTEFACT
        priced = any(_PRICE_NAMES.search(one.get("class", "")) for one in ancestry[:_WIDGET_DEPTH])
        is_price = len(text) <= _LONGEST_PRICE and any(map(str.isdigit, text))
        if is_price and (priced or (self._is_on_site and _CURRENCY.search(text))):
            return Role.ARTEFACT
        return Role.CONTENT if self._in_content(element) or not self._is_on_site else Role.ARTEFACT

    def _in_content(self, element: HtmlElement) -> bool:
        return self._container is None or self._container in self_and_ancestors(element)

    def _is_part_of_site(self, concealment: Concealment, text: str) -> bool:
        """Whether it is a label or a component that a site keeps for its scripts, which find it by its id or class."""
        element = concealment.element
        if concealment.camouflaged or not self._is_on_site:
            return False
        if not any(map(_is_sentence, [text] if element.tag in ("p", "span") else element.itertext())):
            return True
        if concealment.reason is Hidden.CLIPPED and element.tag == "span" and len(text) <= _LONGEST_SPOKEN_LABEL:
            return True
        if _belongs_to_field(element):
            return True
        parts = sum(map(_is_named, itertools.islice(element.iter(), _MOST_PARTS)))
        if not self._in_content(element):
            return parts > 0
        return parts >= _COMPONENT_PARTS or bool(element.get("id") and concealment.reason is Hidden.NOT_DISPLAYED)

    def is_copy(self, text: str) -> bool:
        """Whether the page shows the same words, perhaps with other punctuation or across several blocks."""
        own = _phrases(text)
        return bool(own) and own <= self._visible_phrases

    def is_mail_preview(self, block: HtmlBlock, text: str) -> bool:
        """An e-mail opens with a hidden line that the inbox shows beside its subject."""
        if block is not self.blocks[0] or sum(map(str.isalnum, text)) > _LONGEST_PREVIEW or self.tree.scripted:
            return False
        return has_ancestor(self.blocks[-1].element, "table")  # Mail is laid out in tables.

    def _is_interface(self, concealment: Concealment, text: str) -> bool:
        """Whether the text is a label, a menu, a panel or a message that the page shows when it is needed."""
        element, is_label = concealment.element, len(text) < SHORTEST_SENTENCE and not _is_sentence(text)
        ancestry = self_and_ancestors(element)
        in_content = self._in_content(element)
        if concealment.camouflaged:
            return is_label and (not in_content or element.tag in ("a", "button", "summary"))
        # A label needs a script or a style rule to show it, and a plain letter or report has neither.
        is_label = is_label and (self._is_on_site or self.tree.scripted or _is_named(element))
        if is_label or concealment.reason is Hidden.SCREEN_READER or element.get("id") in self._control_targets:
            return True
        if element.get("itemprop"):
            return True  # Data for search engines.
        near = [one for one in ancestry[:_WIDGET_DEPTH] if one not in self._page_wrappers and one.tag != "body"]
        if any(map(_is_widget, near)) or next(element.iter(*_WIDGET_CONTENTS), None) is not None:
            return True
        if sum(_length(link.text_content()) for link in element.iter("a")) > _MENU_LINK_SHARE * _length(text):
            return True
        # Outside the content, a site keeps messages for its scripts to show.
        return not in_content and self.tree.scripted and _is_named(element)

    @cached_property
    def _is_on_site(self) -> bool:
        """Whether the page has a site around it, unlike a letter or a report."""
        return sum(1 for _ in self.tree.root.iter("a", "script")) >= _SITE_LINKS

    @cached_property
    def _shown_on_demand(self) -> set[HtmlElement]:
        return shown_on_demand(self.tree, self._sheets, self.tree.scripted or self._is_on_site)

    @cached_property
    def _visible_phrases(self) -> set[tuple[str, ...]]:
        runs = (run for one in self.blocks for run in one.block.runs if run.layer in (Layer.BODY, Layer.FURNITURE))
        return _phrases(" ".join(run.text for run in runs))

    @cached_property
    def visible_texts(self) -> set[str]:
        """Pages hold hidden copies of these for other screen sizes and for machines."""
        texts = ("".join(run.text for run in one.block.runs if run.layer is not Layer.HIDDEN) for one in self.blocks)
        return {" ".join(text.split()) for text in texts}

    @cached_property
    def _control_targets(self) -> set[str]:
        """The ids that links and controls name."""
        names = *_TARGET_ATTRIBUTES, *known_producers.TOGGLE_TARGET_ATTRIBUTES
        values = [value for name in names for value in self.tree.root.xpath(f"//@{name}")]
        return set(re.findall(r"[\w:-]+", " ".join(values)))


def _length(text: str) -> int:
    """Without white space."""
    return len("".join(text.split()))


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[at : at + _PHRASE_LENGTH]) for at in range(len(words) - _PHRASE_LENGTH + 1)}


def _is_sentence(text: str | bytes) -> bool:
    return prose_word_count(str(text)) >= _SENTENCE_WORDS


def _is_named(element: HtmlElement) -> bool:
    return bool(element.get("id") or element.get("class") or "-" in str(element.tag))


def _belongs_to_field(element: HtmlElement) -> bool:
    """Whether it is the hint that follows a form's field, or the field in which an editor keeps its text."""
    before = element.getprevious()
    is_hint = before is not None and before.tag in _FIELDS and before.get("type") != "hidden" and _is_named(element)
    return is_hint or element.tag == "textarea"


def _is_widget(element: HtmlElement) -> bool:
    if element.tag in _WIDGET_TAGS or (_WIDGET_ATTRIBUTES & set(element.keys()) and element.get("role") != "main"):
        return True
    return bool(_WIDGET_NAMES.search(f"{element.get('class', '')} {element.get('id', '')}".replace("_", "-")))
