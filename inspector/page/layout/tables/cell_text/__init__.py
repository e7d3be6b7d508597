"""Prepares lines as the text of cells: splits them, mends their broken words and takes out their leaders."""
