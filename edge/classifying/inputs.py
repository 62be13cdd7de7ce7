"""Each kind of classifier input, made the same way for training and on the device."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from edge.arrays import Floats, Image
from edge.classifying.landmarks import hand_input
from edge.tracking.hand import Hand


class InputReader(NamedTuple):
    read: Callable[[Image, Hand | None], Floats | None]
    needs_hand: bool


def input_reader(options: Mapping[str, Any]) -> InputReader:
    """`options` is the manifest's `input`."""
    return InputReader(lambda _, hand: hand_input(hand) if hand else None, needs_hand=True)
