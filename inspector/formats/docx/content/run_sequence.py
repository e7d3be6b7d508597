"""Steps that depend on a run's neighbours in its paragraph."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import groupby

from inspector.formats.docx.formatting.run_format import RunFormat
from inspector.model import Layer, Run
from inspector.model.joining import in_text
from inspector.model.reasons.visibility import Redacted
from inspector.text.raised import lowered, raised

# In characters. Longer text that is only moved off the baseline is being aligned, and is no exponent or index.
_LONGEST_MOVED = 12
_STAND_IN = r"(?:[█▉▊▇▓■▮]{2,}|\[redacted\])"
_STARTS_WITH_BAR = re.compile(rf"\s*{_STAND_IN}", re.IGNORECASE)
_ENDS_WITH_BAR = re.compile(rf"{_STAND_IN}\s*$", re.IGNORECASE)
_END_LENGTH = 20  # In characters: enough of a text's end to hold a stand-in.


def with_shifted_figures(runs: list[Run], shifted: Mapping[int, RunFormat]) -> list[Run]:
    """Write each superscript and subscript so that it cannot fuse. `shifted` has their formats, by index."""

    def kind(index: int) -> object:
        run = runs[index]
        return index in shifted and (shifted[index].shift, run.layer, run.reason, run.link, run.left_out)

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


def with_replaced_words(runs: list[Run]) -> list[Run]:
    """Deleted or hidden words right beside a typed bar are the words that the bar stands for."""
    groups = [list(group) for _, group in groupby(runs, lambda run: run.layer in (Layer.DELETED, Layer.HIDDEN))]
    for number, group in enumerate(groups):
        if group[0].layer in (Layer.DELETED, Layer.HIDDEN):
            before = "".join(run.text for run in groups[number - 1] if in_text(run)) if number else ""
            after = "".join(run.text for following in groups[number + 1 : number + 2] for run in following)
            if _ENDS_WITH_BAR.search(before[-_END_LENGTH:]) or _STARTS_WITH_BAR.match(after):
                group[:] = [run._replace(layer=Layer.REDACTED, reason=Redacted.REPLACED, detail=None) for run in group]
    return [run for group in groups for run in group]
