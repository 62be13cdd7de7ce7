"""A release: Harf and the libraries that a board's apt lacks, as two archives made on the laptop.

The board needs no pip and no network. numpy and OpenCV stay the system's own, since picamera2 and
GStreamer work only with those.
"""

import hashlib
import io
import json
import shlex
import shutil
import sys
import tarfile
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import tomllib
from uv import find_uv_bin

import harf
from harf_deploy.folders import PACKAGE, PROJECT, cache_folder
from harf_deploy.host import DeployError, run

DEFAULT_CHOICES = {"source": "auto", "backend": "auto", "screen": "yes"}
PROCESSORS = {"arm64": "aarch64", "amd64": "x86_64"}
OLDEST_LITERT_NUMPY = (1, 23, 2)


class Platform(NamedTuple):
    architecture: str
    python: str
    numpy: str


BOARDS = {
    "Raspberry Pi OS Bookworm": Platform("arm64", "3.11", "1.24.2"),
    "Raspberry Pi OS Trixie": Platform("arm64", "3.13", "2.2.4"),
    "JetPack 6": Platform("arm64", "3.10", "1.21.5"),
    "JetPack 7": Platform("arm64", "3.12", "1.26.4"),
}
"""Only for fetching ahead of time. An installation asks the board itself."""


def version() -> str:
    return _project()["version"]


def release_files(choices: Mapping[str, str]) -> dict[str, bytes]:
    """All of a release but its libraries and a chosen model, by path."""
    options = "".join(f"HARF_{key.upper()}={shlex.quote(choices[key])}\n" for key in ("source", "backend"))
    metadata = f"Metadata-Version: 2.1\nName: {_project()['name']}\nVersion: {version()}\n"
    return {
        **_read_tree(Path(harf.__file__).parent, "lib/harf"),
        **_read_tree(PROJECT / "systemd", "systemd"),
        **_read_tree(PACKAGE / "on_device", "bin"),
        **{name: (PROJECT / name).read_bytes() for name in ("LICENSE", "NOTICE.md")},
        f"lib/harf_kiosk-{version()}.dist-info/METADATA": metadata.encode(),
        "options.env": options.encode(),
        "choices.json": json.dumps(choices, sort_keys=True).encode(),
    }


def release_name(files: Mapping[str, bytes], model_checksum: str | None) -> str:
    """Equal for equal contents, which is how a second run knows that there is nothing to do."""
    digest = hashlib.sha256(repr((_library_pins(), model_checksum)).encode())
    for path, content in sorted(files.items()):
        digest.update(path.encode() + hashlib.sha256(content).digest())
    return f"{version()}-{digest.hexdigest()[:12]}"


def pack(files: Mapping[str, bytes]) -> io.BytesIO:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for path, content in files.items():
            entry = tarfile.TarInfo(path)
            entry.size, entry.mode = len(content), 0o755 if path.startswith("bin/") else 0o644
            archive.addfile(entry, io.BytesIO(content))
    packed.seek(0)
    return packed


def libraries_archive(platform: Platform) -> Path:
    """Cached, so a laptop that has fetched them can update this kind of board with no internet."""
    key = hashlib.sha256(repr((platform, _library_pins())).encode()).hexdigest()[:12]
    path = cache_folder() / f"libraries-{platform.architecture}-{platform.python}-{key}.tar.gz"
    if path.exists():
        return path
    with tempfile.TemporaryDirectory(dir=path.parent) as name:
        folder = Path(name)
        pins = resolve_libraries(platform, folder)
        _uv(platform, "install", "--no-deps", "--link-mode=copy", "--target", folder / "lib", "-r", pins)
        with tarfile.open(folder / "partial", "w:gz", compresslevel=1) as archive:
            archive.add(folder / "lib", "lib", filter=_readable_by_all)
        (folder / "partial").replace(path)
    return path


def resolve_libraries(platform: Platform, folder: Path) -> Path:
    """Writes the pins for `platform`: those of constraints.txt, wherever its Python and numpy allow."""
    wanted = [line for line in _project()["dependencies"] if not line.startswith(("numpy", "opencv"))]
    if tuple(map(int, platform.numpy.split(".")[:3])) >= OLDEST_LITERT_NUMPY:
        wanted, left_out = [*wanted, f"numpy=={platform.numpy}"], ["--no-emit-package", "numpy"]
    else:  # JetPack 6. Its OpenCV works with any numpy 1, and with no numpy 2.
        wanted, left_out = [*wanted, "numpy==1.26.4"], []
    pins = folder / "pins.txt"
    shutil.copyfile(PROJECT / "constraints.txt", pins)  # uv keeps an output file's versions where it can
    _uv(platform, "compile", "-", "--output-file", pins, *left_out, input="\n".join(wanted))
    return pins


def _uv(platform: Platform, *words: str | Path, input: str | None = None) -> None:
    target = f"{PROCESSORS[platform.architecture]}-manylinux_2_35"
    options = ("--python-version", platform.python, "--python-platform", target, "--only-binary=:all:")
    try:
        run(find_uv_bin(), "pip", *words, *options, "--python", sys.executable, "--quiet", input=input)
    except DeployError as error:
        raise DeployError(
            "The board's libraries cannot be fetched; with no internet here, first flash with FETCH=yes "
            f"where there is some. {error}"
        ) from error


def _readable_by_all(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.mode = 0o755 if entry.isdir() else 0o644
    return entry


def _project() -> dict:
    return tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]


def _library_pins() -> tuple[list[str], str]:
    return _project()["dependencies"], (PROJECT / "constraints.txt").read_text()


def _read_tree(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}
