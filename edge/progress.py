"""The progress bar of every slow step."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress_bar(steps: Iterable[Any] | None, label: str, **options: Any) -> tqdm:
    """Shown on a terminal once a step has lasted a second, and never written to a log."""
    return tqdm(steps, label, delay=1, leave=False, disable=None, **options)
