"""Text that is shown but not stored: words in pictures, or drawn as outlines."""
