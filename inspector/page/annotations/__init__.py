"""What annotations and form fields add to the text that they draw: stored values, ticks, labels and comments."""
