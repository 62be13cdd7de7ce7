"""The palm network: where hands may be in a part of the frame."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.regions import Region, angle_of
from harf.models.runtime import Network
from harf.recognition.hands.anchors import merge_anchors
from harf.recognition.hands.crops import lit_crop

_ANCHOR_LAYERS = ((8, 2), (16, 6))  # stride in input pixels, anchors a cell
PALMS_A_CROP = 2.6
_MOST_PALMS = 8
_LEAST_LOGIT = math.log(0.3 / 0.7)  # lenient, since the landmark network checks each palm


class Palm(NamedTuple):
    region: Region
    """The crop that should hold the whole hand."""
    score: float


class PalmFinder:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._side = network.input_shape[0]
        self._anchors = anchor_centres(self._side)

    def network_input(self, pixels: Image, window: Region) -> Image:
        return lit_crop(pixels, window, self._side, cv2.BORDER_CONSTANT)

    def find(self, pixels: Image, window: Region) -> list[Palm]:
        """The palms in `window`, surest first."""
        outputs = self.network.run(self.network_input(pixels, window))
        logits = outputs["logits"].ravel()
        hits = np.flatnonzero(logits > _LEAST_LOGIT)
        if not len(hits):
            return []
        hits = hits[np.argsort(-logits[hits])]
        scores = 1 / (1 + np.exp(-logits[hits]))
        boxes = outputs["boxes"][hits].reshape(-1, 9, 2)  # centre, size, then seven keypoints
        matrix = window.to_frame(self._side)
        sizes = boxes[:, 1].max(axis=1) * window.size / self._side
        points = (boxes[:, [0, 2, 4]] + self._anchors[hits, None]) @ matrix[:, :2].T + matrix[:, 2]
        return [_palm(*merged) for merged in merge_anchors(points, sizes, scores, _MOST_PALMS)]


def _palm(points: list[list[float]], size: float, score: float) -> Palm:
    (x, y), wrist, knuckle = points
    angle = angle_of(knuckle[0] - wrist[0], knuckle[1] - wrist[1])
    # The box holds the palm alone: move toward the fingers and widen, as the networks were trained.
    region = Region(
        x + size / 2 * math.sin(angle), y - size / 2 * math.cos(angle), PALMS_A_CROP * size, angle
    )
    return Palm(region, score)


def anchor_centres(side: int) -> Floats:
    layers = []
    for stride, count in _ANCHOR_LAYERS:
        steps = np.arange(stride / 2, side, stride)
        layers.append(np.repeat(np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2), count, axis=0))
    return np.concatenate(layers)
