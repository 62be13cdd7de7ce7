"""A board's software, unpacked under build/arm: apt's Python, numpy and OpenCV, and a release's wheels.

Nothing is installed or configured, so it needs neither root nor emulation.
"""

import sys
import tempfile
from collections.abc import Callable
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from benchmarks import ROOT
from harf_deploy.host import run
from harf_deploy.release import Platform, libraries_archive

FOLDER = ROOT / "build/arm"
_PACKAGES = ("python3-numpy", "python3-opencv")


class Root(NamedTuple):
    system: Path
    wheels: Path
    versions: str


def prepare_root() -> Root:
    system = made_once(FOLDER / "system", _unpack_packages)
    python = (system / "usr/bin/python3").resolve().name.removeprefix("python")
    (numpy,) = distributions(name="numpy", path=[str(system / "usr/lib/python3/dist-packages")])
    archive = libraries_archive(Platform("arm64", python, numpy.version))
    wheels = made_once(
        FOLDER / archive.name.removesuffix(".tar.gz"),  # the name changes with the pins
        lambda target: run("tar", "--extract", "--file", archive, "--directory", target),
    )
    (litert,) = distributions(name="ai-edge-litert", path=[str(wheels / "lib")])
    return Root(system, wheels / "lib", f"Python {python}, numpy {numpy.version}, LiteRT {litert.version}")


def made_once(folder: Path, fill: Callable[[Path], object]) -> Path:
    """The folder appears only when it is whole, so an interrupted run starts again."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            partial = Path(scratch, folder.name)
            partial.mkdir()
            fill(partial)
            partial.rename(folder)
    return folder


def _unpack_packages(target: Path) -> None:
    print(f"Fetching and unpacking arm64 packages into {FOLDER}, once.", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=target.parent) as name:
        state = Path(name)
        apt = ("apt-get", "--config-file", _apt_settings(state), "--quiet", "--yes")
        run(*apt, "update", "--error-on=any")
        run(*apt, "install", "--download-only", "--no-install-recommends", *_PACKAGES)
        for package in sorted(state.glob("archives/*.deb")):
            run("dpkg-deb", "--extract", package, target)


def _apt_settings(state: Path) -> Path:
    """The machine's own sources, seen from an arm64 system on which nothing is installed."""
    for name in ("lists", "archives"):
        (state / name / "partial").mkdir(parents=True)
    (state / "status").touch()
    settings = state / "apt.conf"
    settings.write_text(
        f'Dir::State "{state}"; Dir::State::status "{state}/status"; Dir::Cache "{state}";\n'
        "#clear APT::Architectures;\n"
        'APT::Architecture "arm64"; APT::Architectures { "arm64"; };\n'
        "#clear APT::Update;\n"  # its hooks would act on the machine's own cache
    )
    return settings
