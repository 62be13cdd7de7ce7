"""Plays the scenes through the kiosk's own feed and classroom, and counts."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import cached_property, partial

import numpy as np

from benchmarks.accuracy.bench import Bench
from benchmarks.accuracy.scoring import outcomes
from benchmarks.classroom.cast import Actor
from benchmarks.classroom.idle import CAST_SECONDS, CASTS, IDLE
from benchmarks.classroom.scenes import CLEAN, PARTS, Scene
from benchmarks.classroom.studio import Studio
from benchmarks.classroom.turns import TURNS, Turns
from benchmarks.kiosk_replay import spell_freely, verdicts
from harf.classroom.results import Miss
from harf.classroom.session import Classroom
from harf.classroom.settings import Settings
from harf.classroom.setup import Setup, TaughtSign
from harf.core.events import Letter
from harf.core.frame import Frame
from harf.kiosk.feed import Feed

_IDLE_SECONDS = 10  # the shortest that a teacher can set, so that each cast can show a reset


class Rows:
    def __init__(self, bench: Bench, studio: Studio, signers: Sequence[str]) -> None:
        self._bench, self._studio, self._model = bench, studio, bench.model
        self._actors = studio.actors(signers)

    def clean(self) -> Iterator[tuple[str, ...]]:
        yield self._row("clean, every clip", "clean", CLEAN, self._actors)
        yield self._row("clean, a third take", "clean 3", CLEAN, self.readable)

    @cached_property
    def readable(self) -> list[Actor]:
        """Read exactly in two clean takes: a clip that fresh noise alone spoils says nothing of a scene."""
        return [
            actor
            for actor in self._actors
            if all(self._text(take, CLEAN, actor) == actor.label for take in ("clean", "clean 2"))
        ]

    def part(self, name: str) -> Iterator[tuple[str, ...]]:
        for title, scene in PARTS[name].items():
            yield self._row(title, title, scene, [a for a in self.readable if a.face or not scene.needs_body])

    def turns(self) -> Iterator[tuple[str, ...]]:
        people = [actor for actor in self.readable if actor.face]
        pairs = list(zip(people, people[7:] + people[:7], strict=True))
        for title, compose in TURNS.items():
            texts, waits = [], []
            for first, second in pairs:
                turns = compose(first, second)
                frames = self._studio.recording(title, first.name + second.name, lambda _, t=turns: t.frames)
                text, wait = self._take_turns(frames, turns)
                texts.append(text)
                waits.append(wait)
            scored = outcomes(texts, [first.label + second.label for first, second in pairs])
            followed = f"{sum(wait <= 1 for wait in waits)} of {len(pairs)}", f"{np.median(waits):.2f} s"
            yield title, *map(str, scored), f"{scored.right / len(pairs):.0%}", *followed

    def idle(self) -> Iterator[tuple[str, ...]]:
        for title, compose in IDLE.items():
            casts = [
                partial(self._studio.recording, title, str(number), partial(compose, self._studio.extras))
                for number in range(CASTS)
            ]
            counts = np.sum([self._disturbances(cast) for cast in casts], axis=0)
            yield title, f"{CASTS * CAST_SECONDS} s", *map(str, counts[:-1]), f"{counts[-1]} of {CASTS}"

    def _text(self, take: str, scene: Scene, actor: Actor) -> str:
        return spell_freely(self._model, self._studio.clip(take, scene, actor)).text

    def _row(self, title: str, take: str, scene: Scene, actors: Sequence[Actor]) -> tuple[str, ...]:
        labels, clips = [actor.label for actor in actors], partial(self._studio.clip, take, scene)
        scored = outcomes([self._text(take, scene, actor) for actor in actors], labels)
        accepted = sum("right" in verdicts(self._model, clips(actor), actor.label) for actor in actors)
        peer = (
            ""
            if self._bench.alone
            else outcomes(self._bench.peer_texts(map(clips, actors)), labels).describe()
        )
        return title, *map(str, scored), f"{scored.right / len(actors):.0%}", str(accepted), peer

    def _take_turns(self, frames: Iterable[Frame], turns: Turns) -> tuple[str, float]:
        """The letters, and the seconds from the second pupil's raised hand until it is followed."""
        setup = Setup(settings=Settings(dwell=False))  # two abreast reach the edges' choices
        feed = Feed(Classroom(self._model.bundle, setup, _Ledger()), self._model, setup)
        letters, raised_at, followed_at = "", np.inf, np.inf
        for frame in frames:
            reading = feed.step(frame)[1]
            letters += "".join(event.letter for event in reading.events if isinstance(event, Letter))
            if frame.time < turns.begins or followed_at < np.inf:
                continue
            if (points := turns.second.actor.hand(frame.time - turns.begins)) is not None:
                raised_at, wanted = min(raised_at, frame.time), turns.second.on_stage(points).mean(axis=0)
                hand = reading.hand
                if hand and np.linalg.norm(hand.points.mean(axis=0) - wanted) < hand.region.size / 3:
                    followed_at = frame.time
        letters += "".join(event.letter for event in feed.wait(0).events if isinstance(event, Letter))
        return letters, followed_at - raised_at if followed_at < np.inf else np.inf

    def _disturbances(self, cast: partial[Iterator[Frame]]) -> tuple[int, int, int, int, bool]:
        """Letters, choices, misses and taught signs, and whether the idle reset came, on three screens."""
        setup = Setup(settings=Settings(idle_seconds=_IDLE_SECONDS))
        start, drill, teaching = kiosks = [_Watched(self._model.bundle, setup, _Ledger()) for _ in range(3)]
        feeds = [Feed(kiosk, self._model, setup) for kiosk in kiosks]
        drill.act("learn")
        teaching.teach("new", drawn=False)
        letters = 0
        for frame in cast():
            readings = [feed.step(frame)[1] for feed in feeds]
            letters += sum(isinstance(event, Letter) for event in readings[0].events)
        for _ in range(2):  # a recording that has too few samples is given up on, or saved, by then
            feeds[2].wait(30)
        choices = start.acts + drill.acts - 1
        return letters, choices, drill.ledger.counted, teaching.ledger.taught, start.resets > 0


class _Ledger:
    counted = taught = 0

    def count(self, sign: str, *, missed: Miss | None) -> None:
        self.counted += 1

    def say(self, word: str, language: str) -> None:
        pass

    def save(self, sign: TaughtSign) -> Future[None]:
        self.taught += 1
        return Future()


class _Watched(Classroom):
    acts = resets = 0

    @property
    def ledger(self) -> _Ledger:
        assert isinstance(self._effects, _Ledger)
        return self._effects

    def act(self, action: str, sign: str | None = None) -> bool:
        self.acts += 1
        return super().act(action, sign)

    def reset(self) -> None:
        self.resets += 1
        super().reset()
