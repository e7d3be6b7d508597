"""The one visibility policy: from the facts that a format reports to a layer and a reason, and on to warnings.

Redacted means that a reader sees a bar, a box or strokes and cannot read what is there. Hidden means that a reader
sees nothing. Where the facts settle neither, the text stays visible and is reported as not verified.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from inspector.model import Box, Code, DocumentWarning, Layer, Severity, warn
from inspector.model.colours import WHITE, blend, channels, contrast_ratio, difference
from inspector.model.phrases import count, quote
from inspector.model.reasons import Reason, explain
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified

# Channel levels are out of 255. A colour whose channels are all under this counts as black.
DARK = 60
# Colours that differ by less look alike. Pale watermarks differ from paper by 10; on black the eye needs far more.
CONTRAST, CONTRAST_ON_DARK = 7, 40
# Under this contrast ratio two dark colours make one bar, whatever their hues. Black on navy has 1.3, on maroon 1.9.
_DIM_RATIO = 1.5
# A bar that differs from its surroundings by less, such as off-white on paper, is not noticed. A larger box needs
# more, because a pale one is a panel of the design.
_BAR_CONTRAST, _BOX_CONTRAST = 20, 55
# In points. The labels of a shrunken figure go down to about 2; under this, letters are specks at ordinary zoom.
SMALLEST_SIZE = 1.6
# An opacity up to this leaves no trace, whatever lies behind.
_FAINT = 0.02


class Paint(Enum):
    FILL = auto()
    PICTURE = auto()
    STROKES = auto()  # Pen strokes, hatching or glyphs typed over the text.


class Extent(Enum):
    BAR = auto()  # Hardly higher than the text's line. Behind a text it is also hardly longer, as a highlight is.
    BOX = auto()  # Larger, as a cell or a panel is.
    PAGE = auto()


class Patch(NamedTuple):
    """Paint behind or over a text."""

    colour: int | None  # None if it is uneven or not known.
    extent: Extent
    paint: Paint = Paint.FILL
    surroundings: int | None = WHITE  # The colour around the patch; None if that is uneven or not known.


PAPER = Patch(WHITE, Extent.PAGE)


class Appearance(NamedTuple):
    """What a format knows about how a text is drawn. None stands for a fact that it could not work out."""

    ink: int | None = None
    opacity: float = 1
    background: Patch | None = None
    cover: Patch | None = None  # Opaque paint over the text; None if there is none.
    size: float | None = None  # In points, after any scaling, in the direction that is squeezed most.
    off_page: bool = False
    clipped: bool = False
    not_drawn: Hidden | None = None  # The file itself says that it is not drawn, as `display: none` does.
    marked_for_redaction: bool = False
    legible: bool | None = None  # Whether it shows in a rendering, or by an outline or shadow. This outranks colours.
    doubt: Unverified | None = None  # Why the background or the cover given here may not be the real one.


class Visibility(NamedTuple):
    layer: Layer = Layer.BODY
    reason: Reason | None = None


VISIBLE = Visibility()


def is_dark(colour: int) -> bool:
    return max(channels(colour)) < DARK


def look_alike(ink: int, background: int) -> bool:
    return difference(ink, background) < (CONTRAST_ON_DARK if is_dark(background) else CONTRAST)


def are_both_dim(ink: int, background: int) -> bool:
    """Whether one colour is black and the other so deep that a reader takes a word in them for a bar."""
    return (is_dark(ink) or is_dark(background)) and contrast_ratio(ink, background) < _DIM_RATIO


def _stands_out(patch: Patch) -> bool:
    """Whether a reader sees the patch as a bar or box."""
    if patch.colour is None or patch.extent is Extent.PAGE:
        return False
    around = WHITE if patch.surroundings is None else patch.surroundings
    if is_dark(patch.colour):
        # A black bar is meant as a redaction even on a dark page, where it can hardly be seen.
        return patch.extent is Extent.BAR or not look_alike(patch.colour, around)
    least = _BAR_CONTRAST if patch.extent is Extent.BAR else _BOX_CONTRAST
    return patch.paint is not Paint.PICTURE and difference(patch.colour, around) > least


def _covered(cover: Patch) -> Reason:
    if cover.paint is Paint.STROKES:
        return Redacted.UNDER_STROKES
    if _stands_out(cover):
        return Redacted.UNDER_BAR
    if cover.paint is Paint.PICTURE:
        return Hidden.UNDER_PICTURE
    return Hidden.UNDER_BACKGROUND if cover.extent is Extent.PAGE else Hidden.UNDER_SHAPE


def _blended(facts: Appearance) -> Reason | None:
    """Why the text cannot be told from its background, if it cannot."""
    patch, transparent = facts.background, facts.opacity <= _FAINT
    if facts.legible:
        return None
    if patch is None or patch.colour is None:
        return Hidden.TRANSPARENT if transparent else None
    if not transparent:
        if facts.ink is None:
            return None
        shown = blend(facts.ink, patch.colour, facts.opacity)
        # Thin strokes can vanish in a rendering although their colour alone is just distinct enough.
        rendered_alike = facts.legible is False and difference(shown, patch.colour) < CONTRAST_ON_DARK
        dim = patch.extent is Extent.BAR and are_both_dim(shown, patch.colour) and _stands_out(patch)
        if not rendered_alike and not dim and not look_alike(shown, patch.colour):
            return None
    # A coloured panel is part of the design, and says nothing of a text in it. A black one or a narrow bar does.
    if _stands_out(patch) and (patch.extent is Extent.BAR or is_dark(patch.colour)):
        return Redacted.ON_BAR
    return Hidden.TRANSPARENT if transparent else Hidden.SAME_COLOUR


def _reason(facts: Appearance) -> Reason | None:
    if facts.marked_for_redaction:
        return Redacted.MARKED
    painted = _covered(facts.cover) if facts.cover and not facts.legible else _blended(facts)
    if isinstance(painted, Redacted) and not facts.doubt:
        return painted
    if facts.not_drawn:
        return facts.not_drawn
    if facts.size is not None and facts.size < SMALLEST_SIZE:
        return Hidden.TOO_SMALL
    if facts.off_page:
        return Hidden.OFF_PAGE
    if facts.clipped:
        return Hidden.CLIPPED
    return painted and (facts.doubt or painted)


def layer_of(reason: Reason | None) -> Layer:
    """The layer of a text that has this reason."""
    return (
        Layer.REDACTED if isinstance(reason, Redacted) else Layer.HIDDEN if isinstance(reason, Hidden) else Layer.BODY
    )


def judge(facts: Appearance) -> Visibility:
    """Text that is not verified stays in the body, with an `Unverified` reason."""
    reason = _reason(facts)
    return Visibility(layer_of(reason), reason) if reason else VISIBLE


class Role(Enum):
    """What an unseen text is to its document. Severity follows from this."""

    CONTENT = auto()  # It could change a reader's mind.
    ARTEFACT = auto()  # A printer's mark, a template's prompt, a copy of visible words or a web page's interface.
    NOISE = auto()  # Known and harmless, so not worth a finding.


class UnseenText(NamedTuple):
    """A text whose reason calls for a warning."""

    reason: Reason
    text: str
    boxes: tuple[Box, ...] = ()
    role: Role = Role.CONTENT
    detail: str | None = None


def _warning(reason: Reason, role: Role, detail: str | None, group: list[UnseenText]) -> DocumentWarning | None:
    texts = [text for one in group if (text := one.text.strip())]
    boxes, sentence = [box for one in group for box in one.boxes], explain(reason, detail) or ""
    if isinstance(reason, Redacted):
        words = sum(len(text.split()) for text in texts)
        left = f"{count(words, 'word')} can still be copied from the file." if words else "It is still in the file."
        remedy = "Apply the redaction before sharing the file." if reason is Redacted.MARKED else None
        return warn(Code.FAILED_REDACTION, f"{sentence} {left}", reason=reason, remedy=remedy, boxes=boxes)
    if role is Role.NOISE or not texts:
        return None
    message, whole = f"{sentence.removesuffix('.')}: {quote(' … '.join(texts))}", " ".join(texts)
    if isinstance(reason, Revision):
        code = Code.STRUCK_OUT if reason is Revision.STRUCK_OUT else Code.TRACKED_CHANGES
        return warn(
            code,
            message,
            reason=reason,
            severity=Severity.INFO if role is Role.ARTEFACT else None,
            boxes=boxes,
            words=whole,
        )
    code = Code.NOT_VERIFIED if isinstance(reason, Unverified) else Code.HIDDEN_TEXT
    severity = Severity.INFO if role is Role.ARTEFACT else Severity.WARNING
    return warn(code, message, reason=reason, severity=severity, boxes=boxes, words=whole)


def visibility_warnings(found: Iterable[UnseenText]) -> Iterator[DocumentWarning]:
    """One warning for each reason and role. Redacted words are counted, never quoted, and are a fault in any role."""
    groups: dict[tuple[Reason, Role, str | None], list[UnseenText]] = defaultdict(list)
    for one in found:
        groups[one.reason, Role.CONTENT if isinstance(one.reason, Redacted) else one.role, one.detail].append(one)
    return filter(None, (_warning(*key, group) for key, group in groups.items()))
