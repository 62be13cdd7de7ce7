"""Raspberry Pi OS images as files: fetching, recognising, copying and growing them. Nothing is mounted."""

import hashlib
import json
import lzma
import os
import platform
import re
import subprocess
import urllib.request
from pathlib import Path
from typing import IO, NamedTuple

from tqdm import tqdm

from harf_deploy.folders import cache_folder
from harf_deploy.host import DeployError, run

LATEST_LITE = "https://downloads.raspberrypi.com/raspios_lite_arm64_latest"
RELEASES = ("bookworm", "trixie")
SECTOR = 512
CHUNK = 4 * 2**20


class Partition(NamedTuple):
    offset: int
    size: int


class Layout(NamedTuple):
    boot: Partition
    root: Partition


def download(url: str = LATEST_LITE) -> Path:
    """The image, checked against the checksum published beside it. Only the first call needs the internet."""
    path = cache_folder() / "raspios-lite-arm64.img.xz"
    if path.exists():
        return path
    partial = path.with_suffix(".partial")
    try:
        with urllib.request.urlopen(url, timeout=60) as response:
            with urllib.request.urlopen(response.url + ".sha256", timeout=60) as published:
                expected = published.read(64).decode(errors="replace")
            with partial.open("wb") as file:
                _pour(response, file, "Downloading", int(response.headers.get("Content-Length", 0)))
    except OSError as error:
        raise DeployError(
            f"Raspberry Pi OS cannot be downloaded ({error}); fetch its 64-bit Lite image and pass IMAGE=."
        ) from error
    with partial.open("rb") as file:
        matches = hashlib.file_digest(file, "sha256").hexdigest() == expected
    if not matches:
        partial.unlink()
        raise DeployError("The downloaded image does not match its checksum; try again.")
    return partial.replace(path)


def unpack(source: Path, target: Path) -> None:
    if source.suffix.lower() != ".xz":
        copy(source, target)
        return
    try:
        with lzma.open(source) as packed, target.open("wb") as file:
            _pour(packed, file, "Unpacking", 0)
    except (lzma.LZMAError, EOFError) as error:
        raise DeployError(f"{source} is damaged or cut short; download it again.") from error


def copy(source: Path, target: Path) -> None:
    run("cp", "--reflink=auto", "--sparse=always", "--no-preserve=mode", source, target)


def read_layout(image: Path) -> Layout | None:
    """None unless it is a Pi's: an MBR with a FAT partition and then a Linux one."""
    table = subprocess.run(["sfdisk", "--json", image], capture_output=True, text=True)
    partitions = [] if table.returncode else json.loads(table.stdout)["partitiontable"].get("partitions", [])
    if [partition["type"] for partition in partitions] != ["c", "83"]:
        return None
    layout = Layout(*(Partition(entry["start"] * SECTOR, entry["size"] * SECTOR) for entry in partitions))
    return layout if sum(layout.root) <= image.stat().st_size else None


def recognise(image: Path, name: str) -> Layout:
    """Refuses all but the releases whose first boot we know how to answer."""
    remedy = "use Raspberry Pi OS Lite (64-bit), Bookworm or Trixie"
    layout = read_layout(image)
    if not layout or not read_root_file(image, layout, "/etc/rpi-issue"):
        raise DeployError(f"{name} is not a whole Raspberry Pi OS image; {remedy}.")
    codename = re.search(
        r"^VERSION_CODENAME=(\w+)", read_root_file(image, layout, "/usr/lib/os-release"), re.M
    )
    if not codename or codename[1] not in RELEASES:
        raise DeployError(f"{name} is release {codename[1] if codename else 'unknown'}; {remedy}.")
    if architecture(image, layout) != "arm64":
        raise DeployError(f"{name} is not a 64-bit Arm image; {remedy}.")
    return layout


def architecture(image: Path, layout: Layout) -> str | None:
    status = read_root_file(image, layout, "/var/lib/dpkg/status")
    found = re.search(r"^Package: dpkg\n(?:.+\n)*?Architecture: (\w+)", status, re.M)
    return found[1] if found else None


def needs_emulation(image_architecture: str | None) -> bool:
    return image_architecture == "arm64" and platform.machine() != "aarch64"


def read_root_file(image: Path, layout: Layout, path: str) -> str:
    """Empty if there is none."""
    command = ["debugfs", "-R", f"cat {path}", f"{image}?offset={layout.root.offset}"]
    return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout


def read_boot_file(image: Path, layout: Layout, name: str) -> str:
    return run("mtype", "-i", f"{image}@@{layout.boot.offset}", f"::{name}")


def write_boot_file(image: Path, layout: Layout, name: str, text: str) -> None:
    run("mcopy", "-o", "-i", f"{image}@@{layout.boot.offset}", "-", f"::{name}", input=text)


def grow_root_partition(image: Path, extra_bytes: int) -> Layout:
    """Keeps the disk's id, by which cmdline.txt and fstab find the partitions."""
    os.truncate(image, image.stat().st_size + extra_bytes)
    run("sfdisk", "--quiet", "--no-reread", "--no-tell-kernel", "-N", "2", image, input=",+\n")
    layout = read_layout(image)
    assert layout
    return layout


def byte_progress(label: str, total: int) -> tqdm:
    return tqdm(desc=label, total=total or None, unit="B", unit_scale=True, disable=None)


def _pour(source: IO[bytes] | lzma.LZMAFile, target: IO[bytes], label: str, total: int) -> None:
    with byte_progress(label, total) as progress:
        while chunk := source.read(CHUNK):
            progress.update(target.write(chunk))
