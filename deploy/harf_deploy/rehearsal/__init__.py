"""Rehearsing an installation with no board: Debian stands in for Raspberry Pi OS."""
