"""Clips through the kiosk's own feed and classroom, as a new kiosk is set up, with no camera or disk."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import Any, NamedTuple

from harf.classroom.results import Miss
from harf.classroom.session import Classroom
from harf.classroom.setup import Setup, TaughtSign
from harf.core.events import Event, Letter
from harf.core.frame import Frame
from harf.kiosk.feed import Feed
from harf.recognition.model import Model
from harf.recognition.recogniser import Reading

_SETTLING_SECONDS = 1.1  # between a drill's question and the clip, as a pupil would take


class Spelled(NamedTuple):
    text: str
    """What the screen shows at the end."""
    events: list[Event]

    @property
    def letters(self) -> list[Letter]:
        return [event for event in self.events if isinstance(event, Letter)]


class _NoEffects:
    def count(self, sign: str, *, missed: Miss | None) -> None:
        pass

    def say(self, word: str, language: str) -> None:
        pass

    def save(self, sign: TaughtSign) -> Future[None]:
        raise NotImplementedError("nothing is taught in a replay")


def spell_freely(model: Model, frames: Iterable[Frame], setup: Setup | None = None) -> Spelled:
    """On the start screen, where a hand at the picture's edge is choosing and not signing."""
    classroom, feed = new_kiosk(model, setup or Setup())
    events = [event for reading in _play(feed, frames) for event in reading.events]
    return Spelled(classroom.state()["text"], events)


def verdicts(model: Model, frames: Iterable[Frame], asked: str) -> set[str]:
    """What the letter drill says when it asks for `asked`, until it accepts."""
    return {view["verdict"] for view in drill_views(model, frames, asked)} - {None}


def drill_views(
    model: Model, frames: Iterable[Frame], asked: str, *, after: float = _SETTLING_SECONDS
) -> Iterator[dict[str, Any]]:
    """What that drill shows at each frame of an answer that starts `after` seconds from the question."""
    classroom, feed = new_kiosk(model, Setup())
    classroom.act("chart")
    assert classroom.act("practise", asked)
    feed.wait(after)
    for _ in _play(feed, frames):
        view = classroom.state()["view"]
        if view.get("sign") != asked:  # a hand at the edge has chosen something else
            return
        yield view
        if view["verdict"] == "right":
            return


def _play(feed: Feed, frames: Iterable[Frame]) -> Iterator[Reading]:
    for frame in frames:
        yield feed.step(frame)[1]
    yield feed.wait(0)


def new_kiosk(model: Model, setup: Setup) -> tuple[Classroom, Feed]:
    classroom = Classroom(model.bundle, setup, _NoEffects())
    return classroom, Feed(classroom, model, setup)
