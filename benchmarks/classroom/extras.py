"""Classmates and wall pictures, chosen and placed by chance."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from benchmarks.classroom.cast import Actor, to_and_fro
from benchmarks.classroom.props import Pictures
from benchmarks.classroom.stage import HEIGHT, WIDTH, Layer, Person, Worn, hung
from harf.core.regions import Region
from harf.recognition.model import Model

_RESTING_SECONDS = 0.2
_WALKING = 4.5  # face widths a second: about 0.7 m


class Extras:
    """Everyone here is from the "tune" clips."""

    def __init__(self, data: Path, model: Model) -> None:
        self.pictures = Pictures(data, model)
        clips = data / "clips"
        self._spellers = sorted(clips.glob("asl-words/*.mp4"))[::4]
        self._holders = sorted(clips.glob("karsl/*.mp4"))[:56:5]
        self._talkers = sorted(clips.glob("word-signs/arabic-*.mp4"))[::5]
        self._actor = cache(lambda path: Actor(path, model, has_backdrop=path not in self._spellers))

    def poster(self, chance: Random, height: float, side: float) -> Layer:
        """`side` is -1 for the picture's left and 1 for its right."""
        x = WIDTH / 2 + side * (WIDTH / 2 - height / 2 - chance.uniform(0, 0.3) * (260 - height))
        return hung(
            self.pictures.one(chance), x, chance.uniform(height / 2, 0.75 * HEIGHT - height / 2), height
        )

    def chart(self, chance: Random, side: float) -> Layer:
        """Across the whole wall, or upright at one side."""
        if chance.random() < 0.5:
            return hung(self.pictures.chart(chance, 7), WIDTH / 2, 0.39 * HEIGHT, 0.74 * HEIGHT)
        return hung(self.pictures.chart(chance, 4), WIDTH * (0.5 + 0.31 * side), 0.44 * HEIGHT, 0.84 * HEIGHT)

    def with_print(self, pupil: Person, chance: Random) -> Person:
        """Most follow the shirt's own cloth."""
        face = pupil.actor.face
        assert face
        chest = Region(face.x, face.y + 1.75 * face.size, face.size * chance.uniform(0.9, 1.4))
        follows = chest._replace(size=2.4 * face.size) if chance.random() < 0.75 else None
        return replace(pupil, worn=Worn(self.pictures.one(chance), chest, follows))

    def resting(self, chance: Random) -> Person:
        """A pupil with both hands down."""
        talkers = map(self._actor, chance.sample(self._talkers, len(self._talkers)))
        actor = next(each for each in talkers if each.hand(_RESTING_SECONDS) is None)
        return replace(Person.in_front(actor), clock=lambda time: to_and_fro(time / 2, 0, _RESTING_SECONDS))

    def classmate(self, chance: Random, pupil: Region, size: float, doing: str, side: float) -> Person:
        """`doing` is `still`, with a hand up, `signing` or `walking`; `size` is a share of the pupil's."""
        kinds = [self._holders, self._spellers, *[self._talkers] * (doing == "signing")]
        actor = self._actor(chance.choice(chance.choice(kinds)))
        x = min(max(pupil.x + side * WIDTH * chance.uniform(0.27, 0.36), 0.1 * WIDTH), 0.9 * WIDTH)
        face = Region(x, HEIGHT / 2 + (pupil.y - HEIGHT / 2) * chance.uniform(size, 1), size * pupil.size)
        middle, start = actor.seconds / 2, chance.uniform(0, actor.seconds)
        first, last = (middle - 0.1, middle + 0.1) if doing == "still" else (0, actor.seconds)
        person = replace(
            Person.with_face_at(actor, face), clock=lambda at: to_and_fro(start + at, first, last)
        )
        if doing != "walking":
            return person
        speed = -side * _WALKING * face.size

        def shift(time: float) -> tuple[float, float]:
            lap = WIDTH + 6 * face.size
            across = (face.x + speed * time + 3 * face.size) % lap - 3 * face.size
            return across - face.x, 0.15 * face.size * abs(to_and_fro(time, 0, 0.25))

        return replace(person, shift=shift)
