"""Steps that depend on a run's neighbours in its paragraph."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby

from inspector.formats.docx.formatting.run_format import RunFormat
from inspector.model import Run
from inspector.text.raised import lowered, raised

# In characters. Longer text that is only moved off the baseline is being aligned, and is no exponent or index.
_LONGEST_MOVED = 12


def with_shifted_figures(runs: list[Run], shifted: Mapping[int, RunFormat]) -> list[Run]:
    """Write each superscript and subscript so that it cannot fuse. `shifted` has their formats, by index."""

    def kind(index: int) -> object:
        run = runs[index]
        return index in shifted and (shifted[index].shift, run.layer, run.reason, run.link, run.left_out, run.source)

    result: list[Run] = []
    for is_shifted, group in groupby(range(len(runs)), kind):
        indexes = list(group)
        own = [runs[index] for index in indexes]
        if is_shifted:
            run_format, text = shifted[indexes[0]], "".join(run.text for run in own)
            before = result[-1].text if result else ""
            is_script = run_format.properties.get("alignment") in ("superscript", "subscript")
            if is_script or (before[-1:].strip() and len(text) <= _LONGEST_MOVED):
                written = (raised if run_format.shift > 0 else lowered)(text, before)
                own = own if written == text else [own[0]._replace(text=written)]
        result += own
    return result
