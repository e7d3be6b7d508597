"""Text that is stored as other characters than the page shows."""
