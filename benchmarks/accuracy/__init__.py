"""`make evaluate`."""
