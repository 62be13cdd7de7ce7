"""Installs Harf into an image, once. What differs from card to card comes later, in identity.py."""

import fcntl
import hashlib
import logging
from contextlib import nullcontext
from pathlib import Path

from harf_deploy import images, mounts
from harf_deploy.folders import PACKAGE, cache_folder
from harf_deploy.host import DeployError, run
from harf_deploy.provision import ADMIN, Software, chroot_target, provision
from harf_deploy.release import DEFAULT_CHOICES, release_files, release_name

log = logging.getLogger(__name__)

ROOM_FOR_PACKAGES = 3 * 2**30
HOST_KEY = "etc/ssh/harf_host_key"
SILENCED_UNITS = ("userconfig.service", "systemd-firstboot.service", "NetworkManager-wait-online.service")
"""The first two ask questions on the screen, and the last holds up a boot with no network."""

SSH_SETTINGS = f"HostKey /{HOST_KEY}\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"


def baked_image(base: Path, software: Software) -> Path:
    """From the cache. After a change to Harf the cached image is updated, which spares it apt."""
    status = base.stat()
    key = hashlib.sha256(repr((str(base.resolve()), status.st_size, status.st_mtime_ns)).encode()).hexdigest()
    baked = cache_folder() / f"baked-{key[:12]}.img"
    partial, stamp, recipe = baked.with_suffix(".partial"), baked.with_suffix(".recipe"), _recipe(software)
    with baked.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # several cards may be written at once
        if baked.exists() and stamp.exists() and stamp.read_text() == recipe:
            return baked
        try:
            if baked.exists():
                images.copy(baked, partial)
            else:
                images.unpack(base, partial)
                images.recognise(partial, str(base))
                mounts.grow_file_system(partial, images.grow_root_partition(partial, ROOM_FOR_PACKAGES).root)
            log.info("Installing Harf into the image. The first time is slow; later cards reuse it.")
            install_into(partial, software)
            stamp.unlink(missing_ok=True)
            partial.replace(baked)
            stamp.write_text(recipe)
        finally:
            partial.unlink(missing_ok=True)
    return baked


def install_into(image: Path, software: Software) -> None:
    layout = images.read_layout(image)
    assert layout
    emulated = images.needs_emulation(images.architecture(image, layout))
    with (
        mounts.arm_emulation() if emulated else nullcontext(),
        mounts.mounted(image, layout.root) as root,
        mounts.fit_for_chroot(root),
    ):
        (outcome,) = provision("install", [chroot_target(root)], software).values()
        if outcome.error:
            raise DeployError(outcome.error)
        _prepare_first_boot(root)


def _prepare_first_boot(root: Path) -> None:
    """Everything is set before the first boot, so Bookworm's and Trixie's own mechanisms are not needed."""
    if not (root / "home" / ADMIN).exists():
        run("chroot", root, "useradd", "--create-home", "--shell", "/bin/bash", "--password", "*", ADMIN)
    sudoers = root / "etc/sudoers.d" / ADMIN
    sudoers.write_text(f"{ADMIN} ALL=(ALL) NOPASSWD: ALL\n")
    sudoers.chmod(0o440)
    (root / "etc/ssh/sshd_config.d/00-harf.conf").write_text(SSH_SETTINGS)
    # Pi OS greets SSH users with a warning that no account has been set up.
    (root / "etc/ssh/sshd_config.d/rename_user.conf").unlink(missing_ok=True)
    units = root / "etc/systemd/system"
    links = dict.fromkeys(SILENCED_UNITS, "/dev/null")
    links["multi-user.target.wants/ssh.service"] = "/lib/systemd/system/ssh.service"
    for name, target in links.items():
        (units / name).unlink(missing_ok=True)
        (units / name).symlink_to(target)
    if (root / "etc/cloud").is_dir():
        (root / "etc/cloud/cloud-init.disabled").touch()
    (root / "etc/machine-id").write_text("uninitialized\n")
    for pattern in ("etc/ssh/ssh_host_*", "var/lib/dbus/machine-id", "var/cache/apt/archives/*.deb"):
        for path in root.glob(pattern):
            path.unlink()


def _recipe(software: Software) -> str:
    model = hashlib.sha256(Path(software.model).read_bytes()).hexdigest() if software.model else None
    files = release_files({**DEFAULT_CHOICES, **software.choices})
    files.update({name: (PACKAGE / name).read_bytes() for name in ("install.py", "bake.py")})
    return release_name(files, model)
