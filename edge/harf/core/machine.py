"""Which kind of machine this is."""

import platform
import re
from pathlib import Path
from typing import Literal, NamedTuple

ROOT = Path("/")


class Board(NamedTuple):
    kind: Literal["pi", "jetson", "other"]
    model: str


def detect_board(root: Path = ROOT) -> Board:
    model = read_system_file(root / "proc/device-tree/model")
    if (root / "etc/nv_tegra_release").exists():
        return Board("jetson", model or "NVIDIA Jetson")
    if model and model.startswith("Raspberry Pi"):
        return Board("pi", model)
    processor = re.search(
        r"^model name\s*: (.+)", read_system_file(root / "proc/cpuinfo") or "", re.MULTILINE
    )
    return Board("other", model or (processor[1] if processor else platform.machine()))


def read_system_file(path: Path) -> str | None:
    try:
        # Unbuffered: a Jetson's sleeping sensors answer EAGAIN, which a text reader turns into TypeError.
        with path.open("rb", buffering=0) as file:
            return (file.read() or b"").decode().strip("\0\n ") or None
    except OSError:
        return None
