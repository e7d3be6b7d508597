"""The content of a paragraph: its runs, and the drawings and notes that are anchored in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from inspector.formats.docx.content.drawings import read_drawing
from inspector.formats.docx.content.run_sequence import with_shifted_figures
from inspector.formats.docx.content.traversal import content_children
from inspector.formats.docx.context import ReadContext, StoryItem
from inspector.formats.docx.formatting.run_format import RunFormat
from inspector.formats.docx.markup import W14, child
from inspector.formats.docx.origins import RunOrigins
from inspector.formats.ooxml.equations import equation_text, removed_parts
from inspector.formats.ooxml.markup import Element, M, W
from inspector.formats.ooxml.symbol_fonts import symbol
from inspector.formats.ooxml.unseen_text import with_replaced_words
from inspector.formats.ooxml.warnings import reason_warning
from inspector.model import Code, Layer, Run
from inspector.model.reasons.revisions import CommentAnchor, Revision
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified
from inspector.model.reasons.word import WordText, WordWarning
from inspector.text.symbol_fonts import from_symbols

_RUN, _TEXT, _PROPERTIES = W + "r", W + "t", W + "rPr"
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
# The boxes of symbol fonts, and the ticked box, as the two check boxes that every format gives.
_CHECK_BOXES = str.maketrans("☑🗹⌧◻□❑❒", "☒☒☒☐☐☐☐")
# Word's own kerning condenses a letter or two a great deal. More letters that are condensed so cannot be read.
_KERNED_LENGTH = 2
# Neighbouring runs of one format are joined up to this length. Past it, the repeated copying costs more than it saves.
_JOINED_LENGTH = 2000


def _can_join(first: Run, second: Run) -> bool:
    """Whether two runs of one style agree in all else."""
    return (
        len(first.text) < _JOINED_LENGTH
        and first.layer is second.layer
        and first.reason is second.reason
        and first.detail == second.detail
        and first.link == second.link
        and first.left_out == second.left_out
        and first.source == second.source
    )


class RunCollector:
    """Collects the runs of one paragraph."""

    def __init__(self, style_id: str | None, source: str, origins: RunOrigins | None) -> None:
        self.runs: list[Run] = []
        self.anchored: list[StoryItem] = []  # Text boxes, pictures and notes, which follow the paragraph.
        self.has_reasons = False  # Some run has a reason, so it may call for a warning.
        self._style_id, self._source, self._origins = style_id, source, origins
        self._gap = False  # Unseen text has left a gap on the page since the last visible run.
        self._shifted: dict[int, RunFormat] = {}  # The formats of raised and lowered runs, by index.

    def continue_in(self, style_id: str | None) -> None:
        """Go on with another `w:p`, whose text is joined to this paragraph."""
        self._style_id = style_id

    def finish(self) -> list[Run]:
        runs = with_shifted_figures(self.runs, self._shifted) if self._shifted else self.runs
        return with_replaced_words(runs) if self.has_reasons else runs

    def run_format(self, properties: Element | None, context: ReadContext) -> RunFormat:
        return context.story.document.run_formats.of(self._style_id, context.surface, properties)

    def _come_to(self, element: Element, start: int = 0, end: int | None = None) -> None:
        """The runs that follow are read from this element."""
        if self._origins:
            self._source = self._origins.add(element, start, end)

    def read(self, elements: Iterable[tuple[Element, ReadContext]], run_format: RunFormat | None = None) -> None:
        for element, context in elements:
            tag = element.tag
            if tag == _RUN:
                self._run(element, context)
            elif tag == _TEXT and run_format:
                self._text(element, context, run_format)
            elif character := _CHARACTERS.get(str(tag)):
                self._come_to(element)
                self.add(character, context, run_format or self.run_format(None, context))
            else:
                self._come_to(element)
                _READERS.get(tag, RunCollector._equation)(
                    self, element, context, run_format or self.run_format(None, context)
                )

    def add(self, text: str, context: ReadContext, run_format: RunFormat) -> None:
        runs = self.runs
        unseen = run_format.unseen
        struck_out = run_format.struck_out and (text.strip() or (runs and runs[-1].reason is Revision.STRUCK_OUT))
        if struck_out and context.layer is not Layer.DELETED and not isinstance(unseen, Hidden):
            context = context.in_layer(Layer.DELETED, Revision.STRUCK_OUT)
        if isinstance(unseen, Unverified):
            context = (
                context
                if context.layer in (Layer.HIDDEN, Layer.DELETED)
                else context._replace(reason=unseen, detail=None)
            )
        elif unseen:
            # Text that is formatted as hidden takes no room. Other unseen text does, but a space alone hides nothing.
            takes_room = unseen is not Hidden.FORMATTED
            if not takes_room or self._gap or text.strip():
                context, self._gap = context.unseen(unseen), self._gap or takes_room
        elif self._gap:
            self._gap = False
            spaced = bool(runs) and runs[-1].layer is Layer.REDACTED and runs[-1].text[-1].isspace()
            if text[0].isalnum() and not spaced and any(run.layer is context.layer for run in runs):
                text = " " + text
        run = context.make_run(text, self._source, run_format.style)
        if (fields := context.story.fields).open:
            if (shown := fields.shown_run(run, context.layer is Layer.FURNITURE)) is None:
                return
            run = shown
        if run.reason:
            self.has_reasons = True
        if runs and (last := runs[-1]).style is run.style and _can_join(last, run):
            runs[-1] = last._replace(text=last.text + text)
        else:
            runs.append(run)

    def _run(self, element: Element, context: ReadContext) -> None:
        size = len(element)
        # Nearly every run is one text, with or without properties.
        if size in (1, 2) and (last := element[-1]).tag == _TEXT:
            properties = element[0] if size == 2 else None
            if properties is None or properties.tag == _PROPERTIES:
                self._text(last, context, self.run_format(properties, context))
                return
        self.read(content_children(element, context), self.run_format(child(element, "rPr"), context))

    def _text(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        if not (text := element.text):
            return
        if (commented := context.story.document.commented) and not context.reason and element in commented:
            context = context._replace(reason=CommentAnchor.COMMENTED, detail=commented[element])
        scene = context.story.scene
        if scene is None or (stretches := scene.stretches(element, run_format)) is None:
            self._come_to(element)
            self._characters(text, context, run_format)
            return
        ends = [*(stretch.end for stretch in stretches[:-1]), len(text)]
        for (start, end), stretch in zip(pairwise([0, *ends]), stretches, strict=True):
            self._come_to(element, start, end)
            self._characters(text[start:end], context, run_format._replace(unseen=stretch.reason))

    def _characters(self, text: str, context: ReadContext, run_format: RunFormat) -> None:
        if "\n" in text:
            text = re.sub(r"\s*\n\s*", " ", text)  # A newline in the XML is only white space to Word.
        if run_format.symbol_font:
            text = from_symbols(text, run_format.style.font).translate(_CHECK_BOXES)
        elif "☑" in text:
            text = text.replace("☑", "☒")
        if run_format.piled_up and not run_format.unseen and len(text.strip()) > _KERNED_LENGTH:
            run_format = run_format._replace(unseen=Hidden.TOO_SMALL)
        count = len(self.runs)
        self.add(text, context, run_format)
        if run_format.shift and len(self.runs) > count:
            self._shifted[count] = run_format

    def _among_shapes(self, element: Element, context: ReadContext, run_format: RunFormat) -> RunFormat:
        """The format of a symbol or an equation, which is judged as a whole."""
        stretches = context.story.scene and context.story.scene.stretches(element, run_format)
        return run_format._replace(unseen=stretches[0].reason) if stretches else run_format

    def _deleted_text(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        self._text(
            element,
            context if context.layer is Layer.DELETED else context.in_layer(Layer.DELETED, WordText.STORED_AS_DELETED),
            run_format,
        )

    def _symbol(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        sign = symbol(element.get(W + "char"), element.get(W + "font") or run_format.style.font)
        self.add(sign.translate(_CHECK_BOXES), context, self._among_shapes(element, context, run_format))

    def _code(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        context.story.fields.add_code(element.text or "")

    def _field_character(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        match element.get(W + "fldCharType"):
            case "begin":
                context.story.fields.begin(child(element, "ffData"))
            case "separate":
                context.story.fields.separate()
            case "end":
                self._end_field(context, run_format)

    def _simple_field(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        fields = context.story.fields
        fields.begin()
        fields.add_code(element.get(W + "instr", ""))
        fields.separate()
        self.read(content_children(element, context))
        self._come_to(element)
        self._end_field(context, run_format)

    def _end_field(self, context: ReadContext, run_format: RunFormat) -> None:
        fields = context.story.fields
        fields.separate()
        if context.layer is not Layer.DELETED and (text := fields.unstored_result()):
            self.add(text, context, run_format)
        fields.end()

    def _ruby(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        """The base text, and its reading in brackets."""
        base, reading = child(element, "rubyBase"), child(element, "rt")
        if base is not None:
            self.read(content_children(base, context))
        if reading is not None and (text := "".join(one.text or "" for one in reading.iter(_TEXT, W + "delText"))):
            self._come_to(reading)
            self.add(f"({text})", context, self._redacted_format(element, context) or run_format)

    def _redacted_format(self, element: Element, context: ReadContext) -> RunFormat | None:
        """The format of a redacted run in an equation or ruby. These are read whole, so all of it is then redacted."""
        formats = (self.run_format(child(run, "rPr"), context) for run in element.iter(_RUN, M + "r"))
        return next((found for found in formats if isinstance(found.unseen, Redacted)), None)

    def _note(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        if run_format.unseen is Hidden.FORMATTED and element.tag != W + "commentReference":
            context = context.unseen(Hidden.FORMATTED)
        note = context.story.document.readers.note(element, context)
        self.anchored += note.items
        if note.mark:
            self.add(
                note.mark,
                context if context.reason else context._replace(reason=WordText.NOTE_MARK),
                run_format._replace(unseen=None, struck_out=False),
            )

    def _drawing(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        if run_format.unseen is Hidden.FORMATTED:
            context = context.unseen(Hidden.FORMATTED)
        self.anchored += read_drawing(element, context._replace(link=None), self._source)

    def _subdocument(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        self.anchored.append(reason_warning(Code.UNREAD_CONTENT, WordWarning.SUBDOCUMENT))

    def _block(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        """Some programs put paragraphs and tables inside a paragraph. Each starts a new line of that paragraph."""
        if element.tag == W + "altChunk":
            self.anchored += context.story.document.readers.alt_chunk(element, context, self._source)
        else:
            if self.runs:
                self.add("\n", context, run_format)
            self.read(content_children(element, context))

    def _equation_format(self, element: Element, context: ReadContext, outer: RunFormat) -> RunFormat:
        """An equation is unseen if all of its runs are, or if a shape covers it."""
        formats = [self.run_format(child(run, "rPr"), context) for run in element.iter(M + "r")]
        drawn = [one for one in formats if one.unseen is not Hidden.FORMATTED]
        found = drawn[0] if drawn and all(one.unseen for one in drawn) else outer._replace(unseen=None)
        return self._among_shapes(next(element.iter(M + "oMath"), element), context, found)

    def _equation(self, element: Element, context: ReadContext, run_format: RunFormat) -> None:
        """Every inline element without a reader of its own is mathematics, except `w:pgNum`, which gives no text."""
        run_format = self._redacted_format(element, context) or self._equation_format(element, context, run_format)
        if text := equation_text(element):
            self.add(text, context, run_format)
        for part in removed_parts(element):
            if text := "".join(one.text or "" for one in part.iter(M + "t", W + "delText")):
                is_hidden = part.tag == M + "r"
                removed = (
                    context.unseen(Hidden.FORMATTED) if is_hidden else context.in_layer(Layer.DELETED, Revision.DELETED)
                )
                self._come_to(part)
                self.add(text, removed, run_format)


_READERS: dict[object, Callable[[RunCollector, Element, ReadContext, RunFormat], None]] = {
    _TEXT: RunCollector._text,
    W + "delText": RunCollector._deleted_text,
    W + "sym": RunCollector._symbol,
    W + "instrText": RunCollector._code,
    W + "fldChar": RunCollector._field_character,
    W + "fldSimple": RunCollector._simple_field,
    W + "ruby": RunCollector._ruby,
    W + "subDoc": RunCollector._subdocument,
    **dict.fromkeys((W + "footnoteReference", W + "endnoteReference", W + "commentReference"), RunCollector._note),
    **dict.fromkeys(
        (W + "drawing", W + "pict", W + "object", W + "contentPart", W14 + "contentPart"), RunCollector._drawing
    ),
    **dict.fromkeys((W + "p", W + "tbl", W + "tr", W + "tc", W + "altChunk"), RunCollector._block),
}
