"""Corrects the paragraphs, their order and their kinds by the tags. Tags may be wrong, so the page has a veto."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inspector.model import BlockKind
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.headings import MAX_HEADING_LENGTH, MAX_HEADING_LINES
from inspector.page.layout.blocks.line_group import LineGroup, continues_sentence, same_size
from inspector.page.layout.lines.grouping import bounding_box
from inspector.page.layout.lines.text_line import MAX_LINE_STEP, TextLine, next_word_fits
from inspector.page.layout.patterns import BULLET, MARKER
from inspector.page.layout.tags.lookup import TagLookup
from inspector.page.structure_tags import TagRole
from inspector.text.sentences import FULL_STOPS, PAUSES, ends_sentence
from inspector.text.words import word_count

# The order of the tags counts only if they cover this share of the page's text.
_MIN_TAGGED_SHARE = 0.9
# Comparing every two blocks takes too long on a page with more, which is a map or a chart in any case.
_MAX_ORDERED_BLOCKS = 150
# Characters: a longer text that ends like a sentence is one, whatever its tag says.
_MAX_TITLE_SENTENCE = 60


def _is_break(above: TextLine, line: TextLine, right: float, tags: TagLookup) -> bool:
    """Whether the tags start a block at this line. Some producers tag each line of a paragraph as a paragraph."""
    one, other = tags.block_element(above), tags.block_element(line)
    if not one or not other or one == other:
        return False
    if one.role is other.role is TagRole.PARAGRAPH:
        is_ended = ends_sentence(above.text) or next_word_fits(above, line, right)
        return is_ended and not continues_sentence(above, line)
    return one.role is not other.role or one.role is not TagRole.HEADING or one.level != other.level


def _split(group: LineGroup, tags: TagLookup) -> Iterator[LineGroup]:
    if group.kind is not BlockKind.PARAGRAPH or group.is_contents:
        yield group
        return
    pairs = enumerate(itertools.pairwise(group.lines), 1)
    cuts = [at for at, (above, line) in pairs if _is_break(above, line, group.right, tags)]
    for start, stop in itertools.pairwise([0, *cuts, len(group.lines)]):
        yield replace(group, lines=group.lines[start:stop], hard_breaks=set(group.hard_breaks))


def _is_one_block(earlier: LineGroup, group: LineGroup, tags: TagLookup) -> bool:
    """Whether a full line and the one below it are in one element, though their wording or indent split them."""
    above, line = earlier.lines[-1], group.lines[0]
    return (
        earlier.kind is group.kind is BlockKind.PARAGRAPH
        and not (earlier.is_contents or group.is_contents or line.has_drawn_bullet or BULLET.match(line.text))
        and (element := tags.block_element(above)) is not None
        and element == tags.block_element(line)
        and same_size(above, line)
        and 0 < line.baseline - above.baseline < MAX_LINE_STEP * line.size
        and (
            element.role is TagRole.HEADING
            or not (next_word_fits(above, line, earlier.right) or ends_sentence(above.text))
        )
    )


def regrouped(groups: Sequence[LineGroup], tags: TagLookup) -> list[LineGroup]:
    """The groups of one column, split and joined where the tags say so."""
    found: list[LineGroup] = []
    for group in (piece for whole in groups for piece in _split(whole, tags)):
        if found and _is_one_block(found[-1], group, tags):
            found[-1].lines += group.lines
            found[-1].hard_breaks |= group.hard_breaks
        else:
            found.append(group)
    return found


def _position(group: LineGroup, tags: TagLookup) -> int | None:
    found = (tags.position(fragment) for line in group.lines for fragment in line.fragments)
    return next((at for at in found if at is not None), None)


def in_tagged_order(groups: list[LineGroup], tags: TagLookup) -> list[LineGroup]:
    """The groups in the order of the tags, unless that reads a block before one that stands directly above it."""
    positions = [_position(group, tags) for group in groups]
    lengths = [len(group.text) for group in groups]
    tagged = sum(length for length, at in zip(lengths, positions, strict=True) if at is not None)
    if len(groups) > _MAX_ORDERED_BLOCKS or tagged < _MIN_TAGGED_SHARE * sum(lengths):
        return groups
    keys, last = {}, -1
    for group, at in zip(groups, positions, strict=True):
        keys[group] = last = last if at is None else at  # A group without tags stays behind the one that it followed.
    ordered = sorted(groups, key=keys.__getitem__)
    was_at = {group: at for at, group in enumerate(groups)}
    boxes = {group: bounding_box(group.lines) for group in groups} if ordered != groups else {}
    for first, second in itertools.combinations(ordered, 2) if boxes else ():
        one, other = boxes[first], boxes[second]
        is_above = other.y1 <= one.y0 and other.x0 < one.x1 and one.x0 < other.x1
        if is_above and was_at[second] < was_at[first]:
            return groups
    return ordered


def _reads_as_title(group: LineGroup) -> bool:
    text = group.text
    if len(group.lines) > MAX_HEADING_LINES or len(text) > MAX_HEADING_LENGTH or not word_count(text):
        return False
    is_sentence = len(text) > _MAX_TITLE_SENTENCE and text[-1] in FULL_STOPS + PAUSES
    return not (is_sentence or BULLET.match(text) or group.lines[0].tabbed)


def mark_tagged_headings(groups: Sequence[LineGroup], tags: TagLookup) -> None:
    for group in groups:
        if group.kind in (BlockKind.PARAGRAPH, BlockKind.HEADING, BlockKind.CODE) and not group.is_contents:
            element = tags.block_element(group.lines[0])
            is_whole = element and tags.element(group.lines[-1], TagRole.HEADING)
            if element and element.role is TagRole.HEADING and is_whole and _reads_as_title(group):
                group.kind, group.reason, group.level = BlockKind.HEADING, LayoutReason.TAGGED, element.level
                group.hard_breaks.clear()


def mark_tagged_items(groups: Sequence[LineGroup], tags: TagLookup) -> None:
    """Mark the first paragraph of each list item, also one without a bullet, and give it the depth of its list."""
    seen = set()
    for last, group in zip([None, *groups], groups, strict=False):
        first = group.lines[0]
        if not (item := tags.element(first, TagRole.LIST_ITEM)) or item in seen or group.is_contents:
            continue
        seen.add(item)
        # The page's first block may be the rest of an item from the page before.
        if group.kind is BlockKind.PARAGRAPH and last and not MARKER.match(first.text):
            group.kind, group.reason = BlockKind.LIST_ITEM, LayoutReason.TAGGED
        if group.kind is BlockKind.LIST_ITEM and (text := tags.of(first.main)):
            depth = sum(element.role is TagRole.LIST for element in text.elements)
            group.level = max(depth, group.level or 1)  # Some producers tag nested lists as flat ones.
            group.tight = last is not None and last.kind is BlockKind.LIST_ITEM
