"""`make flash` and `make bench HOST=`: python -m harf_deploy flash|bench [SETTING=VALUE ...]"""

import getpass
import logging
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from harf.cameras.sources import NAMED_SOURCES
from harf.core.errors import HarfError, sentence
from harf.core.saved_text import decode_text
from harf.models.bundle import open_bundle
from harf.models.runtime import BACKENDS
from harf_deploy import host
from harf_deploy.host import DeployError
from harf_deploy.provision import Outcome, Software, Target, provision, ssh_target
from harf_deploy.wifi import Wifi, country_code, school_wifi

Settings = Mapping[str, str]

SOFTWARE_SETTINGS = ("MODEL", "SOURCE", "BACKEND", "SCREEN")
CARD_SETTINGS = ("DEVICE", "OUT", "IMAGE", "NAME", "WIFI", "COUNTRY", "HOTSPOT", "CONFIRM")
SSH_SETTINGS = ("HOST", "INVENTORY", "KEY", "NAME")
ALLOWED_VALUES = {"BACKEND": ("auto", *BACKENDS), "SCREEN": ("yes", "no"), "HOTSPOT": ("yes", "no")}


def main(words: list[str]) -> int:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    os.umask(0o022)
    os.environ["PATH"] += os.pathsep + host.SYSTEM_PATH
    task, *pairs = words or ["flash"]
    settings = {name: value for name, _, value in (pair.partition("=") for pair in pairs) if value}
    try:
        if task == "bench":
            _check(settings, SSH_SETTINGS)
            return _bench(settings)
        if "HOST" in settings or "INVENTORY" in settings:
            _check(settings, SSH_SETTINGS + SOFTWARE_SETTINGS)
            return _report(provision("install", _targets(settings), _software(settings)))
        _check(settings, CARD_SETTINGS + SOFTWARE_SETTINGS)
        return _flash_card(settings)
    except (HarfError, OSError) as error:
        print(f"harf: {sentence(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        host.give_back_checkout()


def _check(settings: Settings, known: tuple[str, ...]) -> None:
    for name, value in settings.items():
        if name not in known:
            raise DeployError(f"{name}= does not apply here; the settings are {', '.join(known)}.")
        if value not in ALLOWED_VALUES.get(name, (value,)):
            raise DeployError(f"{name} cannot be {value!r}; use {' or '.join(ALLOWED_VALUES[name])}.")


def _software(settings: Settings) -> Software:
    source = settings.get("SOURCE", "auto")
    if not (source in NAMED_SOURCES or source.isdecimal() or source.startswith("/")):
        raise DeployError(
            f"SOURCE cannot be {source!r}; use {', '.join(NAMED_SOURCES)}, a camera's index, "
            "or a full path on the kiosk."
        )
    model = _file(settings, "MODEL")
    if model:
        open_bundle(model).verify()
    choices = {name.lower(): settings[name] for name in ("SOURCE", "BACKEND", "SCREEN") if name in settings}
    return Software(str(model) if model else None, choices)


def _file(settings: Settings, name: str) -> Path | None:
    if name not in settings:
        return None
    path = Path(settings[name]).expanduser()
    if not path.is_file():
        raise DeployError(f"There is no file at {path}; check {name}=.")
    return path.resolve()


def _targets(settings: Settings) -> list[Target]:
    lines = [settings.get("HOST", "")]
    if inventory := _file(settings, "INVENTORY"):
        if (text := decode_text(inventory.read_bytes())) is None:
            raise DeployError(f"{inventory} is not UTF-8 text; save it as that.")
        lines += text.splitlines()
    addresses = dict.fromkeys(word for line in lines for word in line.split("#")[0].replace(",", " ").split())
    if not addresses:
        raise DeployError("No board is named; give HOST=user@name, or an INVENTORY= with one on each line.")
    return [
        ssh_target(address, key=_file(settings, "KEY"), card=settings.get("NAME")) for address in addresses
    ]


def _report(outcomes: Mapping[str, Outcome]) -> int:
    for name, outcome in outcomes.items():
        if outcome.error:
            print(f"harf: {name}: {outcome.error}", file=sys.stderr)
        elif outcome.output:
            print(outcome.output)
        else:
            print(f"{name}: {'; '.join(outcome.changes) or 'nothing to change'}")
    return int(any(outcome.error for outcome in outcomes.values()))


def _bench(settings: Settings) -> int:
    outcomes = provision("bench", _targets(settings))
    for name, outcome in outcomes.items():
        if outcome.output:
            path = Path("build", "bench", f"{name}.json")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(outcome.output + "\n", encoding="utf-8")
            logging.info("Saved %s", path)
    return _report(outcomes)


def _flash_card(settings: Settings) -> int:
    if ("DEVICE" in settings) == ("OUT" in settings):
        raise DeployError("Say where Harf goes: DEVICE=/dev/sdX, OUT=file.img or HOST=user@name.")
    host.require_linux_root("Flashing a card or an image")
    from harf_deploy import (
        card,
        disks,
        identity,
        images,
        slip,  # these need Linux
    )

    destination: disks.Disk | Path
    if "DEVICE" in settings:
        destination = disks.examine(Path(settings["DEVICE"]))
        disks.require_room(destination, card.SMALLEST_CARD)
    else:
        destination = card.check_output_file(Path(settings["OUT"]).expanduser())
    software, base = _software(settings), _file(settings, "IMAGE")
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
    logging.info(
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


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
