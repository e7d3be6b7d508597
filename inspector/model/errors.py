"""The errors that leave the package. Each names its cause and carries a remedy."""

from __future__ import annotations

from inspector.model.document import ExtractedDocument, Failure


class DocumentExtractionError(Exception):
    """The base of all errors. `code` is the error code in the JSON."""

    code = "unreadable"
    remedy = "Get a fresh copy of the file."
    limit: str | None = None  # The name, in `Limits`, of the limit that was passed.

    def __init__(self, message: str, remedy: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy or self.remedy

    @property
    def failure(self) -> Failure:
        """The error as a document records it."""
        return Failure(self.code, self.message, self.remedy, self.limit)


class FileValidationError(DocumentExtractionError):
    """The path does not lead to a file that can be read."""

    remedy = "Check the path and the file's permissions."


class TemporaryFolderError(FileValidationError):
    """The temporary folder is full, or there is none. The file is not at fault."""

    remedy = "Make room there, or name another folder in the variable TMPDIR."


class UnsupportedDocumentFormatError(DocumentExtractionError):
    code = "unsupported"
    remedy = "Save it as PDF, DOCX or text, and open that."


class DocumentReadError(DocumentExtractionError):
    """The file is of a known kind, but its parser failed."""


class EncryptedDocumentError(DocumentExtractionError):
    code = "encrypted"
    remedy = "Give its password with --password or INSPECTOR_PASSWORD."


class DocumentLimitError(DocumentExtractionError):
    code = "limit"
    remedy = "Raise the limit if you trust the file."


class EmptyDocumentError(DocumentExtractionError):
    """The file opened but gave no text. `document` has its pages and warnings."""

    code = "empty"
    remedy = "See the document's warnings for the reason."

    def __init__(self, document: ExtractedDocument) -> None:
        super().__init__(f"{document.metadata.original_name} has no text.")
        self.document = document

    def __reduce__(self) -> tuple[type[EmptyDocumentError], tuple[ExtractedDocument]]:
        return type(self), (self.document,)


class ExtractionCancelledError(DocumentExtractionError):
    """The caller cancelled the work."""

    remedy = "Open the file again."

    def __init__(self, message: str = "Cancelled.", remedy: str | None = None) -> None:
        super().__init__(message, remedy)
