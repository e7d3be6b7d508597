"""Reasons that are particular to Word files."""

from inspector.model.reasons import Reason


class WordBlock(Reason):
    """Why a block has its kind."""

    STYLE = "paragraph-style", "The paragraph's style gives it its kind."
    STYLE_OUTLINE_LEVEL = "style-outline-level", "The paragraph's style has an outline level."
    OWN_OUTLINE_LEVEL = "paragraph-outline-level", "An outline level is set on the paragraph itself."
    LIST_NUMBERING = "list-numbering", "The paragraph is numbered or bulleted as an item of a list."
    PROMINENT_LINE = "prominent-paragraph", "The paragraph is one short line that is larger or bolder than body text."
    TABLE = "word-table", "The file stores the block as a Word table."


class WordText(Reason):
    """Which story or feature a text belongs to."""

    HEADER = "word-header", "The text is in a section's header."
    FOOTER = "word-footer", "The text is in a section's footer."
    PAGE_NUMBER = "page-number-field", "The text is a field that shows a page number."
    FOOTNOTE = "word-footnote", "The text is in one of the document's footnotes."
    ENDNOTE = "word-endnote", "The text is in one of the document's endnotes."
    COMMENT = "word-comment", "The text is in one of the document's comments."
    NOTE_MARK = "word-note-mark", "The text is the mark that refers to a footnote or endnote."
    STORED_AS_DELETED = "stored-as-deleted", "The text is stored as deleted, outside any tracked change."


class WordWarning(Reason):
    """Causes of warnings that only Word files have."""

    OTHER_REVISIONS = "other-tracked-changes", "Tracked changes are pending, though none changes a word of the body."
    DOUBTFUL_BAR = "doubtful-bar", "A dark shape may cover words, which could not be located and are still in the text."
    SUBDOCUMENT = "subdocument", "A subdocument is kept in another file, which was not opened."
    UNREAD_ALT_CHUNK = "unread-alt-chunk", "Content that Word merges into the text on opening was not read."
