"""Recovers text that the first parser lost to damage and that a second parser still finds."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from inspector.model import Block, BlockKind, Code, DocumentWarning, Layer, Run, Severity, Style, Verdict, warn
from inspector.model.reasons import explain
from inspector.model.reasons.pages import Damaged
from inspector.page.content import PageContent
from inspector.page.evidence import ContentDamage, SecondReading
from inspector.page.glyphs.runs import GlyphRun

_WORD = re.compile(r"\w{3,}")  # Shorter words are found in any text by chance.


def recovered_blocks(second: SecondReading | None, runs: Sequence[GlyphRun]) -> list[Block]:
    """The lines of the second reading that the runs lack. A garbled page gets none, as no line of it would match."""
    if not second or any(run.span.layer is Layer.GARBLED for run in runs):
        return []
    known = "".join(unicodedata.normalize("NFKC", "".join([run.span.text for run in runs])).split())
    hidden = " ".join([run.span.text for run in runs if run.span.layer is Layer.HIDDEN])
    lines = []
    for line in second.text.splitlines():
        words = _WORD.findall(unicodedata.normalize("NFKC", line))
        if 2 * sum(word not in known for word in words) > len(words) and not any(word in hidden for word in words):
            lines.append(line)
    text = Run("\n".join(lines), style=Style(engine=second.engine), reason=Damaged.RECOVERED, detail=second.engine)
    return [Block(BlockKind.PARAGRAPH, (text,))] if lines else []


def _warning(damage: ContentDamage, recovered: Sequence[Block]) -> DocumentWarning:
    reason = Damaged.RECOVERED if recovered else Damaged.CONTENT_CUT_OFF if damage.cut_off else Damaged.MALFORMED
    message = explain(reason, recovered[0].runs[0].detail if recovered else None) or ""
    severity = None if reason is Damaged.MALFORMED else Severity.ERROR
    return warn(Code.DAMAGED_FILE, message, reason=reason, severity=severity)


def with_damage(content: PageContent, damage: ContentDamage, recovered: Sequence[Block]) -> PageContent:
    """The page with its recovered blocks and its warning. A page that damage emptied is unreadable, not blank."""
    page, warnings = content.page, [_warning(damage, recovered)] if recovered or damage.found else []
    if page.verdict in (None, Verdict.BLANK) and recovered:
        page = replace(page, verdict=Verdict.OK)
    elif page.verdict is Verdict.BLANK and damage.cut_off and not content.blocks:
        page = replace(page, verdict=Verdict.UNREADABLE)
        warnings.append(warn(Code.UNREADABLE_PAGE, Damaged.NO_CONTENT.sentence, reason=Damaged.NO_CONTENT))
    return replace(content, page=page, blocks=(*content.blocks, *recovered), warnings=(*content.warnings, *warnings))
