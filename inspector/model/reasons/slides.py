"""Reasons that are particular to presentations."""

from inspector.model.reasons import Reason


class SlideText(Reason):
    """Why a block has its kind, or a run its layer."""

    TITLE = "slide-title", "The text is in the slide's title placeholder."
    LARGEST_LINE = "slide-largest-line", "The text is one short line at the top of the slide, larger than the rest."
    LIST_ITEM = "slide-list-item", "The paragraph has a bullet or a number."
    TABLE = "slide-table", "The file stores the block as a table on the slide."
    FOOTER = "slide-footer", "The text is in the slide's footer or date."
    NUMBER = "slide-number", "The text is the slide's number."
    TEMPLATE = "slide-template", "The text belongs to the slide's layout or master."
    SPEAKER_NOTES = "speaker-notes", "The text is in the speaker's notes."
    COMMENT = "slide-comment", "The text is in a comment on the slide."
