import cv2
import pytest

from harf.drawing.animation import Animation
from harf.media.writing import write_video
from tests.media.making import quarters


@pytest.fixture(scope="session")
def clip(tmp_path_factory, poses):
    """Two seconds of the drawn hand on the move: 50 frames of 160 by 120."""
    path = tmp_path_factory.mktemp("clip") / "clip.avi"
    frames = Animation([tuple("مدرسة")], poses, letters_per_second=2).frames(25, (160, 120))
    write_video(path, list(frames)[15:65], 25, (160, 120))
    return path


@pytest.fixture(scope="session")
def card(tmp_path_factory):
    """The four coloured quarters, as a PNG."""
    path = tmp_path_factory.mktemp("card") / "card.png"
    cv2.imwrite(str(path), quarters())
    return path
