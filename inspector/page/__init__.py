"""The engine for anything with pages: verdicts, OCR merging and layout. It imports no parser and no format."""
