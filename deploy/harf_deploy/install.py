"""The installation, as a pyinfra deploy. A card's image and a board over SSH both get this one."""

import configparser
import hashlib
import io
import json
import re
import shlex
from pathlib import Path
from typing import Any

from pyinfra import host, logger
from pyinfra.api import deploy
from pyinfra.api.exceptions import PyinfraError
from pyinfra.facts.deb import DebPackages
from pyinfra.facts.files import FileContents
from pyinfra.facts.server import Command
from pyinfra.operations import apt, files, server, systemd

from harf_deploy import release
from harf_deploy.folders import PACKAGE, PROJECT
from harf_deploy.host import DeployError
from harf_deploy.provision import Software
from harf_deploy.steps import add_step, switch_release

CURRENT = "/opt/harf/current"
UNITS = "/etc/systemd/system"
GDM_SETTINGS = "/etc/gdm3/custom.conf"
DISPLAY_HOME = "/home/harf-display"
PYCUDA = "pycuda==2026.1"
MIN_PYTHON = (3, 10)

Machine = dict[str, Any]
"""What on_device/probe.py prints."""


@deploy("Harf")
def install(software: Software) -> None:
    probe = (PACKAGE / "on_device/probe.py").read_text()
    answer = host.get_fact(Command, f"/usr/bin/python3 -I -B -c {shlex.quote(probe)}")
    if not answer:
        raise PyinfraError("the probe failed")
    machine = json.loads(answer)
    if machine["architecture"] not in release.PROCESSORS or _version(machine["python"]) < MIN_PYTHON:
        raise DeployError("It needs a 64-bit system with Python 3.10 or later; install a newer system on it.")
    # An update keeps what it is not told to change. A card is made only from what it is told.
    kept = machine["choices"] if machine["is_running"] else {}
    choices = {**release.DEFAULT_CHOICES, **kept, **software.choices}
    has_screen = choices["screen"] == "yes"

    _install_packages(machine, has_screen)
    _add_service_account()
    if machine["is_jetson"]:
        _prepare_cuda(machine)
    _link_units()
    _configure_display(machine, has_screen)
    _install_release(machine, choices, software.model)
    if machine["is_running"]:
        systemd.service(name="Run the kiosk", service="harf.service")
        if not machine["is_jetson"]:
            systemd.service(name="Run the display", service="harf-display.service", running=has_screen)


def wanted_packages(machine: Machine, has_screen: bool) -> list[str]:
    packages = ["python3-numpy", "espeak-ng", "curl"]
    if "cv2" not in machine["modules"]:  # JetPack may have brought NVIDIA's own
        packages.append("python3-opencv")
    if machine["has_pi_archive"]:
        packages += ["python3-picamera2", "python3-gpiozero", "python3-lgpio", "dnsmasq-base"]
    if machine["is_jetson"] and "tensorrt" in machine["modules"]:
        packages += ["python3-pip", "python3-dev", "build-essential"]
    if has_screen:
        packages += ["chromium-browser"] if machine["is_jetson"] else ["chromium", "cage", "libpam-systemd"]
    return packages


def with_automatic_login(gdm_settings: str) -> str:
    settings = configparser.ConfigParser(interpolation=None, strict=False)
    settings.optionxform = str  # type: ignore[assignment, method-assign]
    settings.read_string(gdm_settings)
    settings.read_dict({"daemon": {"AutomaticLoginEnable": "true", "AutomaticLogin": "harf-display"}})
    text = io.StringIO()
    settings.write(text, space_around_delimiters=False)
    return text.getvalue()


def _install_packages(machine: Machine, has_screen: bool) -> None:
    installed = host.get_fact(DebPackages)
    missing = [package for package in wanted_packages(machine, has_screen) if package not in installed]
    if missing:  # only a first installation needs the internet
        apt.packages(name=f"Install {', '.join(missing)}", packages=missing, update=True, no_recommends=True)


def _add_service_account() -> None:
    groups = ["video", "render", "audio", "gpio"]
    for group in groups:
        server.group(name=f"Group {group}", group=group, system=True)
    server.user(
        name="The service's account",
        user="harf",
        system=True,
        home="/var/lib/harf",
        ensure_home=False,
        shell="/usr/sbin/nologin",
        groups=groups,
        append=True,
    )
    for folder in ("/var/lib/harf", "/var/cache/harf"):
        files.directory(name=f"Folder {folder}", path=folder, user="harf", group="harf", mode="700")
    _put("90-harf.rules", "/etc/udev/rules.d/90-harf.rules")


def _prepare_cuda(machine: Machine) -> None:
    if "tensorrt" not in machine["modules"]:
        logger.warning(f"{host.name} has no TensorRT, so it will use its CPU; install nvidia-jetpack on it.")
    elif "pycuda" not in machine["modules"]:
        server.shell(
            name="Compile pycuda",  # it has no wheel for this processor, and finds CUDA through nvcc
            commands=[
                f"PATH=/usr/local/cuda/bin:$PATH python3 -m pip install --target /opt/harf/pycuda {PYCUDA}"
            ],
        )


def _link_units() -> None:
    """Links into the current release, so that units change and roll back with it."""
    files.link(name="The harf command", path="/usr/local/bin/harf", target=f"{CURRENT}/bin/harf")
    for unit in sorted(path.name for path in (PROJECT / "systemd").iterdir()):
        if unit.endswith((".service", ".path")):
            files.link(name=f"Link {unit}", path=f"{UNITS}/{unit}", target=f"{CURRENT}/systemd/{unit}")
    _start_at_boot("harf.service", wanted=True)
    _start_at_boot("harf-recover.service", wanted=True)


def _configure_display(machine: Machine, has_screen: bool) -> None:
    _start_at_boot("harf-display.service", wanted=has_screen and not machine["is_jetson"])
    autostart = f"{DISPLAY_HOME}/.config/autostart/harf.desktop"
    if not has_screen:
        files.file(name="No page on the desktop", path=autostart, present=False)
        return
    server.user(
        name="The browser's account",
        user="harf-display",
        home=DISPLAY_HOME,
        create_home=True,
        groups=["video", "render", "audio"],
        append=True,
    )
    browser = "chromium-browser" if machine["is_jetson"] else "chromium"
    _put("chromium-policy.json", f"/etc/{browser}/policies/managed/harf.json")
    if not machine["is_jetson"]:
        _put("harf-display.pam", "/etc/pam.d/harf-display")
        return
    owner: dict[str, Any] = {"user": "harf-display", "group": "harf-display"}
    files.directory(name="Desktop settings", path=f"{DISPLAY_HOME}/.config", **owner)
    files.file(name="No welcome tour", path=f"{DISPLAY_HOME}/.config/gnome-initial-setup-done", **owner)
    _put("harf.desktop", autostart)
    gdm_settings = with_automatic_login("\n".join(host.get_fact(FileContents, GDM_SETTINGS) or []))
    files.put(
        name="Log in to the kiosk at boot", src=io.StringIO(gdm_settings), dest=GDM_SETTINGS, mode="644"
    )


def _install_release(machine: Machine, choices: dict[str, str], model: str | None) -> None:
    contents = release.release_files(choices)
    extra, checksum = {}, None
    if model:
        extra = {"model.harf": Path(model).read_bytes()}
        checksum = hashlib.sha256(extra["model.harf"]).hexdigest()
    elif machine["is_running"] and machine["model_checksum"]:
        extra, checksum = {"keep-model": b""}, machine["model_checksum"]
    name = release.release_name(contents, checksum)
    if name != machine["release"]:
        add_step(
            f"Install release {name}", switch_release, machine, name, release.pack({**contents, **extra})
        )


def _start_at_boot(unit: str, *, wanted: bool) -> None:
    path = f"{UNITS}/multi-user.target.wants/{unit}"
    files.link(name=f"{unit} at boot", path=path, target=f"{UNITS}/{unit}", present=wanted)


def _put(name: str, destination: str) -> None:
    files.put(name=f"File {destination}", src=str(PROJECT / "systemd" / name), dest=destination, mode="644")


def _version(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text)))
