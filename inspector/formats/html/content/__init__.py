"""Which blocks are the main content of a page, and which are boilerplate."""
