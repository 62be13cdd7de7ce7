"""A flashed amd64 image, booted by systemd-nspawn with no network but its own loopback."""

import copy
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil

from harf_deploy import images
from harf_deploy.host import CHECKOUT
from tests import support

NAME, PASSWORD = "harf-test", "chalk-and-slate"
TWIN_ADDRESS = "10.9.0.2"

# The steps of `make flash OUT=`, less its refusal of an image that is not for Arm.
_FLASH = f"""
import sys
from pathlib import Path
from harf_deploy import bake
from harf_deploy import host
from harf_deploy import identity
from harf_deploy import images
from harf_deploy import mounts
from harf_deploy import provision
from harf_deploy import wifi
from harf_deploy.rehearsal import roots

image, archive = Path(sys.argv[1]), host.cache_folder() / "trixie-amd64.tar"
if not archive.exists():
    partial = archive.with_name("partial-amd64.tar")
    roots.build_root("amd64", partial, (*roots.LITE_PACKAGES, "python3-opencv"))
    partial.rename(archive)
roots.stand_in_image(archive, image)
mounts.grow_file_system(image, images.grow_root_partition(image, 2**30).root)
bake.install_into(image, provision.Software(None, dict(source="demo", screen="no")))
keys = host.kiosks_folder() / "{NAME}"
keys.mkdir(parents=True)
identity.make_keys(keys, "{NAME}")
network = wifi.school_wifi("مدرسة الأمل; 2", "a school secret", "JO")
identity.personalise(image, identity.Identity("{NAME}", "{PASSWORD}", network), keys)
"""

_BOOT = """
mount -t tmpfs tmpfs /run && mount -t cgroup2 cgroup2 /sys/fs/cgroup
echo $$ > "/sys/fs/cgroup/$1/cgroup.procs"
mkdir /run/root && mount -o "loop,offset=$3" "$2" /run/root
export SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1
exec systemd-nspawn -D /run/root -b --register=no --keep-unit --private-network --link-journal=no \
    --resolv-conf=off --console=read-only
"""


until = partial(support.until, seconds=90, pause=0.2)


def copy_checkout(target, source=CHECKOUT):
    for folder in ("edge", "deploy", "systemd"):
        shutil.copytree(source / folder, target / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "constraints.txt", "LICENSE", "NOTICE.md"):
        shutil.copy(source / name, target)
    return target


class Board:
    def __init__(self, folder):
        self.folder, self.image = folder, folder / "card.img"
        self.checkout = copy_checkout(folder / "checkout")
        cache = os.environ.get("HARF_FLASH_CACHE", str(CHECKOUT / "build" / "flash"))
        self._environment = {**os.environ, "HARF_KIOSKS": str(folder / "kiosks"), "HARF_FLASH_CACHE": cache}
        flash = [sys.executable, "-c", _FLASH, self.image]
        subprocess.run(flash, cwd=self.checkout, env=self._environment_of(self.checkout), check=True)

    def _environment_of(self, checkout):
        return {**self._environment, "PYTHONPATH": f"{checkout}/edge:{checkout}/deploy"}

    def switch_on(self):
        unified = next(m.mountpoint for m in psutil.disk_partitions(all=True) if m.fstype == "cgroup2")
        self._group = Path(unified, f"harf-test-{os.getpid()}-{self.folder.name}")
        self._group.mkdir()
        offset = str(images.read_layout(self.image).root.offset)
        with (self.folder / "console.log").open("a") as log:
            self._nspawn = subprocess.Popen(
                ["unshare", "--mount", "sh", "-ec", _BOOT, "sh", self._group.name, self.image, offset],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._init = until(self._find_init)
        self.wait_until_healthy()

    def switch_off(self):
        """With no warning to any process, though what they wrote stays in this machine's page cache."""
        for process in psutil.Process(self._nspawn.pid).children():
            process.send_signal(signal.SIGKILL)
        self._nspawn.wait(30)
        for group, _, _ in os.walk(self._group, topdown=False):
            Path(group).rmdir()

    def _find_init(self):
        assert self._nspawn.poll() is None, (self.folder / "console.log").read_text()
        with suppress(psutil.Error):
            return next(
                (p.pid for p in psutil.Process(self._nspawn.pid).children() if p.name() == "systemd"), 0
            )

    def shell(self, script, check=True):
        command = ["nsenter", f"--target={self._init}", "--all", "sh", "-ec", script]
        result = subprocess.run(
            command, capture_output=True, text=True, env={"PATH": "/usr/local/bin:/usr/sbin:/usr/bin"}
        )
        assert not (check and result.returncode), result.stdout + result.stderr
        return result.stdout.strip()

    def ip(self, *words):
        subprocess.run(["nsenter", f"--target={self._init}", "--net", "ip", *map(str, words)], check=True)

    def laptop(self, task, *settings, checkout=None):
        """Runs in the board's network namespace, so neither side has the internet."""
        command = ["nsenter", f"--target={self._init}", "--net", sys.executable, "-m", "harf_deploy", task]
        return subprocess.Popen(
            [*command, "HOST=127.0.0.1", f"NAME={NAME}", *settings],
            cwd=checkout or self.checkout,
            env=self._environment_of(checkout or self.checkout),
            start_new_session=True,  # with no terminal, a password is read from standard input
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def flash(self, *settings, checkout=None, task="flash", typed=""):
        process = self.laptop(task, *settings, checkout=checkout)
        output = process.communicate(typed, timeout=300)
        return subprocess.CompletedProcess(process.args, process.returncode, *output)

    def get(self, path):
        return json.loads(
            self.shell(f"curl -s -m 5 -b /run/cookies localhost:8080{path}", check=False) or "{}"
        )

    def wait_until_healthy(self):
        until(lambda: self.get("/healthz").get("ok"))

    def save_list(self, name):
        self._sign_in()
        self.shell(
            "curl -sf -b /run/cookies -H Content-Type:text/plain -d باب "
            f"localhost:8080/api/teacher/lists?name={name}"
        )

    def lists(self):
        self._sign_in()
        return [entry["name"] for entry in self.get("/api/teacher/overview")["lists"]]

    def _sign_in(self):
        body = json.dumps({"password": PASSWORD})
        self.shell(f"curl -sf -c /run/cookies --json '{body}' localhost:8080/api/teacher/session")

    def service(self, name):
        return self.shell(f"systemctl show --value --property={name} harf")

    def release(self):
        return self.shell("readlink /opt/harf/current")


@contextmanager
def twin_of(board, folder):
    """A copy of the board, with the same keys, which the laptop reaches at TWIN_ADDRESS over a cable."""
    twin = copy.copy(board)
    twin.folder, twin.image = folder, folder / "card.img"
    # NetworkManager would ask for an address over the cable, and drop ours.
    unmanaged = r"[keyfile]\nunmanaged-devices=interface-name:cable\n"
    board.shell(f"printf '{unmanaged}' > /etc/NetworkManager/conf.d/cable.conf; sync --file-system /")
    board.switch_off()
    images.copy(board.image, twin.image)
    board.switch_on()
    try:
        twin.switch_on()
        board.ip("link", "add", "cable", "type", "veth", "peer", "name", "cable", "netns", twin._init)
        for end, address in ((board, "10.9.0.1"), (twin, TWIN_ADDRESS)):
            end.ip("address", "add", f"{address}/30", "dev", "cable")
            end.ip("link", "set", "cable", "up")
        yield twin
    finally:
        twin.switch_off()
        twin.image.unlink()


@contextmanager
def running_board(folder):
    board = Board(folder)
    try:
        board.switch_on()
        yield board
    finally:
        board.switch_off()
        board.image.unlink()
