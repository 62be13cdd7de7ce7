"""Where a kiosk keeps its data. Light to import: `harf password` needs only this."""

import argparse
import os
import shlex
import shutil
import sys
from pathlib import Path


def default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "harf"


def add_data_dir_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir",
        type=Path,
        default=default_data_dir(),
        metavar="D",
        help="folder for word lists, settings and the password (default: %(default)s)",
    )


def password_command(data_dir: Path) -> str:
    """What to type, on this machine, to set this kiosk's password."""
    if shutil.which("harf"):
        program = ["sudo", "harf"] if "NOTIFY_SOCKET" in os.environ else ["harf"]
    else:
        program = [str(Path(sys.executable).with_name("harf"))]
    folder = [] if data_dir == default_data_dir() else ["--data-dir", str(data_dir.resolve())]
    return shlex.join([*program, "password", *folder])
