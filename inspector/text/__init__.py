"""Scripts, words, sentences, hyphenation, word lists and languages: what is true of text in any format."""
