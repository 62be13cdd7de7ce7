"""Trained models to checked bundles."""
