"""The folder that keeps a trained model between `harf train` and `harf convert`."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from harf.alphabets.vocabulary import Vocabulary
from harf.core.errors import InputError
from harf_training.data.examples import Examples, StoredRows, each_row, store_rows
from harf_training.runs.architectures import ARCHITECTURES
from harf_training.signs.trained import Trained

FORMAT_VERSION = 1
DESCRIPTION = "model.json"
MAX_VALIDATION_KEPT = 4000


class Saved(NamedTuple):
    architecture: str
    vocabulary: Vocabulary
    trained: Trained


def save_trained(folder: Path, architecture: str, vocabulary: Vocabulary, trained: Trained) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # The description goes first and comes back last, so that half a folder is never taken for a model.
    (folder / DESCRIPTION).unlink(missing_ok=True)
    trained.model.save(folder / "model.keras")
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
        "vocabulary": vocabulary.to_json(),
        "input": trained.input,
        "credits": trained.credits,
        "accuracy": trained.accuracy,
        "poses": {sign: pose.tolist() for sign, pose in trained.poses.items()},
        "answers": answers,
    }
    (folder / DESCRIPTION).write_text(json.dumps(description, ensure_ascii=False), "utf-8")


def load_trained(folder: Path) -> Saved:
    if not (folder / DESCRIPTION).is_file():
        raise InputError(
            f"{folder} holds no trained model; give the --out folder of a finished `harf train`."
        )
    try:
        description = json.loads((folder / DESCRIPTION).read_bytes())
        if description["format_version"] > FORMAT_VERSION:
            raise InputError(f"{folder} was trained by a newer Harf; update Harf.")
        return _load(folder, description)
    except InputError:
        raise
    except (OSError, EOFError, ValueError, LookupError, TypeError, zipfile.BadZipFile) as error:
        raise InputError(f"The trained model in {folder} is damaged; copy or train it again.") from error


def _load(folder: Path, description: Mapping[str, Any]) -> Saved:
    parts = {}
    for name, answers in description["answers"].items():
        inputs = StoredRows(folder / f"{name}.npy", np.arange(len(answers["targets"])))
        inputs[-1]  # a truncated file fails here, not in the middle of a conversion
        parts[name] = Examples(inputs, np.array(answers["targets"], int), np.array(answers["missed"], int))
    calibration = np.load(folder / "calibration.npy")

    ARCHITECTURES[description["architecture"]].load()  # registers its layers with Keras

    import keras

    trained = Trained(
        model=keras.saving.load_model(folder / "model.keras", compile=False),
        input=description["input"],
        calibration=calibration,
        validation=parts.get("validation"),
        test=parts.get("test"),
        poses={sign: np.array(pose, np.float32) for sign, pose in description["poses"].items()},
        credits=tuple(description["credits"]),
        accuracy=description["accuracy"],
    )
    return Saved(description["architecture"], Vocabulary.from_json(description["vocabulary"]), trained)
