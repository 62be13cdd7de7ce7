"""The one state that touch, keys, buttons and a dwelling hand all act on. The page only shows it."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future
from random import Random
from typing import Any, Protocol

from harf.alphabets.spelling import normalise
from harf.classroom.activities.activity import Activity, Context
from harf.classroom.activities.chart import Chart
from harf.classroom.activities.free import FreeSpelling, Start
from harf.classroom.activities.learn import Learn
from harf.classroom.activities.picker import Picker
from harf.classroom.activities.read import ReadWord
from harf.classroom.activities.teach import Teach
from harf.classroom.activities.word import SpellWord
from harf.classroom.alphabet import Alphabet
from harf.classroom.lessons.course import Course
from harf.classroom.lessons.register import Register
from harf.classroom.results import Miss
from harf.classroom.setup import MAX_TAUGHT, Setup, TaughtSign, check_name, too_many_signs
from harf.classroom.targets import EDGE, LOWEST, Dwell, Point, Target, pointer, target_at
from harf.classroom.transcript import Transcript
from harf.core.wording import LANGUAGES
from harf.models.bundle import Bundle
from harf.recognition.recogniser import Prompt, Reading

_SCREENS = {kind.screen: kind for kind in (Start, Picker, FreeSpelling, Learn, SpellWord, ReadWord, Chart)}
_SWITCHES = {"language": LANGUAGES, "hand": ("right", "left"), "turn": ("own", "mirror")}
_POINTER_STEP = 0.025
_GLIMPSE_SECONDS = 0.5  # a hand that is followed for less was a passer-by's, and keeps nothing on screen


class Effects(Protocol):
    """What an activity does outside itself. Each is called between two frames, so none may wait."""

    def count(self, sign: str, *, missed: Miss | None) -> None: ...

    def say(self, word: str, language: str) -> None: ...

    def save(self, sign: TaughtSign) -> Future[None]: ...


class Classroom:
    """Safe to call from any thread."""

    def __init__(
        self, bundle: Bundle, setup: Setup, effects: Effects, register: Register | None = None
    ) -> None:
        self._effects, self._register = effects, register or Register()
        self._lock = threading.RLock()
        self._dwell = Dwell()
        self._pointer: Point | None = None
        self._focus: str | None = None
        """The framed action, which `choose` takes."""
        self._last_used = self._handless_at = 0.0
        self._teaching: Teach | None = None
        self.is_demo = False
        self._setup = setup
        self._context = self._new_context(bundle, now=0.0)
        self._activity: Activity = Start(self._context)
        self._reset_switches()

    @property
    def alphabet(self) -> Alphabet:
        return self._context.alphabet

    @property
    def course(self) -> Course:
        return self._context.course

    @property
    def finger(self) -> str | None:
        return self._activity.finger

    def configure(self, bundle: Bundle, setup: Setup) -> None:
        """Takes up a new bundle or the teacher's changes."""
        with self._lock:
            old, self._setup, previous = self._setup.settings, setup, self._context
            self._context = self._new_context(bundle, now=previous.now)
            if previous.alphabet.vocabulary.name == bundle.vocabulary.name:
                self._context.transcript = previous.transcript
            if (old.language, old.hand) != (setup.settings.language, setup.settings.hand):
                self._reset_switches()
            self._activity = self._activity.carry_on(self._context)

    def act(self, action: str, sign: str | None = None) -> bool:
        """False for an action that this screen does not offer."""
        with self._lock:
            self._last_used = self._context.now
            activity = self._activity
            offered = [target.action for target in activity.targets()]
            framed = self._focus if self._focus in offered else None
            if action == "choose" and framed:
                return self._perform(framed)
            if action == "choose":
                self._focus = activity.main_action if activity.main_action in offered else offered[0]
            elif action in ("previous", "next"):
                first, step = (0, 1) if action == "next" else (-1, -1)
                self._focus = offered[(offered.index(framed) + step) % len(offered) if framed else first]
            elif not self._perform(action, sign):
                return False
            elif activity is self._activity and activity.main_action:
                self._focus = activity.main_action
            return True

    def teach(self, label: str, *, drawn: bool) -> None:
        with self._lock:
            label = check_name(" ".join(normalise(label, self.alphabet.vocabulary).split()))
            if len(self._setup.taught) >= MAX_TAUGHT:
                raise too_many_signs()
            self._last_used = self._context.now
            self._teaching = Teach(self._context, label, drawn=drawn, save=self._effects.save)
            self._go(self._teaching)

    def teaching(self) -> dict[str, Any] | None:
        """How the latest recording is going, or how it ended."""
        with self._lock:
            if self._teaching is None:
                return None
            view = self._teaching.view()
            left = self._activity is not self._teaching and not self._teaching.is_recorded
            return {**view, "phase": "cancelled"} if left else view

    def prompt(self) -> Prompt:
        """For the recogniser, before each frame."""
        with self._lock:
            targets = self._edge_targets()
            return Prompt(
                self._activity.expected, lambda hand, shape: bool(target_at(pointer(hand, shape), targets))
            )

    @property
    def reads_numerals(self) -> bool:
        with self._lock:
            return self._activity.alphabet is self.course.numbers

    def note_picture(self, *, is_poor: bool) -> None:
        """Before the frame's `observe`."""
        with self._lock:
            self._context.picture_is_poor = is_poor

    def observe(self, reading: Reading, shape: Sequence[int], *, of_numerals: bool = False) -> None:
        """Called for every frame, and with an empty reading while there is none."""
        with self._lock:
            if of_numerals != self.reads_numerals:  # the screen has changed since the frame was read
                reading = Reading(reading.time, reading.hand)
            now = self._context.now = reading.time
            self._context.picture_shape = shape
            point = pointer(reading.hand, shape) if reading.hand else None
            target = target_at(point, self._edge_targets()) if point else None
            self._move_pointer(point)
            self._activity.observe(reading)
            self._go(self._activity.advance())
            if chosen := self._dwell.step(target, now):
                self.act(chosen.action)
            self._handless_at = self._handless_at if reading.hand else now
            if (reading.is_checked and now - self._handless_at >= _GLIMPSE_SECONDS) or reading.events:
                self._last_used = now
            elif (
                now - self._last_used > self._setup.settings.idle_seconds
                and self._activity is not self._teaching
            ):
                self.reset()

    def reset(self) -> None:
        """Makes the kiosk ready for the next pupil."""
        with self._lock:
            self._last_used = self._context.now
            self._context.transcript.clear()
            self._go(Start(self._context))
            self._reset_switches()

    def state(self) -> dict[str, Any]:
        with self._lock:
            targets = self._activity.targets()
            dwelling = self._dwell.slot is not None
            return {
                "text": self._context.transcript.text,
                "screen": self._activity.screen,
                "view": self._activity.view(),
                "targets": [{"action": t.action, "slot": t.slot, "text": t.text} for t in targets],
                "focus": self._focus,
                "dwell": {"slot": self._dwell.slot, "progress": round(self._dwell.progress, 1)}
                if dwelling
                else None,
                "pointer": self._pointer,
                "direction": self.alphabet.vocabulary.direction,
                "drawings": self._activity.alphabet.revision,
                **self._switches,
                "turn": self._switch("turn"),
            }

    def _perform(self, action: str, sign: str | None = None) -> bool:
        if action in _SCREENS:
            self._go(_SCREENS[action](self._context))
        elif action in _SWITCHES:
            one, other = _SWITCHES[action]
            self._switches[action] = other if self._switch(action) == one else one
        elif sign is not None and action in self._activity.item_actions:
            self._go(self._activity.touch(action, sign))
        elif any(target.action == action for target in self._activity.targets()):
            self._go(self._activity.act(action))
        else:
            return False
        self._go(self._activity.advance())  # what has just ended does not wait for the next frame
        return True

    def _switch(self, name: str) -> str:
        """Until the pupil turns the drawn hand, each sign is shown from its clearer side."""
        return self._switches.get(name) or self._activity.alphabet.clear_side(self._activity.shown_sign)

    def _edge_targets(self) -> tuple[Target, ...]:
        return self._activity.targets() if self._setup.settings.dwell else ()

    def _go(self, activity: Activity | None) -> None:
        if activity:
            if not isinstance(activity, FreeSpelling):  # the hand will be lowered where nothing notes it
                self._context.transcript.end_word(self._context.now)
            self._activity = activity
            self._focus = None  # so the second half of a double press only brings the frame back

    def _move_pointer(self, point: Point | None) -> None:
        """Shown only on the way to a target, and moved in steps: each move makes the browser paint."""
        signing = point and 1.6 * EDGE < point[0] < 1 - 1.6 * EDGE
        if point is None or signing or point[1] >= LOWEST or not self._setup.settings.dwell:
            self._pointer = None
            return
        x, y = point[0], point[1] / LOWEST
        if self._pointer is None or max(abs(x - self._pointer[0]), abs(y - self._pointer[1])) > _POINTER_STEP:
            self._pointer = (round(x, 2), round(y, 2))

    def _reset_switches(self) -> None:
        settings = self._setup.settings
        self._switches: dict[str, str] = {"language": settings.language, "hand": settings.hand}

    def _new_context(self, bundle: Bundle, *, now: float) -> Context:
        return Context(
            course=Course(bundle, self._setup),
            register=self._register,
            transcript=Transcript(bundle.vocabulary.separator),
            random=Random(),
            count=self._count,
            say=self._speak,
            is_demo=lambda: self.is_demo,
            now=now,
        )

    def _count(self, sign: str, missed: Miss | None) -> None:
        if not self.is_demo:
            self._effects.count(sign, missed=missed)

    def _speak(self, word: str) -> None:
        if self._setup.settings.speak:
            self._effects.say(word, self.alphabet.vocabulary.language)
