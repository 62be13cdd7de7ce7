"""Frames to letters: find the signer, measure the hand, score the signs, read them over time."""
