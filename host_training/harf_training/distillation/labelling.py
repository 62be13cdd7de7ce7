"""The sets that may be trained on, through the teacher and into a pack."""

import multiprocessing
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from harf.alphabets.vocabulary import Vocabulary, load_vocabulary
from harf.core.arrays import Floats, Image
from harf.core.progress import progress_bar
from harf.media.photos import PHOTO_SUFFIXES, decode_photo
from harf.media.recordings import read_video
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.hands.landmarks import region_of
from harf.recognition.signs.classifier import BundleClassifier
from harf.recognition.signs.landmarks import normalise
from harf_training.data.labels import name_signs
from harf_training.data.sources import open_source
from harf_training.data.stores import ZipStore
from harf_training.distillation.outlines import outline
from harf_training.distillation.pack import NO_LETTER, PackWriter, Scene, Specimen
from harf_training.distillation.sets import PICTURES, TABLES, PictureSet
from harf_training.distillation.teacher import Teacher
from harf_training.hands.augmentation import borrow_depth
from harf_training.hands.finding import thin_out
from harf_training.hands.non_signs import make_non_signs

_LARGEST_CROP, _LARGEST_SCENE = 150, 512  # pixels
_CHUNK = 16  # pictures that go to a worker at once
_TILE = 2.0  # crop widths
_FRAME_STEP, _PICTURES_A_SIGN = 2, 300
_POSES_A_TABLE, _POSES_FROM_PICTURES, _MADE_UP_POSES = 2500, 3000, 3000


def make_pack(data: Path, out: Path) -> None:
    pack, vocabulary = PackWriter(), load_vocabulary("arabic")
    poses, signs = [], []
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for name, picture_set in PICTURES.items():
            pictures, labels = zip(*_pictures(data, picture_set, vocabulary), strict=True)
            specimens = pool.map(_labelled, pictures, labels, chunksize=_CHUNK)
            for specimen in filter(None, progress_bar(specimens, f"labelling {name}", total=len(labels))):
                pack.add_specimen(specimen, name)
                if specimen.trust > 0.6:
                    poses.append(_right_pose(specimen))
                    signs.append(specimen.sign)
            if picture_set.scene_step:
                for scene in pool.map(_surveyed, pictures[:: picture_set.scene_step]):
                    pack.add_scene(scene)
    out.parent.mkdir(parents=True, exist_ok=True)
    pack.save(out, *_poses_to_draw(data, normalise(np.array(poses)), np.array(signs), vocabulary))


@cache
def _teacher() -> Teacher:
    cv2.setNumThreads(1)
    return Teacher()


def _labelled(pixels: Image, sign: int) -> Specimen | None:
    specimen = _teacher().label(pixels)
    return specimen and cut_tile(
        specimen._replace(sign=sign, trust=specimen.trust * _fit(specimen.points, sign))
    )


@cache
def _classifier() -> BundleClassifier:
    return BundleClassifier(open_bundle(), open_runtime("tflite", threads=1))


def _fit(points: Floats, sign: int) -> float:
    """Landmarks that make another letter than the picture's are often wrong, say by a missed thumb."""
    probabilities = None if sign == NO_LETTER else _classifier().classify_points(points)
    return 1 if probabilities is None else 0.15 + 0.85 * min(2 * probabilities[sign], 1)


def _surveyed(pixels: Image) -> Scene:
    return _teacher().survey(_scaled(pixels, min(_LARGEST_SCENE / max(pixels.shape), 1)))


def cut_tile(specimen: Specimen) -> Specimen:
    """Only as much of the picture, at only as many pixels, as a crop can show; and the hand's outline."""
    x, y, size, _ = region_of(specimen.points)
    left, top, right, bottom = (
        max(round(at + side * size * _TILE / 2), 0) for side in (-1, 1) for at in (x, y)
    )
    scale = min(_LARGEST_CROP / size, 1)
    pixels = _scaled(specimen.pixels[top:bottom, left:right], scale)
    points = (specimen.points - (left, top)) * scale
    return specimen._replace(pixels=np.dstack([pixels, outline(pixels, points, size * scale)]), points=points)


def _scaled(pixels: Image, scale: float) -> Image:
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _pictures(data: Path, picture_set: PictureSet, vocabulary: Vocabulary) -> Iterator[tuple[Image, int]]:
    for path in sorted(data.glob(picture_set.pattern)):
        if picture_set.has_letters:
            source = thin_out(name_signs(open_source(path), vocabulary), _PICTURES_A_SIGN)
            yield from zip(map(source.picture, range(len(source))), source.targets(vocabulary), strict=True)
        else:
            yield from ((pixels, NO_LETTER) for pixels in _unlabelled(path))


def _unlabelled(path: Path) -> Iterable[Image]:
    if path.suffix != ".zip":
        return (frame.pixels for frame in islice(read_video(path), 0, None, _FRAME_STEP))
    store = ZipStore(path)
    names = (name for name in store.names if Path(name).suffix.lower() in PHOTO_SUFFIXES)
    return (decode_photo(store.read(name), name) for name in names)


def _right_pose(specimen: Specimen) -> Floats:
    return specimen.pose * (1 if specimen.rightness >= 0.5 else -1, 1, 1)


def _poses_to_draw(data: Path, seen: Floats, signs: Floats, vocabulary: Vocabulary) -> tuple[Floats, Floats]:
    """Those in the pictures, those of the tables' many more people, and made-up ones."""
    generator = np.random.default_rng(0)
    rows = generator.choice(len(seen), _POSES_FROM_PICTURES)
    made_up = make_non_signs(seen[rows], _MADE_UP_POSES, generator)
    parts = [(seen[rows], signs[rows]), (made_up, np.full(len(made_up), NO_LETTER))]
    for name in TABLES:
        table = name_signs(open_source(data / name), vocabulary)
        table = table.select(generator.choice(len(table), _POSES_A_TABLE, replace=False))
        assert table.points is not None
        targets = table.targets(vocabulary)
        for sign in np.intersect1d(targets, signs):
            poses = _as_right_hands(normalise(table.points[targets == sign]), seen[signs == sign])
            parts.append((borrow_depth(poses, seen[signs == sign], generator), np.full(len(poses), sign)))
    return np.concatenate([poses for poses, _ in parts]), np.concatenate([labels for _, labels in parts])


def _as_right_hands(flat: Floats, right_hands: Floats) -> Floats:
    """A table does not say which hand it holds, so each is mirrored if that is more like a right hand."""
    known, mirrored = normalise(right_hands[..., :2]).reshape(-1, 42), flat * np.array([-1, 1], np.float32)
    straight_fit, mirrored_fit = ((poses.reshape(-1, 42) @ known.T).max(axis=1) for poses in (flat, mirrored))
    return np.where((mirrored_fit > straight_fit)[:, None, None], mirrored, flat)
