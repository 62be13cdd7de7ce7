"""The sizes that a student can have: Google's lite networks at fewer pixels, or with fewer blocks."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from harf_training.distillation import crops, windows
from harf_training.distillation.originals import ORIGINALS
from harf_training.distillation.pack import Pack
from harf_training.distillation.reading import read_original
from harf_training.distillation.replay import Replay
from harf_training.distillation.shrinking import matched
from harf_training.distillation.slimming import remove_dead_channels


class Shape(NamedTuple):
    network: str
    side: int
    bypasses: dict[int, int] | None = None
    """From the last tensor of each run of blocks that is left out, to the tensor that went into it."""
    kernel: int = 3
    """The widest depthwise kernel. Three of a half-sized picture's pixels span five of the original's."""


SHAPES = {
    "landmarks-128": Shape("landmarks", 128),
    "landmarks-112": Shape("landmarks", 112),
    "landmarks-96": Shape("landmarks", 96),
    "palm": Shape("palm", 160, {134: 122, 152: 144, 169: 161, 188: 176, 205: 201, 217: 209, 233: 229}, 5),
}


def untrained(shape: Shape, pack: Pack, pictures: int = 400) -> Replay:
    original = read_original(ORIGINALS[shape.network])
    if shape.network == "palm":
        examples = windows.make_windows(pack, pictures, Random(0))[0][..., 3:]
    else:
        examples = crops.make_crops(pack, pictures, Random(0))[0]
        remove_dead_channels(original)
        for index in original.maker(original.outputs["points"]).inputs[1:]:
            original.constants[index] = original.constants[index] * shape.side / original.side
    student = replace(original.bypassed(shape.bypasses or {}), side=shape.side)
    for step in student.steps:
        if step.name == "DEPTHWISE_CONV_2D":
            kernel = step.inputs[1]
            student.constants[kernel] = student.constants[kernel][:, : shape.kernel, : shape.kernel]
    return matched(student, original, examples)
