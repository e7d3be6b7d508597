"""Text that damage cost the first parser and that the second one still finds."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from inspector.formats.pdf.reading.opening import Damage
from inspector.formats.pdf.reading.passages import Passage
from inspector.model import Block, BlockKind, Code, DocumentWarning, Layer, Run, Severity, Style, Verdict, warn
from inspector.page.content import PageContent

_REASON = "Read by pypdf, and not checked for hidden words"
_WORD = re.compile(r"\w{3,}")


def recovered(second_reading: str | None, passages: Sequence[Passage]) -> list[Block]:
    """The lines of the second reading that the passages lack. Garbled text would never match, so it rules that out."""
    if not second_reading or any(passage.span.layer is Layer.GARBLED for passage in passages):
        return []
    known = "".join(unicodedata.normalize("NFKC", "".join([passage.span.text for passage in passages])).split())
    hidden = " ".join([passage.span.text for passage in passages if passage.span.layer is Layer.HIDDEN])
    lines = []
    for line in second_reading.splitlines():
        words = _WORD.findall(unicodedata.normalize("NFKC", line))
        if 2 * sum(word not in known for word in words) > len(words) and not any(word in hidden for word in words):
            lines.append(line)
    run = Run("\n".join(lines), style=Style(engine="pypdf"), reason=_REASON)
    return [Block(BlockKind.PARAGRAPH, (run,))] if lines else []


def _warning(damage: Damage, second_engine: bool) -> DocumentWarning:
    if second_engine:
        message = "The page is damaged. Some of its text was read by pypdf, and could not be checked for hidden words."
    elif damage.broke_off:
        message = "The page's content breaks off, so some of its text may be lost."
    else:
        message = "Some of the page's drawing instructions are malformed, and were skipped."
    return warn(Code.DAMAGED_FILE, message, severity=Severity.ERROR if damage.broke_off or second_engine else None)


def with_damage(content: PageContent, damage: Damage, more: Sequence[Block]) -> PageContent:
    """The page with its recovered blocks and its warning. One that damage emptied is not blank."""
    page, warnings = content.page, [_warning(damage, bool(more))] if more or any(damage) else []
    if page.verdict in (None, Verdict.BLANK) and more:
        page = replace(page, verdict=Verdict.OK)
    elif page.verdict is Verdict.BLANK and damage.broke_off and not content.blocks:
        page = replace(page, verdict=Verdict.UNREADABLE)
        warnings.append(warn(Code.UNREADABLE_PAGE, "Nothing of the page's content could be read."))
    return replace(content, page=page, blocks=(*content.blocks, *more), warnings=(*content.warnings, *warnings))
