"""The default architecture: a classifier of hand landmarks."""
