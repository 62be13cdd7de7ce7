"""Progress of slow steps. It is shown on a terminal, and never written to a log."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm


def progress_bar(steps: Iterable[Any] | None, label: str, *, delay: float = 1, **options: Any) -> tqdm:
    """`delay` is in seconds: a quick step needs no bar."""
    return tqdm(steps, label, delay=delay, leave=False, disable=None, **options)


@contextmanager
def busy(label: str) -> Iterator[None]:
    """A running clock, for a step that cannot say how far it is. It shows through `muted_stderr`."""
    done = threading.Event()

    def tick(clock: tqdm) -> None:
        while not done.wait(0.5):
            clock.update()

    with (
        os.fdopen(os.dup(2), "w") as terminal,
        progress_bar(None, label, delay=0, bar_format="{desc} [{elapsed}]", file=terminal) as clock,
    ):
        ticker = threading.Thread(target=tick, args=[clock], daemon=True)
        ticker.start()
        try:
            yield
        finally:
            done.set()
            ticker.join()
