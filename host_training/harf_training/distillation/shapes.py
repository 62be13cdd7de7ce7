"""The sizes that a student can have: Google's lite networks at fewer pixels, or with fewer blocks."""

from dataclasses import replace
from typing import NamedTuple

from harf_training.distillation.originals import ORIGINALS
from harf_training.distillation.reading import read_original
from harf_training.distillation.replay import Replay


class Shape(NamedTuple):
    network: str
    side: int
    bypasses: dict[int, int] | None = None
    """From the last tensor of each run of blocks that is left out, to the tensor that went into it."""


SHAPES = {
    "landmarks-128": Shape("landmarks", 128),
    "landmarks-96": Shape("landmarks", 96),
    "landmarks-128-shallow": Shape("landmarks", 128, {115: 111, 133: 129, 144: 140, 159: 151}),
    "palm": Shape("palm", 160),
    "palm-shallow": Shape("palm", 160, {134: 126, 152: 144, 169: 165, 188: 184, 233: 229}),
    "palm-shallowest": Shape(
        "palm", 160, {134: 122, 152: 144, 169: 161, 188: 176, 205: 201, 217: 209, 233: 229}
    ),
}


def untrained(shape: Shape) -> Replay:
    original = read_original(ORIGINALS[shape.network])
    if "points" in original.outputs:
        for index in original.maker(original.outputs["points"]).inputs[1:]:
            original.constants[index] = original.constants[index] * shape.side / original.side
    return replace(original.bypassed(shape.bypasses or {}), side=shape.side)
