"""A block together with its place in the page's tree."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.formats.html.style.computed_style import Concealment
from inspector.model import Block, Layer, Run
from inspector.model.reasons import Reason


class HtmlBlock(NamedTuple):
    block: Block
    element: HtmlElement  # The nearest block element around its text.
    concealed: Sequence[tuple[Concealment, str]] = ()  # Each piece of its text that a reader cannot see.

    def as_boilerplate(self, reason: Reason) -> HtmlBlock:
        runs = tuple([as_furniture(run, reason) for run in self.block.runs])
        return self._replace(block=self.block._replace(runs=runs))


def as_furniture(run: Run, reason: Reason) -> Run:
    """A run of the body becomes furniture that the text leaves out. A run in any other layer stays as it is."""
    return run._replace(layer=Layer.FURNITURE, reason=reason, left_out=True) if run.layer is Layer.BODY else run


def with_concealment(run: Run, concealment: Concealment | None) -> Run:
    if concealment is None:
        return run._replace(layer=Layer.BODY, reason=None, detail=None, left_out=False)
    return run._replace(layer=concealment.layer, reason=concealment.reason, detail=concealment.detail, left_out=False)
