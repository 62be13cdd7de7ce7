"""`harf bench`: latency on the machine that it runs on. docs/speed.md gives the method."""
