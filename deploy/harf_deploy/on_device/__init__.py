"""Programs that run on the board, with its own Python and nothing but the standard library."""
