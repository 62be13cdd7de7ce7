"""The values and failures that every other package shares. It imports none of them."""
