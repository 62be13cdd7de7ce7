"""Advice about the picture, from drawn pictures and made-up readings."""

import cv2
import numpy as np
import pytest

from harf.core.company import NOBODY, Company
from harf.core.events import Letter, Unsure
from harf.core.hand import Hand
from harf.core.poses import to_unit_size
from harf.core.regions import Region
from harf.kiosk.advice import Adviser
from harf.kiosk.preview import Preview
from harf.recognition.recogniser import OPEN_READING, Prompt, Reading
from harf.recognition.signer.faces import Face
from tests.kiosk.rig import bundle
from tests.kiosk.rooms import BLACK, DARK_SKIN, SHADOW, SKIN, WHITE, room, swaying

PUPIL = Region(320, 150, 100)
LETTER, UNSURE = Letter("ب", 0, 0, 1), Unsure(0, 0, np.zeros(1))


def hand_at(x, y, length=150):
    """An open hand, by its middle."""
    points = to_unit_size(bundle().poses["ش"])[:, :2]
    points = (points - (points.min(axis=0) + points.max(axis=0)) / 2) * length / np.ptp(points, axis=0).max()
    return Hand(points + np.array([x, y]), np.zeros((21, 3)), 1, 1, np.zeros(1), Region(x, y, 1.5 * length))


class Faces:
    """Finds a face where the picture's top is red, and `unsure` ones whichever way it is turned."""

    def __init__(self):
        self.calls = self.unsure = 0

    def find(self, pixels):
        self.calls += 1
        is_red = pixels[0, pixels.shape[1] // 2].tolist() == [0, 0, 200]
        return [Face(PUPIL, 0.9)] * is_red + [Face(PUPIL, 0.5)] * self.unsure


class Watched:
    def __init__(self):
        self.faces, self.now = Faces(), 0.0
        self.adviser = Adviser(self.faces)

    def see(self, seconds, pictures=None, *, hand=None, company=NOBODY, event=None, prompt=OPEN_READING):
        """Gives each advice that was shown. `event` comes with the last frame."""
        pictures, shown, count = pictures or [room()], [], round(seconds * 10)
        for number in range(count):
            self.now += 0.1
            events = (event,) if event and number == count - 1 else ()
            reading = Reading(self.now, hand, events=events, company=company)
            self.adviser.watch(pictures[round(self.now * 10) % len(pictures)], reading, prompt)
            shown += [self.adviser.advice] * (shown[-1:] != [self.adviser.advice])
        return shown


@pytest.fixture
def watched():
    return Watched()


@pytest.mark.parametrize(
    ("advice", "seen"),
    [
        ("light", {"pictures": [room() // 5]}),
        ("light", {"pictures": [room(wall=BLACK, lamp=True)], "hand": hand_at(320, 300)}),
        ("backlit", {"pictures": swaying(wall=SHADOW, window=True, skin=SHADOW, clothes=BLACK)}),
        ("backlit", {"pictures": [room(wall=WHITE, skin=SHADOW)], "hand": hand_at(320, 150, 80)}),
        ("closer", {"hand": hand_at(320, 240, 30)}),
        ("closer", {"company": Company(Region(320, 200, 25))}),
        ("closer", {"company": Company(passed_over=(Region(60, 200, 40),))}),
        ("cut_off", {"hand": hand_at(320, 50)}),
        ("cut_off", {"hand": hand_at(630, 240)}),
        ("crowded", {"company": Company(PUPIL, (Region(420, 160, 110),))}),
        ("crowded", {"hand": hand_at(200, 240), "company": Company(PUPIL, (), (Region(230, 220, 150),))}),
    ],
)
def test_a_fault_excuses_at_once_and_is_named_once_it_has_lasted(watched, advice, seen):
    watched.faces.unsure = 2
    assert watched.see(0.7, **seen) == [None]
    assert watched.adviser.is_poor
    assert watched.see(6, **seen) == [None, advice]
    assert watched.see(2.5) == [advice, None]
    assert not watched.adviser.is_poor


@pytest.mark.parametrize(
    "seen",
    [
        {"pictures": swaying(wall=WHITE, skin=SKIN, clothes=WHITE)},
        {"pictures": swaying(wall=WHITE, skin=DARK_SKIN, clothes=BLACK)},
        {"pictures": [room(wall=WHITE, skin=DARK_SKIN)], "hand": hand_at(320, 150, 80)},
        {"pictures": swaying(wall=WHITE, skin=SKIN, clothes=BLACK, niqab=True)},
        {"pictures": swaying(wall=BLACK, skin=SKIN, clothes=BLACK)},
        {"pictures": [room(wall=SHADOW, window=True)]},
        {"hand": hand_at(320, 420)},
        {"hand": hand_at(630, 240), "prompt": Prompt(is_choosing=lambda hand, shape: True)},
        {"company": Company(PUPIL, (Region(400, 170, 70), Region(600, 150, 100)), (Region(560, 200, 150),))},
    ],
    ids=["thobe", "dark skin", "dark hand", "niqab", "dark wall", "window", "no wrist", "choice", "class"],
)
def test_a_good_picture_gets_no_advice_and_excuses_nothing(watched, seen):
    watched.faces.unsure = 2
    assert watched.see(8, **seen) == [None]
    assert not watched.adviser.is_poor


@pytest.mark.parametrize(
    ("faces", "company"), [(1, Company(PUPIL, (Region(420, 160, 100),))), (0, Company(Region(320, 200, 25)))]
)
def test_a_face_that_is_only_remembered_gets_no_advice(watched, faces, company):
    watched.faces.unsure = faces
    assert watched.see(5, company=company) == [None]
    assert watched.faces.calls == 2


def test_a_window_is_no_fault_once_someone_in_black_has_walked_away_from_it(watched):
    window = {"wall": SHADOW, "window": True}
    assert watched.see(3, swaying(**window, skin=SKIN, clothes=BLACK)) == [None]
    assert watched.see(8, [room(**window)]) == [None]


def test_sunlit_wood_across_the_room_is_not_taken_for_the_pupils_skin(watched):
    pictures = swaying(wall=SHADOW, window=True, skin=SHADOW, clothes=BLACK)
    for pixels in pictures:
        pixels[300:, :50] = SKIN
    assert watched.see(3, pictures) == [None, "backlit"]


def test_a_hand_that_is_lowered_out_of_the_picture_is_not_called_cut_off(watched):
    assert {advice for y in range(380, 560, 6) for advice in watched.see(0.1, hand=hand_at(320, y))} == {None}


def test_a_hand_that_rises_into_the_picture_is_never_excused(watched):
    for y in range(520, 300, -20):
        watched.see(0.1, hand=hand_at(320, y))
        assert not watched.adviser.is_poor


def test_a_lit_hand_settles_at_once_that_a_dark_wall_was_no_fault(watched):
    wall = room(wall=BLACK)
    assert watched.see(3, [wall]) == [None, "light"]
    with_hand = cv2.circle(wall.copy(), (320, 260), 35, SKIN, -1)
    assert watched.see(0.1, [with_hand], hand=hand_at(320, 240, 80)) == [None]
    assert not watched.adviser.is_poor


def test_advice_stays_while_its_cause_comes_and_goes(watched):
    watched.see(2, hand=hand_at(320, 50))
    for _ in range(10):
        assert watched.see(0.3) + watched.see(0.9, hand=hand_at(320, 50)) == ["cut_off"] * 2


def test_a_sign_that_ends_between_two_looks_is_still_excused(watched):
    watched.see(0.1, hand=hand_at(320, 240))
    watched.see(0.1, hand=hand_at(320, 50), event=UNSURE)
    assert watched.adviser.is_poor


def test_signs_that_are_read_keep_advice_away_until_one_is_not(watched):
    far = {"hand": hand_at(320, 240, 30)}
    for seconds in (0.5, 2, 6, 6):
        assert watched.see(seconds, event=LETTER, **far) == [None]
    assert watched.see(1, event=UNSURE, **far) == [None, "closer"]


@pytest.mark.parametrize(
    "seen", [{"hand": hand_at(320, 50)}, {"hand": hand_at(320, 240, 30), "prompt": Prompt(("ل",))}]
)
def test_letters_that_may_be_wrong_do_not_keep_advice_away(watched, seen):
    for _ in range(3):
        watched.see(1, event=LETTER, **seen)
    assert watched.adviser.advice


@pytest.mark.parametrize(
    ("quarters", "shown"), [(0, [None]), *((n, [None, "camera_turned"]) for n in (1, 2, 3))]
)
def test_a_face_that_is_not_upright_is_noticed(watched, quarters, shown):
    pictures = swaying(skin=SKIN, clothes=BLACK)
    for pixels in pictures:
        pixels[:4] = (0, 0, 200)
    assert watched.see(20, [np.rot90(pixels, quarters).copy() for pixels in pictures]) == shown


def test_faces_are_never_sought_in_a_still_room_and_seldom_where_there_are_none(watched):
    watched.see(60)
    assert watched.faces.calls == 0
    watched.see(300, swaying(skin=SKIN, clothes=BLACK))
    assert 0 < watched.faces.calls <= 40


def preview(company, *, hand_only=False):
    pixels, points = room(skin=SKIN), hand_at(150, 300).points
    jpeg = Preview(pixels, points, company, finger=None, hand_only=hand_only, captured=1).jpeg()
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


@pytest.mark.parametrize("hand_only", [False, True])
def test_the_pupil_and_a_passed_over_hand_are_marked_only_in_company(hand_only):
    alone = preview(Company(PUPIL), hand_only=hand_only)
    assert np.array_equal(alone, preview(NOBODY, hand_only=hand_only))
    marked = preview(Company(PUPIL, (), (Region(560, 200, 150),)), hand_only=hand_only)
    differs = cv2.absdiff(marked, alone).max(axis=2) > 50
    assert differs[60:110, 280:360].any()  # over the pupil's head
    assert differs[195:205, 75:85].any()  # through the other hand, mirrored
    assert not differs[:100, 500:].any()
    assert (np.abs(marked[150, 320].astype(int) - SKIN).max() > 50) == hand_only
