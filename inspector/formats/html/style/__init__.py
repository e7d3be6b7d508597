"""What an element's styles mean for how its text is drawn."""
