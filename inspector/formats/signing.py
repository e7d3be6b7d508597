"""Digital signatures of Office and OpenDocument files. They are only noticed, and never validated."""

from __future__ import annotations

import re
from collections.abc import Iterable

from inspector.model.document import ExtraProperty
from inspector.model.phrases import count

# Each signature of a package is a part. A binary Office file and an OpenDocument file keep all theirs in one place.
_SIGNATURE_MEMBER = re.compile(r"_xmlsignatures(/[^/]+\.xml)?|_signatures|meta-inf/documentsignatures\.xml")


def signatures_property(number: int, signers: Iterable[str] = ()) -> tuple[tuple[str, str], ...]:
    """The entry for `Properties.extra`, if there is any signature."""
    names = ", ".join(dict.fromkeys(filter(None, signers)))
    text = count(number, "digital signature") + (f" by {names}" if names else "")
    return ((ExtraProperty.SIGNATURES.value, f"{text}: present, not validated"),) if number else ()


def container_signatures(members: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """The same for a ZIP or OLE file with members of these names."""
    return signatures_property(sum(bool(_SIGNATURE_MEMBER.fullmatch(name.lower().lstrip("/"))) for name in members))
