"""Lessons, and what the teacher keeps: plain logic over readings, with no camera or web server."""
