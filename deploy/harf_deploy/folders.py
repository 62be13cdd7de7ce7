"""Where flashing finds Harf's files and keeps its own, from a checkout or from an installed wheel."""

import os
from pathlib import Path

from harf_deploy.host import give_to_sudo_user

PACKAGE = Path(__file__).resolve().parent
CHECKOUT = None if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]
PROJECT = CHECKOUT or PACKAGE / "project"
"""Holds systemd/, the pins and the licence files. pyproject.toml copies them into the wheel."""


def cache_folder() -> Path:
    folder = _folder("HARF_FLASH_CACHE", in_checkout="build/flash", at_home=".cache/harf-flash")
    new_parents = [parent for parent in folder.parents if not parent.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    give_to_sudo_user(*new_parents)
    return folder


def kiosks_folder() -> Path:
    """Each card's slip and keys. Unlike the cache, it cannot be made again."""
    return _folder("HARF_KIOSKS", in_checkout="kiosks", at_home="harf-kiosks")


def give_back_folders() -> None:
    if "SUDO_UID" in os.environ:
        made_by_make = [CHECKOUT / ".venv", CHECKOUT / "build"] if CHECKOUT else []
        give_to_sudo_user(*made_by_make, cache_folder(), kiosks_folder())


def _folder(variable: str, *, in_checkout: str, at_home: str) -> Path:
    if chosen := os.environ.get(variable):
        return Path(chosen).resolve()
    if CHECKOUT:
        return (CHECKOUT / in_checkout).resolve()
    # A card is written under sudo and updated without it, and both must find the same keys.
    return Path(f"~{os.environ.get('SUDO_USER', '')}", at_home).expanduser().resolve()
