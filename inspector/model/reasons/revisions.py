"""Why a text counts as changed, withdrawn or commented on. The detail of a tracked change is its author."""

from inspector.model.reasons import Reason


class Revision(Reason):
    INSERTED = "tracked-insertion", "The text is a tracked insertion."
    DELETED = "tracked-deletion", "The text is a tracked deletion."
    STRUCK_OUT = "struck-out", "The text is struck through."
    MOVED_FROM = "tracked-move-from", "The text was moved away from here as a tracked change."
    MOVED_TO = "tracked-move-to", "The text was moved here as a tracked change."


class CommentAnchor(Reason):
    COMMENTED = "commented", "A comment is about this text."
