"""The labelled pictures that students learn from, as one small file that needs nothing else to be read."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.errors import InputError
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.hands.landmarks import region_of

NO_LETTER = -1
_SMALL_TILE = 100  # pixels; these are enlarged, and their flaws with them
_SMALL_TILE_QUALITY, _TILE_QUALITY, _SCENE_QUALITY = 93, 84, 70


class Specimen(NamedTuple):
    """One hand, with a little of what is around it."""

    pixels: Image
    """A fourth channel is 255 on the hand and its arm."""
    points: Floats
    """21x2, in these pixels."""
    world: Floats
    """21x3 in metres, turned as these pixels are."""
    rightness: float
    trust: float
    """0..1: how well the teacher's looks agreed."""
    sign: int
    """Its place in the vocabulary, or `NO_LETTER`."""

    @property
    def pose(self) -> Floats:
        return Hand(self.points, self.world, 1, self.rightness, np.zeros(0), region_of(self.points)).pose


class Scene(NamedTuple):
    """A whole picture, for backdrops and for crops that show no hand."""

    pixels: Image
    hands: list[Region]
    decoys: list[Region]
    """Faces, and whatever else the palm network took for a hand."""


class PackWriter:
    def __init__(self) -> None:
        self._columns: dict[str, list[Floats | float | str]] = {}

    def add_specimen(self, specimen: Specimen, source: str) -> None:
        labels = specimen._asdict()
        pixels = labels.pop("pixels")
        outline = cv2.imencode(".png", pixels[..., 3] // 128, [cv2.IMWRITE_PNG_BILEVEL, 1])[1]
        quality = _SMALL_TILE_QUALITY if len(pixels) <= _SMALL_TILE else _TILE_QUALITY
        self._add(tiles=_encode(pixels[..., :3], quality), outlines=outline, source=source, **labels)

    def add_scene(self, scene: Scene) -> None:
        hands, decoys = (np.array(regions, np.float32).reshape(-1, 4) for regions in scene[1:])
        self._add(scenes=_encode(scene.pixels, _SCENE_QUALITY), hands=hands, decoys=decoys)

    def save(self, path: Path, poses: Floats, pose_signs: Floats) -> None:
        """`poses` are N x 21 x 3 right hands to draw."""
        arrays = {"poses": poses.astype(np.float16), "pose_signs": pose_signs}
        for name, column in self._columns.items():
            if name in ("tiles", "outlines", "scenes", "hands", "decoys"):
                arrays[name] = np.concatenate(column)
                arrays[f"{name}_ends"] = np.cumsum([np.shape(part)[0] for part in column])
            else:
                arrays[name] = np.array(column, str if name == "source" else np.float32)
        partial = path.with_suffix(".partial.npz")
        np.savez_compressed(partial, allow_pickle=False, **arrays)
        partial.replace(path)

    def _add(self, **values: Floats | float | str) -> None:
        for name, value in values.items():
            self._columns.setdefault(name, []).append(value)


class Pack:
    """Decodes each picture once, when it is first asked for."""

    def __init__(self, path: Path) -> None:
        try:
            with np.load(path) as arrays:
                self._arrays = dict(arrays)
            self.poses, self.pose_signs = self._arrays["poses"].astype(np.float32), self._arrays["pose_signs"]
        except (OSError, EOFError, ValueError, KeyError, BadZipFile) as error:
            raise InputError(
                f"{path} is no pack of labelled pictures; make one with the `label` step."
            ) from error
        self.sources: Sequence[str] = self._arrays["source"].tolist()
        self._specimens: dict[int, Specimen] = {}

    def specimen(self, row: int) -> Specimen:
        if row not in self._specimens:
            outline = self._picture("outlines", row, cv2.IMREAD_GRAYSCALE)
            pixels = np.dstack([self._picture("tiles", row), cv2.blur(outline, (2, 2))])
            points, world, rightness, trust, sign = (self._arrays[name][row] for name in Specimen._fields[1:])
            self._specimens[row] = Specimen(pixels, points, world, float(rightness), float(trust), int(sign))
        return self._specimens[row]

    @cached_property
    def scenes(self) -> list[Scene]:
        def regions(name: str, row: int) -> list[Region]:
            return [Region(*values) for values in self._part(name, row).tolist()]

        rows = range(len(self._arrays["scenes_ends"]))
        return [Scene(self._picture("scenes", r), regions("hands", r), regions("decoys", r)) for r in rows]

    def _picture(self, name: str, row: int, form: int = cv2.IMREAD_COLOR) -> Image:
        return np.asarray(cv2.imdecode(self._part(name, row), form))

    def _part(self, name: str, row: int) -> Floats:
        ends = self._arrays[f"{name}_ends"]
        return self._arrays[name][ends[row - 1] if row else 0 : ends[row]]


def _encode(pixels: Image, quality: int) -> Floats:
    return cv2.imencode(".webp", pixels, [cv2.IMWRITE_WEBP_QUALITY, quality])[1].ravel()
