"""`make papers`: trains the published systems and our own, and writes the table in docs/papers.md."""
