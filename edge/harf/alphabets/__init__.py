"""The signs that a model reads, and how typed text is spelled with them."""
