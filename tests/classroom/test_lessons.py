"""The classroom's logic on made-up probabilities, with no model."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from harf.classroom.session import Classroom
from harf.classroom.setup import Setup, TaughtSign, WordList
from harf.classroom.transcript import MAX_EVENTS
from harf.core.events import Letter, WordEnd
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
        self.room, self.reader = Classroom(bundle(), self.setup, self), LetterReader(bundle().vocabulary)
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
        self.counted.append((sign, missed))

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


def test_reading_never_offers_two_words_with_the_same_signs_and_replays_after_a_miss():
    pupil = Pupil("ما", "ماء", "باب")
    pupil.act("read")
    picks = {target["text"]: target["action"] for target in pupil.room.state()["targets"] if target["text"]}
    assert sorted(picks) == ["باب", "ماء"]
    right = picks.pop("باب" if pupil.view["signs"][0] == "ب" else "ماء")
    plays = pupil.view["plays"]
    pupil.act(*picks.values())
    assert (pupil.view["verdict"], pupil.view["plays"]) == (None, plays + 1)
    pupil.act(right)
    assert pupil.view["verdict"] == "right"


@pytest.mark.parametrize("mode", ["word", "read"])
def test_with_no_words_the_way_home_remains(mode):
    pupil = Pupil()
    pupil.act(mode)
    pupil.hold("ب")
    assert [target["action"] for target in pupil.room.state()["targets"]] == ["start"]
    assert not pupil.act("skip")


def test_undo_takes_back_a_pressed_space_but_looks_past_a_lowered_hand():
    pupil = Pupil()
    pupil.write("باب ")
    pupil.act("undo")
    assert pupil.room.state()["text"] == "با"
    pupil.act("space")
    pupil.act("undo")
    pupil.write("ل")
    assert pupil.room.state()["text"] == "بال"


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
