"""Why a file's characters may not be the ones that its author wrote."""

from inspector.model.reasons import Reason


class EncodingDoubt(Reason):
    GUESSED = "guessed-encoding", "The file does not name its encoding, and holds too little to be sure of it."
    MOSTLY_UTF8 = "mostly-utf-8", "Nearly all of the file is valid UTF-8, which is probably its real encoding."
    STRAY_BYTES = "stray-bytes", "A few bytes of the file are not valid in its encoding."
