"""How often `compare` catches a page or a paragraph that is cut out of a peer's text, and what it adds in time.

    python benchmarks/compare_recall.py FILE.pdf...

It needs pdftotext, and LiteParse from the `peers` group. The peers' pages are joined without marks. A cut is caught if
its page has more lost or garbled text than before, and strays if a page without a cut has. A loss in uncut output is
false if the peer's own page has every letter of ours that the loss names, unless it is a number that has the
same digits and other signs.
"""

from __future__ import annotations

import argparse
import random
import re
import subprocess
import time
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from inspector.comparison import LOSSES, Comparison, OtherText, compare
from inspector.model import ExtractedDocument, Ocr, Options
from inspector.pipeline import extract_each
from inspector.workers import Lanes

# One comparison tries many cuts, so far apart that they do not meet.
STRIDE = 10
# Fewer words are a heading, a label or a running header.
PARAGRAPH_WORDS = 12


def peer_pages(path: str) -> dict[str, list[str]]:
    from liteparse import LiteParse

    poppler = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode(errors="replace")
    parsed = LiteParse(ocr_enabled=False, quiet=True).parse(path)
    return {"pdftotext": poppler.split("\f")[:-1], "LiteParse": [page.text for page in parsed.pages]}


def letters(text: str) -> Counter[str]:
    return Counter(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def losses(comparison: Comparison) -> Counter[int]:
    found: Counter[int] = Counter()
    for difference in comparison.differences:
        found[int(difference.reference.removeprefix("page:"))] += len(difference.ours) * (difference.kind in LOSSES)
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


def measure(document: ExtractedDocument, peer: str, pages: list[str], rounds: int) -> Counter[str]:
    name, chance = f"{Path(document.path).name}, {peer}", random.Random(0)
    start = time.process_time()
    uncut = compare(document, OtherText(peer, "\n".join(pages)))
    seconds, before = time.process_time() - start, losses(uncut)
    false = list(false_losses(document, uncut, pages))
    print(f"{name}: {len(pages)} pages in {seconds:.2f} s", *false, sep="\n  false loss on ")
    tally = Counter({"pages": len(pages), "pages with a loss": len(before), "false losses": len(false)})
    for unit in "page", "paragraph":
        for first in chance.sample(range(min(STRIDE, len(pages))), min(rounds, len(pages))):
            cuts = {at + 1: without(unit, pages[at], chance) for at in range(first, len(pages), STRIDE)}
            cuts = {number: rest for number, rest in cuts.items() if rest is not None}
            text = "\n".join(cuts.get(number, page) for number, page in enumerate(pages, 1))
            grown = (losses(compare(document, OtherText(peer, text))) - before).keys()
            missed, strays = cuts.keys() - grown, grown - cuts.keys()
            tally += {f"{unit} cuts": len(cuts), f"{unit} cuts caught": len(cuts) - len(missed), "strays": len(strays)}
            if missed or strays:
                print(f"  {unit} cuts: missed on {sorted(missed)}, strayed to {sorted(strays)}")
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", metavar="PDF")
    parser.add_argument(
        "--rounds", type=int, default=3, choices=range(1, STRIDE + 1), help="tenths of the pages to cut"
    )
    arguments = parser.parse_args()
    totals: dict[str, Counter[str]] = {}
    with Lanes() as lanes:
        for _, document in extract_each(arguments.paths, Options(ocr=Ocr.NEVER, keep_redacted=True), lanes):
            for peer, pages in peer_pages(document.path).items():
                totals.setdefault(peer, Counter()).update(measure(document, peer, pages, arguments.rounds))
    for peer, tally in totals.items():
        print(f"{peer}:", ", ".join(f"{number} {name}" for name, number in tally.items()))


if __name__ == "__main__":
    main()
