"""What may be done with a run's folder: start in it, resume in it, or leave it alone."""

import shutil
from pathlib import Path
from typing import NamedTuple

from harf.core.errors import InputError
from harf.models.bundle import MEDIAPIPE_LITE
from harf_training.runs.folders import DESCRIPTION

UNFINISHED = "unfinished"


class Stamp(NamedTuple):
    """Equal only for runs that may share a checkpoint."""

    digest: str
    """Of the data and the options."""
    hand_network: str


def check_folder(folder: Path, stamp: Stamp, *, overwrite: bool) -> None:
    if folder.is_file():
        raise InputError(f"{folder} is a file; give --out a folder.")
    found = _read_stamp(folder)
    if found is None and any((folder / UNFINISHED).glob("*")):
        raise InputError(f"{folder / UNFINISHED} is not Harf's, and would be deleted; choose another --out.")
    if overwrite or found == stamp:
        return
    if found and (folder / UNFINISHED / "checkpoint.npz").exists():
        difference = "other data or options"
        if found.digest == stamp.digest:
            difference = f"another hand network ({found.hand_network})"
        content = f"an interrupted run with {difference}"
    elif (folder / DESCRIPTION).exists():
        content = "a trained model"
    elif any(folder.glob("report.*")):
        content = "a report"
    else:
        return
    raise InputError(f"{folder} already holds {content}; choose another --out, or add --overwrite.")


def start_or_resume(folder: Path, stamp: Stamp) -> None:
    """Deletes the unfinished work of any other run."""
    if _read_stamp(folder) != stamp:
        shutil.rmtree(folder / UNFINISHED, ignore_errors=True)
        (folder / UNFINISHED).mkdir(parents=True)
        (folder / UNFINISHED / "stamp").write_text("\n".join(stamp))


def _read_stamp(folder: Path) -> Stamp | None:
    path = folder / UNFINISHED / "stamp"
    if not path.is_file():
        return None
    digest, _, hand_network = path.read_text().partition("\n")
    return Stamp(digest, hand_network or MEDIAPIPE_LITE.id)  # Harf 0.1.0 wrote only the digest
