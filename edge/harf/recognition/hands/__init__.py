"""The hand networks, and the crops that they are given."""
