"""Reasons that all Office formats share."""

from inspector.model.reasons import Reason


class Graphic(Reason):
    """Why a block or run that comes from a drawing has its kind or layer."""

    CHART_LABEL = "chart-label", "The text is a chart's title or label."
    CHART_VALUES = "chart-values", "The table holds the values that a chart plots."
    SMARTART_NODE = "smartart-node", "The text is a node of a SmartArt diagram."
    SHAPE_TEXT = "shape-text", "The text belongs to a shape."
    WORDART = "wordart", "The text is WordArt."
    PICTURE = "office-picture", "The block is a picture that is stored in the file."
    DESCRIPTION = "office-picture-description", "The text is the description that the author gave a picture."


class PictureText(Reason):
    """What was found, or could not be checked, in a picture."""

    PASSAGE = "office-picture-passage", "A picture holds a passage of text."
    TRANSCRIBED = "office-picture-transcribed", "A picture holds a passage of text, and its description has the words."
    LABELS = "office-picture-labels", "A picture holds a few labels."
    COVERED = "office-picture-covered", "A shape hides writing in a picture, which the file still holds."
    READ_BY_OCR = "office-picture-recognised", "OCR read the text of a picture."
    READ_FROM_METAFILE = "metafile-text", "The text of a picture was taken from its drawing commands."
    UNREAD_LINES = "office-picture-unread-lines", "OCR could not read some lines of a picture."
    NOT_DECODED = "office-picture-not-decoded", "A picture could not be decoded, so it was not checked for text."
    WITHHELD = (
        "office-picture-withheld",
        "A picture is not shown or saved, because the part that a shape covers cannot be removed from it.",
    )
    OUT_OF_TIME = "office-pictures-out-of-time", "There was no time to check some pictures for text."


class PartDamage(Reason):
    """What is wrong with a part of a package. The detail is the part's name."""

    MISSING = "part-missing", "A part of the file is missing."
    CORRUPT = "part-corrupt", "A part of the file is corrupt."
    COMPRESSION = "part-compression", "A part of the file is packed in a way that Office does not read."
    MALFORMED_XML = "part-malformed-xml", "A part of the file is not well-formed XML."
    TOO_DEEP = "part-too-deep", "A part of the file is nested too deeply."
    ENTITIES = "part-declares-entities", "A part of the file declares XML entities, which were not expanded."
    UNLISTED_TARGET = "part-unlisted-target", "A part of the file refers to another that is not listed."


class UnreadOfficeContent(Reason):
    """What an Office file holds that is not read."""

    LINKED_PICTURE = "linked-picture", "A picture is only linked to, and was not fetched."
    EMBEDDED_OBJECT = "embedded-object", "An embedded object was not read."
    ACTIVEX_CONTROL = "activex-control", "An ActiveX control was not read."
    VIDEO = "office-video", "A video was not read."
    HANDWRITING = "handwriting", "Handwriting was not read."
    UNKNOWN_GRAPHIC = "unknown-graphic", "A graphic of an unknown kind was not read."
    UNKNOWN_ELEMENT = "unknown-element", "An element is not known, so only ordinary text inside it was read."
    UNKNOWN_SIGN = "unknown-sign", "The text holds a private-use or replacement character, whose meaning is not known."
    MACROS = "macros", "The file holds macros, which were neither run nor read."
