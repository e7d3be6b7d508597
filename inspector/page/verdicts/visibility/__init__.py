"""Text that is stored but cannot be seen. These modules measure facts, and `checks.visibility` judges them."""
