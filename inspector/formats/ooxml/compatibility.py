"""Markup compatibility (ECMA-376 part 3): content that is stored twice, for newer and older programs."""

from __future__ import annotations

import re

from inspector.formats.ooxml.markup import Element

# The namespaces of the extensions that are read. A choice that requires any other is skipped for its fallback (10.2).
_UNDERSTOOD = re.compile(r"/wordprocessing(Shape|Group|Canvas|Drawing)$|/(wordml|chartex|main|math)$|:vml$")


def chosen_branch(alternatives: Element) -> Element | None:
    """The one branch of an `mc:AlternateContent` to read."""
    for branch in alternatives:
        namespaces = branch.nsmap
        if all(_UNDERSTOOD.search(namespaces.get(prefix, "")) for prefix in branch.get("Requires", "").split()):
            return branch
    return next(iter(alternatives), None)
