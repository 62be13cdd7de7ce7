"""The drawn hand as a camera. Its pictures go through the same pipeline as any other's."""

import time
from collections.abc import Callable

from harf.alphabets.spelling import spell
from harf.cameras.camera import FRAMES_PER_SECOND, HEIGHT, WIDTH
from harf.core.errors import BundleError
from harf.core.frame import Frame
from harf.drawing.animation import Animation, Film
from harf.drawing.picture import WALL, Look, Placement, Scene
from harf.models.bundle import Bundle

_PAUSE_SECONDS = 1.5  # before the word comes again


def demo_animation(bundle: Bundle) -> Animation:
    """The vocabulary's demo word or, without one that can be drawn, the first few signs that can."""
    vocabulary = bundle.vocabulary
    words = [word.signs for word in spell(vocabulary.demo_word, vocabulary).words]
    if not words or not all(sign in bundle.poses for word in words for sign in word):
        words = [tuple(sign for sign in vocabulary.signs if sign in bundle.poses)[:3]]
    if not words[0]:
        raise BundleError(
            f"{bundle.path} has no poses for the demo to draw; give a camera or video as --source."
        )
    return Animation(words, bundle.poses)


class DemoCamera:
    """Spells in real time, over and over. A machine that falls behind skips frames, as with a camera."""

    kind = "demo"
    name = "The drawn hand"

    def __init__(
        self,
        bundle: Bundle,
        *,
        animation: Animation | None = None,
        size: tuple[int, int] = (WIDTH, HEIGHT),
        fps: float = FRAMES_PER_SECOND,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        animation = animation or demo_animation(bundle)
        self._film = Film(animation, Scene(size, Look(), WALL, Placement()))
        self._period = animation.duration + _PAUSE_SECONDS
        self._fps, self._clock, self._sleep = fps, clock, sleep
        self._start: float | None = None
        self._index = -1

    def read(self) -> Frame:
        now = self._clock()
        if self._start is None:
            self._start = now
        self._index = max(self._index + 1, int((now - self._start) * self._fps))
        elapsed = self._index / self._fps
        # Drawing after the wait keeps it from competing with the reading of the previous frame.
        self._sleep(max(self._start + elapsed - now, 0))
        return Frame(self._film.picture(elapsed % self._period), self._clock())

    def close(self) -> None:
        """There is nothing to release."""
