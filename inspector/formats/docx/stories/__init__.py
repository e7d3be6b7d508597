"""The stories beside the body: headers, footers, footnotes, endnotes and comments."""
