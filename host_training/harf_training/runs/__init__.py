"""Whole runs: the table of architectures, training and comparing them, and the folder of a model."""
