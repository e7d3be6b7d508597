"""Takes the text of hidden and redacted runs out of the XML. Blanks keep its room, so that nothing else moves."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from lxml import etree

from inspector.formats.docx.markup import child
from inspector.formats.docx.origins import RunOrigin
from inspector.formats.ooxml.drawing.font_metrics import FIGURE_SPACE, font_metrics
from inspector.formats.ooxml.markup import MC, Element, M, W, local_name
from inspector.model import Layer, Run
from inspector.model.reasons.visibility import Hidden, Redacted
from inspector.repairs.word.package import remove, unwrap

TEXTS = W + "t", W + "delText"
_LINK_FIELD = re.compile(r"\s*HYPERLINK\b", re.IGNORECASE)
_NO_BREAK_SPACE = "\xa0"
_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"
# Word gives text that is unseen for these reasons no room on the page.
_WITHOUT_ROOM = frozenset(
    {
        Hidden.FORMATTED,
        Hidden.UNSHOWN_VALUE,
        Hidden.STALE_VALUE,
        Hidden.HIDDEN_SHAPE,
        Hidden.UNDER_MERGED_CELL,
        Hidden.UNUSED_HEADER,
        Hidden.UNREFERENCED_NOTE,
        Redacted.REPLACED,
    }
)
# What the reader takes text from, with the frame that goes when that text does.
_FRAMES = {"blip": "pic", "imagedata": "shape", "chart": "drawing", "relIds": "drawing"}


def _blanks(text: str, run: Run) -> str:
    """Spaces as wide as the text. Its words all get one width, as their own widths would hint at them."""
    if run.reason in _WITHOUT_ROOM or not (words := text.split()):
        return "" if run.reason in _WITHOUT_ROOM else text
    metrics = font_metrics(run.style and run.style.font, substituted=False)
    figures = metrics.width("".join(words)) / metrics.width(FIGURE_SPACE)
    halves = round(2 * figures)  # A no-break space is about half as wide as a figure.
    ends = [round(halves // 2 * number / len(words)) for number in range(len(words) + 1)]
    blanks = " ".join(FIGURE_SPACE * (end - start) for start, end in pairwise(ends)) + _NO_BREAK_SPACE * (halves % 2)
    return " " * text[0].isspace() + blanks + " " * text[-1].isspace()


def set_text(element: Element, text: str) -> None:
    element.text = text
    element.set(_KEEP_SPACES, "preserve")


def _remove_field(end: Element) -> None:
    """Remove a field whose result Word works out from its code or its settings."""
    depth, paragraph = 0, next(end.iterancestors(W + "p"), end)
    parts = list(paragraph.iter(W + "fldChar", W + "instrText"))
    for part in reversed(parts[: parts.index(end) + 1]):
        depth += {"end": 1, "begin": -1}.get(part.get(W + "fldCharType", ""), 0)
        remove(part)
        if not depth:
            return


def _remove_link(element: Element) -> None:
    """Make plain text of the link that an element lies in. Its address would tell what the words were."""
    for outer in list(element.iterancestors(W + "hyperlink", W + "fldSimple")):
        if outer.tag == W + "hyperlink" or _LINK_FIELD.match(outer.get(W + "instr", "")):
            unwrap(outer)
    paragraph = next(element.iterancestors(W + "p"), element)
    codes: list[str] = []  # Of the fields that are open.
    around = 0  # How many of those enclose the element.
    for part in list(paragraph.iter(W + "fldChar", W + "instrText", str(element.tag))):
        if part is element:
            around = len(codes)
        elif (kind := part.get(W + "fldCharType")) == "begin":
            codes.append("")
        elif codes and part.tag == W + "instrText":
            codes[-1] += part.text or ""
        elif codes and kind == "end":
            if _LINK_FIELD.match(codes.pop()) and len(codes) < around:
                _remove_field(part)
            around = min(around, len(codes))


def _erase_element(element: Element, run: Run) -> None:
    """Erase what is read as a whole, such as a symbol, an equation or a picture."""
    name = local_name(element)
    if name in _FRAMES:
        frame = next(element.iterancestors(f"{{*}}{_FRAMES[name]}"), element)
        alone = next(frame.iterancestors("{*}wgp", "{*}wpc", "{*}group"), None) is None
        remove(next(frame.iterancestors(W + "drawing", W + "pict"), frame) if alone else frame)
    elif name == "fldChar":
        _remove_field(element)
    elif name == "textpath":
        element.set("string", "")
    elif name in ("txBody", "rt"):
        for text in element.iter("{*}t"):
            text.text = ""
    elif name == "sym":
        element.addprevious(blank := etree.Element(W + "t"))
        set_text(blank, _blanks(run.text, run))
        remove(element)
    elif element.tag == W + "fldSimple" or str(element.tag).startswith(M) or name.endswith("noteReference"):
        remove(element)


def detach_copies(element: Element) -> str:
    """Remove the other places from which Word would fill in this element again. Returns the bound text, if any."""
    bound = ""
    for inner, outer in pairwise([element, *element.iterancestors()]):
        if outer.tag == MC + "AlternateContent":
            for branch in [branch for branch in outer if branch is not inner]:
                remove(branch)
        elif outer.tag == W + "sdt" and (properties := child(outer, "sdtPr")) is not None:
            etree.strip_attributes(properties, W + "fullDate", W + "lastValue")  # Of a date picker and of a list.
            for binding in properties.findall("{*}dataBinding"):
                remove(binding)
                bound = "".join(text.text or "" for text in outer.iter(W + "t"))
    return bound


def erase(runs: Iterable[tuple[Run, RunOrigin]]) -> set[str]:
    """Erase these runs. Returns the texts of the content controls among them, which the file's data still has."""
    by_element: dict[Element, list[tuple[Run, slice]]] = defaultdict(list)
    for run, origin in runs:
        by_element[origin.element].append((run, origin.characters))
    bound = set(map(detach_copies, by_element))
    for element, own in by_element.items():
        if any(run.layer is Layer.REDACTED and run.link for run, _ in own):
            _remove_link(element)
        if element.tag not in TEXTS:
            _erase_element(element, own[0][0])
            continue
        text = element.text or ""
        for run, characters in sorted(own, key=lambda pair: pair[1].start, reverse=True):
            start, end, _ = characters.indices(len(text))
            text = text[:start] + _blanks(text[start:end], run) + text[end:]
        set_text(element, text)
        paragraph = next(element.iterancestors(W + "p"), element)
        if not text and not any(one.text for one in paragraph.iter(*TEXTS)):
            element.text = " "  # LibreOffice gives room to an empty paragraph, but not to one with only hidden text.
    return bound - {""}
