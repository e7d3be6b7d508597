"""Gives other programs the right text: an invisible layer on the print, and right maps for fonts."""
