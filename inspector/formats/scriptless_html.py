"""The roles of hidden text in books and mail. No script runs there, so what is named like a panel never opens."""

from __future__ import annotations

import re
from functools import cached_property

from inspector.checks.visibility import Role
from inspector.formats.html.hidden_text import HiddenTextRoles
from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.formats.html.style.computed_style import Concealment
from inspector.model.reasons.visibility import Hidden
from inspector.text.words import prose_word_count

_FEWEST_WORDS = 2  # One word is a label, such as that of a page's number.
_SENTENCE_WORDS = 5
_LONGEST_PREVIEW = 150  # In letters: as many as the widest inbox shows.
_PREVIEW_NAME = re.compile("pre-?header|preview", re.IGNORECASE)


class BookTextRoles(HiddenTextRoles):
    """What would pass as a site's interface is at least information."""

    def role(self, block: HtmlBlock, concealment: Concealment, text: str) -> Role:
        role = super().role(block, concealment, text)
        if role is not Role.NOISE or text in self.visible_texts or prose_word_count(text) < _FEWEST_WORDS:
            return role
        return self._interface_role(block, concealment, text)

    def _interface_role(self, block: HtmlBlock, concealment: Concealment, text: str) -> Role:
        return Role.ARTEFACT


class MailTextRoles(BookTextRoles):
    def _interface_role(self, block: HtmlBlock, concealment: Concealment, text: str) -> Role:
        """A sentence that no mail program will show is concealed."""
        may_show = self._adapts_to_screens or concealment.reason is Hidden.SCREEN_READER
        ordinary = may_show or self.is_copy(text) or self.is_mail_preview(block, text)
        return Role.ARTEFACT if ordinary or prose_word_count(text) < _SENTENCE_WORDS else Role.CONTENT

    def is_mail_preview(self, block: HtmlBlock, text: str) -> bool:
        """Bulk mail opens with a hidden line for the inbox. It is laid out in tables, or names that line."""
        if block is not self.blocks[0] or sum(map(str.isalnum, text)) > _LONGEST_PREVIEW:
            return False
        names = (concealment.element.get(name, "") for concealment, _ in block.concealed for name in ("class", "id"))
        return self.tree.root.find(".//table") is not None or any(map(_PREVIEW_NAME.search, names))

    @cached_property
    def _adapts_to_screens(self) -> bool:
        return any("@media" in (style.text or "") for style in self.tree.root.iter("style"))
