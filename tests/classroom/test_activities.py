"""The classroom's logic on made-up probabilities, with no model."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from harf.classroom.lessons.register import Register
from harf.classroom.session import Classroom
from harf.classroom.setup import Setup, TaughtSign, WordList
from harf.classroom.transcript import MAX_EVENTS
from harf.core.events import Letter, WordEnd
from harf.core.hand import Look
from harf.core.poses import to_unit_size
from harf.recognition.reader.letters import LetterReader
from harf.recognition.reader.observation import Observation
from harf.recognition.recogniser import Reading
from tests.kiosk.rig import bundle


class Pupil:
    """Also stands in for the classroom's effects."""

    def __init__(self, *words, **settings):
        setup = Setup(lists=(WordList("test", words),))
        self.setup = replace(setup, settings=setup.settings.changed(settings))
        self.spoken, self.counted = [], []
        self.register, self.reader = Register(), LetterReader(bundle().vocabulary)
        self.room = Classroom(bundle(), self.setup, self, self.register)
        self.act, self.time = self.room.act, 0.0

    @property
    def view(self):
        return self.room.state()["view"]

    def observe(self, hand=None, probabilities=None, events=()):
        self.time += 0.1
        seen = Observation(
            self.time, self.room.alphabet.vocabulary.signs, probabilities, hand and hand.points
        )
        step = self.reader.step(seen, expected=self.room.prompt().expected)
        reading = Reading(self.time, hand, probabilities, *step._replace(events=events or step.events))
        self.room.observe(reading, (480, 640))

    def count(self, sign, *, missed):
        self.counted.append((sign, missed is not None))

    def say(self, word, language):
        self.spoken.append((word, language))

    def rest(self, seconds=1.5):
        for _ in range(round(seconds * 10)):
            self.observe()

    def hold(self, shares, seconds=1.2, x=320, shape=None):
        """The hand has the pose of the sign `shape`, or else of the first of `shares`."""
        shares = {shares: 1} if isinstance(shares, str) else shares
        probabilities = np.array(
            [shares.get(sign, 0) for sign in self.room.alphabet.vocabulary.signs], np.float32
        )
        points = to_unit_size(bundle().poses[shape or next(iter(shares))]) * 150 + (x, 330, 0)
        for _ in range(round(seconds * 10)):
            self.observe(SimpleNamespace(points=points[:, :2], pose=points), probabilities)

    def change(self, edit):
        self.setup = edit(self.setup)
        self.room.configure(bundle(), self.setup)

    def write(self, text):
        for letter in text:
            self.observe(events=(WordEnd(0) if letter == " " else Letter(letter, 0, 0, 1),))

    def marks(self):
        return [letter["mark"] for letter in self.view["letters"]]


@pytest.mark.parametrize("signs", [["ا", "ل", "ا", "س", "م"], ["ال", "ا", "س", "م"], ["ا", "لا", "س", "م"]])
def test_joined_signs_match_on_the_letters_that_they_write(signs):
    pupil = Pupil("الاسم")
    pupil.act("word")
    for sign in signs:
        pupil.hold(sign)
    assert pupil.marks() == ["right"] * 5


def test_one_long_hold_is_neither_a_double_letter_nor_a_mistake():
    pupil = Pupil("ممل")
    pupil.act("word")
    pupil.hold("م", 4)
    assert (pupil.marks(), pupil.view["verdict"]) == (["right", "now", None], None)
    pupil.rest()
    pupil.hold("م", 4)
    assert (pupil.marks(), pupil.counted) == (["right", "right", "now"], [("م", False)] * 2)


def test_a_sign_that_is_ready_before_it_is_asked_for_is_accepted():
    pupil = Pupil()
    pupil.act("learn")
    pupil.hold("ا", 0.5)
    pupil.hold("ب", 2.5)  # made during the cheer for the letter before
    assert pupil.counted == [("ا", False), ("ب", False)]


def test_the_hand_that_was_right_is_not_written_on_the_next_screen():
    pupil = Pupil("مد")
    pupil.act("word")
    pupil.hold("م")
    pupil.act("spell")
    pupil.hold("م")
    assert (pupil.counted, pupil.room.state()["text"]) == ([("م", False)], "")


def test_a_drill_does_not_take_a_hamza_drawn_in_the_air_for_the_letter_with_its_shape():
    pupil = Pupil("باب")
    pupil.act("word")
    pupil.hold("ب", 0.4)
    for x in (350, 380, 350, 320, 350, 380, 350, 320):
        pupil.hold("ب", 0.1, x)
    pupil.rest()
    assert pupil.marks() == ["now", None, None]
    pupil.hold("ب")
    assert pupil.marks() == ["right", "now", None]


def test_a_folded_letter_keeps_its_spelling_and_is_marked_for_the_teacher():
    pupil = Pupil("أب")
    pupil.act("word")
    pupil.hold("ا")
    assert pupil.view["letters"][0] == {"written": "أ", "mark": "right", "ask_teacher": True}


@pytest.mark.parametrize(("look", "counts"), [(Look.CLOSE, True), (Look.UNCHECKED, False)])
def test_a_hand_that_only_the_tracker_has_seen_is_not_taught_and_keeps_no_screen_open(look, counts):
    pose = bundle().poses["ب"] * 50 + (320, 300, 0)
    hand = SimpleNamespace(points=pose[:, :2], pose=pose, right_pose=pose)
    teaching, drill = Pupil(), Pupil()
    teaching.save = None  # five seconds do not finish a recording
    teaching.room.teach("new", drawn=False)
    drill.act("learn")
    for pupil, seconds in ((teaching, 5), (drill, 70)):
        for step in range(10 * seconds):
            pupil.room.observe(Reading(step / 10, hand, look=look), (480, 640))
    assert (teaching.view["hold"] > 0, drill.room.state()["screen"] == "learn") == (counts, counts)


def test_a_missed_letter_comes_back_sooner_and_is_counted():
    pupil, asked = Pupil(), []
    pupil.act("learn")
    pupil.rest()
    pupil.hold("س")
    for _ in range(5):
        asked.append(pupil.view["sign"])
        pupil.hold(asked[-1])
        pupil.rest(3)
    assert asked == list("ابتاث")
    assert pupil.counted == [("ا", True), *((sign, False) for sign in "بتاث")]


def test_a_miss_is_counted_once_though_the_pupil_walks_away():
    pupil = Pupil()
    pupil.act("learn")
    for _ in range(3):
        pupil.rest()
        pupil.hold("س")
    pupil.act("start")
    assert pupil.counted == [("ا", True)]


def test_a_teachers_change_leaves_the_pupil_where_they_were():
    pupil = Pupil("باب")
    pupil.act("learn")
    pupil.hold("ا")
    pupil.rest(3)
    pupil.change(lambda setup: setup.with_hidden("ي", hidden=True))
    assert (pupil.view["sign"], pupil.view["stars"]) == ("ب", 1)
    pupil.act("word")
    pupil.hold("ب")
    pupil.change(lambda setup: replace(setup, settings=setup.settings.changed({"speak": True})))
    assert pupil.marks() == ["right", "now", None]
    pupil.change(lambda setup: setup.with_list(WordList("new", ("يد",))))
    assert pupil.view["word"] == "يد"


def test_hiding_the_letter_in_hand_moves_on_to_the_next_and_missed_letters_still_come_back():
    pupil, asked = Pupil(), []
    pupil.act("chart")
    pupil.act("show", "س")
    pupil.change(lambda setup: setup.with_hidden("س", hidden=True))
    pupil.act("practise")
    pupil.act("skip")
    pupil.change(lambda setup: setup.with_hidden("ص", hidden=True))
    for _ in range(6):
        asked.append(pupil.view["sign"])
        pupil.act("skip")
    assert asked == list("ضطظعغش")


def test_hiding_a_letter_keeps_the_word_in_hand_and_the_speed():
    pupil = Pupil("باب", "بيت", "بنت")
    pupil.act("word")
    pupil.hold("ب")
    before = pupil.view["letters"]
    pupil.change(lambda setup: setup.with_hidden("س", hidden=True))
    assert pupil.view["letters"] == before
    pupil.act("read")
    pupil.act("faster")
    before = pupil.room.state()
    pupil.change(lambda setup: setup.with_hidden("ش", hidden=True))
    assert (pupil.view["speed"], pupil.view["signs"]) == (3, before["view"]["signs"])
    assert pupil.room.state()["targets"] == before["targets"]


def test_the_frame_stays_on_its_action_when_another_target_goes():
    pupil = Pupil("باب")
    pupil.change(lambda setup: setup.with_hidden("ا", hidden=True))
    pupil.act("word")
    for action in ("previous", "previous", "choose"):
        pupil.act(action)
    assert (pupil.view["drawn"], pupil.room.state()["focus"]) == (False, "skip")


def test_three_buttons_reach_a_letter_of_the_alphabet_and_jump_down_its_column():
    pupil = Pupil()
    pupil.act("chart")
    for action in ("choose", "next", "choose", "next", *["choose"] * 7, "previous", "previous", "choose"):
        pupil.act(action)
    assert (pupil.room.state()["screen"], pupil.view["sign"]) == ("learn", "خ")


def test_a_taught_hamza_form_is_drawn_though_hidden_before_and_plain_alef_stays_right():
    pupil = Pupil("أب")
    sign = TaughtSign("a", "أ", bundle().poses["ش"][None], drawn=True)
    pupil.change(lambda setup: setup.with_hidden("أ", hidden=True).with_taught(sign))
    pupil.act("word")
    assert (pupil.view["sign"], pupil.view["drawn"]) == ("أ", True)
    pupil.hold("ا")
    assert pupil.marks() == ["right", "now"]


def test_leaving_the_screen_ends_the_word():
    pupil = Pupil()
    pupil.write("يد")
    pupil.act("chart")
    pupil.act("spell")
    pupil.write("قط")
    assert pupil.room.state()["text"] == "يد قط"


def test_the_demo_leaves_the_classs_results_alone():
    pupil = Pupil()
    pupil.room.is_demo = True
    pupil.act("learn")
    pupil.hold("ا")
    assert (pupil.view["stars"], pupil.counted) == (1, [])


@pytest.mark.parametrize("mode", ["word", "read"])
def test_with_no_words_the_way_home_remains(mode):
    pupil = Pupil()
    pupil.act(mode)
    pupil.hold("ب")
    assert [target["action"] for target in pupil.room.state()["targets"]] == ["start"]
    assert not pupil.act("skip")


@pytest.mark.parametrize(
    ("steps", "text"),
    [
        ("بم ↓ undo اب", "باب"),
        ("بم undo ↓ اب", "باب"),  # the lowered hand is noticed only after the press
        ("بم undo ↓ اب ↓ يد", "باب يد"),
        ("بابم undo ↓ space يد", "باب يد"),
        ("با space undo ب", "باب"),
        ("با ↓ space undo ب", "باب"),
        ("با space ↓ undo ب", "باب"),
        ("با space undo ↓ ب", "باب"),
        ("با ↓ ق ↓ undo undo ب", "باب"),
        ("با space ق space undo undo undo ب", "باب"),
        ("ق ↓ undo undo باب", "باب"),
    ],
)
def test_undo_takes_back_one_step_and_looks_past_the_hand_that_was_lowered_to_press_it(steps, text):
    pupil = Pupil()
    pupil.act("spell")
    for step in steps.split():
        if step.isascii():
            pupil.act(step)
        else:
            pupil.write(step.replace("↓", " "))
    assert pupil.room.state()["text"] == text


def test_an_undo_just_after_the_hand_drops_does_not_split_the_word():
    pupil = Pupil()
    pupil.hold("ب")
    pupil.hold("م")
    pupil.rest(0.3)
    pupil.act("undo")
    pupil.rest()
    pupil.hold("ا")
    pupil.hold("ب")
    assert pupil.room.state()["text"] == "باب"


def test_the_text_stays_bounded():
    pupil = Pupil()
    pupil.write("باب " * 200 + "قمر")
    assert pupil.room.state()["text"].endswith("باب قمر")
    assert len(pupil.room.state()["text"]) <= MAX_EVENTS


@pytest.mark.parametrize(("settings", "spoken"), [({}, []), ({"speak": True}, [("باب", "ar")])])
def test_a_finished_word_is_spoken_only_when_that_is_turned_on(settings, spoken):
    pupil = Pupil(**settings)
    pupil.write("باب  ق")
    assert pupil.spoken == spoken
