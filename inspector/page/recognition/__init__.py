"""OCR of a page, merged with the text that the page already has."""
