"""Mounting an image's root, and making it fit for chroot. No mount is seen outside this process."""

import ctypes
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from harf_deploy.host import DeployError, run
from harf_deploy.images import Partition

BINFMT = Path("/proc/sys/fs/binfmt_misc")
ARM_EMULATOR = Path("/usr/lib/binfmt.d/qemu-aarch64.conf")
_CLONE_NEWNS = 0x20000


def enter_private_mounts() -> None:
    """Whatever is mounted from here on goes with the process, however it ends."""
    if ctypes.CDLL(None, use_errno=True).unshare(_CLONE_NEWNS):
        cause = os.strerror(ctypes.get_errno())
        raise DeployError(f"Images cannot be mounted here ({cause}); run as root, outside any container.")
    run("mount", "--make-rprivate", "/")


@contextmanager
def loop_device(image: Path, partition: Partition) -> Iterator[str]:
    extent = ("--offset", str(partition.offset), "--sizelimit", str(partition.size))
    device = run("losetup", "--find", "--show", *extent, image).strip()
    try:
        yield device
    finally:
        run("losetup", "--detach", device)


def grow_file_system(image: Path, partition: Partition) -> None:
    with loop_device(image, partition) as device:
        subprocess.run(["e2fsck", "-f", "-p", device], capture_output=True)  # resize2fs insists on it
        run("resize2fs", device)


@contextmanager
def mounted(image: Path, partition: Partition, *options: str) -> Iterator[Path]:
    enter_private_mounts()
    root = Path(tempfile.mkdtemp(prefix="harf-root-"))
    try:
        extent = f"loop,offset={partition.offset},sizelimit={partition.size}"
        run("mount", "-t", "ext4", "-o", ",".join([extent, *options]), image, root)
        try:
            yield root
        finally:
            run("umount", "--recursive", root)
    finally:
        if not root.is_mount():
            root.rmdir()


@contextmanager
def arm_emulation() -> Iterator[None]:
    enter_private_mounts()
    if not (BINFMT / "register").exists():
        run("mount", "-t", "binfmt_misc", "binfmt_misc", BINFMT)
    entry = BINFMT / "qemu-aarch64"
    is_ours = not entry.exists()
    if is_ours:
        if not ARM_EMULATOR.exists():
            raise DeployError("Arm programs cannot run here; run `sudo apt install qemu-user-static`.")
        (BINFMT / "register").write_bytes(ARM_EMULATOR.read_bytes().strip())
    try:
        yield
    finally:
        if is_ours:
            entry.write_text("-1")


@contextmanager
def fit_for_chroot(root: Path) -> Iterator[None]:
    """For a root from `mounted`. It sees none of the laptop's disks, and starts no service."""
    run("mount", "-t", "proc", "proc", root / "proc")
    for folder, mode in (("dev", "755"), ("run", "755"), ("tmp", "1777")):
        run("mount", "-t", "tmpfs", "-o", f"mode={mode}", "tmpfs", root / folder)
    for device in ("null", "zero", "full", "random", "urandom"):
        (root / "dev" / device).touch()
        run("mount", "--bind", f"/dev/{device}", root / "dev" / device)
    (root / "dev/fd").symlink_to("/proc/self/fd")
    (root / "dev/shm").mkdir()
    replacements = {
        "etc/resolv.conf": Path("/etc/resolv.conf").read_text(),
        "usr/sbin/policy-rc.d": "#!/bin/sh\nexit 101\n",
        # The boot partition is not mounted, and nothing that we install belongs in the initramfs.
        "etc/initramfs-tools/update-initramfs.conf": "update_initramfs=no\n",
        "etc/apt/apt.conf.d/99harf": 'DPkg::Options {"--force-unsafe-io";};\nDpkg::Use-Pty "0";\n',
    }
    with ExitStack() as stack:
        for path, text in replacements.items():
            if (root / path).parent.is_dir():
                stack.enter_context(_replaced(root / path, text))
        yield


@contextmanager
def _replaced(path: Path, text: str) -> Iterator[None]:
    original = path.with_name(path.name + ".disabled")
    if os.path.lexists(path):
        path.rename(original)
    path.write_text(text)
    path.chmod(0o755)
    try:
        yield
    finally:
        path.unlink()
        if os.path.lexists(original):
            original.rename(path)
