import os
from pathlib import Path


def cache_folder(name: str) -> Path:
    """For files that Harf can make or fetch again. The folder may not exist yet."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "harf" / name
