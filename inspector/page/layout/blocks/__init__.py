"""Groups lines into paragraphs, classifies those, and turns them into runs."""
