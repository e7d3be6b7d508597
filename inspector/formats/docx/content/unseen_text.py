"""Reports a paragraph's hidden, redacted and revised text to the one builder of visibility warnings."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from inspector.checks.visibility import Role, UnseenText, visibility_warnings
from inspector.model import DocumentWarning, Layer, Run
from inspector.model.cleaning import clean
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified

# Word itself puts these, as hidden text, around a form that is pasted from a web page.
_FORM_MARKS = ("Top of Form", "Bottom of Form")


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
