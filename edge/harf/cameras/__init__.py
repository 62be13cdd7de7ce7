"""Live sources of timed frames."""
