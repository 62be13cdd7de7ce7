"""harf flash: writes a card or an image, or installs, updates or rolls back boards over SSH."""

import argparse
import getpass
import logging
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from harf_deploy import host
from harf_deploy.folders import give_back_folders
from harf_deploy.host import DeployError
from harf_deploy.provision import provision, report
from harf_deploy.settings import (
    CARD_SETTINGS,
    SOFTWARE_SETTINGS,
    SSH_SETTINGS,
    Settings,
    check_settings,
    chosen_file,
    chosen_software,
    chosen_targets,
    parse_settings,
)
from harf_deploy.wifi import Wifi, country_code, school_wifi

log = logging.getLogger(__name__)

_OLDEST_PYTHON = (3, 11)
_FORMS = f"""forms:
  harf flash DEVICE=/dev/sdX               write a card for a Raspberry Pi (as root)
  harf flash OUT=file.img                  write an image of that card (as root)
  harf flash HOST=user@name                install or update a running Pi or Jetson
  harf flash HOST=user@name ROLLBACK=yes   go back to the release and data before its last update
  harf flash FETCH=yes                     download the boards' libraries, to update them offline

for a card:  {" ".join(CARD_SETTINGS)}
over SSH:    {" ".join(SSH_SETTINGS)}
for both:    {" ".join(SOFTWARE_SETTINGS)}"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class, parser.epilog = argparse.RawDescriptionHelpFormatter, _FORMS
    parser.add_argument("settings", nargs="*", metavar="SETTING=VALUE", help="as for `make flash`")


def run(arguments: argparse.Namespace) -> int:
    _require_libraries()
    os.umask(0o022)
    os.environ["PATH"] += os.pathsep + host.SYSTEM_PATH
    try:
        return _flash(parse_settings(arguments.settings))
    finally:
        give_back_folders()


def _require_libraries() -> None:
    """Only the worker's process imports them, too late for a plain answer."""
    if sys.version_info < _OLDEST_PYTHON:
        raise DeployError("Flashing needs Python 3.11 or later; install Harf under a newer one.")
    for name in ("pyinfra", "uv"):
        if not find_spec(name):
            raise ModuleNotFoundError(name=name)


def _flash(settings: Settings) -> int:
    if "FETCH" in settings:
        check_settings(settings, ("FETCH",))
        return _fetch_libraries()
    if "ROLLBACK" in settings:
        check_settings(settings, (*SSH_SETTINGS, "ROLLBACK"))
        return report(provision("rollback", chosen_targets(settings)))
    if "HOST" in settings or "INVENTORY" in settings:
        check_settings(settings, SSH_SETTINGS + SOFTWARE_SETTINGS)
        return report(provision("install", chosen_targets(settings), chosen_software(settings)))
    check_settings(settings, CARD_SETTINGS + SOFTWARE_SETTINGS)
    return _flash_card(settings)


def _fetch_libraries() -> int:
    """A laptop on a kiosk's hotspot has no internet."""
    from harf_deploy import release  # needs the deploy extra

    for name, platform in release.BOARDS.items():
        log.info("Fetching the libraries for %s.", name)
        release.libraries_archive(platform)
    return 0


def _flash_card(settings: Settings) -> int:
    if ("DEVICE" in settings) == ("OUT" in settings):
        raise DeployError("Say where Harf goes: DEVICE=/dev/sdX, OUT=file.img or HOST=user@name.")
    host.require_linux_root("Flashing a card or an image")
    from harf_deploy import card, disks, identity, images, slip  # these need Linux

    destination: disks.Disk | Path
    if "DEVICE" in settings:
        destination = disks.examine(Path(settings["DEVICE"]))
        disks.require_room(destination, card.SMALLEST_CARD)
    else:
        destination = card.check_output_file(Path(settings["OUT"]).expanduser())
    software, base = chosen_software(settings), chosen_file(settings, "IMAGE")
    host.require_programs(card.PROGRAMS)
    if base and base.suffix.lower() != ".xz":
        images.recognise(base, str(base))
    name = identity.new_name(settings.get("NAME"))
    kiosk = identity.Identity(name, identity.new_password(), _wifi(settings, name, identity.new_password()))
    if isinstance(destination, disks.Disk):
        _confirm(str(destination), settings.get("CONFIRM"))
    papers = card.make_card(destination, base, software, kiosk)
    if isinstance(destination, Path):
        host.give_to_sudo_user(destination)
    print(slip.as_text(kiosk))
    log.info(
        "\nPrint %s for the teacher. Keep its folder: updates need the keys in it.", papers / "slip.html"
    )
    return 0


def _wifi(settings: Settings, kiosk_name: str, hotspot_password: str) -> Wifi | None:
    if "WIFI" not in settings and settings.get("HOTSPOT") == "no":
        return None
    country = country_code(settings.get("COUNTRY"))
    if "WIFI" not in settings:
        return Wifi(kiosk_name, hotspot_password, country, is_hotspot=True)
    if settings.get("HOTSPOT") == "yes":
        raise DeployError("A kiosk has one radio; give WIFI= or HOTSPOT=yes, not both.")
    # Asked for, because a command line stays in the shell's history.
    question = f"Password of {settings['WIFI']} (none for an open network): "
    password = getpass.getpass(question) if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    return school_wifi(settings["WIFI"], password, country)


def _confirm(disk: str, answer: str | None) -> None:
    print(f"This erases {disk}.", file=sys.stderr)
    if answer is None:
        print("Type yes to go on: ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline()
    if answer.strip().lower() != "yes":
        raise DeployError("Nothing was written; answer yes to erase the card.")
