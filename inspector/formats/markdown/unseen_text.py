"""What a Markdown source holds that its rendered page does not show, or shows struck out or blacked out.

HTML in the source is judged by the reader of web pages, so that both formats give the same verdicts.
"""

from __future__ import annotations

import bisect
import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token
from markdown_it.utils import EnvType

from inspector.checks.secrets import Secrets
from inspector.checks.visibility import Role, UnseenText
from inspector.formats.markdown.pieces import PLACEHOLDER, PieceKind, SourceCutter
from inspector.model import Block, Layer, Run
from inspector.model.blocks import REDACTION_MARK
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified
from inspector.text.prompt_injection import addresses_model
from inspector.text.words import prose_word_count

_MAY_CONCEAL = re.compile(r"<[a-zA-Z!]|~~")
# A file with no other tags than these is spared the time that it takes to load the reader of web pages.
_PLAIN_TAG = re.compile(
    r"</[^>]*>|<(?:a|b|br|code|details|div|em|h\d|hr|i|img|kbd|li|p|strong|su[bp]|summary|table|t[dhr]|ul)"
    r"""(?:\s+(?:align|alt|height|href|id|name|src|target|title|width)=(?:"[^"]*"|'[^']*'|\w+))*\s*/?>"""
)
_LABEL = re.compile(r"\[([^\[\]]+)\]")
_SENTENCE_WORDS = 4  # A comment with fewer words is a label or a tool's directive.
_ROUTINE_NOTICE = re.compile(r"copyright|spdx-|licensed (?:under|to)|generated (?:by|from|with)|do not edit", re.I)
# A picture's description, a link's address and title, a link's definition, or a tag with attributes.
_MARKUP = re.compile(
    r"!\[[^\[\]]*+(?=\])|\]\((?:[^()\n]|\([^()\n]*+\))*+\)|^ {0,3}\[[^^\[\]][^\[\]]*+\]:.*|<\w++\s[^<>]*+>", re.M
)
_PERCENT_ESCAPE = re.compile(r"%[0-7][\da-fA-F]")
_REPEAT = Run("", Layer.REDACTED, reason=Redacted.ON_BAR)
_STRUCK = Run("", Layer.DELETED, reason=Revision.STRUCK_OUT)
_COMMENT = Run("", Layer.HIDDEN, reason=Hidden.MARKUP_COMMENT)
_DEFINITION = Run("", Layer.HIDDEN, reason=Hidden.UNUSED_DEFINITION)


class _UnseenSpan(NamedTuple):
    start: int
    end: int
    template: Run  # A run without text, which has the layer and the reason.
    role: Role


class JudgedSource:
    """A Markdown source together with the spans of it that a reader does not see as valid text."""

    def __init__(self, text: str, tokens: Sequence[Token], found_by_parser: EnvType) -> None:
        self.text = text
        self._line_starts = [0, *itertools.accumulate(len(line) + 1 for line in text.split("\n"))]
        definitions = list(self._unused_definitions(tokens, found_by_parser))
        marked_up = self._marked_up(tokens) if _MAY_CONCEAL.search(text) else ()
        self._spans = _without_overlaps([*marked_up, *definitions])
        if any(span.template.layer is Layer.REDACTED for span in self._spans):
            self._spans = _without_overlaps([*self._spans, *self._repeats_in_markup()])

    def _repeats_in_markup(self) -> Iterator[_UnseenSpan]:
        """Addresses, descriptions and attributes stay in the text as markup, and may repeat a redacted word."""
        runs = [run for run, _ in self._cut(0, len(self.text))]
        visible = _MARKUP.sub(" ", "".join(run.text for run in runs if run.layer is Layer.BODY))
        secrets = Secrets((run.text for run in runs if run.layer is Layer.REDACTED), lambda: visible)
        for markup in _MARKUP.finditer(self.text):
            # The figures of an escape such as %20 would join the word after it.
            for start, end in secrets.find(_PERCENT_ESCAPE.sub("   ", markup[0])):
                yield _UnseenSpan(markup.start() + start, markup.start() + end, _REPEAT, Role.NOISE)

    def shown(self, include: Collection[Layer]) -> str:
        """The source without the spans whose layers were not asked for."""
        kept: list[str] = []
        after_gap = False
        for run, _ in self._cut(0, len(self.text)):
            if run.layer is Layer.BODY or run.layer in include:
                # Two spaces would show where words were, and at the end of a line they would break it.
                doubled = after_gap and (not kept or kept[-1].endswith((" ", "\n")))
                kept += filter(None, [run.text.removeprefix(" ") if doubled else run.text])
            elif run.layer is Layer.REDACTED and kept[-1:] != [REDACTION_MARK]:
                kept.append(REDACTION_MARK)
            after_gap = run.layer is not Layer.BODY and run.layer not in include
        return "".join(kept)

    def runs(self, line: int, length: int) -> tuple[tuple[Run, ...], list[UnseenText]]:
        """The runs of so many characters from the start of a line, and the texts among them that call for a warning."""
        start = self._line_starts[line]
        runs, unseen = [], []
        for run, role in self._cut(start, start + length):
            if run.layer is not Layer.FURNITURE:  # The tags in a redaction would cut it into several.
                runs.append(run._replace(source=line + 1))
            line += run.text.count("\n")
            if run.reason and role is not Role.NOISE:
                words = run.text.removeprefix("<!--").removesuffix("-->").strip("~")
                unseen.append(UnseenText(run.reason, words, role=role, detail=run.detail))
        return tuple(runs), unseen

    def _cut(self, start: int, end: int) -> Iterator[tuple[Run, Role]]:
        for index in range(bisect.bisect_right(self._spans, start, key=lambda span: span.end), len(self._spans)):
            if (span := self._spans[index]).start >= end:
                break
            if span.start > start:
                yield Run(self.text[start : span.start]), Role.NOISE
            yield span.template._replace(text=self.text[max(start, span.start) : min(end, span.end)]), span.role
            start = span.end
        if start < end:
            yield Run(self.text[start:end]), Role.NOISE

    def _marked_up(self, tokens: Sequence[Token]) -> Iterator[_UnseenSpan]:
        cutter = SourceCutter(self.text, self._line_starts, tokens)
        verdicts = {} if all(map(_PLAIN_TAG.fullmatch, cutter.tags)) else dict(_verdicts("".join(cutter.page)))
        ends = [*(piece.start for piece in cutter.pieces[1:]), len(self.text)]
        for number, (piece, end) in enumerate(zip(cutter.pieces, ends, strict=True)):
            text, role = self.text[piece.start : end], Role.NOISE
            if piece.kind is PieceKind.COMMENT:
                template, role = _COMMENT, _comment_role(text)
            elif piece.kind is PieceKind.TAG:
                # A tag goes with the unseen text on either side of it. In a redaction, it is no secret itself.
                template = verdicts.get(number - 1) or verdicts.get(number + 1) or Run("")
                if template.layer is Layer.REDACTED:
                    template = template._replace(layer=Layer.FURNITURE)
            else:
                template = verdicts.get(number, Run(""))
                for_some_readers = template.reason in (Hidden.SCREEN_READER, Hidden.SPOILER)
                role = Role.ARTEFACT if for_some_readers or template.layer is Layer.BODY else Role.CONTENT
            if piece.struck and template.layer is Layer.BODY:
                template, role = _STRUCK, Role.CONTENT if piece.kind is PieceKind.TEXT else Role.NOISE
            if template.reason and text:
                yield _UnseenSpan(piece.start, end, template, role)

    def _unused_definitions(self, tokens: Sequence[Token], found_by_parser: EnvType) -> Iterator[_UnseenSpan]:
        """Authors write comments as definitions, like `[//]: # (words)`. One with only an address holds no text."""
        if not (first := found_by_parser.get("references")):
            return
        contents = (token.content for token in tokens if token.type == "inline")
        used = {normalizeReference(label) for content in contents for label in _LABEL.findall(content)}
        unused = [definition for label, definition in first.items() if label not in used]
        for definition in [*unused, *found_by_parser.get("duplicate_refs", ())]:
            leads_nowhere = definition["href"] in ("", "#")
            if definition["title"] or leads_nowhere:
                start, end = (self._line_starts[line] for line in definition["map"])
                start, end = self.text.index("[", start), end - 1
                role = _comment_role(self.text[start:end]) if leads_nowhere else Role.ARTEFACT
                yield _UnseenSpan(start, end, _DEFINITION, role)


def _without_overlaps(spans: Sequence[_UnseenSpan]) -> list[_UnseenSpan]:
    kept: list[_UnseenSpan] = []
    for span in sorted(spans, key=lambda span: span.start):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def _comment_role(comment: str) -> Role:
    words = prose_word_count(comment.removeprefix("<!--").removesuffix("-->").replace("[", " "))
    if addresses_model(comment):
        return Role.CONTENT
    if words <= 1:
        return Role.NOISE
    return Role.ARTEFACT if words < _SENTENCE_WORDS or _ROUTINE_NOTICE.search(comment) else Role.CONTENT


def _verdicts(page: str) -> Iterator[tuple[int, Run]]:
    """The number of each piece that is not plainly visible, and a run without text that says why."""
    from inspector.formats.html import read_markup

    for run in (run for item in read_markup(page) if isinstance(item, Block) for run in item.runs):
        if isinstance(run.reason, Hidden | Redacted | Revision | Unverified):
            for number in PLACEHOLDER.findall(run.text):
                yield int(number), Run("", run.layer, reason=run.reason, detail=run.detail)
