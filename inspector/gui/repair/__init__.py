"""Save a repaired copy: of the open document, or of the selected files of a folder."""
