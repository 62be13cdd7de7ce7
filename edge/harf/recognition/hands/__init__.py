"""The two hand networks, and the crops that they are given."""
