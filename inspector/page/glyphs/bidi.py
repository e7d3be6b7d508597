"""Puts lines with right-to-left text in logical order, working from where the glyphs stand.

Files store such text in any order, and a parser that reverses it also reverses the letters of a ligature.
"""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from inspector.model import Box
from inspector.page.glyphs.runs import Glyph, GlyphRun
from inspector.page.glyphs.spacing import WIDE_GAP
from inspector.text.scripts import RIGHT_TO_LEFT

# Bidirectional classes (UAX 9), much simplified: L and R are letters, D is a digit, and N is anything else.
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D", "WS": " "}
_UNIT = re.compile(r"L(?:[^R]*[LD])?|D(?:N?D)*L*|.")  # Latin phrases and numbers keep their order in reversed text.
_EMBEDDED = re.compile(r"R(?:[^L]*R)?|.")  # A right-to-left phrase in a left-to-right line.
_WORD_GAP = 0.15  # In ems. A wider gap separates words, whether or not the file has a space there.
_NARROWEST_SPACE = 0.1  # In ems. A narrower gap separates no words, even if the file has a space there.
_TOUCHING = 0.05  # Points. Edges this close are the same, and a glyph this narrow has no width.

Cluster = list[Glyph]  # A glyph that has a width, followed by those that belong to it and have none.


class _ClusterGroup(NamedTuple):
    """Neighbouring clusters of one run, from left to right."""

    run: GlyphRun
    clusters: list[Cluster]


def _clusters(glyphs: Sequence[Glyph]) -> list[Cluster]:
    clusters: list[Cluster] = []
    waiting: Cluster = []
    for glyph in glyphs:
        if glyph.box.width < _TOUCHING:
            waiting.append(glyph)
            continue
        # The later letters of a ligature stand at its right edge, and a vowel mark stands within its letter.
        own = [one for one in waiting if glyph.box.x0 + _TOUCHING < one.box.x0 < glyph.box.x1 + _TOUCHING]
        if clusters and RIGHT_TO_LEFT.match(glyph.text):
            clusters[-1] += [one for one in waiting if one not in own]
        elif clusters:
            clusters[-1] += waiting
            own = []
        else:
            own = waiting
        clusters.append([glyph, *reversed(own)])
        waiting = []
    if waiting:
        clusters.append([*clusters.pop(), *waiting] if clusters else waiting)
    return clusters


def _classes(clusters: Sequence[Cluster]) -> str:
    return "".join([_CLASSES.get(unicodedata.bidirectional(cluster[0].text), "N") for cluster in clusters])


def _reversed(clusters: Sequence[Cluster]) -> list[Glyph]:
    units = [clusters[unit.start() : unit.end()] for unit in _UNIT.finditer(_classes(clusters))]
    return [glyph for unit in reversed(units) for cluster in unit for glyph in cluster]


def _with_embedded_reversed(clusters: Sequence[Cluster]) -> list[Glyph]:
    parts = _EMBEDDED.finditer(_classes(clusters))
    return [glyph for part in parts for glyph in _reversed(clusters[part.start() : part.end()])]


def in_logical_order(line: Sequence[GlyphRun]) -> list[GlyphRun]:
    """The runs of one horizontal line, cut at wide gaps, with a space wherever there is room for one."""
    inked = ((one, run) for run in line for one in _clusters(run.glyphs()) if one[0].text != " " or len(one) > 1)
    placed = sorted(inked, key=lambda pair: pair[0][0].box.x0)
    classes = _classes([cluster for cluster, _ in placed])
    leftwards = classes.count("R") >= classes.count("L") / 2
    spaces = [(glyph.box.x0 + glyph.box.x1) / 2 for run in line for glyph in run.glyphs() if glyph.text == " "]
    groups: list[_ClusterGroup] = []
    edge = -math.inf
    for cluster, run in placed:
        box, (_, baseline) = cluster[0].box, cluster[0].origin
        room = (box.x0 - edge) / (run.size or 1) if groups else 0
        spaced = room > _WORD_GAP or (room > _NARROWEST_SPACE and any(edge < centre < box.x0 for centre in spaces))
        if not groups or groups[-1].run is not run or room >= WIDE_GAP:
            groups.append(_ClusterGroup(run, []))
        if spaced:
            # A space belongs to the word before it in reading order.
            owner = groups[-1] if leftwards or groups[-1].clusters else groups[-2]
            owner.clusters.append([Glyph(" ", Box(edge, box.y0, box.x0, box.y1), (edge, baseline))])
        groups[-1].clusters.append(cluster)
        edge = max(edge, box.x1)
    if leftwards:
        return [group.run.made_of(_reversed(group.clusters)) for group in reversed(groups)]
    return [group.run.made_of(_with_embedded_reversed(group.clusters)) for group in groups]
