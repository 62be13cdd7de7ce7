"""The laptop's side: the programs that flashing runs on it, and the rights that they need."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from harf.core.errors import HarfError

SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


class DeployError(HarfError):
    """A card, image or board that cannot be set up."""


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


def give_to_sudo_user(*paths: Path) -> None:
    """What root wrote must stay usable by the person who typed sudo."""
    if "SUDO_UID" in os.environ and os.geteuid() == 0:
        owner = f"{os.environ['SUDO_UID']}:{os.environ['SUDO_GID']}"
        for path in filter(Path.exists, paths):
            run("chown", "--recursive", "--no-dereference", "--from=0", owner, path)
