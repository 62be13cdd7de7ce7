"""The architectures of the four published systems."""
