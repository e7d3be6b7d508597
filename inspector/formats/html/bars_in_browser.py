"""Lays a page out in an installed browser, to see which words its bars cover. No script of the page runs.

The browser says which letters lie within a bar's reach. One of those is covered if the page looks the same without it.
"""

from __future__ import annotations

import copy
import io
import itertools
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lxml import html
from lxml.html import HtmlElement

from inspector.checks.visibility import Appearance, Extent, Patch, judge
from inspector.formats.html.browser import LOCAL_ADDRESS, browser_errors, open_tab
from inspector.formats.html.css.lengths import SCREEN_HEIGHT, SCREEN_WIDTH
from inspector.formats.html.saved_files import SavedFiles
from inspector.formats.html.style.covered_words import CoveredStretch, MeasuredBars, PossibleBars, TextNode
from inspector.formats.html.tree import HtmlTree
from inspector.model import Box, DocumentLimitError, DocumentReadError, Layer, Limits
from inspector.text.scripts import UNSPACED_LETTERS

if TYPE_CHECKING:
    from playwright.sync_api import Page, Route

    from inspector.page.rendering import Pixels

_POLICY = "default-src 'none'; style-src * data: 'unsafe-inline'; img-src * data:; font-src * data:"
_MOST_BARS, _MOST_ELEMENTS = 2000, 50_000  # A larger page keeps the estimate.
_TIMEOUT_MS = 20_000
_BAND, _MOST_BANDS = 4000, 25  # The page is photographed in bands of so many pixels.
_LOST_SHARE, _LOST_LETTERS = 0.4, 3  # A word is covered if it loses this share of its letters, or so many.
_WITHOUT_TEXT = """
:not([data-bar], [data-bar] *) { -webkit-text-fill-color: transparent !important; text-shadow: none !important }
[data-bar], [data-host]::before, [data-host]::after { -webkit-text-fill-color: currentcolor !important }
"""
# For each word that a bar reaches: its place in the tree, counted from the end of its text, and its letters' cores.
_FIND_LETTERS = r"""pattern => {
  const ROW = 50, HIGHEST = 5;  // Pixels in a row of the index, and lines that a bar may be high.
  const number = element => Number(element.dataset.number);
  const rowsOf = ({top, bottom}) =>
    Array.from({length: Math.min((bottom - top) / ROW + 2, 100)}, (_, at) => Math.floor(top / ROW) + at);
  const rows = new Map(), level = new Set(), words = [];
  const add = bar => rowsOf(bar).forEach(row => (rows.get(row) ?? rows.set(row, []).get(row)).push(bar));
  for (const element of document.querySelectorAll("[data-bar]")) {
    const style = getComputedStyle(element), shadow = style.boxShadow.match(/-?[\d.]+(?=px)/g) ?? [0, 0, 0, 0];
    const [x, y, , spread] = shadow.map(Number), solid = style.outlineStyle === "solid";
    const out = Math.max(spread, solid ? parseFloat(style.outlineWidth) + parseFloat(style.outlineOffset) : 0, 0);
    for (const box of element.getClientRects()) {
      add({
        number: number(element),
        left: box.left - out + Math.min(x, 0), right: box.right + out + Math.max(x, 0),
        top: box.top - out + Math.min(y, 0), bottom: box.bottom + out + Math.max(y, 0),
      });
    }
  }
  for (const host of document.querySelectorAll("[data-host]")) {
    for (const style of ["::before", "::after"].map(name => getComputedStyle(host, name))) {
      const size = name => parseFloat(style[name]), around = host.getBoundingClientRect();
      const left = around.left + host.clientLeft + size("left") + size("marginLeft");
      const top = around.top + host.clientTop + size("top") + size("marginTop");
      if (style.position === "absolute")
        add({number: number(host), left, top, right: left + size("width"), bottom: top + size("height")});
    }
  }
  const range = document.createRange(), texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const boxOf = (node, start, end) => {
    range.setStart(node, start);
    range.setEnd(node, end);
    return range.getBoundingClientRect();
  };
  for (let node; (node = texts.nextNode()); ) {
    const parent = node.parentElement, owner = node.previousElementSibling ?? parent;
    if (parent.closest("[data-bar]") || !owner.dataset.number) continue;
    if (!parent.checkVisibility({checkOpacity: true, checkVisibilityCSS: true})) continue;
    for (const {0: word, index} of node.data.matchAll(new RegExp(pattern, "gu"))) {
      const near = [...new Set(rowsOf(boxOf(node, index, index + word.length)).flatMap(row => rows.get(row) ?? []))];
      const letters = near.length ? [...word.matchAll(/[\p{L}\p{N}]/gu)] : [], cores = [], bars = new Set();
      for (const letter of letters) {
        const box = boxOf(node, index + letter.index, index + letter.index + letter[0].length);
        const x = box.left + box.width / 2, y = box.top + box.height * 0.6;
        const beside = near.filter(bar => box.width && bar.top < y && y < bar.bottom);
        const over = beside.filter(bar => bar.left < x && x < bar.right && bar.bottom - bar.top < HIGHEST * box.height);
        beside.forEach(bar => level.add(bar.number));
        over.forEach(bar => bars.add(bar.number));
        const across = box.width * 0.3;  // The core leaves out the edges that a careless bar misses.
        if (over.length) cores.push([x - across, y - box.height * 0.15, x + across, y + box.height * 0.1]);
      }
      if (cores.length) words.push({
        element: number(owner), is_tail: owner !== parent, rest: [...node.data.slice(index)].length,
        length: [...word].length, letters: letters.length, cores, bars: [...bars],
      });
    }
  }
  const inFlow = element => ["static", "relative"].includes(getComputedStyle(element).position);
  const clear = [...document.querySelectorAll("[data-bar]")].filter(inFlow).map(number).filter(one => !level.has(one));
  return {words, clear};
}"""
# Punctuation at a word's ends is no part of it.
_WORD = rf"[{UNSPACED_LETTERS}]|[\p{{L}}\p{{N}}](?:[^\s{UNSPACED_LETTERS}]*[\p{{L}}\p{{M}}\p{{N}}])?"


class _ReachedWord(NamedTuple):
    element: int
    is_tail: bool
    rest: int  # The characters from its start to the end of its text. A parser may drop a line break at the start.
    length: int
    letters: int
    cores: list[list[float]]  # Of the letters that a bar reaches.
    bars: list[int]


def _numbered_markup(tree: HtmlTree, bars: PossibleBars) -> str:
    root = copy.deepcopy(tree.root)
    for number, (element, twin) in enumerate(zip(tree.root.iter(), root.iter(), strict=True)):
        twin.set("data-number", str(number))
        for mark, marked in ("data-bar", bars.boxes), ("data-host", bars.hosts):
            twin.set(mark, "") if element in marked else twin.attrib.pop(mark, None)
        if twin.tag in ("meta", "base"):
            twin.attrib.pop("http-equiv", None)
            twin.attrib.pop("href", None)
    return ("" if tree.quirks else "<!doctype html>") + html.tostring(root, encoding="unicode")


def _show(page: Page, markup: str, files: SavedFiles) -> None:
    def answer(route: Route) -> None:
        address = route.request.url
        if address == LOCAL_ADDRESS:
            route.fulfill(
                body=markup, content_type="text/html; charset=utf-8", headers={"Content-Security-Policy": _POLICY}
            )
        elif part := files.find(address.removeprefix(LOCAL_ADDRESS)):
            route.fulfill(body=part.data, content_type=part.media_type)
        else:
            route.abort()

    page.set_default_timeout(_TIMEOUT_MS)
    page.set_viewport_size({"width": SCREEN_WIDTH, "height": SCREEN_HEIGHT})
    page.context.route("**/*", answer)
    page.goto(LOCAL_ADDRESS)


def _photograph(page: Page, area: Box, style: str) -> Pixels:
    import numpy as np
    from PIL import Image

    picture = page.screenshot(
        clip={"x": area.x0, "y": area.y0, "width": area.width, "height": area.height},
        full_page=True,
        animations="disabled",
        style=style,
    )
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"))


def _covered(page: Page, words: Sequence[_ReachedWord]) -> Iterator[_ReachedWord]:
    """Of words in one band, those that have lost their letters to a bar."""
    from inspector.page.verdicts.visibility.pixels.backgrounds import measure_background, visibly_changed

    around = Box.around(Box(*core) for word in words for core in word.cores)
    area = Box(int(around.x0), int(around.y0), int(around.x1) + 2, int(around.y1) + 2)
    with_text, without_text = _photograph(page, area, ""), _photograph(page, area, _WITHOUT_TEXT)
    changed = visibly_changed(with_text, without_text)

    def is_lost(core: Box) -> bool:
        rows = slice(int(core.y0 - area.y0), int(core.y1 - area.y0) + 1)
        window = rows, slice(int(core.x0 - area.x0), int(core.x1 - area.x0) + 1)
        if not changed[window].size or changed[window].any():
            return False
        cover = Patch(measure_background(without_text[window]).colour, Extent.BAR)
        return judge(Appearance(cover=cover)).layer is Layer.REDACTED

    for word in words:
        if sum(is_lost(Box(*core)) for core in word.cores) >= min(_LOST_SHARE * word.letters, _LOST_LETTERS):
            yield word


def _stretches(words: Sequence[_ReachedWord], elements: Sequence[HtmlElement]) -> Iterator[CoveredStretch]:
    """Neighbouring words make one stretch with the spaces and signs between them."""
    for node, own in itertools.groupby(words, lambda word: TextNode(elements[word.element], word.is_tail)):
        text, last = node.text, None
        for word in own:
            if (start := len(text) - word.rest) >= 0:
                joined = last if last is not None and not any(map(str.isalnum, text[last:start])) else start
                last = start + word.length
                yield CoveredStretch(node, joined, last)


def measure_bars(
    tree: HtmlTree, bars: PossibleBars, files: SavedFiles, scratch: Path, limits: Limits
) -> MeasuredBars | None:
    """None if no browser could lay the page out.

    A bar that covers nothing here may do so in a window of another width. So it is settled only if it flows with the
    text and is level with none of it.
    """
    elements = list(tree.root.iter())
    if len(bars.boxes | bars.hosts) > _MOST_BARS or len(elements) > _MOST_ELEMENTS:
        return None
    try:
        with (
            tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder,
            browser_errors(limits),
            open_tab(Path(folder), offline=True) as page,
        ):
            _show(page, _numbered_markup(tree, bars), files)
            found = page.evaluate(_FIND_LETTERS, _WORD)
            bands: dict[int, list[_ReachedWord]] = defaultdict(list)
            for word in (_ReachedWord(**one) for one in found["words"]):
                place = Box.around(Box(*core) for core in word.cores)
                if place.x0 >= 0 and place.y0 >= 0 and place.x1 < _BAND and place.height < _BAND:
                    bands[int(place.y0 // _BAND)].append(word)
            covered = [word for band in itertools.islice(bands.values(), _MOST_BANDS) for word in _covered(page, band)]
    except (DocumentReadError, DocumentLimitError):
        return None
    settled = {*found["clear"], *(bar for word in covered for bar in word.bars)}
    return MeasuredBars(list(_stretches(covered, elements)), frozenset(elements[number] for number in settled))
