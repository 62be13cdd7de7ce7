"""The parts that every sign classifier is trained with, and Harf's own architectures."""
