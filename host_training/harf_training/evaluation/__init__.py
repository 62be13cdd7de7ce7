"""Scores, reports and tests of significance."""
