"""The line that shows a page's title, where the markup does not make it a heading of the content."""

from __future__ import annotations

from inspector.formats.html.content.boilerplate import STRUCTURED_KINDS
from inspector.formats.html.content.features import BlockFeatures, PageFeatures, letters
from inspector.formats.html.content.page_type import TITLE_SEPARATOR
from inspector.model import BlockKind
from inspector.model.reasons.web import Boilerplate

_TITLE_SHARE = 0.5  # A block that repeats more of the page's title is that title. The rest is often the site's name.
_SITE_NAME = "string(//meta[@property='og:site_name']/@content)"


def keep_plain_title(page: PageFeatures) -> None:
    """Some manuals show their title only as plain text in a box of links."""
    title = letters(page.root.findtext(".//title", ""))
    repeats = [one for one in page.blocks if len(one.letters) > _TITLE_SHARE * len(title) and one.letters in title]
    if repeats and all(one.boilerplate for one in repeats) and not repeats[0].linked:
        repeats[0].boilerplate = None


def keep_linked_title(page: PageFeatures) -> None:
    """A thread's title is often a link above its first post, to the thread itself or to what it discusses."""
    names = _page_names(page)
    texts = (one for one in page.blocks if one.is_prose or one.kind in STRUCTURED_KINDS)
    start = next((one.index for one in texts if not one.boilerplate), 0)
    repeats = [one for one in page.blocks if one.letters in names or _first_link(one) in names]
    if page.heading is None and all(one.boilerplate for one in repeats):
        loose = Boilerplate.OUTSIDE_CONTENT, Boilerplate.TEASER
        for one in [one for one in repeats if one.index < start and one.boilerplate in loose][-1:]:
            one.boilerplate = None


def title_heading(page: PageFeatures) -> BlockFeatures | None:
    """The page's `h1`, or else the first heading that repeats its title."""
    names = _page_names(page)
    return page.heading or next(
        (one for one in page.blocks if one.kind is BlockKind.HEADING and one.letters in names), None
    )


def _page_names(page: PageFeatures) -> set[str]:
    """The letters of its title, with and without the site's name."""
    title = page.root.findtext(".//title", "")
    names = {letters(title), max(map(letters, TITLE_SEPARATOR.split(title)), key=len)}
    return names - {"", letters(page.root.xpath(_SITE_NAME))}


def _first_link(one: BlockFeatures) -> str:
    """The letters of the link that opens a block. A note may follow it, such as the host that it leads to."""
    link = one.element.find(".//a") if one.linked else None
    found = "" if link is None else letters(link.text_content())
    return found if one.letters.startswith(found) else ""
