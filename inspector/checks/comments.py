"""How every format labels and reports its comments."""

from __future__ import annotations

from inspector.model import Code, DocumentWarning, warn
from inspector.model.phrases import count


def comment_label(author: str | None) -> str:
    """What a comment's text starts with, and its block's marker."""
    return f"[Comment by {name}]" if (name := (author or "").strip()) else "[Comment]"


def comments_warning(number: int, holder: str = "file") -> DocumentWarning:
    return warn(Code.COMMENTS, f"The {holder} carries {count(number, 'comment')}.")
