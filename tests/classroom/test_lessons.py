"""The classroom's logic on made-up probabilities, with no model."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from harf.classroom.fingers import differing_finger
from harf.classroom.session import Classroom
from harf.classroom.setup import Setup, TaughtSign, WordList
from harf.classroom.transcript import MAX_EVENTS
from harf.core.events import Letter, WordEnd
from harf.core.poses import to_unit_size
from harf.recognition.recogniser import Reading
from harf.storage.store import Store
from tests.kiosk.rig import bundle


class Pupil:
    def __init__(self, folder, *words, **settings):
        setup = Setup(lists=(WordList("test", words),))
        self.store = Store(folder, replace(setup, settings=setup.settings.changed(settings)))
        self.spoken = []
        self.room = Classroom(
            self.store, bundle(), lambda word, language: self.spoken.append((word, language))
        )
        self.act, self.time = self.room.act, 0.0

    @property
    def view(self):
        return self.room.state()["view"]

    def observe(self, hand=None, probabilities=None, events=()):
        self.time += 0.1
        self.room.observe(Reading(self.time, hand, probabilities, None, 0, 0, events), (480, 640))

    def rest(self, seconds=1.5):
        for _ in range(round(seconds * 10)):
            self.observe()

    def hold(self, shares, seconds=1.2):
        shares = {shares: 1} if isinstance(shares, str) else shares
        probabilities = np.array(
            [shares.get(sign, 0) for sign in self.room.alphabet.vocabulary.signs], np.float32
        )
        points = to_unit_size(bundle().poses[next(iter(shares))]) * 150 + (320, 330, 0)
        for _ in range(round(seconds * 10)):
            self.observe(SimpleNamespace(points=points[:, :2], pose=points), probabilities)

    def change(self, edit):
        self.store.change(edit)
        self.room.configure(bundle(), self.store.setup)

    def write(self, text):
        for letter in text:
            self.observe(events=(WordEnd(0) if letter == " " else Letter(letter, 0, 0, 1),))

    def marks(self):
        return [letter["mark"] for letter in self.view["letters"]]


@pytest.mark.parametrize(
    ("shares", "verdict"),
    [
        ({"خ": 0.6, "ح": 0.4}, "right"),
        ({"خ": 1}, "unsure"),
        ({"س": 0.5, "ش": 0.5}, "unsure"),
        ({"س": 1}, "wrong"),
    ],
)
def test_only_a_clear_and_unrelated_sign_is_called_wrong(tmp_path, shares, verdict):
    pupil = Pupil(tmp_path, "ح")
    pupil.act("word")
    pupil.rest()
    pupil.hold(shares, 2)
    assert pupil.view["verdict"] == verdict


@pytest.mark.parametrize("signs", [["ا", "ل", "ا", "س", "م"], ["ال", "ا", "س", "م"], ["ا", "لا", "س", "م"]])
def test_joined_signs_match_on_the_letters_that_they_write(tmp_path, signs):
    pupil = Pupil(tmp_path, "الاسم")
    pupil.act("word")
    for sign in signs:
        pupil.hold(sign)
    assert pupil.marks() == ["right"] * 5


def test_one_long_hold_is_neither_a_double_letter_nor_a_mistake(tmp_path):
    pupil = Pupil(tmp_path, "ممل")
    pupil.act("word")
    pupil.hold("م", 4)
    assert (pupil.marks(), pupil.view["verdict"]) == (["right", "now", None], None)
    pupil.rest()
    pupil.hold("م", 4)
    assert (pupil.marks(), pupil.view["verdict"]) == (["right", "right", "now"], None)


def test_a_folded_letter_keeps_its_spelling_and_is_marked_for_the_teacher(tmp_path):
    pupil = Pupil(tmp_path, "أب")
    pupil.act("word")
    pupil.hold("ا")
    assert pupil.view["letters"][0] == {"written": "أ", "mark": "right", "ask_teacher": True}


def test_a_missed_letter_comes_back_sooner_and_is_counted(tmp_path):
    pupil, asked = Pupil(tmp_path), []
    pupil.act("learn")
    pupil.rest()
    pupil.hold("س")
    for _ in range(5):
        asked.append(pupil.view["sign"])
        pupil.hold(asked[-1])
        pupil.rest(3)
    assert asked == list("ابتاث")
    assert (pupil.store.tallies["ا"], pupil.store.tallies["ب"]) == ((2, 1), (1, 0))


def test_a_miss_is_counted_once_though_the_pupil_walks_away(tmp_path):
    pupil = Pupil(tmp_path)
    pupil.act("learn")
    for _ in range(3):
        pupil.rest()
        pupil.hold("س")
    pupil.act("start")
    assert pupil.store.tallies == {"ا": (1, 1)}


def test_a_teachers_change_leaves_the_pupil_where_they_were(tmp_path):
    pupil = Pupil(tmp_path, "باب")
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


def test_a_taught_hamza_form_is_drawn_though_hidden_before_and_plain_alef_stays_right(tmp_path):
    pupil = Pupil(tmp_path, "أب")
    sign = TaughtSign("a", "أ", bundle().poses["ش"][None], drawn=True)
    pupil.change(lambda setup: setup.with_hidden("أ", hidden=True).with_taught(sign))
    pupil.act("word")
    assert (pupil.view["sign"], pupil.view["drawn"]) == ("أ", True)
    pupil.hold("ا")
    assert pupil.marks() == ["right", "now"]


def test_leaving_the_screen_ends_the_word(tmp_path):
    pupil = Pupil(tmp_path)
    pupil.write("يد")
    pupil.act("chart")
    pupil.act("spell")
    pupil.write("قط")
    assert pupil.room.state()["text"] == "يد قط"


def test_the_demo_leaves_the_classs_results_alone(tmp_path):
    pupil = Pupil(tmp_path)
    pupil.room.is_demo = True
    pupil.act("learn")
    pupil.hold("ا")
    assert (pupil.view["stars"], pupil.store.tallies) == (1, {})


def test_reading_never_offers_two_words_with_the_same_signs_and_replays_after_a_miss(tmp_path):
    pupil = Pupil(tmp_path, "ما", "ماء", "باب")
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
def test_with_no_words_the_way_home_remains(tmp_path, mode):
    pupil = Pupil(tmp_path)
    pupil.act(mode)
    pupil.hold("ب")
    assert [target["action"] for target in pupil.room.state()["targets"]] == ["start"]
    assert not pupil.act("skip")


def test_undo_takes_back_a_pressed_space_but_looks_past_a_lowered_hand(tmp_path):
    pupil = Pupil(tmp_path)
    pupil.write("باب ")
    pupil.act("undo")
    assert pupil.room.state()["text"] == "با"
    pupil.act("space")
    pupil.act("undo")
    pupil.write("ل")
    assert pupil.room.state()["text"] == "بال"


def test_the_text_stays_bounded(tmp_path):
    pupil = Pupil(tmp_path)
    pupil.write("باب " * 200 + "قمر")
    assert pupil.room.state()["text"].endswith("باب قمر")
    assert len(pupil.room.state()["text"]) <= MAX_EVENTS


@pytest.mark.parametrize(("settings", "spoken"), [({}, []), ({"speak": True}, [("باب", "ar")])])
def test_a_finished_word_is_spoken_only_when_that_is_turned_on(tmp_path, settings, spoken):
    pupil = Pupil(tmp_path, **settings)
    pupil.write("باب  ق")
    assert pupil.spoken == spoken


@pytest.mark.parametrize(
    ("made", "asked", "finger"), [("ت", "ب", "middle"), ("ث", "ت", "ring"), ("ب", "ب", None)]
)
def test_the_differing_finger_is_named_for_either_hand(made, asked, finger):
    poses = bundle().poses
    assert differing_finger(poses[made] * 90, poses[asked]) == finger
    assert differing_finger(poses[made] * (-90, 90, 90), poses[asked]) == finger
