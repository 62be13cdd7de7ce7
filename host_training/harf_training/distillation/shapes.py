"""The sizes that a student can have: Google's lite networks at fewer pixels."""

from dataclasses import replace
from random import Random

from harf_training.distillation.crops import make_crops
from harf_training.distillation.originals import ORIGINALS
from harf_training.distillation.pack import Pack
from harf_training.distillation.reading import read_original
from harf_training.distillation.replay import Replay
from harf_training.distillation.shrinking import matched
from harf_training.distillation.slimming import remove_dead_channels

SHAPES = ("landmarks-128", "landmarks-112", "landmarks-96", "palm-96")
"""Each is a network, and the side of its pictures."""
_KERNEL = 3  # this many pixels of a half-sized picture span the original's five


def untrained(shape: str, pack: Pack, pictures: int = 400) -> Replay:
    name, side = shape.split("-")
    original = read_original(ORIGINALS[name])
    if name == "palm":  # it knows palms of every size but the smallest already
        return replace(original, side=int(side))
    remove_dead_channels(original)
    for index in original.maker(original.outputs["points"]).inputs[1:]:
        original.constants[index] = original.constants[index] * int(side) / original.side
    kernels = (step.inputs[1] for step in original.steps if step.name == "DEPTHWISE_CONV_2D")
    narrow = {index: original.constants[index][:, :_KERNEL, :_KERNEL] for index in kernels}
    student = replace(original.with_weights(narrow), side=int(side))
    return matched(student, original, make_crops(pack, pictures, Random(0))[0])
