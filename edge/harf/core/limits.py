"""Limits on pictures. They stand apart because OpenCV must be told of them before it is imported."""

MAX_PIXELS = 65 * 10**6
MAX_PHOTO_BYTES = 200 * 2**20
