"""What makes one card differ from the next: its name, keys, teacher's password and Wi-Fi."""

import os
import re
import secrets
from pathlib import Path
from typing import NamedTuple

from harf.storage.access import Access, hash_password
from harf_deploy import images, mounts
from harf_deploy.bake import HOST_KEY
from harf_deploy.folders import kiosks_folder
from harf_deploy.host import DeployError, run
from harf_deploy.provision import ADMIN
from harf_deploy.wifi import Wifi, network_manager_profile, with_country

# No characters that look alike on paper, and no capitals, which are slow to type on a phone.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Identity(NamedTuple):
    name: str
    teacher_password: str
    wifi: Wifi | None


def new_name(given: str | None) -> str:
    name = (given or f"harf-{_random_text(4)}").lower()
    if not re.fullmatch(r"[a-z]([a-z0-9-]{0,30}[a-z0-9])?", name):
        raise DeployError(
            f"{name!r} cannot name a kiosk; use up to 32 Latin letters, digits and hyphens, a letter first."
        )
    if (folder := kiosks_folder() / name).exists():
        raise DeployError(f"A kiosk is already called {name}; choose another NAME=, or move {folder} away.")
    return name


def new_password() -> str:
    return "-".join(_random_text(4) for _ in range(3))


def make_keys(folder: Path, name: str) -> None:
    for key in ("login_key", "host_key"):
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", name, "-f", folder / key)


def personalise(image: Path, identity: Identity, keys: Path) -> None:
    """Secrets go on the Linux partition, for root alone. The boot partition opens on any computer."""
    layout = images.read_layout(image)
    assert layout
    with mounts.mounted(image, layout.root) as root:
        _write(root / "etc/hostname", f"{identity.name}\n", 0o644)
        hosts = re.sub(r"(?m)^127\.0\.1\.1\s.*\n?", "", (root / "etc/hosts").read_text())
        _write(root / "etc/hosts", f"{hosts.rstrip()}\n127.0.1.1\t{identity.name}\n", 0o644)
        _write(root / HOST_KEY, (keys / "host_key").read_text(), 0o600)
        _admit(root / "home" / ADMIN, (keys / "login_key.pub").read_text())
        Access(root / "var/lib/harf").set(
            password_hash=hash_password(identity.teacher_password), network=identity.wifi is not None
        )
        if identity.wifi:
            _join(root, identity.wifi)
    if identity.wifi:
        kernel_line = with_country(images.read_boot_file(image, layout, "cmdline.txt"), identity.wifi.country)
        images.write_boot_file(image, layout, "cmdline.txt", kernel_line + "\n")
    if images.read_root_file(image, layout, "/etc/hostname").strip() != identity.name:
        raise DeployError("The image did not keep the kiosk's settings; check the laptop's free space.")


def _admit(home: Path, public_key: str) -> None:
    authorized = home / ".ssh/authorized_keys"
    _write(authorized, public_key, 0o600)
    for path in (authorized.parent, authorized):
        os.chown(path, home.stat().st_uid, home.stat().st_gid)


def _join(root: Path, wifi: Wifi) -> None:
    profile = root / "etc/NetworkManager/system-connections/harf.nmconnection"
    _write(profile, network_manager_profile(wifi), 0o600)
    # Pi OS ships with the radio switched off in both places.
    _write(root / "var/lib/NetworkManager/NetworkManager.state", "[main]\nWirelessEnabled=true\n", 0o644)
    for switch in root.glob("var/lib/systemd/rfkill/*:wlan"):
        switch.write_text("0\n")
    _write(root / "etc/modprobe.d/rfkill_default.conf", "options rfkill default_state=1\n", 0o644)


def _write(path: Path, text: str, mode: int) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.write_text(text)
    path.chmod(mode)


def _random_text(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))
