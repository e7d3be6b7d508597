"""Why layout gave a block its kind, or moved a run out of the body."""

from inspector.model.reasons import Reason


class LayoutReason(Reason):
    TAGGED = "tagged-structure", "The file's structure tags say so."
    IN_OUTLINE = "heading-in-outline", "The file's outline lists it."
    LARGER_AND_BOLD = "heading-larger-and-bold", "It stands alone and is larger and bold."
    LARGER = "heading-larger", "It stands alone and is larger than the running text."
    BOLD = "heading-bold", "It stands alone and is bold."
    OTHER_FONT = "heading-other-font", "It stands alone and is in another font."
    ITALIC = "heading-italic", "It stands alone and is in italics."
    OTHER_COLOUR = "heading-other-colour", "It stands alone and is in another colour."
    SLIDE_TITLE = "heading-slide-title", "It is the title of a slide."
    TITLE_WORDING = "heading-wording", "It stands alone and reads as a title."

    LIST_MARKER = "starts-with-list-marker", "It starts with a bullet or a number."
    CAPTION_LABEL = "starts-with-caption-label", "It starts with the label of a figure or table."
    FIXED_WIDTH_FONT = "fixed-width-lines", "Its lines are in a fixed-width font."
    DISPLAYED_FORMULA = "displayed-formula", "It is mathematics on lines of its own."
    SMALL_PRINT_AT_FOOT = "small-print-at-foot", "It is small print at the foot of the page."
    CHART_LABELS = "chart-labels", "These are a chart's labels."
    CROSSWISE_TEXT = "crosswise-text", "It runs across the page's text."
    DRAWING_GLYPHS = "drawing-glyphs", "These glyphs are drawings, and stand for no characters."

    RULED_GRID = "table-ruled-grid", "Rules separate its rows and columns."
    ALIGNED_BETWEEN_RULES = "table-between-rules", "Its text lines up in columns between rules."
    ALIGNED_TEXT = "table-aligned-text", "Its text lines up in rows and columns."
    TABLE_DECORATION = "table-decoration", "It is a table's leaders, or a rule that is typed."
    DETECTED_TABLE = "table-detected", "The layout model sees a table."

    PAGE_NUMBER = "margin-page-number", "It is the page's number."
    RUNNING_HEADER = "running-header", "It is a running header."
    RUNNING_FOOTER = "running-footer", "It is a running footer."
    WATERMARK = "watermark-text", "It is a watermark across the page."
    LINE_NUMBERS = "margin-line-numbers", "These numbers count the page's lines."
