"""The layout of one page, from its sheet to its blocks."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from inspector.model import Block, BlockKind, Box, Layer
from inspector.page.judged_page import JudgedPage
from inspector.page.layout import headings, kinds, order, plain
from inspector.page.layout.charts import with_charts
from inspector.page.layout.concealed import Aside, is_visible, separate
from inspector.page.layout.frame import Frame, quarter, with_vertical_writing
from inspector.page.layout.graphics import Graphics
from inspector.page.layout.grid import Words
from inspector.page.layout.lines import Index, Line, Piece, around, chain, rows, usual_size
from inspector.page.layout.looks import HEADING, SURE, Candidate, Look, ordinary
from inspector.page.layout.margins import line_numbers, margin_lines, margin_parts
from inspector.page.layout.notes import Margin, PageNotes
from inspector.page.layout.opinion import Opinion, Region, Role
from inspector.page.layout.paragraphs import Draft, Leading, column_drafts, starts_raised
from inspector.page.layout.runs import Writer, in_layer
from inspector.page.layout.tables import Tables
from inspector.text.hyphenation import Lexicon
from inspector.text.words import word_count

# Points: smaller pictures are bullets, rules or the tiles of a gradient.
_SMALLEST_PICTURE = 12
# Only so many pictures take part in the reading order. The others follow the text.
_MOST_PICTURES = 100
# A recognised picture that covers this share of the page is the page itself.
_SCAN = 0.7
# So many pieces of a table show its type.
_SAMPLE = 100
# The largest type on a page is its title's if it has fewer characters than this.
_TITLE = 150
# Shares of a page's characters. Nearly all of a typewritten page is in one font, and code has more signs than text.
_TYPED, _SIGNS = 0.9, 0.015
# A size with this share of a page's running text is not only that of its headings.
_TEXT_SIZE = 0.15
# Within this share of the page's height, a line in about the text's size is a header and no heading.
_HEADER = 0.07
# What the model's opinion adds to the score of a doubtful heading, or takes from it.
_VOTE = 1.0
# TeX draws large brackets and the corners of boxes with glyphs that have no Unicode value.
_STRAY_GLYPHS = re.compile("(?:\ufffd ?){1,4}")


class Help(NamedTuple):
    """What layout may consult besides the sheet. Each is loaded on first use."""

    regions: Callable[[], Sequence[Region]] | None = None
    freely: bool = False  # Whether `regions` is also asked about lesser doubts.
    lexicon: Lexicon | None = None


def _pictures(sheet: JudgedPage, frame: Frame, lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The pictures that stand clear of the text, and those behind it."""
    index = Index(lines if sheet.pictures else ())
    clear: list[Line] = []
    behind: list[Line] = []
    large = [picture for picture in sheet.pictures if min(picture.box.width, picture.box.height) >= _SMALLEST_PICTURE]
    if any(span.confidence is not None for span in sheet.spans):
        large = [picture for picture in large if picture.box.area < _SCAN * sheet.width * sheet.height]
    for count, picture in enumerate(large):
        box = frame.box(picture.box)
        block = Block(BlockKind.IMAGE, (), box=picture.box, picture=f"{sheet.number}/{picture.number}")
        covered = (
            count >= _MOST_PICTURES
            or min(box.width, box.height) < 3 * _SMALLEST_PICTURE
            or any(line.x0 < box.x1 and box.x0 < line.x1 for line in index.between(box.y0, box.y1))
        )
        (behind if covered else clear).append(Line.holding(block, box.grown(-2)))
    return clear, behind


def _is_typewritten(lines: Sequence[Line]) -> bool:
    """Whether a fixed-width font is the page's ordinary type, and not a mark of code."""
    fixed = "".join([line.text + " " for line in lines if not line.block and line.main.style.monospace])
    if len(fixed) < _TYPED * sum(len(line.text) + 1 for line in lines):
        return False
    return sum(map(fixed.count, "{}=;_<>#$()[]")) < _SIGNS * len(fixed) and word_count(fixed) > 0.1 * len(fixed)


def _body(amounts: Counter[Look], drafts: Sequence[Draft]) -> Look | None:
    """The page's ordinary look. Where it has little running text, the commonest in all its text but the largest."""
    if look := ordinary(amounts):
        return look
    every: Counter[Look] = Counter()
    for line in (line for draft in drafts for line in draft.lines):
        for part in [Line([piece]) for piece in line.pieces[:_SAMPLE]] if line.block else [line]:
            every[headings.look_of(part)] += len(part.text)
    largest = max(every, key=lambda look: look.size, default=None)
    if largest and every[largest] < min(_TITLE, 0.7 * every.total()):
        del every[largest]
    return every.most_common(1)[0][0] if every else None


def _mark_headings(drafts: Sequence[Draft], body: Look, opinion: Opinion) -> dict[Draft, Candidate]:
    found = {}
    for draft, candidate in headings.candidates(drafts):
        # However large it is, a line with no text under it may be a figure's label.
        score = candidate.score(body)
        if opinion.freely and score >= HEADING - _VOTE and (score <= SURE or not candidate.over):
            role = opinion.role(around(draft.lines))
            vote = {None: 0, Role.HEADING: _VOTE, Role.TEXT: -_VOTE / 2}.get(role, -2 * _VOTE)
            candidate = candidate._replace(clues=candidate.clues + vote)
        if candidate.score(body) >= HEADING:
            draft.kind, draft.reason, draft.level = BlockKind.HEADING, candidate.reason(body), 1
            draft.hard.clear()
        found[draft] = candidate
    return found


def _block(draft: Draft, writer: Writer) -> Block:
    if block := draft.lines[0].block:
        return block
    runs = writer.code(draft.lines) if draft.kind is BlockKind.CODE else writer.prose(draft.lines, draft.hard)
    marker = draft.marker
    if draft.kind is BlockKind.FOOTNOTE:
        runs = in_layer(runs, Layer.NOTE)
        if len(runs) > 1 and starts_raised(draft.lines[0]):
            runs[1] = runs[1]._replace(text=" " + runs[1].text.lstrip())
    elif _STRAY_GLYPHS.fullmatch(draft.text):
        runs = in_layer(runs, Layer.GARBLED, "These glyphs are drawings, and stand for no characters")
    elif marker and "\uf020" <= marker <= "\uf0ff":
        runs[0], marker = runs[0]._replace(text=runs[0].text.replace(marker, "•", 1), original=runs[0].text), "•"
    box = Box.around([piece.span.box for line in draft.lines for piece in line.pieces])
    inferred = draft.kind is BlockKind.HEADING
    return Block(draft.kind, tuple(runs), draft.level, box, (), draft.tight, marker, None, inferred, draft.reason)


def _line_numbers(lines: Sequence[Line], writer: Writer) -> Block:
    block, reason = _block(Draft(list(lines), 0, 0), writer), "Line numbers"
    return block._replace(runs=tuple(in_layer(block.runs, Layer.FURNITURE, reason)), reason=reason)


def _places(drafts: Sequence[Draft], asides: Sequence[Aside], loose: Sequence[Line]) -> dict[int, list[Block]]:
    """The blocks that stand outside the flow, by the number of drafts before them."""
    places: dict[int, list[Block]] = {}
    boxes = [around(draft.lines) for draft in drafts] if loose else []
    for count, line in enumerate(loose):
        below = (at for at, box in enumerate(boxes) if box.y1 > line.top and box.x0 < line.x1 and line.x0 < box.x1)
        at = next(below, len(drafts)) if count < _MOST_PICTURES else len(drafts)
        places.setdefault(at, []).extend(filter(None, [line.block]))
    if asides:
        owners = {
            piece.order: at for at, draft in enumerate(drafts, 1) for line in draft.lines for piece in line.pieces
        }
        for spans, follows in asides:
            at = owners.get(follows.order, len(drafts)) if follows else 0
            places.setdefault(at, []).extend(plain.paragraphs(spans))
    return places


def _turned_line(piece: Piece, frame: Frame) -> Line:
    """A piece that does not run with the page, as a small line at the middle of its box."""
    box = frame.box(piece.span.box)
    piece.size = min(piece.style.size or 10, max(min(box.width, box.height), 1))
    piece.x0, piece.x1, piece.base = box.x0, box.x1, (box.y0 + box.y1) / 2
    return Line([piece])


def _flow(lines: list[Line], tables: Tables, frame: Frame) -> list[Draft]:
    """The page's text in reading order, with its footnotes last."""
    columns = []
    for region in order.columns(lines, tables.aligned):
        kinds.raise_centred_numbers(region)
        columns.append(rows(region))
    for line in itertools.chain(*columns) if tables.graphics.dots else ():
        line.dotted = not line.block and tables.graphics.has_dot_before(line.box, line.size)
    leading, typewritten = Leading(columns), _is_typewritten(lines)
    drafted = [column_drafts(column, leading, typewritten) for column in columns]
    drafts = [draft for column in drafted for draft in column]
    kinds.mark_captions(drafts)
    kinds.mark_contents(drafts)
    amounts = headings.ordinary_looks(drafts)
    size = max((look.size for look, amount in amounts.items() if amount > _TEXT_SIZE * amounts.total()), default=0)
    floor = max((line.bottom for line in lines), default=0)
    for column in drafted:
        kinds.mark_footnotes(column, size or usual_size(lines), floor, frame.height, tables.graphics)
    return sorted(drafts, key=lambda draft: draft.kind is BlockKind.FOOTNOTE)


def lay_out(sheet: JudgedPage, help_: Help | None = None) -> tuple[list[Block], PageNotes]:
    """The page's blocks in reading order, and what the last pass needs to know of them."""
    help_ = help_ or Help()
    spans = with_vertical_writing(sheet.spans)
    frame = Frame.of([span for span in spans if is_visible(span)], sheet.width, sheet.height)
    pieces, asides = separate(spans, frame)
    level = [piece for piece in pieces if piece.span.angle == frame.angle or quarter(piece.span.angle) == frame.angle]
    turned = [_turned_line(piece, frame) for piece in sorted(set(pieces) - set(level), key=lambda piece: piece.order)]
    lines = chain(level, frame)
    writer = Writer(frame.mirrored, help_.lexicon)
    opinion = Opinion(help_.regions if frame.upright else None, help_.freely)
    tables = Tables(Graphics(sheet.shapes() if lines else (), frame), Words(sheet.words, frame), frame, writer, opinion)
    clear, behind = _pictures(sheet, frame, lines)
    numbers = line_numbers(lines, frame.height)
    lines, turned = tables.ruled([line for line in lines if line not in numbers], turned)
    lines = with_charts(lines, tables.graphics, writer)
    head, foot = margin_lines(lines, frame.height)
    outer = {*head, *foot}
    flow = _flow(tables.captioned([line for line in lines if line not in outer] + clear), tables, frame)

    flow = kinds.join_numbers(flow)
    amounts = headings.ordinary_looks(flow)
    above, below = ([Draft([line], line.x0, line.x1) for line in margin_parts(side)] for side in (head, foot))
    body = _body(amounts, flow)
    titles = above if len(above) == 1 and above[0].lines[0].base > _HEADER * frame.height else []
    candidates = _mark_headings(titles + flow, body, opinion) if body else {}
    kinds.mark_list_items(flow)
    drafts = above + kinds.join_continuations(flow) + below

    places = _places(drafts, asides, behind)
    blocks: list[Block] = []
    notes = PageNotes(amounts, body)
    margins = {*above, *below}
    for at, draft in enumerate(drafts):
        blocks += places.get(at, ())
        if draft in candidates:
            notes.candidates[len(blocks)] = candidates[draft]
        if draft in margins:
            line = draft.lines[0]
            top = line.base < frame.height / 2
            notes.margins[len(blocks)] = Margin(top, line.base if top else frame.height - line.base)
        blocks.append(_block(draft, writer))
    if numbers:
        blocks.append(_line_numbers(numbers, writer))
    strays = (span for line in turned for piece in line.pieces for span in (*piece.before, piece.span, *piece.after))
    return [*blocks, *places.get(len(drafts), ()), *plain.paragraphs(strays, "It runs across the page's text")], notes
