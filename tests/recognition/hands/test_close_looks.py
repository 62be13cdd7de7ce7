"""The tracker's rough hand, and the landmark network's close look at it. The hands are drawn."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.classroom.skin import hennaed
from harf.core.frame import Frame
from harf.core.hand import Look
from harf.core.regions import Region
from harf.recognition.hands.close_looks import CloseLooks
from harf.recognition.reader.hold import HoldSegmenter
from harf.recognition.reader.observation import Observation
from harf.recognition.reader.text import to_text
from harf.recognition.recogniser import Recogniser
from harf.recognition.signer.stills import StillFinder
from harf.recognition.signs.taught import sample_of
from tests.kiosk.rig import model
from tests.recognition.signer.scenes import SIGNER, film, read, scene

PICTURE = scene(("ل", SIGNER))


@cache
def tracked():
    return model().hands.tracker.find(PICTURE, StillFinder(model().hands).find(PICTURE).region)


def moved(crop_widths, joints=slice(None)):
    hand = tracked()
    points, step = hand.points.copy(), crop_widths * hand.region.size
    points[joints, 0] += step
    return replace(hand, points=points, region=hand.region.moved(step if joints == slice(None) else 0))


def play(hands, fps=30, truth=None):
    """What is given for each hand, and the times of the close looks, which see `truth` if there is one."""
    times = []

    def look_closely(time, hand, at):
        times.append(time)
        return replace(truth or hand, points=(truth or hand).points + 1, embedding=np.ones(1))

    looks = CloseLooks(SimpleNamespace(has_tracker=True, look_closely=look_closely))
    return [looks.measure(Frame(n / fps, n / fps), hand) for n, hand in enumerate(hands)], times


@pytest.mark.parametrize("fps", [8, 30, 60])
def test_a_resting_hand_is_looked_at_soon_and_then_seldom(fps):
    _, times = play([tracked()] * 4 * fps, fps)
    assert 0 < times[0] < 0.13 and times[1] < 0.4
    assert np.diff(times[-4:]) == pytest.approx(0.5, abs=0.04)


def test_a_hand_that_keeps_moving_gets_one_look():
    measured, times = play(
        [moved(0.1 * step, [4, 8]) if step % 2 else moved(0.1 * step) for step in range(60)]
    )
    assert times == [pytest.approx(0.37, abs=0.01)] and measured[-1].look is Look.UNCHECKED


def test_a_forearm_that_walks_past_is_let_go():
    looks = CloseLooks(SimpleNamespace(has_tracker=True, look_closely=lambda *_: None))
    for began in (100, 0):  # a second stream, on an earlier clock
        kept = [looks.measure(Frame(None, began + n / 30), moved(0.1 * n)) is not None for n in range(14)]
        assert kept == [True] * 13 + [False]


def test_a_look_goes_with_a_hand_that_slides():
    (*_, last), times = play([tracked()] * 3 + [moved(0.5)])
    assert len(times) == 1 and last.look is Look.CLOSE
    np.testing.assert_allclose(last.hand.points, moved(0.5).points + 1, atol=1e-3)
    np.testing.assert_allclose(last.points, moved(0.5).points, atol=1e-3)


@pytest.mark.parametrize(("by", "joints"), [(0.1, 4), (1.1, slice(None))], ids=["a thumb", "a whole crop"])
def test_a_look_does_not_stand_for_another_shape_or_another_hand(by, joints):
    measured, _ = play([tracked()] * 6 + [later := moved(by, joints)])
    assert measured[5].look is Look.CLOSE
    assert measured[6].look is Look.UNCHECKED and measured[6].hand is later


def test_fingers_that_flicker_only_for_the_tracker_do_not_break_a_hold():
    measured, times = play([tracked(), moved(0.2, 12)] * 15, truth=tracked())
    first = round(times[0] * 30)
    assert first <= 5 and min(np.diff(times)) > 0.099
    assert all(each.look is Look.CLOSE for each in measured[first:])
    assert np.ptp([each.points for each in measured[first:]], axis=0).max() < 1e-3


def test_a_look_does_not_outlast_its_stream():
    recogniser = Recogniser(model())
    frames = film((scene(), 0.3), (PICTURE, 0.6))
    for _ in range(2):
        looks = [reading.look for reading in map(recogniser.process, frames) if reading.hand]
        assert (looks[0], looks[-1]) == (Look.UNCHECKED, Look.CLOSE)
        recogniser.finish()


def test_a_look_believes_the_tracker_only_as_far_as_another_network_agrees():
    hands = model().hands
    assert tracked().is_rough and not hands.look_closely(PICTURE, tracked()).is_rough
    missed_fingers = replace(moved(0.2), region=tracked().region)
    assert not hands.look_closely(PICTURE, missed_fingers).is_rough
    wall = replace(tracked(), region=Region(550, 100, 150))
    assert hands.look_closely(PICTURE, wall) is None and not hands.is_hand(PICTURE, wall)


def test_a_tracker_that_sees_a_hand_on_a_bare_wall_is_not_believed():
    deluded = SimpleNamespace(find=lambda *_, **__: replace(tracked()))
    recogniser = Recogniser(model()._replace(hands=model().hands._replace(tracker=deluded)))
    assert recogniser.read_photo(scene()).hand is None
    frames = film((scene(), 0.3), (PICTURE, 0.6), (scene(), 1))
    hands = [recogniser.process(frame).hand for frame in frames]
    assert hands[25] and not any(hands[-10:])


@pytest.mark.parametrize(
    ("first", "then", "text"),
    [
        (Look.UNCHECKED, Look.UNCHECKED, ""),
        (Look.UNCHECKED, Look.ROUGH, "خ"),
        (Look.ROUGH, Look.CLOSE, "خ"),
        (Look.CLOSE, Look.UNCHECKED, "ح"),
    ],
)
def test_a_hold_is_judged_by_its_best_looks_and_never_by_the_tracker_alone(first, then, text):
    segmenter, events = HoldSegmenter(), []
    looks = [(first, (0.99, 0.01))] * 6 + [(then, (0.05, 0.95) if then != first else (0.99, 0.01))] * 6
    for number, (look, odds) in enumerate(looks):
        seen = Observation(number / 30, ("ح", "خ"), np.array(odds), tracked().points, look=look)
        events += segmenter.step(seen).events
    assert to_text(events) == text


def test_a_hand_under_henna_is_read_by_the_tracker_alone():
    mask = (PICTURE[0, 0] != PICTURE).any(axis=2) * np.uint8(255)
    picture = hennaed(PICTURE, mask, tracked().region)
    assert model().hands.look_closely(picture, tracked()) is tracked()
    assert read(film((scene(), 0.3), (picture, 1))) == Recogniser(model()).read_photo(picture).guess == "ل"


@pytest.mark.parametrize("sign", "كخغ")
def test_a_sign_that_was_taught_with_no_tracker_is_read_with_one(sign):
    """As release 0.1.0 taught them. It must win against the letter of the same shape."""
    frames = film((scene(), 0.3), (scene((sign, SIGNER)), 1))
    before = Recogniser(model()._replace(hands=model().hands._replace(tracker=model().hands.landmarks)))
    hands = [before.process(frame).hand for frame in frames][-12:]
    taught = SimpleNamespace(label="ء", samples=np.array([sample_of(hand) for hand in hands]))
    assert to_text(Recogniser(model(), taught=[taught]).read(frames)) == "ء"
