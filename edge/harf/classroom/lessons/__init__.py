"""The course, and each pupil's way through it. Time is counted in sittings, since a board has no clock."""
