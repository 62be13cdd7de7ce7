"""Where a kiosk keeps its data. Light to import: `harf password` needs only this."""

import argparse
import os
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
