"""A folder's filter, order and selected file as the settings keep them. The words of a search are never stored."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from inspector.corpus.listing import FileTrait, ListingQuery, SortOrder
from inspector.model import Code
from inspector.review.files import FileGroup


class StoredView(NamedTuple):
    query: ListingQuery
    selected: str  # The file's stored path, or empty.

    @staticmethod
    def of(stored: Mapping[str, str]) -> StoredView:
        """What is missing or unknown gets its default, which is all files with the most harmful first."""
        query = ListingQuery(
            group=FileGroup.__members__.get(stored.get("group", "")),
            code=Code.__members__.get(stored.get("code", "")),
            trait=FileTrait.__members__.get(stored.get("trait", "")),
            order=SortOrder.__members__.get(stored.get("order", ""), SortOrder.HARM),
            descending=stored.get("direction") != "ascending",
        )
        return StoredView(query, stored.get("selected", ""))

    def as_strings(self) -> dict[str, str]:
        query = self.query
        chosen = {"group": query.group, "code": query.code, "trait": query.trait, "order": query.order}
        names = {field: choice.name for field, choice in chosen.items() if choice}
        return names | {"direction": "descending" if query.descending else "ascending", "selected": self.selected}
