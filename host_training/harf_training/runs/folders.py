"""The folder that keeps a trained model between `harf train` and `harf convert`."""

import json
import zipfile
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from pydantic import BaseModel, NonNegativeInt, field_validator

from harf.alphabets.vocabulary import Vocabulary
from harf.core.errors import InputError
from harf.core.validation import Versioned, describe_fault
from harf.models.bundle import MEDIAPIPE_LITE, HandNetwork, Manifest, Poses, write_bundle
from harf.recognition.signs.inputs import INPUT_OPTIONS
from harf_training.data.examples import Examples, StoredRows, each_row, store_rows
from harf_training.hands.networks import HandFiles
from harf_training.runs.architectures import ARCHITECTURES
from harf_training.signs.trained import Trained

FORMAT_VERSION = 2
DESCRIPTION = "model.json"
HANDS = "hands.harf"
"""A bundle of the hand networks that the model was trained with. Format 1 has none."""
MAX_VALIDATION_KEPT = 4000

_MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {
    1: lambda fields: {**fields, "hand_network": MEDIAPIPE_LITE},
}
"""From a description of each format to one of the next. The folder itself is never rewritten."""


class _Answers(BaseModel):
    targets: list[NonNegativeInt]
    missed: list[NonNegativeInt]


class Description(BaseModel):
    architecture: str
    vocabulary: Vocabulary
    input: dict[str, Any]
    hand_network: HandNetwork
    credits: tuple[str, ...]
    accuracy: dict[str, float]
    poses: Poses
    answers: dict[Literal["validation", "test"], _Answers]

    @field_validator("architecture")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if name not in ARCHITECTURES:
            raise ValueError(f"this Harf has no {name}")
        return name

    @field_validator("input")
    @classmethod
    def _can_be_made(cls, options: dict[str, Any]) -> dict[str, Any]:
        INPUT_OPTIONS.validate_python(options)
        return options


class Saved(NamedTuple):
    vocabulary: Vocabulary
    hand_network: HandNetwork
    trained: Trained


def save_trained(
    folder: Path, architecture: str, vocabulary: Vocabulary, trained: Trained, hands: HandFiles
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # The description goes first and comes back last, so that half a folder is never taken for a model.
    (folder / DESCRIPTION).unlink(missing_ok=True)
    trained.model.save(folder / "model.keras")
    manifest = Manifest(
        vocabulary=vocabulary,
        input=trained.input,
        hand_network=hands.network,
        parity=hands.parity,
        credits=hands.network.credits,
    )
    write_bundle(folder / HANDS, manifest, hands.files, {})
    np.save(folder / "calibration.npy", trained.calibration)
    validation = trained.validation.sample(MAX_VALIDATION_KEPT) if trained.validation else None
    answers = {}
    for name, examples in {"validation": validation, "test": trained.test}.items():
        if examples:
            store_rows(folder / f"{name}.npy", each_row(examples.inputs))
            answers[name] = {
                "targets": examples.targets.tolist(),
                "missed": np.asarray(examples.missed).tolist(),
            }
    description = {
        "format_version": FORMAT_VERSION,
        "architecture": architecture,
        "vocabulary": asdict(vocabulary),
        "input": trained.input,
        "hand_network": asdict(hands.network),
        "credits": trained.credits,
        "accuracy": trained.accuracy,
        "poses": {sign: pose.tolist() for sign, pose in trained.poses.items()},
        "answers": answers,
    }
    (folder / DESCRIPTION).write_text(json.dumps(description, ensure_ascii=False), "utf-8")


def read_description(folder: Path) -> Description:
    if not (folder / DESCRIPTION).is_file():
        raise InputError(
            f"{folder} holds no trained model; give the --out folder of a finished `harf train`."
        )
    try:
        fields = json.loads((folder / DESCRIPTION).read_bytes())
        if (version := Versioned.model_validate(fields).format_version) <= FORMAT_VERSION:
            for older in range(version, FORMAT_VERSION):
                fields = _MIGRATIONS[older](fields)
            return Description.model_validate(fields)
    except ValueError as error:
        raise _damaged(folder, f"{DESCRIPTION}, {describe_fault(error)}") from error
    raise InputError(f"{folder} was trained by a newer Harf; update Harf.")


def load_trained(folder: Path) -> Saved:
    description = read_description(folder)
    try:
        return Saved(description.vocabulary, description.hand_network, _load(folder, description))
    except (OSError, EOFError, ValueError, LookupError, TypeError, zipfile.BadZipFile) as error:
        raise _damaged(folder, "model.keras or an .npy file cannot be read") from error


def _load(folder: Path, description: Description) -> Trained:
    parts = {}
    for name, answers in description.answers.items():
        inputs = StoredRows(folder / f"{name}.npy", np.arange(len(answers.targets)))
        inputs[-1]  # a truncated file fails here, not in the middle of a conversion
        parts[name] = Examples(inputs, np.array(answers.targets, int), np.array(answers.missed, int))
    calibration = np.load(folder / "calibration.npy")

    ARCHITECTURES[description.architecture].load()  # registers its layers with Keras

    import keras

    return Trained(
        model=keras.saving.load_model(folder / "model.keras", compile=False),
        input=description.input,
        calibration=calibration,
        validation=parts.get("validation"),
        test=parts.get("test"),
        poses=description.poses,
        credits=description.credits,
        accuracy=description.accuracy,
    )


def _damaged(folder: Path, cause: str) -> InputError:
    return InputError(f"The trained model in {folder} is damaged ({cause}); copy or train it again.")
