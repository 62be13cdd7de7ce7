"""Classifier inputs with their answers. Large sets stay on disk and are read a batch at a time."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from harf.core.arrays import Floats
from harf.core.errors import InputError

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class StoredRows:
    """Chosen rows of a `.npy` file."""

    path: Path
    rows: Floats

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Any) -> Floats:
        # Mapped afresh each time, so that what has been read does not stay in this process's memory.
        return np.array(np.load(self.path, mmap_mode="r")[self.rows[chosen]])


Rows = Floats | StoredRows


@dataclass(frozen=True, eq=False)
class Examples:
    inputs: Rows
    targets: Floats
    """Places among the signs; "no sign" comes after the last."""
    missed: Floats = field(default_factory=lambda: np.zeros(0, int))
    """The targets of further examples in which no hand was found."""

    def __len__(self) -> int:
        return len(self.targets)

    def select(self, rows: Floats) -> "Examples":
        inputs = self.inputs
        chosen = (
            StoredRows(inputs.path, inputs.rows[rows]) if isinstance(inputs, StoredRows) else inputs[rows]
        )
        return Examples(chosen, self.targets[rows])

    def sample(self, count: int) -> "Examples":
        """At most `count`, evenly spread."""
        return self.select(np.linspace(0, len(self) - 1, min(count, len(self))).astype(int))


def check_found(training: Examples, signs: Sequence[str]) -> None:
    if unseen := [sign for place, sign in enumerate(signs) if place not in training.targets]:
        raise InputError(f'No hand was found in any training picture of "{unseen[0]}"; add clearer ones.')
    if len(training.missed):
        log.info("No hand was found in %d training pictures, which are left out.", len(training.missed))


def batches(inputs: Rows, size: int = 128) -> Iterator[Floats]:
    return (inputs[start : start + size] for start in range(0, len(inputs), size))


def each_row(inputs: Rows) -> Iterator[Floats]:
    return (row for batch in batches(inputs) for row in batch)


def store_rows(path: Path, rows: Iterable[Floats]) -> StoredRows:
    count, header = 0, {"descr": "<f4", "fortran_order": False, "shape": (0,)}
    with path.open("wb") as file:
        for count, row in enumerate(rows, 1):
            header.update(descr=row.dtype.str, shape=(count, *row.shape))
            if count == 1:
                np.lib.format.write_array_header_1_0(file, header)
            file.write(row.tobytes())
        # NumPy pads the header so that the count can grow in place.
        file.seek(0)
        np.lib.format.write_array_header_1_0(file, header)
    return StoredRows(path, np.arange(count))
