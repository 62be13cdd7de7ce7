"""What a hint should say, and whether its finger can be seen: both told apart from the code that gives it."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from harf.classroom.alphabet import Alphabet
from harf.core.hand import FINGERS
from harf.web import drawings

PLAIN_SHARE = 0.005
"""Of a drawing, that a marked finger must cover: a patch of 15 by 15 pixels on an 800x480 screen."""
_INSET = 0.4  # the page lays the small picture of the other side over a lower corner

# The signs whose fingers are each plainly out or in, from thumb to little finger. Model-labelled.
_UPRIGHT = {
    "ب": "01000",
    "ت": "01100",
    "ث": "01110",
    "ك": "01111",
    "ل": "11000",
    "م": "00001",
    "ي": "10001",
    "ال": "11100",
    "لا": "01001",
    "ص": "00000",
    "ض": "10000",
}
_SIDEWAYS = {"ا": "10000", "ع": "01100", "غ": "11100"}
CASES = _TURNED, _FEW, _MOST = "only turned", "1 or 2 fingers", "4 or 5 fingers"


class Fair(NamedTuple):
    case: str
    hints: list[str]


def fair_hints(made: str, asked: str) -> Fair | None:
    """None where there is no one plain answer."""
    shapes = _UPRIGHT | _SIDEWAYS
    if made not in shapes or asked not in shapes:
        return None
    fingers = [name for name, a, b in zip(FINGERS, shapes[made], shapes[asked], strict=True) if a != b]
    if len(fingers) >= 4:
        return Fair(_MOST, ["whole_hand"])
    if (made in _SIDEWAYS) != (asked in _SIDEWAYS):
        return None if fingers else Fair(_TURNED, ["turned"])
    return Fair(_FEW, fingers) if len(fingers) in (1, 2) else None


def marked_shares(alphabet: Alphabet) -> dict[tuple[str, str, drawings.Viewpoint], float]:
    """For every drawing that the page can show with a hint, how much of it has the mark's yellow."""
    views = [drawings.Viewpoint(*choice) for choice in product((False, True), repeat=2)]
    return {
        (sign, finger, view): _yellow_share(
            drawings.still(alphabet, sign, view, finger, drawings.SIZES[-1]), view.left_handed
        )
        for sign, finger, view in product(alphabet.poses, FINGERS, views)
    }


def _yellow_share(jpeg: bytes, left_handed: bool) -> float:
    hsv = cv2.cvtColor(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR), cv2.COLOR_BGR2HSV)
    is_yellow = cv2.inRange(hsv, (17, 130, 120), (30, 255, 255)) > 0
    corner = round(_INSET * len(is_yellow))
    is_yellow[-corner:, np.s_[-corner:] if left_handed else np.s_[:corner]] = False
    return float(is_yellow.mean())
