"""One module for each thing that a pupil can do."""
