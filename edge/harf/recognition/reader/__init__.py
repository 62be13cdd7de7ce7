"""From each frame's probabilities to letters and words. Plain logic over timed values."""
