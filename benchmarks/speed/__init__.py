"""`make bench` and `make timings`."""
