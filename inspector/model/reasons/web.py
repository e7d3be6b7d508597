"""Why a web page's text is furniture, why its block has its kind, and what of it was not read."""

from inspector.model.reasons import Reason


class Boilerplate(Reason):
    """A block is not part of the page's main content."""

    NAVIGATION = "site-navigation", "The text is part of the site's navigation."
    HEADER = "site-header", "The text is in the site's header."
    FOOTER = "site-footer", "The text is in the site's footer."
    SIDEBAR = "site-sidebar", "The text stands beside the main content."
    COMMENTS = "reader-comments", "The text is part of the readers' comments."
    BYLINE = "byline", "The text is a byline or a date."
    PROMOTION = "promotion", "The text is advertising or a prompt to share or subscribe."
    FORM = "site-form", "The text is part of a form on the site."
    GALLERY = "picture-gallery", "The text is part of a picture gallery."
    TEASER = "teaser", "The text is a link to another page."
    PHOTO_CAPTION = "photo-caption", "The text is a photo's caption or credit."
    OUTSIDE_CONTENT = "outside-main-content", "The text is outside the main content."
    OUTSIDE_SELECTION = "outside-selection", "The text is outside the selected elements."


class InlineFurniture(Reason):
    """An inline element is not part of the text around it."""

    PERMALINK = "permalink", "The text is a link to its own place in the page."
    EDIT_LINK = "edit-link", "The text is a link for editing the section."
    BUTTON = "web-button", "The text is the label of a button on the page."
    UNSELECTED_OPTION = "unselected-option", "The text is a choice that is not selected."
    LINE_NUMBERS = "code-line-numbers", "The text numbers the lines of a code listing."
    ICON = "icon-name", "The text is the name of an icon, which the page draws as a picture."
    ICON_CHARACTER = "icon-character", "The character stands for a picture in the page's icon font."
    SWITCH = "web-switch", "The check box opens a part of the page, and records no answer."
    ALT_TEXT = "image-alt-text", "The text is the alt text of a picture."


class HtmlStructure(Reason):
    ELEMENT = "html-element", "The block's kind comes from its HTML element."  # The detail is the tag.
    DATA_TABLE = "html-data-table", "The HTML table holds data, and is not there for layout."
    BOOK_CONTENTS = "book-contents-entry", "The chapter has no heading, and the book's table of contents names it."


class UnreadWebPart(Reason):
    EMBEDDED_FILE = "web-embedded-file", "The page embeds another file, which was not read."
    EMBEDDED_PAGE = "web-embedded-page", "The page embeds another page, which was not read."
    PICTURE = "web-unsaved-picture", "The page's pictures are not saved with it, so they were not checked for text."
    STREAMING_SCRIPT = (
        "web-unsaved-script",
        "The page's content is hidden until a script shows it. That script is missing, so no reader may have seen it.",
    )
    STYLE_SHEET = (
        "web-unsaved-style-sheet",
        "Linked style sheets were not loaded, so text that only they hide or black out counts as visible.",
    )


class GarbledWebText(Reason):
    PRIVATE_USE = "web-private-use", "The text has private-use characters, which mean nothing without the page's font."
