"""Examples made on every core, while the network trains."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf_training.distillation.pack import Pack

Answers = dict[str, Floats]
Batch = tuple[Image, Answers]
Maker = Callable[[Pack, int, Random], Batch]

_worker: dict[str, Any] = {}


@contextmanager
def batches(
    make: Maker, pack: Path, shape: tuple[int, ...], *, seed: str, workers: int
) -> Iterator[Iterator[Batch]]:
    """Endless, and the same for a seed with any number of workers. `shape` is that of a batch's pictures."""
    Pack(pack)  # a worker could only say that it broke
    context, slots = multiprocessing.get_context("spawn"), 2 * workers
    # Pictures come back through shared memory: a pipe would be slower than making them.
    memory = context.RawArray("B", slots * int(np.prod(shape)))
    pictures = np.frombuffer(memory, np.uint8).reshape(slots, *shape)
    pool = ProcessPoolExecutor(workers, context, _start, (pack, memory, pictures.shape))
    jobs = (pool.submit(_fill, make, number % slots, f"{seed} {number}") for number in count())
    pending = deque(next(jobs) for _ in range(slots))

    def stream() -> Iterator[Batch]:
        for number in count():
            answers = pending.popleft().result()
            batch = pictures[number % slots].copy(), answers
            pending.append(next(jobs))
            yield batch

    try:
        yield stream()
    finally:
        pool.shutdown(cancel_futures=True)


def echoed(
    stream: Iterator[Batch], mirror_answers: Callable[[Answers], Answers], delay: int = 16
) -> Iterator[Batch]:
    """Each batch comes again later, in a mirror, since a GPU takes them faster than they are made."""
    waiting: deque[Batch] = deque()
    for batch in stream:
        yield batch
        waiting.append(batch)
        if len(waiting) > delay:
            pictures, answers = waiting.popleft()
            rows = pictures.reshape(-1, *pictures.shape[2:])
            yield cv2.flip(rows, 1).reshape(pictures.shape), mirror_answers(answers)


def _start(pack: Path, memory: Any, shape: tuple[int, ...]) -> None:
    cv2.setNumThreads(1)
    _worker.update(pack=Pack(pack), pictures=np.frombuffer(memory, np.uint8).reshape(shape))


def _fill(make: Maker, slot: int, seed: str) -> Answers:
    pictures = _worker["pictures"][slot]
    pictures[:], answers = make(_worker["pack"], len(pictures), Random(seed))
    return answers
