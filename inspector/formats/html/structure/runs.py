"""Gathering the text of one block into runs, with white space collapsed as a browser does it."""

from __future__ import annotations

import re
from typing import NamedTuple

from inspector.model import Layer, Run

_SPACES = re.compile(r"[ \t\n\r\f]+")
_LEFT_OUT = (Layer.HIDDEN, Layer.DELETED, Layer.FURNITURE)


class _OpenRun(NamedTuple):
    template: Run
    texts: list[str]


class RunBuilder:
    """Each text comes with a template, which is a run without text. Neighbours with equal templates make one run."""

    def __init__(self) -> None:
        self._runs: list[_OpenRun] = []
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

    def runs(self) -> list[Run]:
        return [run.template._replace(text="".join(run.texts)) for run in self._runs]
