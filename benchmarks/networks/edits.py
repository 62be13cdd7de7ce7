"""Light, skin and henna, edited onto a frame by other means than training uses."""

from collections.abc import Callable
from functools import partial

from benchmarks.classroom import light, skin
from benchmarks.networks.frames import Sample
from harf.core.arrays import Image


def _toned(tone: str, sample: Sample) -> Image:
    return skin.dyed(sample.pixels, sample.mask, skin.gains_to(tone, sample.pixels, sample.mask))


def _whole(change: Callable[[Image], Image]) -> Callable[[Sample], Image]:
    return lambda sample: change(sample.pixels)


EDITS: dict[str, tuple[Callable[[Sample], Image], float]] = {
    "clean": (lambda sample: sample.pixels, 0),
    "dim, with dark skin": (_whole(lambda pixels: light.exposed(light.dark_skin(pixels), 0.5)), 6),
    "back-lit": (lambda sample: light.against_window(sample.pixels, ~sample.mask), 3),
    "glare": (_whole(light.glare), 3),
    "a blue cast": (_whole(light.blue), 3),
    "an orange cast": (_whole(light.orange), 3),
    "grey": (_whole(light.grey), 3),
    "henna in a lattice": (lambda sample: skin.hennaed(sample.pixels, sample.mask, sample.region), 3),
    **{f"{tone} skin": (partial(_toned, tone), 3) for tone in skin.TONES},
}
"""Each with its sensor noise, in levels."""
