"""Training a sign classifier, and Harf's own architectures."""
