import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from harf.alphabets.vocabulary import Vocabulary
from harf.core.events import Letter, Unsure
from harf.recognition.reader.correlation import CorrelationSegmenter
from harf.recognition.reader.hold import HoldSegmenter
from harf.recognition.reader.letters import LetterReader
from harf.recognition.reader.observation import Observation
from harf.recognition.reader.text import to_text

SIGNS = ("a", "b", "c", "d")
PALM = 100


def hand(sign, x=0.0):
    """A fist with one finger raised for each sign; `x` is in palm lengths."""
    points = np.zeros((21, 2), np.float32)
    for finger in range(5):
        points[1 + 4 * finger : 5 + 4 * finger] = (15 * finger - 30, -PALM)
    first = 6 + 4 * SIGNS.index(sign)
    points[first : first + 3, 1] -= (40, 70, 90)
    return points + np.array([x * PALM, 0], np.float32)


def odds(sign, confidence=0.98):
    return np.array([confidence if other == sign else 0.002 for other in SIGNS], np.float32)


def hold(sign, seconds=0.5, *, x=0.0, confidence=0.98):
    return seconds, lambda _: (odds(sign, confidence), hand(sign, x))


def move(first, second, seconds=0.2, *, start=0.0, end=0.0, read_as=None):
    def at(share):
        points = hand(first, start) * (1 - share) + hand(second, end) * share
        return odds(read_as or (first if share < 0.5 else second)), points

    return seconds, at


def away(seconds):
    return seconds, lambda _: (None, None)


def play(*script, fps=30, segmenter=None, points=True):
    segmenter, events, start = segmenter or HoldSegmenter(), [], 0.0
    for seconds, at in script:
        for frame in range(int(np.ceil(start * fps - 1e-6)), int(np.ceil((start + seconds) * fps - 1e-6))):
            probabilities, seen = at((frame / fps - start) / seconds)
            events += segmenter.step(
                Observation(frame / fps, SIGNS, probabilities, seen if points else None)
            ).events
        start += seconds
    return [*events, *segmenter.finish()]


def text(*script, **options):
    return to_text(play(*script, **options))


def spelling(word):
    script, x = [hold(word[0])], 0.0
    for last, sign in zip(word, word[1:], strict=False):  # noqa: RUF007
        slid = 0.6 - x if sign == last else x
        script += [move(last, sign, start=x, end=slid), hold(sign, x=slid)]
        x = slid
    return script


@given(st.lists(st.text("abcd", min_size=1, max_size=5), min_size=1, max_size=3), st.floats(8, 60))
def test_any_frame_rate_gives_the_same_words(words, fps):
    script = [part for word in words for part in (*spelling(word), away(1))]
    assert text(*script, fps=fps) == " ".join(words)


def test_a_long_hold_is_one_letter():
    assert text(hold("a", 20)) == "a"


def test_a_slow_drift_is_no_double():
    assert text(move("a", "a", 20, end=2)) == "a"


def test_a_bounce_is_a_double():
    assert text(hold("a"), move("a", "a", 0.15, end=0.6), move("a", "a", 0.15, start=0.6), hold("a")) == "aa"


def test_a_pause_on_the_way_down_is_no_double():
    lower = 0.5, lambda _: (odds("a"), hand("a") + np.array([10, PALM]))
    assert text(hold("a"), lower, away(1)) == "a"


def guarded():
    """Sign "a" has the shape of a moving sign."""
    return LetterReader(Vocabulary(name="test", signs=SIGNS, moving_shapes=("a",)))


@pytest.mark.parametrize("fps", [10, 30])
def test_a_shape_drawn_in_the_air_between_pauses_is_not_written(fps):
    zigzag = [move("a", "a", 0.25, end=0.8), move("a", "a", 0.25, start=0.8), move("a", "a", 0.25, end=0.8)]
    script = hold("a", 0.45), *zigzag, hold("a", 0.6, x=0.8), away(1)
    assert text(*script, fps=fps) == "aa"
    assert text(*script, fps=fps, segmenter=guarded()) == ""
    assert text(*zigzag, hold("a", 1.5, x=0.8), fps=fps, segmenter=guarded()) == "a"


def test_coming_and_going_in_that_shape_draws_nothing():
    script = move("a", "a", 0.2, start=-2), hold("a", 0.4), move("a", "a", 0.2, end=-2), away(1)
    assert text(*script, segmenter=guarded()) == "a"


@given(st.text("ab", min_size=1, max_size=5).filter(lambda word: "aaa" not in word), st.floats(8, 60))
@example("aabab", 30)
def test_the_still_sign_of_that_shape_is_written_in_its_place(word, fps):
    assert text(*spelling(word), fps=fps, segmenter=guarded()) == word


def test_a_release_is_a_double():
    opened = 0.15, lambda _: (odds("b", 0.3), hand("a") * np.where(np.arange(21) % 4 == 1, 1, 1.6)[:, None])
    assert text(hold("a"), opened, hold("a")) == "aa"


def test_a_shape_on_the_way_is_not_written():
    assert text(hold("a"), move("a", "b", 0.3, read_as="d"), hold("b")) == "ab"


def test_a_waving_hand_writes_nothing():
    assert text(*[move("a", "a", 0.25, end=1), move("a", "a", 0.25, start=1)] * 6) == ""


def test_the_classifier_changing_its_mind_adds_no_letter():
    assert text(hold("a"), move("a", "a", 2, read_as="b"), hold("a")) == "a"


@pytest.mark.parametrize("before", [0.15, 0.5])
def test_a_brief_loss_neither_repeats_nor_drops(before):
    assert text(hold("a", before), away(0.4), hold("a", 0.2 if before < 0.2 else 0.5)) == "a"


def test_an_unread_hold_is_reported_once_and_not_written():
    assert [type(event) for event in play(hold("a", 5, confidence=0.4))] == [Unsure]


def test_a_doubtful_sign_waits_longer():
    sure, doubtful = (play(hold("a", 1, confidence=c))[0] for c in (0.98, 0.65))
    assert sure.end < 0.32 < doubtful.end < 0.45


def test_the_hold_time_can_be_set():
    assert text(hold("a", 0.6), segmenter=HoldSegmenter(hold_seconds=1)) == ""
    assert text(hold("a", 1.2), segmenter=HoldSegmenter(hold_seconds=1)) == "a"


def test_a_classifier_without_landmarks_is_segmented_by_its_guesses():
    assert text(hold("a", 3), hold("d", 0.1), hold("a"), hold("b"), points=False) == "ab"


def test_the_correlation_cut_parts_letters_but_cannot_see_doubles():
    events = play(*spelling("abbc"), away(1), hold("d"), segmenter=CorrelationSegmenter())
    assert to_text(events) == "abc d"
    assert [event.start for event in events if isinstance(event, Letter)][:2] == pytest.approx(
        [0, 0.6], abs=0.04
    )
