"""What is asked of a PDF as a whole: its properties, its outline and the state that it is in."""
