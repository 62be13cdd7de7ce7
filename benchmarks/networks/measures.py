"""What a bundle's networks make of one picture. Each gives counts, to be summed."""

import math
from collections import Counter
from collections.abc import Iterator
from random import Random

import numpy as np

from benchmarks.networks.frames import Sample
from harf.core.arrays import Image
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.model import Model
from harf.recognition.reader.hold import LEAST_CONFIDENCE
from harf_training.distillation.pack import Scene

HAND_SIZES = (28, 48)
"""Pixels across a hand's crop, in a search window of 160."""
_PRESENT = 0.7
_PLACES_A_ROOM = 30


def _tracked(model: Model, pixels: Image, region: Region) -> Hand:
    for _ in range(3):
        hand = model.hands.tracker.find(pixels, region)
        region = hand.region
    return hand


def read(model: Model, pixels: Image, sample: Sample, chance: Random) -> Counter[str]:
    """Tracking starts a little off the hand, and goes on from its own crops. Shift and jitter are its."""
    x, y, size, angle = sample.region
    x, y = (chance.gauss(place, 0.06 * size) for place in (x, y))
    hand = _tracked(model, pixels, Region(x, y, size * chance.uniform(0.9, 1.2), chance.gauss(angle, 0.15)))
    seen = model.hands.look_closely(pixels, hand)
    probabilities = seen and model.classifier.classify(pixels, seen)
    if hand.presence < _PRESENT or probabilities is None:
        return Counter(lost=1)
    is_right = model.classifier.signs[probabilities.argmax()] == sample.label
    again = model.hands.tracker.find(pixels, hand.region)
    shift, jitter = (
        np.linalg.norm(hand.points - other.points, axis=1).mean() * 224 / size for other in (sample, again)
    )
    return Counter(
        held=1,
        best=int(is_right),
        shift=shift,
        jitter=jitter,
        side=int((hand.rightness > 0.5) == (sample.rightness > 0.5)),
        **{"right" if is_right else "wrong": int(probabilities.max() >= LEAST_CONFIDENCE)},
    )


def search(model: Model, pixels: Image, sample: Sample, chance: Random) -> Counter[str]:
    """A hand is found when a palm leads the tracker to it."""
    counts: Counter[str] = Counter()
    for width in HAND_SIZES:
        size = sample.region.size * 160 / width
        x, y = (place + size * chance.uniform(-0.25, 0.25) for place in sample.region[:2])
        palms = [palm.region for palm in model.hands.palms.find(pixels, Region(x, y, size))]
        near = [palm for palm in palms if palm.overlaps(sample.region)]
        counts[str(width)] = any(model.hands.tracker.find(pixels, p).presence >= _PRESENT for p in near)
        counts["others"] += len(palms) - len(near)
    return counts


def false_hands(model: Model, room: Scene, chance: Random) -> Counter[str]:
    counts: Counter[str] = Counter()
    for region in _handless_places(room, chance):
        hand = model.hands.tracker.find(room.pixels, region)
        counts.update(places=1, taken=int(hand.presence >= _PRESENT))
        if hand.presence >= _PRESENT:
            kept = _tracked(model, room.pixels, hand.region)
            is_kept = kept.presence >= 0.5 and model.hands.is_hand(room.pixels, kept)
            counts["kept"] += is_kept and _is_clear(room, kept.region)
    return counts


def _handless_places(room: Scene, chance: Random) -> Iterator[Region]:
    height, width = room.pixels.shape[:2]
    for _ in range(_PLACES_A_ROOM):
        x, y, size = chance.uniform(0, width), chance.uniform(0, height), chance.uniform(0.15, 0.5) * height
        if room.decoys and chance.random() < 0.6:
            x, y, size, _ = chance.choice(room.decoys)
            x, y, size = chance.gauss(x, size / 4), chance.gauss(y, size / 4), size * chance.uniform(0.5, 1.4)
        if _is_clear(room, region := Region(x, y, size, chance.gauss(0, 0.7))):
            yield region


def _is_clear(room: Scene, region: Region) -> bool:
    return all(math.dist(hand[:2], region[:2]) > 0.45 * (hand.size + region.size) for hand in room.hands)
