"""The two hand networks alone, on frames of the tune signers."""
