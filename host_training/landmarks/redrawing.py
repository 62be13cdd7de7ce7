"""Training poses drawn from other viewpoints and read back by the real networks.

Turning a pose's points shows where its joints would be. This shows where the landmark network believes that
they are, which differs most for hidden fingers and for signs that point at the camera.
"""

from collections.abc import Callable

import cv2
import numpy as np
from tqdm import tqdm

from edge.arrays import Floats, Image
from edge.classifying.landmarks import normalise
from edge.drawing.picture import SKIN_TONES, Look, draw_hand
from edge.tracking.hand import Hand
from host_training.landmarks.hands import Hands
from host_training.landmarks.variations import turn

_TURNS = (0.55, 0.2, 0.12)
_SIZE = (224, 224)


def redraw(
    poses: Floats, targets: Floats, find: Callable[[Image], Hand | None], generator: np.random.Generator
) -> Hands:
    turned = turn(poses, generator.normal(0, _TURNS, (len(poses), 3)))
    hands = [
        find(_draw(pose, generator)) for pose in tqdm(turned, "drawing", delay=2, leave=False, disable=None)
    ]
    found = np.array([hand is not None for hand in hands], bool)
    read_back = np.array([hand.right_pose for hand in hands if hand], np.float32).reshape(-1, 21, 3)
    return Hands(normalise(read_back), targets[found], targets[:0])


def _draw(pose: Floats, generator: np.random.Generator) -> Image:
    look = Look(skin=SKIN_TONES[generator.integers(len(SKIN_TONES))], left=generator.random() < 0.5)
    backdrop = cv2.resize(generator.integers(256, size=(2, 2, 3), dtype=np.uint8), _SIZE)
    return draw_hand(pose, _SIZE, look=look, background=backdrop)
