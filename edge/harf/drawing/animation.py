"""Signs in time: the hand rises, holds each sign, moves to the next, and is lowered after each word."""

import bisect
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from harf.core.arrays import Floats, Image
from harf.core.errors import InputError
from harf.core.frame import Frame
from harf.core.poses import between, to_unit_size
from harf.drawing.picture import WALL, Background, Look, Placement, Scene, Sprite

_LEAD_SECONDS = 0.3
_RISE_SECONDS = 0.35
_REST_SECONDS = 1.0
_LONGEST_MOVE_SECONDS = 0.35
_MOVE_SHARE = 0.3  # of each letter's time
_SLIDE = 0.3  # hand heights, for the second of a double letter


class Hold(NamedTuple):
    """The exact seconds for which a sign is still."""

    sign: str
    word: int
    start: float
    end: float


class Moment(NamedTuple):
    """The hand at one time, `progress` of the way from one sign to the next."""

    sign: str
    next_sign: str
    progress: float = 0
    slide: float = 0
    lowered: float = 0


class _Key(NamedTuple):
    time: float
    sign: str
    slide: float = 0
    lowered: float = 0


class Animation:
    def __init__(
        self, words: Sequence[Sequence[str]], poses: Mapping[str, Floats], *, letters_per_second: float = 1.0
    ) -> None:
        if not 0 < letters_per_second < math.inf:
            raise InputError(
                f"A hand cannot spell {letters_per_second} letters a second; give a number above 0."
            )
        signs = {sign for word in words for sign in word}
        if missing := sorted(signs - poses.keys()):
            raise InputError(f"The model has no pose to draw for {' '.join(missing)}; use a model that has.")
        self._poses = {sign: to_unit_size(poses[sign]) for sign in signs}
        self._keys: list[_Key] = []
        move = min(_MOVE_SHARE / letters_per_second, _LONGEST_MOVE_SECONDS)
        hold = 1 / letters_per_second - move
        holds, time = [], _LEAD_SECONDS
        for number, word in enumerate(words):
            if not word:
                continue
            key = _Key(time, word[0], lowered=1)
            self._keys.append(key)
            for sign in word:
                doubled = sign == key.sign and not key.lowered
                start = key.time + (_RISE_SECONDS if key.lowered else move)
                key = _Key(start + hold, sign, _SLIDE - key.slide if doubled else 0)
                self._keys += [key._replace(time=start), key]
                holds.append(Hold(sign, number, start, key.time))
            self._keys.append(key._replace(time=key.time + _RISE_SECONDS, lowered=1))
            time = key.time + _RISE_SECONDS + _REST_SECONDS
        self.holds = tuple(holds)
        self.duration = time

    def moment(self, time: float) -> Moment | None:
        """None while the hand is out of the picture."""
        index = bisect.bisect_right(self._keys, time, key=lambda key: key.time)
        if not 0 < index < len(self._keys):
            return None
        before, after = self._keys[index - 1 : index + 1]
        if before.lowered and after.lowered:
            return None
        share = (time - before.time) / (after.time - before.time)
        eased = share * share * (3 - 2 * share)
        return Moment(
            before.sign,
            after.sign,
            0 if before.sign == after.sign else eased,
            before.slide + (after.slide - before.slide) * eased,
            before.lowered + (after.lowered - before.lowered) * eased,
        )

    def pose(self, moment: Moment) -> Floats:
        first, second = self._poses[moment.sign], self._poses[moment.next_sign]
        return between(first, second, moment.progress) if moment.progress else first

    def frame_count(self, fps: float) -> int:
        return math.ceil(self.duration * fps)

    def frames(
        self,
        fps: float = 30,
        size: tuple[int, int] = (640, 480),
        *,
        look: Look | None = None,
        background: Background = WALL,
        placement: Placement | None = None,
    ) -> Iterator[Frame]:
        film = Film(self, Scene(size, look or Look(), background, placement or Placement()))
        return (Frame(film.picture(index / fps), index / fps) for index in range(self.frame_count(fps)))


class Film:
    """An animation's picture at any time. Pictures are read-only, and one array while the hand is still."""

    def __init__(self, animation: Animation, scene: Scene) -> None:
        self._animation, self._scene = animation, scene
        self._sprites: dict[str, Sprite] = {}
        self._moment: Moment | None = None
        self._picture = scene.empty

    def picture(self, time: float) -> Image:
        moment = self._animation.moment(time)
        if moment != self._moment:
            self._moment = moment
            self._picture = self._scene.empty if moment is None else self._draw(moment)
        self._picture.flags.writeable = False
        return self._picture

    def _draw(self, moment: Moment) -> Image:
        if moment.progress:
            sprite = self._scene.sprite(self._animation.pose(moment), moving=True)
        else:
            if moment.sign not in self._sprites:
                self._sprites[moment.sign] = self._scene.sprite(self._animation.pose(moment))
            sprite = self._sprites[moment.sign]
        return self._scene.show(sprite, slide=moment.slide, lowered=moment.lowered)
