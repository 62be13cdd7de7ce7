"""Debian systems that stand in for Raspberry Pi OS Lite, whose own archive a rehearsal does not use."""

import os
from collections.abc import Sequence
from pathlib import Path

from harf_deploy import images, mounts
from harf_deploy.host import run

LITE_PACKAGES = (
    *("systemd", "systemd-sysv", "dbus", "udev", "kmod", "e2fsprogs", "sudo"),
    *("openssh-server", "network-manager", "avahi-daemon", "python3"),
)
"""What Lite has and the installation counts on."""

DISK_ID = "48415246"
KERNEL_LINE = f"console=serial0,115200 console=tty1 root=PARTUUID={DISK_ID}-02 rootfstype=ext4 rootwait\n"
MIB = 2**20
_BOOT_START, _BOOT_SIZE = 8 * MIB, 512 * MIB


def build_root(architecture: str, target: Path, packages: Sequence[str] = LITE_PACKAGES) -> None:
    """`target` is a folder, or a file that ends in .tar. For arm64, call it under `arm_emulation`."""
    run(
        *("unshare", "--mount", "mmdebstrap", f"--arch={architecture}", "--variant=apt"),
        *("--dpkgopt=force-unsafe-io", f"--include={','.join(packages)}"),
        *("trixie", target, "http://deb.debian.org/debian"),
    )


def blank_image(image: Path, root_bytes: int) -> images.Layout:
    """With the Pi's partitions, its cmdline.txt and an empty root."""
    image.write_bytes(b"")
    os.truncate(image, _BOOT_START + _BOOT_SIZE + root_bytes)
    boot_start, root_start = _BOOT_START // images.SECTOR, (_BOOT_START + _BOOT_SIZE) // images.SECTOR
    table = f"label: dos\nlabel-id: 0x{DISK_ID}\n{boot_start},{root_start - boot_start},c\n{root_start},,83\n"
    run("sfdisk", "--quiet", "--no-tell-kernel", image, input=table)
    layout = images.read_layout(image)
    assert layout
    run("mkfs.vfat", "-F", "32", "-n", "bootfs", f"--offset={boot_start}", image, str(_BOOT_SIZE // 1024))
    run(
        "mke2fs",
        "-qF",
        "-t",
        "ext4",
        "-L",
        "rootfs",
        "-E",
        f"offset={layout.root.offset},nodiscard",
        image,
        f"{root_bytes // 1024}k",
    )
    images.write_boot_file(image, layout, "cmdline.txt", KERNEL_LINE)
    return layout


def stand_in_image(root_archive: Path, image: Path) -> None:
    size = (root_archive.stat().st_size * 3 // 2 // MIB + 64) * MIB
    with mounts.mounted(image, blank_image(image, size).root) as root:
        run("tar", "--extract", "--numeric-owner", "--file", root_archive, "--directory", root)
        (root / "etc/rpi-issue").write_text("Debian, standing in for Raspberry Pi OS\n")
        (root / "etc/hosts").write_text("127.0.0.1\tlocalhost\n127.0.1.1\traspberrypi\n")
        (root / "etc/fstab").write_text(f"PARTUUID={DISK_ID}-02 / ext4 defaults,noatime 0 1\n")
        (root / "boot/firmware").mkdir(exist_ok=True)
