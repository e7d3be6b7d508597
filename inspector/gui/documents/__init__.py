"""The window's tabs. Each has its own session and panes, and shows a document, a folder or the start page."""
