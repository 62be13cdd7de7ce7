"""The programs behind each published figure. They run from a checkout, through `make`."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
