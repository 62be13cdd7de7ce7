"""The laptop's side: its folders, and the programs that flashing runs on it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from harf.core.errors import HarfError

CHECKOUT = Path(__file__).resolve().parents[2]
SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


class DeployError(HarfError):
    """A card, image or board that cannot be set up."""


def cache_folder() -> Path:
    folder = Path(os.environ.get("HARF_FLASH_CACHE") or CHECKOUT / "build" / "flash").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def kiosks_folder() -> Path:
    """Each card's slip and keys. Unlike the cache, it cannot be made again."""
    return Path(os.environ.get("HARF_KIOSKS") or CHECKOUT / "kiosks").resolve()


def run(*command: str | Path, **options: Any) -> str:
    """The program's output. Its last complaint becomes the error's cause."""
    result = subprocess.run(command, capture_output=True, text=True, **options)
    if result.returncode:
        cause = " ".join((result.stderr or result.stdout).strip().splitlines()[-3:])
        raise DeployError(f"{Path(command[0]).name} failed ({cause}); mend that and try again.")
    return result.stdout


def require_linux_root(task: str) -> None:
    if sys.platform != "linux" or os.geteuid() != 0:
        raise DeployError(f"{task} needs Linux and root; run the same command with sudo, on Linux.")


def require_programs(packages: Mapping[str, str]) -> None:
    """`packages` maps each program to the Debian package that holds it."""
    missing = sorted({package for program, package in packages.items() if not shutil.which(program)})
    if missing:
        raise DeployError(f"This needs more programs; run `sudo apt install {' '.join(missing)}`.")


def give_back_checkout() -> None:
    """Under sudo, `make` has also created the environment as root."""
    if "SUDO_UID" in os.environ:
        give_to_sudo_user(CHECKOUT / ".venv", cache_folder(), CHECKOUT / "build", kiosks_folder())


def give_to_sudo_user(*paths: Path) -> None:
    """What root wrote into the checkout must stay usable by the person who typed sudo."""
    if "SUDO_UID" in os.environ and os.geteuid() == 0:
        owner = f"{os.environ['SUDO_UID']}:{os.environ['SUDO_GID']}"
        for path in filter(Path.exists, paths):
            run("chown", "--recursive", "--no-dereference", "--from=0", owner, path)
