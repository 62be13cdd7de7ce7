"""From Raspberry Pi OS to one kiosk's card, or to an image of it."""

import os
import tempfile
from pathlib import Path

from harf_deploy import disks, images, slip
from harf_deploy.bake import baked_image
from harf_deploy.folders import cache_folder, kiosks_folder
from harf_deploy.host import DeployError
from harf_deploy.identity import Identity, make_keys, personalise
from harf_deploy.provision import Software

SMALLEST_CARD = 7 * 10**9
"""What an "8 GB" card holds. Known before the image is, so a small card is refused at once."""

PROGRAMS = {
    "sfdisk": "fdisk",
    "debugfs": "e2fsprogs",
    "mcopy": "mtools",
    "losetup": "mount",
    "ssh-keygen": "openssh-client",
}


def make_card(
    destination: disks.Disk | Path, base: Path | None, software: Software, identity: Identity
) -> Path:
    """Returns the folder with the kiosk's slip and keys, which exists only once the card is whole."""
    baked = baked_image(base or images.download(), software)
    kiosks_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    beside = destination.parent if isinstance(destination, Path) else cache_folder()
    with (
        tempfile.TemporaryDirectory(dir=beside, prefix=".harf-") as scratch,
        tempfile.TemporaryDirectory(dir=kiosks_folder(), prefix=".harf-") as pending,
    ):
        image, papers = Path(scratch, "card.img"), Path(pending, identity.name)
        papers.mkdir(mode=0o700)
        make_keys(papers, identity.name)
        (papers / "slip.html").write_text(slip.as_page(identity), encoding="utf-8")
        images.copy(baked, image)
        personalise(image, identity, papers)
        (papers / "host_key").unlink()
        if isinstance(destination, Path):
            image.chmod(0o600)
            image.replace(destination)
        else:
            disks.write(image, destination)
        return papers.rename(kiosks_folder() / identity.name)


def check_output_file(path: Path) -> Path:
    if os.path.lexists(path):
        raise DeployError(f"{path} already exists; give OUT= a new file's name, or a card as DEVICE=.")
    if not path.parent.is_dir() or path.resolve().is_relative_to("/dev"):
        raise DeployError(f"{path.parent} is no folder for an image; give OUT= another place.")
    return path.resolve()
