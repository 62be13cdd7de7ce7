"""The `.harf` file: a zip of a manifest, networks and poses. docs/bundle-format.md describes it."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BaseModel, Field, TypeAdapter

from harf.alphabets.vocabulary import Vocabulary
from harf.core.arrays import Floats
from harf.core.errors import BundleError
from harf.core.validation import Versioned, describe_fault

FORMAT_VERSION = 1
DEFAULT_BUNDLE = Path(__file__).with_name("default.harf")
MAX_UNPACKED_BYTES = 256 * 2**20

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    OSError,
    LookupError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True, kw_only=True)
class HandNetwork:
    """Which network measures the hands. A classifier fits only the one that it was trained with."""

    id: Annotated[str, Field(min_length=1)]
    """Names the float weights, so it outlasts conversion, whose files vary with the calibration."""
    credits: tuple[str, ...] = ()


MEDIAPIPE_LITE = HandNetwork(
    id="mediapipe-lite-048edd3645c9",  # the start of the SHA-256 of Google's landmark file
    credits=(
        "Palm and hand landmark networks: Google MediaPipe (mediapipe==0.10.21), "
        "Apache-2.0; converted for Harf",
    ),
)
"""The only one that Harf 0.1.0 had, and so the one of every file that names none."""


@dataclass(frozen=True, kw_only=True)
class Manifest:
    vocabulary: Vocabulary
    input: Mapping[str, Any]
    """`kind` and that kind's options. They are checked as the classifier is loaded."""
    hand_network: HandNetwork
    accuracy: Mapping[str, float] = field(default_factory=dict)
    """Measured accuracy in 0..1, by the name of the data that it was measured on."""
    parity: Mapping[str, Mapping[str, int | float]] = field(default_factory=dict)
    """How far each converted network is from its float original, by file name."""
    credits: tuple[str, ...] = ()


class _Index(BaseModel):
    checksums: dict[str, str]


_POINTS = TypeAdapter(list[list[float]])


def _pose(points: Any) -> Floats:
    pose = np.array(_POINTS.validate_python(points), np.float32)
    if pose.shape not in ((21, 2), (21, 3)) or not np.isfinite(pose).all():
        raise ValueError("a pose must be 21 points")
    return pose


Poses = dict[str, Annotated[Any, AfterValidator(_pose)]]
"""Validates poses as JSON keeps them, and gives arrays."""

_MANIFEST, _POSES = TypeAdapter(Manifest), TypeAdapter(Poses)


@dataclass(frozen=True)
class Bundle:
    """An opened bundle. Networks stay on disk until a runtime asks for them."""

    path: Path
    manifest: Manifest
    checksums: Mapping[str, str]
    poses: Mapping[str, Floats]
    """A right hand for each sign, as the camera sees it: 21x3 (or 21x2), y down, z away, wrist at 0."""

    @property
    def vocabulary(self) -> Vocabulary:
        return self.manifest.vocabulary

    @property
    def hand_network(self) -> HandNetwork:
        return self.manifest.hand_network

    def read(self, name: str) -> bytes:
        if name not in self.checksums:
            raise BundleError(f"{self.path} has no {name}; make it again with `harf convert`.")
        try:
            with zipfile.ZipFile(self.path) as archive:
                return _read_checked(archive, name, self.checksums)
        except _DAMAGE as error:
            raise _damaged(self.path, error) from error

    def verify(self) -> None:
        """Checks every file, also those that this machine's runtime never loads."""
        for name in self.checksums:
            self.read(name)


def open_bundle(path: Path = DEFAULT_BUNDLE) -> Bundle:
    if not path.is_file():
        raise BundleError(f"There is no bundle at {path}; give the path of a .harf file.")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise BundleError(
                    f"{path} unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB; use a smaller model."
                )
            fields = json.loads(archive.read("manifest.json"))
            if (version := Versioned.model_validate(fields).format_version) > FORMAT_VERSION:
                raise BundleError(
                    f"{path} has bundle format {version} and this Harf reads up to "
                    f"{FORMAT_VERSION}; update Harf."
                )
            checksums = _Index.model_validate(fields).checksums
            poses = _POSES.validate_python(json.loads(_read_checked(archive, "poses.json", checksums)))
        manifest = _MANIFEST.validate_python({"hand_network": MEDIAPIPE_LITE, **fields})
        return Bundle(path, manifest, checksums, poses)
    except BundleError:
        raise
    except _DAMAGE as error:
        raise _damaged(path, error) from error


def write_bundle(
    path: Path, manifest: Manifest, networks: Mapping[str, bytes], poses: Mapping[str, Floats]
) -> None:
    """`networks` maps names such as `classifier.tflite` to their contents."""
    rounded = {sign: np.round(pose.astype(float), 4).tolist() for sign, pose in poses.items()}
    files = {**networks, "poses.json": json.dumps(rounded, ensure_ascii=False).encode()}
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    fields = {"format_version": FORMAT_VERSION, **asdict(manifest), "checksums": checksums}
    files["manifest.json"] = json.dumps(fields, ensure_ascii=False, indent=1).encode()
    partial = path.with_name(path.name + ".partial")
    with zipfile.ZipFile(partial, "w") as archive:
        for name, content in sorted(files.items()):
            # A bare ZipInfo has a fixed date, so equal models give equal files.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    partial.replace(path)


def _read_checked(archive: zipfile.ZipFile, name: str, checksums: Mapping[str, str]) -> bytes:
    content = archive.read(name)
    if hashlib.sha256(content).hexdigest() != checksums[name]:
        raise ValueError(f"{name} does not match its checksum")
    return content


def _damaged(path: Path, cause: Exception) -> BundleError:
    return BundleError(
        f"{path} is damaged or is not a Harf bundle ({describe_fault(cause)}); copy or convert it again."
    )
