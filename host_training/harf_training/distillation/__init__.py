"""Harf's own hand networks: Google's, shrunk and retrained on spoiled pictures."""
