"""Why a page's text is garbled, missing, damaged or not verified."""

from inspector.model.reasons import Reason


class Garbled(Reason):
    """The text layer does not say what the page shows."""

    NO_UNICODE_MAP = "no-unicode-map", "The font does not say which letters it shows."
    DIFFERS_FROM_PAGE = "differs-from-page", "The page shows other words than the text layer says."
    NOT_ON_PAGE = "not-on-page", "The page does not show what the text layer says."
    NO_KNOWN_WORDS = "no-known-words", "Hardly any of the text layer's words exist."
    MISSING_LETTERS = "missing-letters", "A letter is missing from some words of the text layer."
    STORED_VALUE = "stored-value-differs", "A field or a text box stores another value than it shows."
    CONTRADICTED = "contradicted-by-scan", "The scan shows other words or figures than its OCR layer says."
    UNKNOWN_SIGNS = "unknown-signs", "The file does not say which characters some signs are."
    WRONG_CHARACTERS = (
        "wrong-characters",
        "Glyphs that are stored as other characters were mended by their shapes.",
    )
    DOUBTFUL_CHARACTERS = "doubtful-characters", "Some glyphs do not look like the characters that they are stored as."
    WRONG_CASE = "wrong-case", "Some capitals are stored as small letters, and were mended by their shapes."
    RECOVERED_BY_SHAPE = "recovered-by-shape", "The font's map is wrong, so the text was read from its glyphs' shapes."
    FALSE_REPLACEMENT = "false-replacement-text", "The file's replacement text does not say what the page shows."
    MISSPELT = (
        "impossible-spelling",
        "Many words are spelt in a way that their language does not allow.",
    )
    REPLACED_BY_OCR = "replaced-by-ocr", "The text was replaced by what OCR read in its place."


# The text already has what the page shows, or lacks only signs that no recogniser knows.
NOT_FOR_OCR = frozenset(
    {
        Garbled.WRONG_CHARACTERS,
        Garbled.WRONG_CASE,
        Garbled.RECOVERED_BY_SHAPE,
        Garbled.FALSE_REPLACEMENT,
        Garbled.UNKNOWN_SIGNS,
        Garbled.STORED_VALUE,
    }
)


class Missing(Reason):
    """How a page shows the words that its text layer lacks."""

    IN_PICTURE = "words-in-picture", "The words are shown as a picture."
    AS_OUTLINES = "words-as-outlines", "The words are shown as drawn outlines."


class Unchecked(Reason):
    """Why a check of a page could not run or finish."""

    NO_RECOGNISER = "no-recogniser", "No recogniser for its script is installed."
    NO_LEGIBLE_LINE = "no-legible-line", "None of its lines can be recognised."
    COMPARISON_FAILED = "comparison-failed", "The text could not be compared with the page."
    OCR_FAILED = "ocr-failed", "The page could not be recognised."
    UNREAD_LINES = "unread-lines", "OCR could not read some lines."
    NOTHING_RECOGNISED = "nothing-recognised", "OCR found no text to add."


class Damaged(Reason):
    """What is wrong with a file that has pages."""

    REPAIRED = "repaired", "The file needed repair to open, so pages or text may be missing."
    MENDED = "repaired-without-loss", "The file needed repair to open, and nothing was found to be missing."
    PAGES_CUT_OFF = "pages-cut-off", "The file breaks off before its last page."
    CONTENT_CUT_OFF = "content-cut-off", "The page's content breaks off, so some of its text may be lost."
    MALFORMED = "malformed-content", "Some of the page's drawing instructions are malformed, and were skipped."
    RECOVERED = "recovered-text", "The text was read by a second parser, and could not be checked for hidden words."
    NO_CONTENT = "no-content-left", "Nothing of the page's content could be read."


class Leftover(Reason):
    """Where words survive that were removed from the page under a bar."""

    BOOKMARK = "left-in-bookmark", "The words under a bar were removed, but a bookmark still has them."
    TITLE = "left-in-title", "The words under a bar were removed, but the title or subject still has them."
    TAG = "left-in-tag", "The words under a bar were removed, but a tag for screen readers still has them."
    COMMENT = "left-in-comment", "The words under a bar were removed, but a comment still has them."
    LINK = "left-in-link", "The words under a bar were removed, but their link is still there."


class EarlierSaves(Reason):
    """What was found in the earlier saves that a PDF still holds."""

    LOST_TEXT = "text-in-earlier-save", "An earlier save in the file holds text that the document no longer shows."
    PICTURES = "earlier-pictures-unread", "Later saves replaced many pictures, and only some were searched for text."
    FAILED = (
        "earlier-saves-unchecked",
        "The file's earlier saves could not be searched, so properties, comments and unseen text are withheld.",
    )


class UnreadPdfPart(Reason):
    """What a PDF holds besides its pages."""

    XFA_FORM = "xfa-form", "The file holds a form in Adobe's XML format (XFA), which was not read."
    STATIC_XFA_FORM = (
        "static-xfa-form",
        "The form's pages were read, and a second copy of it in XML was not.",
    )
    SETTINGS = "pdf-settings-attachment", "A program's own attached file, such as its settings, was not read."


class Annotated(Reason):
    """Why an annotation's text has its kind or its layer."""

    COMMENT = "page-comment", "It is a comment on the page."


class PictureFile(Reason):
    """What a picture file holds that is not read."""

    ANIMATION = "animation-frames", "The picture is an animation, of which only the first frame was read."
