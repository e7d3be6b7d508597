"""Works out what a page's unseen text is to its reader. The severity of its warning follows from that."""

from __future__ import annotations

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from inspector.checks.visibility import Role, UnseenText
from inspector.model import Box, Layer
from inspector.model.lazy_patterns import lazy_pattern
from inspector.model.reasons import Reason
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified
from inspector.page.glyphs.runs import GlyphRun, in_margin, may_be_alphanumeric, text_of
from inspector.page.producers import PLACEHOLDER, SLUG
from inspector.text.scripts import UNSPACED
from inspector.text.words import word_count

# Three characters in a row, or two Chinese ones. Less is a stray label, as under a chart.
_WORD = lazy_pattern(r"\S{3}|[^\x00-\u2e7f]{2}")
_SPACED = lazy_pattern(r"(?:\S ){5}")
_SPELLED_OUT = 7  # Single characters of fewer kinds than this are a drawing's marks or specks that OCR misread.
_FILLER = lazy_pattern(r"\w?(\w)\1{7,}")  # One character repeated, which keeps room for a logo.
_LONGEST_SLUG = 200  # Characters. A longer line in the margin has room for a message.
_SENTENCE = 4  # A line with this many words in small letters is a sentence, and not a name, an address or a code.
_CAPITALS = lazy_pattern(r"(?:\b[A-Z]{2,}[ ,]+){3}[A-Z]{2,}\b")
_PLAIN_WORD = lazy_pattern(r"(?<!\S)[^\W\d_]{2,}(?=[,.:;!?]?(?:\s|$))")
_SHORTEST_COPY = 6  # Characters. A shorter word, such as "not", changes a sentence although the page has it elsewhere.
_LONGEST_HEAD = 4  # Words in a running header or a stamp.
_IMPRINT_SIZE, _TRIM = 8, 36  # In points: small type, and the paper that is trimmed off a printed sheet.
_NEXT_IN_COLUMN = 0.3  # In ems: how far a character may be from the place one em below the last.
_PAINTED_OUT = Hidden.CLIPPED, Hidden.UNDER_SHAPE, Hidden.UNDER_PICTURE
_PAGE_LINES, _PAGE_STYLES = 5, 3  # A facing page has at least so many lines, in so many kinds of type.

_Line = Sequence[GlyphRun]


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _is_sentence(text: str) -> bool:
    words = _PLAIN_WORD.findall(text)
    uncased = word_count("".join(letter for letter in text if letter.isalpha() and letter.lower() == letter.upper()))
    if sum(map(str.islower, words)) >= _SENTENCE or _CAPITALS.search(text):
        return True
    return not any(map(str.isdigit, text)) and uncased >= _SENTENCE


def _is_heading(text: str) -> bool:
    words = text.split()
    return len(words) <= _LONGEST_HEAD and all(word.isalpha() and (word.istitle() or len(word) < 3) for word in words)


def _is_slug(text: str) -> bool:
    """A sentence does not become a printer's mark by naming a time or a file."""
    return len(text) <= _LONGEST_SLUG and bool(SLUG.search(text)) and not _is_sentence(SLUG.sub(" ", text))


def _is_imprint(line: _Line, page: Box) -> bool:
    """Whether it is a job number in small type just beyond the page's edge."""
    text = _squeezed(text_of(line))
    near = all(run.size <= _IMPRINT_SIZE and run.span.box.overlap(page.grown(_TRIM)) for run in line)
    return near and 3 * sum(map(str.isdigit, text)) >= len(text) and not _is_sentence(text_of(line))


def _is_beside(line: _Line, page: Box) -> bool:
    spread = Box(-page.width, 0, 2 * page.width, page.height)
    return all(run.span.box.overlap(spread) for run in line)


class _Roles:
    def __init__(self, runs: Sequence[GlyphRun], page: Box) -> None:
        self._runs, self._page = runs, page

    @functools.cached_property
    def _visible(self) -> str:
        return _squeezed("".join([run.span.text for run in self._runs if run.span.layer is Layer.BODY]))

    def _is_copy(self, text: str) -> bool:
        letters = _squeezed(text)
        return len(letters) >= _SHORTEST_COPY and word_count(text) > 0 and letters in self._visible

    def _of_line(self, reason: Reason, line: _Line, among_slugs: bool) -> Role:
        text = text_of(line)
        if in_margin(line, self._page):
            # A printer's mark, or a template's running header that the page paints over.
            replaced = reason is Hidden.UNDER_BACKGROUND and len(text) <= _LONGEST_SLUG
            covered = reason in _PAINTED_OUT and len(text.split()) <= _LONGEST_HEAD and not _is_sentence(text)
            imprint = reason is Hidden.OFF_PAGE and _is_imprint(line, self._page)
            if replaced or covered or imprint or _is_slug(text) or (among_slugs and not _is_sentence(text)):
                return Role.ARTEFACT
        filler = all(map(_FILLER.fullmatch, text.split()))
        return Role.ARTEFACT if filler or PLACEHOLDER.match(text) or self._is_copy(text) else Role.CONTENT

    def _is_facing_page(self, lines: Sequence[_Line]) -> bool:
        """Whether the page was cut from a spread, and keeps the text of the other half."""
        beside = [line for line in lines if _is_beside(line, self._page)]
        styles = {(run.font, run.size) for line in beside for run in line}
        return len(beside) >= _PAGE_LINES and len(styles) >= _PAGE_STYLES

    def of(self, reason: Reason, lines: Sequence[_Line]) -> list[Role]:
        """The role of each of the lines that are unseen for one reason."""
        texts = [text_of(line) for line in lines]
        whole = " ".join(texts)
        if reason is Hidden.COPY or not (_WORD.search(whole) or _SPACED.search(whole)):
            return [Role.NOISE] * len(lines)
        if reason is Hidden.CUT_OFF:
            return [Role.ARTEFACT] * len(lines)
        if not _WORD.search(whole):
            return [Role.CONTENT if len(set(_squeezed(whole))) >= _SPELLED_OUT else Role.ARTEFACT] * len(lines)
        among_slugs = any(
            _is_slug(text) and in_margin(line, self._page) for text, line in zip(texts, lines, strict=True)
        )
        facing = reason is Hidden.OFF_PAGE and self._is_facing_page(lines)
        roles = [
            Role.ARTEFACT if facing and _is_beside(line, self._page) else self._of_line(reason, line, among_slugs)
            for line in lines
        ]
        rest = " ".join(text for text, role in zip(texts, roles, strict=True) if role is Role.CONTENT)
        # The anchors of bookmarks repeat headings, of which some may stand on another page.
        if _is_heading(rest) and any(_is_heading(text) and self._is_copy(text) for text in texts):
            return [Role.ARTEFACT] * len(lines)
        return roles if _WORD.search(rest) or _SPACED.search(rest) else [Role.ARTEFACT] * len(lines)


def _with_columns_joined(runs: Sequence[GlyphRun]) -> list[GlyphRun]:
    """Vertical writing has a line for each character. Those that stand right below each other become one line."""
    joined = list(runs[:1])
    for above, run in itertools.pairwise(runs):
        one, other = above.span.box, run.span.box
        is_below = math.dist((one.x0, one.y0 + run.size), (other.x0, other.y0)) < _NEXT_IN_COLUMN * run.size
        follows = is_below and len(above.span.text) == len(run.span.text) == 1 and UNSPACED.match(run.span.text)
        joined.append(run._replace(line=joined[-1].line) if follows or run.line == above.line else run)
    return joined


def unseen_texts(runs: Sequence[GlyphRun], page: Box) -> Iterator[UnseenText]:
    """What the page hides or redacts, in one piece for each reason and role."""
    groups: dict[Reason, list[GlyphRun]] = defaultdict(list)
    for run in runs:
        reason = run.span.reason
        if (
            reason
            and isinstance(reason, (Hidden, Redacted, Unverified))
            and any(map(may_be_alphanumeric, run.span.text))
        ):
            groups[reason].append(run)
    roles = _Roles(runs, page)
    for reason, group in groups.items():
        lines = [list(line) for _, line in itertools.groupby(_with_columns_joined(group), lambda run: run.line)]
        by_role: dict[Role, list[GlyphRun]] = defaultdict(list)
        for line, role in zip(lines, roles.of(reason, lines), strict=True):
            by_role[role] += line
        for role, some in by_role.items():
            yield UnseenText(reason, text_of(some), tuple(run.span.box for run in some), role)
