"""The SETTING=VALUE words of `harf flash`, which are also the variables of `make flash`."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from harf.cameras.sources import NAMED_SOURCES
from harf.core.saved_text import decode_text
from harf.models.bundle import open_bundle
from harf.models.runtime import BACKENDS
from harf_deploy.host import DeployError
from harf_deploy.provision import Software, Target, ssh_target

Settings = Mapping[str, str]

SOFTWARE_SETTINGS = ("MODEL", "SOURCE", "BACKEND", "SCREEN")
CARD_SETTINGS = ("DEVICE", "OUT", "IMAGE", "NAME", "WIFI", "COUNTRY", "HOTSPOT", "CONFIRM")
SSH_SETTINGS = ("HOST", "INVENTORY", "KEY", "NAME")
_ALLOWED_VALUES = {
    "BACKEND": ("auto", *BACKENDS),
    "SCREEN": ("yes", "no"),
    "HOTSPOT": ("yes", "no"),
    "ROLLBACK": ("yes",),
    "FETCH": ("yes",),
}


def parse_settings(words: Iterable[str]) -> Settings:
    """An empty value counts as none, as in make."""
    settings = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise DeployError(
                f"{word!r} is not a setting; write it as SETTING=VALUE, such as HOST=user@name."
            )
        if value:
            settings[name] = value
    return settings


def check_settings(settings: Settings, known: tuple[str, ...]) -> None:
    for name, value in settings.items():
        if name not in known:
            raise DeployError(f"{name}= does not apply here; the settings are {', '.join(known)}.")
        if value not in _ALLOWED_VALUES.get(name, (value,)):
            raise DeployError(f"{name} cannot be {value!r}; use {' or '.join(_ALLOWED_VALUES[name])}.")


def chosen_software(settings: Settings) -> Software:
    source = settings.get("SOURCE", "auto")
    if not (source in NAMED_SOURCES or source.isdecimal() or source.startswith("/")):
        raise DeployError(
            f"SOURCE cannot be {source!r}; use {', '.join(NAMED_SOURCES)}, a camera's index, "
            "or a full path on the kiosk."
        )
    model = chosen_file(settings, "MODEL")
    if model:
        open_bundle(model).verify()
    choices = {name.lower(): settings[name] for name in ("SOURCE", "BACKEND", "SCREEN") if name in settings}
    return Software(str(model) if model else None, choices)


def chosen_file(settings: Settings, name: str) -> Path | None:
    if name not in settings:
        return None
    path = Path(settings[name]).expanduser()
    if not path.is_file():
        raise DeployError(f"There is no file at {path}; check {name}=.")
    return path.resolve()


def chosen_targets(settings: Settings) -> list[Target]:
    lines = [settings.get("HOST", "")]
    if inventory := chosen_file(settings, "INVENTORY"):
        if (text := decode_text(inventory.read_bytes())) is None:
            raise DeployError(f"{inventory} is not UTF-8 text; save it as that.")
        lines += text.splitlines()
    addresses = dict.fromkeys(word for line in lines for word in line.split("#")[0].replace(",", " ").split())
    if not addresses:
        raise DeployError("No board is named; give HOST=user@name, or an INVENTORY= with one on each line.")
    return [
        ssh_target(address, key=chosen_file(settings, "KEY"), card=settings.get("NAME"))
        for address in addresses
    ]
