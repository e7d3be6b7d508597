"""Gathering the text of one block into runs, with white space collapsed as a browser does it."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from inspector.model import Layer, Run

WHITE_SPACE = " \t\n\r\f"
_SPACES = re.compile(f"[{WHITE_SPACE}]+")
_LEFT_OUT = (Layer.HIDDEN, Layer.DELETED, Layer.FURNITURE)


class _OpenRun(NamedTuple):
    template: Run
    texts: list[str]


class _RunText(NamedTuple):
    texts: list[str]
    place: int

    @property
    def text(self) -> str:
        return self.texts[self.place]


class RunBuilder:
    """Each text comes with a template, which is a run without text. Neighbours with equal templates make one run."""

    def __init__(self) -> None:
        self._runs: list[_OpenRun] = []
        self._visible: list[_RunText] = []  # The texts of the body, so that a superscript can be rewritten.
        self.has_visible_text = False
        self._gap = ""  # White space that is written only if more text follows.
        # The same since the last visible text, so that words stay apart when hidden text between them is left out.
        self._visible_gap = ""

    def __bool__(self) -> bool:
        return bool(self._runs)

    def gap(self, space: str) -> None:
        """Ask for at least a space, or at least a new line."""
        if self._runs and not self._runs[-1].texts[-1].endswith((space, "\n")):
            self._gap, self._visible_gap = self._gap.strip(" ") or space, self._visible_gap.strip(" ") or space

    def line_break(self) -> None:
        self._gap, self._visible_gap = self._gap.strip(" ") + "\n", self._visible_gap.strip(" ") + "\n"

    def add(self, text: str, template: Run, verbatim: bool = False) -> None:
        if verbatim:
            if text != "\n" or self._gap != "\n":  # Code whose lines are elements also has line ends between them.
                self._append(text, template)
            return
        if "  " in text or not text.isprintable():
            text = _SPACES.sub(" ", text)
        if text[0] == " ":
            self.gap(" ")
        if words := text.strip(" "):
            self._append(words, template)
            if text[-1] == " ":
                self.gap(" ")

    def _append(self, text: str, template: Run) -> None:
        last = self._runs[-1] if self._runs else None
        gap, self._gap = self._gap if last else "", ""
        if template.layer not in _LEFT_OUT:
            gap, self._visible_gap = self._visible_gap if self.has_visible_text else "", ""
            if last and not self.has_visible_text and last.template.layer in _LEFT_OUT:
                last.texts.append(" ")
            self.has_visible_text = True
        if last and last.template == template:
            last.texts.append(gap + text)
        elif last and gap and template.layer is last.template.layer and (template.link or template.style):
            last.texts.append(gap)  # A link or an emphasis does not start with the space before it.
            self._runs.append(_OpenRun(template, [text]))
        else:
            self._runs.append(_OpenRun(template, [gap + text]))
        if template.layer is Layer.BODY:
            texts = self._runs[-1].texts
            self._visible.append(_RunText(texts, len(texts) - 1))

    def mark(self) -> int:
        """The present place, for `rewrite`."""
        return len(self._visible)

    def rewrite(self, mark: int, write: Callable[[str, str], str]) -> None:
        """Replace the body's text since the mark. `write` is given that text and the text before it."""
        pieces = self._visible[mark:]
        old = "".join(piece.text for piece in pieces)
        new = write(old, self._visible[mark - 1].text if mark else "") if pieces else old
        # Where the length changes, signs were added around the text, and the last piece takes the difference.
        for piece in pieces:
            length = len(new) if piece is pieces[-1] else len(piece.text)
            piece.texts[piece.place], new = new[:length], new[length:]

    def runs(self) -> list[Run]:
        return [run.template._replace(text="".join(run.texts)) for run in self._runs]
