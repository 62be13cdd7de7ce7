"""Data sets, models, training and evaluation, on a host."""
