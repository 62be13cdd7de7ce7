"""Advice about the picture, and the teacher's camera check, measured on real clips."""
