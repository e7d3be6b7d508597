"""How every format labels and reports its comments."""

from __future__ import annotations

from inspector.model import Code, DocumentWarning, warn
from inspector.model.phrases import count

_BY = "[Comment by "


def comment_label(author: str | None) -> str:
    """What a comment's text starts with, and its block's marker."""
    return f"{_BY}{name}]" if (name := (author or "").strip()) else "[Comment]"


def comment_author(label: str | None) -> str | None:
    """The name in a comment's label."""
    return label[len(_BY) : -1] if label and label.startswith(_BY) else None


def comments_warning(number: int, holder: str = "file") -> DocumentWarning:
    return warn(Code.COMMENTS, f"The {holder} carries {count(number, 'comment')}.")
