"""Training poses drawn from other viewpoints and read back by the real networks.

Turning a pose's points shows where its joints would be. This shows where the landmark network believes that
they are, which differs most for hidden fingers and for signs that point at the camera.
"""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from scipy.spatial.distance import pdist

from harf.core.arrays import Floats, Image
from harf.core.hand import Hand
from harf.core.progress import progress_bar
from harf.drawing.picture import SKIN_TONES, Look, draw_hand
from harf_training.hands.augmentation import rotate
from harf_training.hands.finding import Hands, gather

_ROTATIONS = (0.65, 0.2, 0.12)
_TILTS = np.array([(0, 0, 0), (0.3, 0, 0), (-0.3, 0, 0), (0, 0.3, 0), (0, -0.3, 0)])
_SIZE = (224, 224)
_FINGER_WIDTH = 0.3  # of a normalised pose


def redraw(
    poses: Floats, targets: Floats, find: Callable[[Image], Hand | None], generator: np.random.Generator
) -> Hands:
    rotated = rotate(poses, generator.normal(0, _ROTATIONS, (len(poses), 3)))
    progress = progress_bar(rotated, "drawing")
    return gather([find(_draw(pose, generator)) for pose in progress], targets)


def clearest_view(pose: Floats, target: int, find: Callable[[Image], Hand | None], model: Any) -> Floats:
    """The slight tilt of a 3D pose whose drawing is read best and has no fingertip behind another."""
    views = rotate(np.repeat(pose[None], len(_TILTS), axis=0), _TILTS)
    hands = gather([find(draw_hand(view, _SIZE)) for view in views], np.arange(len(views)))
    if not len(hands.targets):
        return pose
    doubts = 1 - model.predict_on_batch(hands.inputs)[:, target]
    overlaps = [max(_FINGER_WIDTH - pdist(views[view, 4::4, :2]).min(), 0) for view in hands.targets]
    # A tilt must do clearly better than the pose as people show it.
    costs = doubts + 0.15 * np.array(overlaps) + 0.01 * (hands.targets > 0)
    return views[hands.targets[costs.argmin()]]


def _draw(pose: Floats, generator: np.random.Generator) -> Image:
    look = Look(skin=SKIN_TONES[generator.integers(len(SKIN_TONES))], left=generator.random() < 0.5)
    backdrop = cv2.resize(generator.integers(256, size=(2, 2, 3), dtype=np.uint8), _SIZE)
    return draw_hand(pose, _SIZE, look=look, background=backdrop)
