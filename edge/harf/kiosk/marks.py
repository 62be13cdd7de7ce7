"""What is drawn on the live picture. Each mark has a shape of its own, as well as a colour."""

import math

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.company import Company
from harf.core.hand import FINGERS, WRIST
from harf.core.regions import Region

_Colour = tuple[int, int, int]

_BONE, _EDGE, _JOINT, _MARKED = (255, 255, 255), (70, 45, 20), (150, 200, 30), (30, 130, 255)
_PASSED_OVER = (205, 205, 205)
_PALM = [WRIST, *(joints[0] for joints in FINGERS.values()), WRIST]
_FACE_RING, _HAND_RING = 0.75, 0.3  # radii, by the region's size
_CIRCLE = np.array([(math.cos(angle), math.sin(angle)) for angle in np.linspace(0, math.tau, 25)])
_LEAST_STROKE, _STROKES_A_PICTURE = 2, 130


def outline_hand(picture: Image, points: Floats, marked: str | None) -> None:
    width = int(np.clip(np.ptp(points, axis=0).max() / 60, 1, 4))
    joints = np.rint(points).astype(np.int32)
    lines = [joints[_PALM], *(joints[list(finger)] for finger in FINGERS.values())]
    cv2.polylines(picture, lines, False, _EDGE, width + 2)
    cv2.polylines(picture, lines, False, _BONE, width, cv2.LINE_AA)
    if marked:
        cv2.polylines(picture, [joints[list(FINGERS[marked])]], False, _MARKED, 3 * width + 2, cv2.LINE_AA)
    for finger in FINGERS.values():
        cv2.circle(picture, joints[finger[-1]].tolist(), 2 * width + 1, _JOINT, -1, cv2.LINE_AA)


def mark_company(picture: Image, company: Company, points: Floats | None, *, shows_faces: bool) -> None:
    """Strikes out hands that are not read, and ties the pupil's face to the hand that is.

    A pupil who is alone needs no mark. Where faces are not shown, a plain figure stands for each.
    """
    if not company.others and not company.passed_over:
        return
    width = max(max(picture.shape[:2]) // _STROKES_A_PICTURE, _LEAST_STROKE)
    if not shows_faces:
        for face in company.others:
            _stroke(picture, _figure(face), _PASSED_OVER, width // 2)
    for hand in company.passed_over:
        ring = _ring(hand, _HAND_RING)
        _stroke(picture, [ring, ring[[3, 15]]], _PASSED_OVER, width)
    if pupil := company.pupil:
        lines = [_ring(pupil, _FACE_RING)] if shows_faces else _figure(pupil)
        if points is not None:
            lines.append(_tie(lines[0], points[WRIST]))
        _stroke(picture, lines, _JOINT, width)


def _ring(region: Region, radius: float) -> Floats:
    return _CIRCLE * (radius * region.size) + (region.x, region.y)


def _figure(face: Region) -> list[Floats]:
    """A head, then shoulders."""
    return [_ring(face, 0.55), _ring(face._replace(y=face.y + 1.75 * face.size), 1.1)[12:]]


def _tie(ring: Floats, wrist: Floats) -> Floats:
    return np.array([ring[np.linalg.norm(ring - wrist, axis=1).argmin()], wrist])


def _stroke(picture: Image, lines: list[Floats], colour: _Colour, width: int) -> None:
    """With a dark rim, so that it shows on any wall."""
    rounded = [np.rint(line).astype(np.int32) for line in lines]
    cv2.polylines(picture, rounded, False, _EDGE, width + 4)
    cv2.polylines(picture, rounded, False, colour, width)
