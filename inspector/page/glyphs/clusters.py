"""Orders a line by where its glyphs stand, whatever order the file has them in.

The unit is the cluster: a glyph whose text has all characters that are drawn as one, such as a letter with its marks,
a ligature or an Indic syllable. Nothing reorders or separates the characters of a cluster.
"""

from __future__ import annotations

import bisect
import itertools
import math
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.model import Box
from inspector.model.lazy_patterns import lazy_pattern
from inspector.page.glyphs import bidi
from inspector.page.glyphs.runs import Glyph, GlyphRun
from inspector.page.glyphs.spacing import NO_ROOM, WIDE_GAP, WORD_GAP, box_gap
from inspector.text.scripts import RIGHT_TO_LEFT

_TOUCHING = 0.05  # Points. A glyph this narrow has no width.
_GAP_AMONG_SPACES = 0.22  # In ems. Where the file has spaces of its own, a narrower gap is only kerning.
_JOINERS = "\u200c", "\u200d"
_JOINER_LEAD = 0.05  # In ems: more than rounding moves a glyph, and less than any letter is wide.
_HOLAM_OVERHANG = 0.1  # In ems. This Hebrew vowel stands at its letter's left edge, or just beyond it.
_CHINESE_PAIR = lazy_pattern("[\u2e80-\u9fff\uff00-\uffef]{2}")  # A gap between these comes from justification.


class _Cluster(NamedTuple):
    glyph: Glyph
    run: GlyphRun

    def extended(self, glyph: Glyph) -> _Cluster:
        own = self.glyph
        box = own.box._replace(x1=max(own.box.x1, glyph.box.x1)) if glyph.box.width > _TOUCHING else own.box
        return _Cluster(own._replace(text=own.text + glyph.text, box=box), self.run)


def _is_mark(text: str) -> bool:
    return unicodedata.category(text[0]).startswith("M")


def _clusters(line: Sequence[GlyphRun]) -> list[_Cluster]:
    """From left to right, without spaces."""
    found: list[_Cluster] = []
    loose: list[_Cluster] = []
    for run in line:
        for glyph in run.glyphs():
            if glyph.text == " ":
                continue
            is_mark, last = _is_mark(glyph.text), found[-1].glyph.box if found else None
            if (is_mark or glyph.box.width < _TOUCHING) and RIGHT_TO_LEFT.match(glyph.text):
                loose.append(_Cluster(glyph, run))  # It may be stored before its letter or after it.
            elif (
                (is_mark or glyph.box.width < _TOUCHING)
                and last
                and last.x0 - run.size < glyph.box.x0 < last.x1 + WORD_GAP * run.size
            ):
                found[-1] = found[-1].extended(glyph)
            else:
                found.append(_Cluster(glyph, run))
    if not found:
        return loose
    # A joiner that is drawn as a space starts where the glyph to its right does.
    found.sort(key=lambda one: one.glyph.box.x0 - _JOINER_LEAD * one.run.size * (one.glyph.text in _JOINERS))
    for mark in reversed(loose):
        centre = (mark.glyph.box.x0 + mark.glyph.box.x1) / 2
        centre += _HOLAM_OVERHANG * mark.run.size * (mark.glyph.text == "\N{HEBREW POINT HOLAM}")
        at = max(bisect.bisect(found, centre, key=lambda one: one.glyph.box.x0) - 1, 0)
        if at + 1 < len(found) and found[at + 1].glyph.box.x0 - centre < centre - found[at].glyph.box.x1:
            at += 1
        found[at] = found[at].extended(mark.glyph._replace(box=found[at].glyph.box))
    return found


def _phrases(line: Sequence[GlyphRun]) -> list[list[_Cluster]]:
    """The clusters with a space wherever there is room for one, cut at wide gaps. All is from left to right."""
    stored = (glyph for run in line for glyph in run.glyphs() if glyph.text == " " and not glyph.inferred)
    spaces = sorted((glyph.box.x0 + glyph.box.x1) / 2 for glyph in stored)
    phrases: list[list[_Cluster]] = []
    edge = 0.0
    for cluster in _clusters(line):
        glyph, run = cluster
        room = (glyph.box.x0 - edge) / (run.size or 1) if phrases else WIDE_GAP
        if room >= WIDE_GAP:
            phrases.append([])
            edge = glyph.box.x1
        else:
            last = phrases[-1][-1].glyph
            middles = [bisect.bisect(spaces, (box.x0 + box.x1) / 2) for box in (last.box, glyph.box)]
            # An OCR layer stretches its words until they touch, so its spaces always stay.
            has_space = min(middles) < max(middles) and (room > NO_ROOM or run.inkless)
            has_gap = room > (_GAP_AMONG_SPACES if spaces else WORD_GAP) and not _CHINESE_PAIR.match(
                last.text[-1] + glyph.text
            )
            if has_space or has_gap:
                box = glyph.box._replace(x0=min(edge, glyph.box.x0), x1=glyph.box.x0)
                phrases[-1].append(_Cluster(Glyph(" ", box, (box.x0, glyph.origin[1]), not has_space), run))
        phrases[-1].append(cluster)
        edge = max(edge, glyph.box.x1)
    return phrases


def _turned_phrase(line: Sequence[GlyphRun]) -> list[_Cluster]:
    """The clusters of a line that is not level, from its left as a reader holds it."""
    angle = line[0].span.angle
    across, down = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    stored: list[_Cluster] = []
    for run in line:
        for glyph in run.glyphs():
            if stored and _is_mark(glyph.text) and not RIGHT_TO_LEFT.match(glyph.text):
                stored[-1] = stored[-1].extended(glyph)
            else:
                stored.append(_Cluster(glyph, run))
    found: list[_Cluster] = []
    for cluster in sorted(stored, key=lambda one: one.glyph.origin[0] * across + one.glyph.origin[1] * down):
        glyph, run = cluster
        last = found[-1].glyph if found else glyph
        if found and _is_mark(glyph.text):
            found[-1] = found[-1].extended(glyph)
            continue
        if (
            not angle % 90
            and " " not in (last.text, glyph.text)
            and box_gap(last.box, glyph.box, angle) > _GAP_AMONG_SPACES * run.size
        ):
            found.append(_Cluster(Glyph(" ", glyph.box, glyph.origin, inferred=True), run))
        found.append(cluster)
    return found


def _characters(glyph: Glyph, is_level: bool) -> Iterator[Glyph]:
    """A glyph for each character of a cluster. They share its width, of which marks take none."""
    if len(glyph.text) == 1 or not is_level:
        yield from (glyph._replace(text=character) for character in glyph.text)
        return
    widths = [not (at and _is_mark(character)) for at, character in enumerate(glyph.text)]
    box, step = glyph.box, glyph.box.width / sum(widths)
    start, step = (box.x1, -step) if RIGHT_TO_LEFT.search(glyph.text) else (box.x0, step)
    edges = itertools.pairwise(start + step * count for count in itertools.accumulate(widths, initial=0))
    for character, ends in zip(glyph.text, edges, strict=True):
        yield glyph._replace(text=character, box=Box(min(ends), box.y0, max(ends), box.y1))


def in_logical_order(line: Sequence[GlyphRun]) -> list[GlyphRun]:
    """The runs of one line as they are read, cut at wide gaps, with a glyph for each character."""
    phrases = [_turned_phrase(line)] if line[0].span.angle else _phrases(line)
    leftwards = bidi.runs_leftwards([one.glyph.text for phrase in phrases for one in phrase])
    groups: list[tuple[GlyphRun, list[Glyph]]] = []
    for phrase in reversed(phrases) if leftwards else phrases:
        owner = None
        for at, text in bidi.logical_order([one.glyph.text for one in phrase], leftwards):
            glyph, run = phrase[at]
            if not owner or (run is not owner and text != " "):  # A space belongs to the word before it.
                owner = run
                groups.append((run, []))
            groups[-1][1].extend(_characters(glyph._replace(text=text), is_level=not run.span.angle))
    return [run._replace(line=line[0].line).made_of(glyphs) for run, glyphs in groups]
