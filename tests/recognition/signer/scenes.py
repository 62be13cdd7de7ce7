"""Drawn hands in a room, and faces that the test dictates."""

from types import SimpleNamespace

import numpy as np

from harf.core.frame import Frame
from harf.core.regions import Region
from harf.drawing.picture import WALL, Look, Placement, draw_hand
from harf.recognition.reader.text import to_text
from harf.recognition.recogniser import Recogniser
from harf.recognition.signer.faces import Face
from tests.kiosk.rig import bundle, model

SIZE = (640, 480)
SIGNER = Placement(0.35, 0.45, 0.4)


def scene(*hands, left=False):
    picture = np.full((*SIZE[::-1], 3), WALL, np.uint8)
    for sign, placement in hands:
        pose = bundle().poses[sign] if isinstance(sign, str) else sign
        picture = draw_hand(pose, SIZE, background=picture, placement=placement, look=Look(left=left))
    return picture


def film(*shots):
    pictures = [picture for picture, seconds in shots for _ in range(round(seconds * 30))]
    return [Frame(picture, number / 30) for number, picture in enumerate(pictures)]


def seeing(*faces):
    """A face finder. Each face is x, y and size, and its score if it is not a clear one."""
    found = [Face(Region(*face[:3]), (*face, 0.9)[3]) for face in faces]
    return SimpleNamespace(find=lambda pixels, least_score=0: found)


def read(frames, *faces):
    return to_text(Recogniser(model()._replace(faces=seeing(*faces))).read(frames))
