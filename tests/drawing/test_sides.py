import cv2
import numpy as np
import pytest

from harf.core.poses import from_behind
from harf.drawing import painting
from harf.drawing.picture import Look, draw_hand
from harf.drawing.sides import clear_side
from tests.kiosk.rig import bundle

POSES = bundle().poses


def thumb_pixels(pose, side):
    seen = from_behind(pose) if side == "own" else pose
    plain, marked = (
        draw_hand(seen, (200, 200), look=Look(highlight=fingers)) for fingers in ((), ("thumb",))
    )
    return np.count_nonzero(cv2.absdiff(plain, marked).max(axis=2) > 40)


@pytest.fixture
def opaque(monkeypatch):
    """A marked finger that is hidden would otherwise show through the hand."""
    monkeypatch.setattr(painting, "_show_through", lambda *_: None)


def test_every_letters_default_view_shows_its_thumb(opaque):
    seen = {sign: thumb_pixels(pose, clear_side(pose)) for sign, pose in POSES.items()}
    assert {sign: count for sign, count in seen.items() if count < 150} == {}
    assert thumb_pixels(POSES["ح"], "mirror") < 150 > thumb_pixels(POSES["ب"], "own")


def test_a_letter_is_shown_as_in_a_mirror_wherever_that_will_do():
    assert [sign for sign, pose in POSES.items() if clear_side(pose) == "own"] == ["ح", "ع"]
