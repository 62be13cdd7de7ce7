"""Buttons, speech and the board's health."""
