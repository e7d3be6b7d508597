"""Scores how often `compare` catches a page or a paragraph that is cut out of a peer's text.

The peers' pages are joined without marks. A cut is caught if its page has more lost or garbled text than before, and
it strays if a page without a cut has more. A loss in uncut output is false if the peer's own page has every letter that
the loss names, unless it is a number with the same digits and other signs.
"""

from __future__ import annotations

import random
import re
import subprocess
import time
import unicodedata
from collections import Counter
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from inspector.comparison import LOSSES, Comparison, OtherText, compare
from inspector.model import ExtractedDocument, Ocr, Options
from inspector.pipeline import extract_each
from inspector.workers import Lanes
from scoring.suite import Figures, pdfs

# One comparison tries many cuts, so far apart that they do not meet.
STRIDE = 10
# So many such comparisons are made for each kind of cut, each on other pages.
ROUNDS = 3
# Fewer words are a heading, a label or a running header.
PARAGRAPH_WORDS = 12


def peer_pages(path: str) -> dict[str, list[str]]:
    """Each peer's text of each page. LiteParse takes part if the `peers` group is installed."""
    poppler = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode(errors="replace")
    texts = {"pdftotext": poppler.split("\f")[:-1]}
    if find_spec("liteparse"):
        from liteparse import LiteParse

        texts["LiteParse"] = [page.text for page in LiteParse(ocr_enabled=False, quiet=True).parse(path).pages]
    return texts


def letters(text: str) -> Counter[str]:
    return Counter(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def losses(comparison: Comparison) -> Counter[int]:
    found: Counter[int] = Counter()
    for difference in comparison.differences:
        found[difference.reference.number] += len(difference.ours) * (difference.kind in LOSSES)
    return +found


def false_losses(document: ExtractedDocument, comparison: Comparison, pages: list[str]) -> Iterator[str]:
    for part in document.parts:
        lacking = letters(part.text) - letters(pages[(part.page_number or 0) - 1])
        for difference in comparison.parts[part.reference].differences:
            ours, theirs = (re.sub(r"\D", "", text) for text in (difference.ours, difference.theirs))
            if difference.kind in LOSSES and not letters(difference.ours) & lacking and not (ours and ours == theirs):
                yield f"{part.reference}: {difference.message}"


def without(unit: str, page: str, chance: random.Random) -> str | None:
    """The page's text after the cut, or None if it has nothing to cut."""
    stretches = [page] if unit == "page" else re.split(r"\n\s*\n", page)
    long = [one for one in stretches if len(re.findall(r"[^\W\d_]{2,}", one)) >= PARAGRAPH_WORDS]
    return page.replace(chance.choice(long), "", 1) if long else None


def measure(document: ExtractedDocument, peer: str, pages: list[str]) -> Counter[str]:
    name, chance = f"{Path(document.path).name}, {peer}", random.Random(0)
    start = time.process_time()
    uncut = compare(document, OtherText(peer, "\n".join(pages)))
    seconds, before = time.process_time() - start, losses(uncut)
    false = list(false_losses(document, uncut, pages))
    print(f"{name}: {len(pages)} pages in {seconds:.2f} s", *false, sep="\n  false loss on ")
    counts = Counter({"pages": len(pages), "pages with a loss": len(before), "false losses": len(false)})
    for unit in "page", "paragraph":
        for first in chance.sample(range(min(STRIDE, len(pages))), min(ROUNDS, len(pages))):
            cuts = {at + 1: without(unit, pages[at], chance) for at in range(first, len(pages), STRIDE)}
            cuts = {number: rest for number, rest in cuts.items() if rest is not None}
            text = "\n".join(cuts.get(number, page) for number, page in enumerate(pages, 1))
            grown = (losses(compare(document, OtherText(peer, text))) - before).keys()
            missed, strays = cuts.keys() - grown, grown - cuts.keys()
            counts.update(
                {f"{unit} cuts": len(cuts), f"{unit} cuts caught": len(cuts) - len(missed), "strays": len(strays)}
            )
            if missed or strays:
                print(f"  {unit} cuts: missed on {sorted(missed)}, strayed to {sorted(strays)}")
    return counts


def score(folder: Path) -> Figures:
    totals: dict[str, Counter[str]] = {}
    paths = [str(path) for path in pdfs(folder)]
    with Lanes() as lanes:
        for _, document in extract_each(paths, Options(ocr=Ocr.NEVER, keep_redacted=True), lanes):
            for peer, pages in peer_pages(document.path).items():
                totals.setdefault(peer, Counter()).update(measure(document, peer, pages))
    return {f"{peer}: {name}": number for peer, counts in totals.items() for name, number in counts.items()}
