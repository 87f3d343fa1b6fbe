"""One line of text to one typed line and back, and the vocabulary of the format."""
