"""The window's view of a whole folder."""

from inspector.gui.folder.view import DocumentRequest, FolderView

__all__ = ["DocumentRequest", "FolderView"]
