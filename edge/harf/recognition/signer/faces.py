"""The face network: where heads are and how large. It cannot tell one person from another."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.core.regions import Region, angle_of
from harf.models.runtime import Network
from harf.recognition.hands.anchors import merge_anchors
from harf.recognition.hands.crops import lit_crop

_STRIDE = 4  # input pixels between anchors
_LEAST_SCORE = 0.4
_MOST_FACES = 6


class Face(NamedTuple):
    region: Region
    """From brow to chin, turned as the line of the eyes is."""
    score: float


class FaceFinder:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._side = network.input_shape[0]
        steps = np.arange(_STRIDE / 2, self._side, _STRIDE)
        self._anchors = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)

    def find(self, pixels: Image, least_score: float = _LEAST_SCORE) -> list[Face]:
        """Surest first."""
        height, width = pixels.shape[:2]
        window = Region(width / 2, height / 2, max(width, height))
        picture = lit_crop(pixels, window, self._side, cv2.BORDER_CONSTANT)
        outputs = self._network.run(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB) / np.float32(127.5) - 1)
        logits = outputs["Identity_1"].ravel()
        hits = np.flatnonzero(logits > math.log(least_score / (1 - least_score)))
        hits = hits[np.argsort(-logits[hits])]
        scores = 1 / (1 + np.exp(-logits[hits]))
        boxes = outputs["Identity"][hits].reshape(-1, 8, 2)  # centre, size, the eyes, and four more points
        matrix = window.to_frame(self._side)
        sizes = boxes[:, 1].max(axis=1) * window.size / self._side
        points = (boxes[:, [0, 2, 3]] + self._anchors[hits, None]) @ matrix[:, :2].T + matrix[:, 2]
        faces = []
        for ((x, y), right_eye, left_eye), size, score in merge_anchors(points, sizes, scores, _MOST_FACES):
            across = left_eye[0] - right_eye[0], left_eye[1] - right_eye[1]
            faces.append(Face(Region(x, y, size, angle_of(across[1], -across[0])), score))
        return faces
