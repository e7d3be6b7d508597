"""What MuPDF gets wrong or leaves out, put right before a page is judged."""
