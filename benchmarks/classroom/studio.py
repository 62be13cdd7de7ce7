"""Records each scene once, under build/, and plays it back."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

from benchmarks.classroom.camera import record
from benchmarks.classroom.cast import Actor
from benchmarks.classroom.extras import Extras
from benchmarks.classroom.scenes import Scene, Take
from benchmarks.footage import CACHE, FPS
from harf.core.frame import Frame
from harf.media.recordings import read_video
from harf.recognition.model import Model
from harf_training.data.sources import open_source
from harf_training.distillation.teacher import original_networks

TUNE, TEST = ("karsl", "closeup", "morocco"), ("dictionary",)
_STAGING = ("camera", "cast", "extras", "idle", "light", "props", "scenes", "skin", "stage", "turns")


class Studio:
    def __init__(self, data: Path, model: Model, seed: int) -> None:
        # Google's networks cut the actors out, so that every bundle meets the same scenes.
        self.data, self.model, self._seed = data, model._replace(hands=original_networks()), seed
        self.extras = Extras(data, self.model)
        staging = b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in _STAGING)
        self.folder = CACHE / f"classroom-{hashlib.sha256(staging).hexdigest()[:8]}" / str(seed)

    def actors(self, signers: Sequence[str]) -> list[Actor]:
        """The clips of the signs that the model knows."""
        sources = [open_source(self.data / "clips" / name) for name in signers]
        return [
            Actor(source.path / name, self.model, label=label)
            for source in sources
            for name, label in zip(source.names, source.labels, strict=True)
            if label in self.model.bundle.vocabulary.signs
        ]

    def clip(self, name: str, scene: Scene, actor: Actor) -> Iterator[Frame]:
        def compose(chance: Random) -> Iterable[Frame]:
            return scene.frames(Take(actor, self.extras, chance))

        return self.recording(name, actor.name, compose, fps=scene.fps, noise=scene.noise)

    def recording(
        self,
        scene: str,
        cast: str,
        compose: Callable[[Random], Iterable[Frame]],
        fps: int = FPS,
        noise: float = 3,
    ) -> Iterator[Frame]:
        path = self.folder / re.sub(r"\W+", "-", scene) / f"{cast}.mkv"
        if not path.exists():
            chance = Random(f"{self._seed} {scene} {cast}")
            record(compose(chance), path, chance, fps=fps, noise=noise)
        return read_video(path)
