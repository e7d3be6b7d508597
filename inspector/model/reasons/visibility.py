"""Why a reader cannot read a text."""

from inspector.model.reasons import Reason


class Hidden(Reason):
    """A reader sees nothing where the text is."""

    SAME_COLOUR = "same-colour-as-background", "The text has the colour of its background."
    TRANSPARENT = "transparent", "The text is transparent."
    NO_INK = "no-ink", "The text is printed without ink."
    TOO_SMALL = "too-small", "The text is too small to read."
    OFF_PAGE = "off-page", "The text lies beyond the edge of the page."
    CLIPPED = "clipped", "The text is clipped or masked away."
    CUT_OFF = "cut-off", "The text is cut off at the end of a line."
    PILED = "piled-up", "The letters are printed on one another."
    UNDER_SHAPE = "under-shape", "The text is covered by a shape."
    UNDER_PICTURE = "under-picture", "The text is covered by a picture."
    UNDER_BACKGROUND = "under-background", "The text is covered by the page's background."
    LAYER_OFF = "layer-off", "The text is in a layer that is switched off."
    COPY = "copy-of-visible-text", "The text is an unseen copy of words that the page shows."
    FORMATTED = "formatted-as-hidden", "The text is formatted as hidden."
    ANNOTATION_FLAG = "hidden-annotation", "The text is in a field or annotation that is not shown."
    UNSHOWN_VALUE = "unshown-value", "The text is a stored value that the document does not show."
    STALE_VALUE = "stale-control-value", "The text is stored in a content control, but Word shows another value there."
    HIDDEN_SHAPE = "hidden-shape", "The text is in a shape that is set to be hidden."
    HIDDEN_SLIDE = "hidden-slide", "The slide is hidden, so the show skips it."
    UNLISTED_SLIDE = "unlisted-slide", "The slide was taken out of the presentation, but is still in the file."
    UNDER_MERGED_CELL = "under-merged-cell", "The text is in a cell that a merged cell covers."
    HIDDEN_SHEET = "hidden-sheet", "The text is on a hidden sheet."
    VERY_HIDDEN_SHEET = "very-hidden-sheet", "The text is on a hidden sheet that Excel's Unhide command does not list."
    HIDDEN_ROW = "hidden-row", "The text is in a hidden row."
    HIDDEN_COLUMN = "hidden-column", "The text is in a hidden column."
    BLANK_FORMAT = "blank-number-format", "The cell has a format that does not show its value."
    UNUSED_HEADER = "unused-header", "The text is in a header or footer that no page shows."
    UNREFERENCED_NOTE = "unreferenced-note", "The text is in a note that nothing refers to."
    NOT_DISPLAYED = "not-displayed", "The text is in an element that is not displayed."
    INVISIBLE = "visibility-hidden", "The text is in an element that is set to be invisible."
    CLOSED_DIALOG = "closed-dialog", "The text is in a dialog that is not open."
    NOSCRIPT = "noscript", "The text is shown only where scripts are off."
    SCREEN_READER = "screen-reader-only", "The text is for screen readers only."
    SPOILER = "spoiler", "The text is a spoiler that shows on request."
    TAG_CHARACTERS = "tag-characters", "The text is spelled in invisible Unicode tag characters."
    VARIATION_SELECTORS = "variation-selectors", "The text is spelled in invisible Unicode variation selectors."
    ZERO_WIDTH = "zero-width-characters", "The text is spelled in invisible zero-width characters."
    MAIL_ALTERNATIVE = "mail-alternative", "The text is only in a form of the message that mail programs do not show."
    MARKUP_COMMENT = "markup-comment", "The text is a comment in the source, which the rendered page does not show."
    UNUSED_DEFINITION = "unused-link-definition", "The text is in a link definition that nothing refers to."
    DIRECTION_OVERRIDE = "direction-override", "The text is shown in another order than it is stored."


class Redacted(Reason):
    """A reader sees a bar, a box or strokes where the text is."""

    UNDER_BAR = "under-bar", "The text is covered by a bar or box."
    ON_BAR = "on-bar", "The text lies on a bar or box of its own colour."
    UNDER_STROKES = "under-strokes", "The text is covered by strokes or hatching."
    BLURRED = "blurred", "The text is shown only as a blur or a mosaic."
    PIXELS = "pixels-under-bar", "A picture or a drawing still shows words under a bar or box."
    MASKED_VALUE = "masked-value", "A field shows a mask or a label, and still stores its value."
    REPLACED = "replaced-by-bar", "The text was deleted or hidden, and a typed bar stands in its place."
    MARKED = "marked-for-redaction", "An area is marked for a redaction that was never applied."


class Unverified(Reason):
    """The facts do not settle whether a reader sees the text."""

    BACKGROUND = "unknown-background", "What lies behind the text could not be worked out."
    STROKES = "partly-under-strokes", "Strokes cover so much of the text that a reader may not be able to read it."
    MARKED_PICTURE = "marked-picture", "An area is marked for redaction, and still holds a picture or a drawing."
    INK = "unknown-ink", "Text lies on a black bar, and its own colour could not be worked out."
    CONDITION = "unknown-condition", "A conditional format may hide the text, but its rule could not be worked out."
    COVER = "unknown-cover", "A shape may cover the text, but its place could not be worked out."


class Withheld(Reason):
    """Why text is kept out although it is not known to be a secret."""

    OTHER_PAGES = (
        "other-pages-unchecked",
        "The other pages could not be searched for redactions, so properties, comments and unseen text are withheld.",
    )
