"""Finding the signer's hand and following it."""
