"""Reasons about attachments, archives and mail."""

from inspector.model.reasons import Reason


class UnreadAttachment(Reason):
    """Why an attachment was not read. The detail is its name."""

    UNSUPPORTED = "attachment-unsupported", "An attachment is in a format that is not read."
    ENCRYPTED = "attachment-encrypted", "An attachment is locked."
    UNREADABLE = "attachment-unreadable", "An attachment could not be read."
    LIMIT = "attachment-past-limit", "An attachment was not read."
    TOO_MANY = "too-many-attachments", "Further attachments were neither listed nor read."
    NOT_UNPACKED = "attachments-not-unpacked", "The attachments could not be unpacked."
    NOT_ASKED_FOR = "attachment-not-asked-for", "An attachment was listed, but not read."
    SIGNATURE = "signature-not-verified", "A digital signature was not verified."


class MailPart(Reason):
    """What a block is to a message, or what is wrong with a message."""

    SUBJECT = "mail-subject", "The text is the subject of a message."
    ENCRYPTED = "mail-encrypted", "The message is encrypted for its recipient, so its body was not read."
    OTHER_ITEM = (
        "outlook-item-fields",
        "The item is no message, and its fields, such as a place or a number, were not read.",
    )
    CUT_SHORT = "mail-cut-short", "The message is cut short, or the boundaries of its parts are damaged."
    DAMAGED_BODY = "mail-damaged-body", "A body of the message is damaged, so text may be lost."
    REMOTE_PICTURES = "mail-remote-pictures", "The message shows only pictures from a server, which were not loaded."
