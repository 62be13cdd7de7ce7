"""`make flash` onto image files and loop devices. A tiny image stands in for Pi OS, with no real install."""

import configparser
import hashlib
import http.server
import io
import json
import lzma
import os
import subprocess
import sys
import threading

import pytest

from harf.commands.cli import main
from harf.storage.access import Policy
from harf_deploy import bake, card, disks, images, mounts
from harf_deploy.host import DeployError, run
from harf_deploy.rehearsal import roots
from tests.support import needs_root_and

pytestmark = needs_root_and("sfdisk", "debugfs", "mkfs.vfat", "mcopy", "losetup", "ssh-keygen")

MIB = 2**20
PROFILE = "/etc/NetworkManager/system-connections/harf.nmconnection"


def pi_image(path, release="trixie", architecture="arm64", is_pi=True):
    files = {
        "etc/rpi-issue" if is_pi else "etc/issue": "Raspberry Pi reference",
        "usr/lib/os-release": f"ID=debian\nVERSION_CODENAME={release}\n",
        "var/lib/dpkg/status": f"Package: dpkg\nEssential: yes\nArchitecture: {architecture}\n",
        "etc/hosts": "127.0.0.1\tlocalhost\n127.0.1.1\t\traspberrypi\n",
        "etc/ssh/ssh_host_rsa_key": "shared by every card",
        "etc/cloud/cloud.cfg": "",
        "var/lib/systemd/rfkill/platform-mmc:wlan": "1\n",
    }
    folders = (
        "etc/ssh/sshd_config.d etc/sudoers.d etc/systemd/system/multi-user.target.wants etc/modprobe.d "
        "etc/NetworkManager home/harf-admin var/lib/harf proc dev run tmp"
    )
    with mounts.mounted(path, roots.blank_image(path, 16 * MIB).root) as root:
        for folder in folders.split():
            (root / folder).mkdir(parents=True)
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
    return path


@pytest.fixture(autouse=True)
def installs(tmp_path, monkeypatch):
    """Lists the installations that were asked for."""
    calls = []
    monkeypatch.setenv("HARF_FLASH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HARF_KIOSKS", str(tmp_path / "kiosks"))
    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.setattr(roots, "_BOOT_SIZE", 40 * MIB)
    monkeypatch.setattr(bake, "ROOM_FOR_PACKAGES", 8 * MIB)
    monkeypatch.setattr(card, "SMALLEST_CARD", 32 * MIB)
    monkeypatch.setattr(images, "needs_emulation", lambda _: False)
    done = {"image": type("Outcome", (), {"error": None})}
    monkeypatch.setattr(bake, "provision", lambda task, targets, software: calls.append(software) or done)
    return calls


@pytest.fixture
def flash(tmp_path, capsys, monkeypatch):
    base = pi_image(tmp_path / "نظام lite.img")

    def flash(*settings, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main(["flash", f"IMAGE={base}", "COUNTRY=jo", *settings])
        return subprocess.CompletedProcess(settings, status, *capsys.readouterr())

    return flash


@pytest.fixture
def loop(tmp_path):
    """Makes a loop device on a file of its own, and gives both."""
    devices = []

    def make(size):
        file = tmp_path / f"card-{len(devices)}"
        file.write_bytes(b"holiday pictures")
        os.truncate(file, size)
        devices.append(run("losetup", "--find", "--show", file).strip())
        return devices[-1], file

    yield make
    for device in devices:
        run("losetup", "--detach", device)


def read(image, path):
    return images.read_root_file(image, images.read_layout(image), path)


def slip_of(result):
    return dict(map(str.strip, line.split(":", 1)) for line in result.stdout.splitlines())


def wifi_of(image):
    profile = configparser.ConfigParser()
    profile.read_string(read(image, PROFILE))
    return profile


def policy_of(image):
    fields = json.loads(read(image, "/var/lib/harf/access.json"))
    return Policy(fields["password_hash"], fields["network"])


def is_untouched(file):
    return file.read_bytes().rstrip(b"\0") == b"holiday pictures"


def test_the_second_card_needs_no_install_and_shares_no_secret(flash, tmp_path, installs):
    cards = [tmp_path / "1.img", tmp_path / "2.img"]
    first, second = (slip_of(flash(f"OUT={image}")) for image in cards)
    assert len(installs) == 1
    assert all(first[name] != second[name] for name in ("Kiosk", "Wi-Fi password", "Teacher's password"))
    for path in ("/etc/hostname", "/etc/ssh/harf_host_key", "/home/harf-admin/.ssh/authorized_keys", PROFILE):
        assert "" != read(cards[0], path) != read(cards[1], path)
    assert read(cards[0], "/etc/ssh/ssh_host_rsa_key") == ""
    assert read(cards[0], "/etc/machine-id") == "uninitialized\n"
    assert flash(f"OUT={tmp_path}/3.img", "SOURCE=demo").returncode == 0 and len(installs) == 2


def test_the_slip_opens_the_card_and_the_card_holds_no_password(flash, tmp_path):
    image = tmp_path / "card.img"
    slip = slip_of(flash(f"OUT={image}", "NAME=Room-3"))
    assert policy_of(image).network and policy_of(image).admits(slip["Teacher's password"])
    key = hashlib.pbkdf2_hmac("sha1", slip["Wi-Fi password"].encode(), b"room-3", 4096, 32).hex()
    assert (wifi_of(image)["wifi"]["mode"], wifi_of(image)["wifi-security"]["psk"]) == ("ap", key)
    assert not any(
        slip[name].encode() in image.read_bytes() for name in ("Teacher's password", "Wi-Fi password")
    )
    assert slip["Teacher's password"] in (tmp_path / "kiosks/room-3/slip.html").read_text()
    assert (tmp_path / "kiosks/room-3").stat().st_mode & 0o077 == image.stat().st_mode & 0o077 == 0
    assert "already called room-3" in flash(f"OUT={tmp_path}/again.img", "NAME=room-3").stderr


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
def test_the_first_boot_asks_nothing_and_has_its_radio_on(flash, tmp_path, release):
    image = tmp_path / "card.img"
    flash(f"OUT={image}", f"IMAGE={pi_image(tmp_path / 'base.img', release)}")
    layout = images.read_layout(image)
    assert images.read_boot_file(image, layout, "cmdline.txt") == roots.KERNEL_LINE.replace(
        "\n", " cfg80211.ieee80211_regdom=JO\n"
    )
    assert roots.DISK_ID in run("sfdisk", "--disk-id", image)
    assert run("mdir", "-b", "-i", f"{image}@@{layout.boot.offset}").split() == ["::/cmdline.txt"]
    with mounts.mounted(image, layout.root, "ro") as root:
        assert (root / "etc/systemd/system/userconfig.service").readlink().name == "null"
        assert (root / "etc/cloud/cloud-init.disabled").exists()
        assert (root / "var/lib/systemd/rfkill/platform-mmc:wlan").read_text() == "0\n"
        assert (root / PROFILE[1:]).stat().st_mode & 0o777 == 0o600
        assert not (root / "etc/resolv.conf").exists()


def test_the_schools_wifi_is_joined_and_can_be_declined(flash, tmp_path):
    joined, offline = tmp_path / "joined.img", tmp_path / "offline.img"
    assert "password\n" not in flash(f"OUT={joined}", "WIFI=IEEE", typed="password\n").stdout
    # The test vector of IEEE 802.11i.
    assert wifi_of(joined)["wifi-security"]["psk"].startswith("f42c6fc52df0ebef9ebb4b90b38a5f90")
    assert wifi_of(joined)["wifi"]["mode"] == "infrastructure"
    flash(f"OUT={offline}", "HOTSPOT=no")
    assert read(offline, PROFILE) == "" and not policy_of(offline).network


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a whole Raspberry Pi OS image"),
        (lambda path: os.truncate(pi_image(path), 50 * MIB), "not a whole Raspberry Pi OS image"),
        (lambda path: pi_image(path, is_pi=False), "not a whole Raspberry Pi OS image"),
        (lambda path: pi_image(path, release="bullseye"), "is release bullseye"),
        (lambda path: pi_image(path, architecture="armhf"), "not a 64-bit Arm image"),
    ],
)
def test_an_unknown_image_is_refused(flash, tmp_path, make, cause):
    make(tmp_path / "odd.img")
    result = flash(f"OUT={tmp_path}/card.img", f"IMAGE={tmp_path}/odd.img")
    assert result.returncode == 1 and cause in result.stderr and not (tmp_path / "card.img").exists()


def test_a_packed_image_works_and_a_cut_one_is_refused(flash, tmp_path):
    packed = lzma.compress(pi_image(tmp_path / "base.img").read_bytes(), preset=0)
    (tmp_path / "whole.img.xz").write_bytes(packed)
    (tmp_path / "cut.img.xz").write_bytes(packed[:-100])
    assert "cut short" in flash(f"OUT={tmp_path}/card.img", f"IMAGE={tmp_path}/cut.img.xz").stderr
    assert flash(f"OUT={tmp_path}/card.img", f"IMAGE={tmp_path}/whole.img.xz").returncode == 0


def test_a_download_is_checked_and_kept(tmp_path):
    answers = {"/lite.img.xz": b"image", "/lite.img.xz.sha256": b"0" * 64}

    class Mirror(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in answers else 302)
            self.send_header("Location", "/lite.img.xz")
            self.end_headers()
            self.wfile.write(answers.get(self.path, b""))

    with http.server.HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/latest"
        with pytest.raises(DeployError, match="checksum"):
            images.download(url)
        answers["/lite.img.xz.sha256"] = hashlib.sha256(b"image").hexdigest().encode() + b"  lite.img.xz\n"
        images.download(url)
        server.shutdown()
    assert images.download(url).read_bytes() == b"image"


def test_a_card_is_written_only_after_a_yes(flash, loop):
    device, file = loop(96 * MIB)
    for answer in ("", "no\n"):
        refused = flash(f"DEVICE={device}", typed=answer)
        assert refused.returncode == 1 and f"{device} (no model name, 0.1 GB)" in refused.stderr
        assert is_untouched(file)
    slip = slip_of(flash(f"DEVICE={device}", typed="yes\n"))
    assert read(file, "/etc/hostname").strip() == slip["Kiosk"]


@pytest.mark.parametrize("size", [16 * MIB, 48 * MIB])
def test_a_small_card_is_refused(flash, loop, tmp_path, size):
    device, file = loop(size)
    assert "too small" in flash(f"DEVICE={device}", "CONFIRM=yes").stderr
    assert is_untouched(file) and not list(tmp_path.glob("kiosks/*"))


def test_a_card_that_is_mounted_or_in_use_is_refused(flash, loop, tmp_path):
    device, file = loop(96 * MIB)
    holder = os.open(device, os.O_RDONLY | os.O_EXCL)
    assert "is in use" in flash(f"DEVICE={device}", "CONFIRM=yes").stderr and is_untouched(file)
    os.close(holder)
    run("mke2fs", "-qF", device)
    (place := tmp_path / "place").mkdir()
    mounts.enter_private_mounts()
    run("mount", device, place)
    try:
        assert f"mounted at {place}" in flash(f"DEVICE={device}", "CONFIRM=yes").stderr
    finally:
        run("umount", place)


def test_a_card_that_forgets_fails_verification(flash, loop, tmp_path, monkeypatch):
    device, file = loop(96 * MIB)
    settle = disks._settle

    def settle_and_forget(handle):
        settle(handle)
        with file.open("r+b") as behind_its_back:
            behind_its_back.seek(9 * MIB)
            behind_its_back.write(b"rot")

    monkeypatch.setattr(disks, "_settle", settle_and_forget)
    result = flash(f"DEVICE={device}", "CONFIRM=yes")
    assert "did not keep" in result.stderr and result.stdout == "" and not list(tmp_path.glob("kiosks/*"))


def test_out_never_replaces_a_file_or_names_a_device(flash, loop):
    device, file = loop(96 * MIB)
    assert all("already exists" in flash(f"OUT={path}").stderr for path in (device, file))
    assert "not a disk" in flash(f"DEVICE={file}").stderr and is_untouched(file)
