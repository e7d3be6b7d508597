"""Pages for a file that has none of its own: LibreOffice prints it, and its blocks are found in the printed words."""
