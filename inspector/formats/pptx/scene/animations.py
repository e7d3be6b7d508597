"""What a slide's animations do to its shapes (ECMA-376 part 1, 19.5)."""

from __future__ import annotations

from collections import defaultdict
from enum import Flag, auto

from inspector.formats.ooxml.markup import Element
from inspector.formats.pptx.markup import P

_CREDITS = "28"  # The entrance that rolls a text across the slide, from wherever it lies.


class Animation(Flag):
    NONE = 0
    COMES_OR_GOES = auto()  # It is on the slide for a part of the time only.
    MOVES = auto()
    CHANGES_COLOUR = auto()


def _of_behaviour(behaviour: Element) -> Animation:
    effect = next((one for one in behaviour.iterancestors(P + "cTn") if one.get("presetClass")), None)
    kind = None if effect is None else effect.get("presetClass")
    changed = " ".join(one.text or "" for one in behaviour.iter(P + "attrName"))
    if behaviour.tag == P + "animMotion" or (
        effect is not None and kind == "entr" and effect.get("presetID") == _CREDITS
    ):
        return Animation.MOVES
    if kind in ("entr", "exit") or "visibility" in changed or behaviour.tag == P + "animEffect":
        return Animation.COMES_OR_GOES
    if behaviour.tag in (P + "animScale", P + "animRot") or "ppt_" in changed:
        return Animation.MOVES
    return Animation.CHANGES_COLOUR if "color" in changed.lower() or "opacity" in changed else Animation.NONE


def read_animations(slide: Element) -> dict[str | None, Animation]:
    """By the ids of the shapes."""
    found: dict[str | None, Animation] = defaultdict(lambda: Animation.NONE)
    for target in slide.iterfind(f".//{P}cBhvr/{P}tgtEl/{P}spTgt"):
        behaviour = target.find("../../..")
        if behaviour is not None:
            found[target.get("spid")] |= _of_behaviour(behaviour)
    return found
