"""One DATA argument: class folders or a `labels.csv`, zipped or not, or a table of landmarks."""

import logging
import posixpath
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from harf.alphabets.vocabulary import Vocabulary
from harf.core.arrays import Floats, Image
from harf.core.errors import InputError
from harf.core.frame import Frame
from harf.media.photos import PHOTO_SUFFIXES, decode_photo
from harf.media.recordings import VIDEO_SUFFIXES, read_video
from harf_training.data.spreadsheets import read_sheet
from harf_training.data.stores import FolderStore, Store, ZipStore

NO_SIGN = ""
NO_SIGN_FOLDER = "no-sign"
_LITTER = ("thumbs.db", "desktop.ini")
_PART_FOLDERS = frozenset({"train", "training", "val", "valid", "validation", "test", "testing"})
_COORDINATES = [f"{axis}{point}" for point in range(21) for axis in "xy"]

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Source:
    """Examples in capture order. Pictures stay on disk until they are asked for."""

    path: Path
    names: tuple[str, ...]
    """Each example's file, or its line of the table."""
    labels: tuple[str, ...]
    points: Floats | None = None
    """N x 21 x 2, for a table."""
    store: Store | None = None

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def name(self) -> str:
        return self.path.resolve().name

    def is_clip(self, row: int) -> bool:
        return _suffix(self.names[row]) in VIDEO_SUFFIXES

    def picture(self, row: int) -> Image:
        assert self.store
        return decode_photo(self.store.read(self.names[row]), f"{self.path}/{self.names[row]}")

    def frames(self, row: int) -> Iterator[Frame]:
        assert self.store
        with self.store.on_disk(self.names[row]) as path:
            yield from read_video(path)

    def select(self, rows: Sequence[int] | Floats) -> "Source":
        return replace(
            self,
            names=tuple(self.names[row] for row in rows),
            labels=tuple(self.labels[row] for row in rows),
            points=None if self.points is None else self.points[np.asarray(rows, int)],
        )

    def targets(self, vocabulary: Vocabulary) -> Floats:
        """Each example's place among the signs; "no sign" comes after the last."""
        places = {sign: place for place, sign in enumerate((*vocabulary.signs, NO_SIGN))}
        return np.array([places[label] for label in self.labels], int)


def open_source(path: Path) -> Source:
    """Labels are as written; `labels.name_signs` turns them into a vocabulary's signs."""
    if not path.exists():
        raise InputError(f"There is no data at {path}; give a folder, a zip or a CSV table.")
    if path.is_dir():
        return _open_store(FolderStore(path))
    if path.name.lower() == "labels.csv":
        return _open_store(FolderStore(path.parent))
    if path.suffix.lower() == ".zip":
        return _open_store(ZipStore(path))
    if path.suffix.lower() in (".csv", ".tsv", ".txt"):
        return _open_table(path)
    raise InputError(f"{path} is not labelled data; give a folder, a zip or a CSV table of landmarks.")


def _open_table(path: Path) -> Source:
    sheet = read_sheet(path.read_bytes(), str(path), [["label", *_COORDINATES]], "label,x0,y0,...,x20,y20")
    values = [[sheet.number(line, column) for column in _COORDINATES] for line in sheet.rows]
    points = np.array(values, np.float32).reshape(-1, 21, 2)
    labels = tuple(row["label"] for row in sheet.rows.values())
    table = Source(path, tuple(f"line {line}" for line in sheet.rows), labels, points)
    # Extraction scripts commonly write a row of zeros for a photo in which they found no hand.
    hands = np.flatnonzero(np.ptp(points, axis=1).any(axis=1))
    if not len(hands):
        raise InputError(f"No row of {path} is a hand, as each has 21 equal points; extract it again.")
    if len(hands) < len(table):
        log.warning("%s: left out %d rows whose 21 points are equal.", path, len(table) - len(hands))
    return table.select(hands)


def _open_store(store: Store) -> Source:
    lists = [name for name in store.names if posixpath.basename(name).lower() == "labels.csv"]
    labels = _listed_labels(store, lists) if lists else _folder_labels(store)
    names = tuple(name for name in store.names if name in labels)
    return Source(store.path, names, tuple(labels[name] for name in names), store=store)


def _listed_labels(store: Store, lists: Sequence[str]) -> dict[str, str]:
    # Lists made on Windows and macOS need not match the case of the names.
    files = {name.casefold(): name for name in store.names} | {name: name for name in store.names}
    labels: dict[str, str] = {}
    for listing in lists:
        sheet = read_sheet(store.read(listing), f"{store.path}/{listing}", [["file", "label"]], "file,label")
        for line, row in sheet.rows.items():
            written = unicodedata.normalize("NFC", row["file"]).replace("\\", "/")
            wanted = posixpath.normpath(posixpath.join(posixpath.dirname(listing), written))
            name, label = files.get(wanted) or files.get(wanted.casefold()), row["label"]
            if name is None:
                raise InputError(
                    f'Line {line} of {sheet.name} names "{written}", which is not in its folder; '
                    "correct or delete the line."
                )
            if labels.setdefault(name, label) != label:
                raise InputError(f"Line {line} of {sheet.name} gives {written} a second label; keep one.")
    return labels


def _folder_labels(store: Store) -> dict[str, str]:
    media = PHOTO_SUFFIXES | VIDEO_SUFFIXES
    folders = {name: posixpath.dirname(name) for name in store.names if _suffix(name) in media}
    classes = set(folders.values()) - {""}
    if not classes:
        raise InputError(
            f"{store.path} has no labelled pictures; keep one folder a sign, or list them in labels.csv."
        )
    # A picture that lies beside the class folders, such as a chart of the alphabet, is no example.
    parents = {posixpath.dirname(folder) for folder in classes}
    if len(parents) == 2 and (top := max(parents, key=len)) in classes and _is_only_child(top, classes):
        classes.remove(top)
        parents = {top}
    if len(parents) > 1 and not all(posixpath.basename(p).lower() in _PART_FOLDERS for p in parents):
        raise InputError(
            f"{store.path} has folders within its class folders, so the labels are unclear; "
            "give each signer's folder by itself, or list the files in labels.csv."
        )
    labels = {
        name: posixpath.basename(folder).strip() for name, folder in folders.items() if folder in classes
    }
    if len(labels) < len(folders):
        log.warning(
            "%s: left out %d files that are in no class folder.", store.path, len(folders) - len(labels)
        )
    within = (name for name in store.names if "/" in name and _grandparent(name) in parents)
    if others := [n for n in within if n not in folders and not n.lower().endswith(_LITTER)]:
        log.warning(
            "%s: left out %d files that are no picture or video, such as %s.",
            store.path,
            len(others),
            others[0],
        )
    return {name: NO_SIGN if label == NO_SIGN_FOLDER else label for name, label in labels.items()}


def _grandparent(name: str) -> str:
    return posixpath.dirname(posixpath.dirname(name))


def _is_only_child(folder: str, folders: set[str]) -> bool:
    return all(other.startswith(f"{folder}/") for other in folders - {folder})


def _suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower()
