"""A page's title, author, dates and language, from its `meta` elements."""

from __future__ import annotations

from lxml.html import HtmlElement

from inspector.formats.html.elements import has_ancestor
from inspector.model import Properties


def read_properties(root: HtmlElement, encoding: str) -> Properties:
    values: dict[str, str] = {}
    for meta in root.iter("meta"):
        name = meta.get("name") or meta.get("property") or meta.get("itemprop") or meta.get("http-equiv") or ""
        if content := " ".join(meta.get("content", "").split()):
            values.setdefault(name.lower(), content)

    def first(*names: str) -> str | None:
        return next((values[name] for name in names if name in values), None)

    titles = (title for title in root.iter("title") if not has_ancestor(title, "svg"))
    return Properties(
        title=" ".join(next((title.text or "" for title in titles), "").split()) or first("og:title"),
        author=first("author", "dc.creator", "article:author"),
        created=first("article:published_time", "datepublished", "dcterms.created", "dc.date", "created", "date"),
        modified=first("article:modified_time", "datemodified", "dcterms.modified", "changed"),
        producer=first("generator"),
        language=root.get("lang") or first("content-language"),
        encoding=encoding,
    )
