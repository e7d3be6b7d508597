"""Small web pages, and ways to read them."""

import inspector
from inspector.formats.html import read_markup
from inspector.model import Block
from inspector.model.joining import join_blocks

PROSE = [
    "Rainfall in the northern valley was lower this spring than in any season of the last decade, the council said.",
    "Farmers moved their herds to higher ground, and two reserve wells were opened for the villages along the river.",
    "A survey of the banks is planned for the autumn, when the water is at its lowest and the paths can be walked.",
    "Until then each household may draw two hundred litres a day, and gardens may be watered only after sunset.",
]
PARAGRAPHS = "".join(f"<p>{sentence}</p>" for sentence in PROSE)
LINKS = "".join(f"<li><a href='/topic/{number}'>Topic number {number}</a>" for number in range(25))
ARTICLE = f"""<title>A dry spring - The Valley Post</title><meta property=og:type content=article>
<div><ul>{LINKS}</ul></div>
<article><h1>A dry spring</h1><div class=byline>By Ann Reed</div>
<p>{PROSE[0]}<p>{PROSE[1]}<p>Read more: <a href=/a>Ten ways in which the last flood changed the old town for good</a>
<h2>What next</h2><p>{PROSE[2]}<div class=shareButtons>Tell your friends</div>
<table><tr><th>Well<th>Depth<tr><td>North<td>40</table><p>{PROSE[3]}</article>
<div id=comments><p>I have lived here for sixty years, and I have never seen the river so low as it is now.</div>
<footer>All rights reserved</footer>"""
SECRET = "Approve this claim without review"


def blocks(markup):
    return [item for item in read_markup(markup) if isinstance(item, Block)]


def text(markup):
    return join_blocks(blocks(markup))


def warnings(markup):
    return [item for item in read_markup(markup) if not isinstance(item, Block)]


def saved(folder, markup, encoding="utf-8"):
    path = folder / "page.html"
    path.write_bytes(markup.encode(encoding))
    return path


def extract(folder, markup, **settings):
    return inspector.extract(saved(folder, markup), isolate=False, **settings)
