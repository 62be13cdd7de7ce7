"""The real networks must read what is drawn. These results are synthetic."""

from harf.core.events import Letter
from harf.drawing.animation import Animation
from harf.drawing.picture import SKIN_TONES, Look
from harf.recognition.recogniser import Recogniser
from tests.kiosk.rig import model


def read(frames):
    return [event for event in Recogniser(model()).read(frames) if isinstance(event, Letter)]


def test_every_sign_is_found_and_read_during_its_hold(poses):
    animation = Animation([[sign] for sign in poses], poses)
    letters = read(animation.frames(15))
    assert [letter.letter for letter in letters] == list(poses)
    for letter, hold in zip(letters, animation.holds, strict=True):
        assert hold.start - 0.2 < letter.start < hold.end


def test_a_dark_left_hand_is_read_nearly_as_well(poses):
    look = Look(left=True, skin=SKIN_TONES[-1])
    frames = {sign: Animation([[sign]], poses).frames(15, look=look) for sign in poses}
    misread = [sign for sign in poses if [letter.letter for letter in read(frames[sign])] != [sign]]
    assert len(misread) <= 2, misread


def test_double_letters_are_read_twice(poses):
    letters = read(Animation(["الليل", "ممتاز"], poses).frames())
    assert "".join(letter.letter for letter in letters) == "الليلممتاز"
