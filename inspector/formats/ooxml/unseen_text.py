"""Reports a paragraph's hidden, redacted and revised text to the one builder of visibility warnings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from inspector.checks.visibility import Role, UnseenText, layer_of, visibility_warnings
from inspector.model import DocumentWarning, Layer, Run
from inspector.model.cleaning import clean
from inspector.model.joining import in_text
from inspector.model.reasons import Reason
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified
from inspector.text.redaction_labels import BLOCK_CHARACTERS

# Word itself puts these, as hidden text, around a form that is pasted from a web page.
_FORM_MARKS = ("Top of Form", "Bottom of Form")
_STAND_IN = rf"(?:[{BLOCK_CHARACTERS}]{{2,}}|\[redacted\])"
_STARTS_WITH_BAR = re.compile(rf"\s*{_STAND_IN}", re.IGNORECASE)
_ENDS_WITH_BAR = re.compile(rf"{_STAND_IN}\s*$", re.IGNORECASE)
_END_LENGTH = 20  # In characters: enough of a text's end to hold a stand-in.


def unseen_run(run: Run, reason: Reason | None) -> Run:
    """A run that cannot be read for this reason, or may not be. A hidden run can only become redacted."""
    if reason is None or (run.layer is Layer.HIDDEN and not isinstance(reason, Redacted)):
        return run
    layer = layer_of(reason) if isinstance(reason, Hidden | Redacted) else run.layer
    return run._replace(layer=layer, reason=reason, left_out=False)


def _is_leftover(run: Run) -> bool:
    """Hidden text that says nothing, such as white dots used as spacers, or that nobody chose to hide."""
    return not any(map(str.isalnum, run.text)) or run.reason is Hidden.UNSHOWN_VALUE or run.text in _FORM_MARKS


def unseen_text_warnings(runs: Sequence[Run], story_role: Role) -> Iterable[DocumentWarning]:
    only_leftovers = all(_is_leftover(run) for run in runs if run.layer is Layer.HIDDEN)
    hidden_role = Role.ARTEFACT if only_leftovers else story_role
    found = []
    for (reason, detail), group in groupby(runs, lambda run: (run.reason, run.detail)):
        if isinstance(reason, Hidden | Redacted | Revision | Unverified):
            text = clean("".join(run.text for run in group))
            role = hidden_role if isinstance(reason, Hidden) else Role.CONTENT
            if (isinstance(reason, Unverified) or reason is Revision.STRUCK_OUT) and not any(map(str.isalnum, text)):
                role = Role.ARTEFACT
            found.append(UnseenText(reason, text, role=role, detail=detail and clean(detail)))
    return visibility_warnings(found) if found else ()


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
