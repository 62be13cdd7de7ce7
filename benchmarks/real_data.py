"""Where the real data is. docs/accuracy.md lists it."""

import os
import sys
from pathlib import Path

FOLDER = Path(os.environ.get("HARF_DATA", Path(__file__).parents[2] / "shared" / "data")).resolve()


def require():
    if not (FOLDER / "clips").is_dir():
        sys.exit(f"There is no data in {FOLDER}; set HARF_DATA to the data's folder.")
    return FOLDER
