"""From a job's examples to classifier inputs, by the code that the device runs."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import Hand
from harf.core.progress import progress_bar
from harf.models.bundle import Bundle
from harf.models.runtime import open_runtime
from harf.recognition.hands.networks import load_hand_networks
from harf.recognition.signer.stills import StillFinder
from harf.recognition.signs.inputs import input_reader
from harf.recognition.signs.pictures import PictureInput, is_cut_out
from harf_training.data.examples import Examples, check_found, store_rows
from harf_training.data.resampling import resample
from harf_training.data.sources import Source
from harf_training.hands.poses import typical_pose
from harf_training.signs.job import Job
from harf_training.signs.trained import Trained

CALIBRATION_COUNT = 300
HANDS_A_SIGN = 24


class Preparer:
    """One example to one input. The hand networks are loaded only if a picture needs them."""

    def __init__(self, options: Mapping[str, Any], hands: Bundle) -> None:
        self._reader, self._hands = input_reader(options), hands

    def read(self, source: Source, row: int) -> Floats | None:
        """None where no hand is found."""
        if source.points is not None:
            assert self._reader.read_points
            return self._reader.read_points(source.points[row])
        pixels = source.picture(row)
        return self._reader.read(
            pixels, self.find_hand(pixels) if self._reader.needs_hand_in(pixels) else None
        )

    @functools.cached_property
    def find_hand(self) -> Callable[[Image], Hand | None]:
        return StillFinder(load_hand_networks(self._hands, open_runtime("tflite"))).find


@dataclass(frozen=True, kw_only=True, eq=False)
class Prepared:
    job: Job
    input: Mapping[str, Any]
    training: Examples
    """Resampled, where that was asked for. The other parts never are."""
    validation: Examples
    test: Examples
    poses: Mapping[str, Floats]

    def trained(self, model: Any, **fields: Any) -> Trained:
        """`model` gives a probability for each of the job's classes."""
        import keras

        signs = len(self.job.vocabulary.signs)
        if self.job.class_count > signs:
            model = keras.Model(model.input, model.output[:, :signs])
        return Trained(
            model=model,
            input=self.input,
            calibration=self.training.sample(CALIBRATION_COUNT).inputs[:],
            validation=self.validation,
            test=self.test,
            poses=self.poses,
            **fields,
        )


def prepare_pictures(job: Job, **options: Any) -> Prepared:
    """`options` are those of `PictureInput`. The device will frame hands as the training crops do."""
    picture = PictureInput(kind=job.settings.input, **options)
    sample = _HandSample(job)
    if sample.margins:
        margin, rightness = np.median(sample.margins), np.mean(sample.rightness)
        picture = replace(picture, margin=round(float(margin), 2), right_hand=bool(rightness >= 0.5))
    return _prepare(job, asdict(picture), sample.poses)


def prepare(job: Job, options: Mapping[str, Any]) -> Prepared:
    return _prepare(job, options, _HandSample(job).poses)


def _prepare(job: Job, options: Mapping[str, Any], poses: Mapping[str, Floats]) -> Prepared:
    preparer = Preparer(options, job.hands)
    training, validation, test = (
        _read_part(getattr(job, part), preparer, job, job.folder / f"{part}.npy")
        for part in ("training", "validation", "test")
    )
    check_found(training, job.vocabulary.signs)
    training = resample(training, job.settings.resample, seed=job.settings.seed)
    return Prepared(job=job, input=options, training=training, validation=validation, test=test, poses=poses)


def _read_part(sources: Sequence[Source], preparer: Preparer, job: Job, path: Path) -> Examples:
    found: list[bool] = []

    def inputs() -> Iterator[Floats]:
        for source in sources:
            for row in progress_bar(range(len(source)), f"preparing {path.stem} part"):
                values = preparer.read(source, row)
                found.append(values is not None)
                if values is not None:
                    yield values

    rows = store_rows(path, inputs())
    targets, kept = np.concatenate([s.targets(job.vocabulary) for s in sources]), np.array(found, bool)
    return Examples(rows, targets[kept], targets[~kept])


class _HandSample:
    """The hands in a few training examples of each sign: their poses, and how crops frame them."""

    def __init__(self, job: Job) -> None:
        self.margins: list[float] = []
        self.rightness: list[float] = []
        self.poses: dict[str, Floats] = {}
        self._preparer = Preparer({"kind": "landmarks"}, job.hands)
        examples: dict[str, list[tuple[Source, int]]] = {}
        for source in job.training:
            for row, label in enumerate(source.labels):
                examples.setdefault(label, []).append((source, row))
        for sign in progress_bar(job.vocabulary.signs, "finding poses"):
            spread = examples[sign][:: -(-len(examples[sign]) // HANDS_A_SIGN)]
            if poses := [pose for example in spread if (pose := self._pose(*example)) is not None]:
                depth = max(pose.shape[1] for pose in poses)
                self.poses[sign] = typical_pose(np.array([p for p in poses if p.shape[1] == depth]))

    def _pose(self, source: Source, row: int) -> Floats | None:
        if source.points is not None:
            return source.points[row]
        pixels = source.picture(row)
        if (hand := self._preparer.find_hand(pixels)) is None:
            return None
        if is_cut_out(pixels):
            self.margins.append(len(pixels) / np.ptp(hand.points, axis=0).max())
            self.rightness.append(hand.rightness)
        return hand.right_pose
