"""`make rehearse`: flashes an arm64 image, boots it under emulation, and cuts its power."""

import logging
import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from harf.core.errors import HarfError
from harf.models.bundle import open_bundle
from harf_deploy import card, host, images, mounts
from harf_deploy.bake import baked_image
from harf_deploy.folders import cache_folder, give_back_folders
from harf_deploy.host import DeployError
from harf_deploy.identity import Identity, make_keys, new_password, personalise
from harf_deploy.provision import Software
from harf_deploy.rehearsal import roots
from harf_deploy.rehearsal.machine import Machine, make_boot_files
from harf_deploy.wifi import Wifi

log = logging.getLogger(__name__)

PROGRAMS = {
    **card.PROGRAMS,
    "mmdebstrap": "mmdebstrap",
    "arch-test": "arch-test",
    "qemu-system-aarch64": "qemu-system-arm",
    "mkfs.vfat": "dosfstools",
    "cpio": "cpio",
}
PREINSTALLED = ("python3-opencv", "chromium", "cage", "libpam-systemd")
"""Put in with the base system: under emulation, that is far quicker than a later apt run."""

CUTS_WHILE_WRITING = 3
_GUEST_UNIT = """[Unit]
FailureAction=poweroff-force
[Service]
ExecStart=/usr/bin/python3 /opt/guest.py {password} $WORD
PassEnvironment=WORD
StandardOutput=file:/dev/ttyAMA0
"""


def rehearse(folder: Path) -> None:
    image, boot_files, log = folder / "card.img", folder / "boot", folder / "console.log"
    if not (boot_files / "initrd").exists():
        make_boot_files(boot_files)
    _flash(_stand_in(folder), image)
    log.unlink(missing_ok=True)
    word = open_bundle().vocabulary.demo_word

    with Machine(image, boot_files, log) as machine:
        machine.wait_for_line("Harf kiosk")
    print("Cut the power during the first boot, as the kiosk was starting.", flush=True)

    stored: dict[str, list[str]] = {}
    chance = random.Random(0)
    for boot in range(CUTS_WHILE_WRITING + 1):
        with Machine(image, boot_files, log, *([f"WORD={word}"] if boot == 0 else [])) as machine:
            _check(machine.wait_for_report("up"), stored)
            if boot == 0:
                print(f"The service read the demo: {machine.wait_for_report('read')['text']}", flush=True)
            if boot == CUTS_WHILE_WRITING:
                break
            for _ in range(3):
                machine.wait_for_report("stored")
            time.sleep(chance.uniform(0, 2))
        stored |= {
            report["name"]: report["words"] for report in machine.reports if report["event"] == "stored"
        }
        print("Cut the power while word lists were being saved.", flush=True)
    image.unlink()
    print("The rehearsal passed (emulated Cortex-A72, Debian Trixie, no network).")


def _stand_in(folder: Path) -> Path:
    archive, image = folder / "trixie-arm64.tar", folder / "stand-in.img"
    if not image.exists():
        if not archive.exists():
            log.info("Building an arm64 Debian, once. This takes about 15 minutes.")
            with mounts.arm_emulation():
                roots.build_root("arm64", folder / "partial.tar", roots.LITE_PACKAGES + PREINSTALLED)
            (folder / "partial.tar").rename(archive)
        roots.stand_in_image(archive, folder / "partial.img")
        (folder / "partial.img").rename(image)
        archive.unlink()
    return image


def _flash(base: Path, image: Path) -> None:
    """As `make flash SOURCE=demo OUT=` does, and then adds the program that reports from inside."""
    identity = Identity("rehearsal", new_password(), Wifi("rehearsal", new_password(), "JO", is_hotspot=True))
    images.copy(baked_image(base, Software(None, {"source": "demo"})), image)
    with tempfile.TemporaryDirectory() as keys:
        make_keys(Path(keys), identity.name)
        personalise(image, identity, Path(keys))
    with mounts.mounted(image, images.recognise(image, str(image)).root) as root:
        shutil.copy(Path(__file__).with_name("guest.py"), root / "opt")
        units = root / "etc/systemd/system"
        (units / "rehearsal.service").write_text(_GUEST_UNIT.format(password=identity.teacher_password))
        (units / "multi-user.target.wants/rehearsal.service").symlink_to("../rehearsal.service")
        (units / "serial-getty@ttyAMA0.service").symlink_to("/dev/null")


def _check(report: dict[str, Any], stored: dict[str, list[str]]) -> None:
    lost = [name for name, words in stored.items() if report["lists"].get(name) != words]
    if lost or report["integrity"] != "ok" or report["health"]["storage"] != "ok":
        raise DeployError(f"A power cut damaged the data (lost: {lost}); the board reported {report}.")
    if report["failed_units"]:
        raise DeployError(f"The board booted with failed units: {report['failed_units']}.")
    print(f"Booted healthy, with a sound database and all {len(stored)} saved lists.", flush=True)


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    os.umask(0o022)
    try:
        host.require_linux_root("The rehearsal")
        host.require_programs(PROGRAMS)
        folder = cache_folder() / "rehearsal"
        folder.mkdir(exist_ok=True)
        rehearse(folder)
    except HarfError as error:
        sys.exit(f"harf: {error}")
    finally:
        give_back_folders()


if __name__ == "__main__":
    main()
