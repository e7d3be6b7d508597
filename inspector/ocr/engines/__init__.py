"""The recognisers themselves: PP-OCR's models and Tesseract."""
