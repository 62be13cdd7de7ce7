"""A flashed amd64 image, booted by systemd-nspawn with no network but its own loopback."""

import copy
import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil

from harf_deploy import images
from tests import support
from tests.install.laptops import Checkout

NAME, PASSWORD = "harf-test", "chalk-and-slate"
WORDS = ["باب", "قمر"]
TWIN_ADDRESS = "10.9.0.2"
CACHE = os.environ.get("HARF_FLASH_CACHE", str(support.ROOT / "build" / "flash"))
NEEDS = support.needs_root_and(
    "systemd-nspawn", "mmdebstrap", "mkfs.vfat", "mcopy", "sfdisk", "ssh-keygen", "ip", "make"
)

_BLANK_SYSTEM = """
import sys
from pathlib import Path
from harf_deploy import folders, images, mounts
from harf_deploy.rehearsal import roots

image, archive = Path(sys.argv[1]), folders.cache_folder() / "trixie-amd64.tar"
if not archive.exists():
    partial = archive.with_name("partial-amd64.tar")
    roots.build_root("amd64", partial, (*roots.LITE_PACKAGES, "python3-opencv"))
    partial.rename(archive)
roots.stand_in_image(archive, image)
mounts.grow_file_system(image, images.grow_root_partition(image, 2 * 2**30).root)
"""

# The steps of `make flash OUT=`, less its refusal of an image that is not for Arm.
_FLASH = f"""
import os, sys
from pathlib import Path
from {{package}} import bake, identity, provision, wifi

image, keys = Path(sys.argv[1]), Path(os.environ["HARF_KIOSKS"], "{NAME}")
bake.install_into(image, provision.Software(None, dict(source="demo", screen="no")))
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


class Board:
    def __init__(self, folder, flashed_by=None):
        self.folder, self.image = folder, folder / "card.img"
        self.laptop = Checkout.of_this_code(folder / "checkout")
        self._environment = {**os.environ, "HARF_KIOSKS": str(folder / "kiosks"), "HARF_FLASH_CACHE": CACHE}
        self._run_python(self.laptop, _BLANK_SYSTEM)
        first = flashed_by or self.laptop
        self._run_python(first, _FLASH.format(package=first.package))

    def _run_python(self, laptop, script):
        command = [sys.executable, "-c", script, self.image]
        subprocess.run(command, cwd=laptop.folder, env=self._environment | laptop.environment, check=True)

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

    def start_flash(self, *settings, laptop=None, task="flash"):
        """Runs in the board's network namespace, so neither side has the internet."""
        laptop = laptop or self.laptop
        command = ["nsenter", f"--target={self._init}", "--net", *laptop.command, task]
        return subprocess.Popen(
            [*command, "HOST=127.0.0.1", f"NAME={NAME}", *settings],
            cwd=laptop.folder,
            env=self._environment | laptop.environment,
            start_new_session=True,  # with no terminal, a password is read from standard input
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def flash(self, *settings, typed="", **options):
        process = self.start_flash(*settings, **options)
        output = process.communicate(typed, timeout=300)
        return subprocess.CompletedProcess(process.args, process.returncode, *output)

    def cut_power_during_flash(self, moment, **options):
        with self.start_flash(**options) as process:
            try:
                until(moment)
            finally:
                self.switch_off()
                os.killpg(process.pid, signal.SIGKILL)
                self.switch_on()

    def get(self, path):
        return json.loads(
            self.shell(f"curl -s -m 5 -b /run/cookies localhost:8080{path}", check=False) or "{}"
        )

    def wait_until_healthy(self):
        until(lambda: self.get("/healthz").get("ok"))

    def wait_until_it_reads(self, text):
        until(lambda: text in self.get("/api/state").get("text", ""))

    def teacher(self, route, *curl_options):
        """Signs in with the password on the slip, and asks one of the teacher's routes."""
        curl = "curl --silent --show-error --fail-with-body --cookie /run/cookies --cookie-jar /run/cookies"
        routes = "localhost:8080/api/teacher"
        self.shell(f"{curl} --json '{json.dumps({'password': PASSWORD})}' {routes}/session")
        return json.loads(self.shell(f"{curl} {shlex.join([*curl_options, f'{routes}/{route}'])}"))

    def save_list(self, name):
        self.teacher(f"lists?name={name}", "--header", "Content-Type:text/plain", "--data", "\n".join(WORDS))

    def lists(self):
        return [entry["name"] for entry in self.teacher("overview")["lists"]]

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
def running_board(folder, flashed_by=None):
    board = Board(folder, flashed_by)
    try:
        board.switch_on()
        yield board
    finally:
        board.switch_off()
        board.image.unlink()
