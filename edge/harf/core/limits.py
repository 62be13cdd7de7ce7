"""Limits on the pictures in files."""

MAX_PIXELS = 65 * 10**6
MAX_PHOTO_BYTES = 200 * 2**20
