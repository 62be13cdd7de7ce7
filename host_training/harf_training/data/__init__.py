"""Labelled examples: reading them as people keep them, naming their signs, and splitting them."""
