"""Choosing, writing and verifying a card."""

import errno
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any, NamedTuple

from harf_deploy.host import DeployError, run
from harf_deploy.images import CHUNK, byte_progress

SYSTEM_MOUNTS = frozenset({"/", "/boot", "/boot/efi", "/boot/firmware", "/home", "/usr", "/var", "[SWAP]"})
_COLUMNS = "PATH,TYPE,SIZE,RO,RM,HOTPLUG,TRAN,VENDOR,MODEL,SERIAL,PTUUID,MOUNTPOINTS"


class Disk(NamedTuple):
    path: Path
    model: str
    size: int
    identity: tuple[str | None, ...]
    """Tells this card from another that takes its place."""

    def __str__(self) -> str:
        return f"{self.path} ({self.model}, {self.size / 1e9:.1f} GB)"


def examine(path: Path) -> Disk:
    if not path.is_block_device():
        raise DeployError(f"{path} is not a disk; find the card with `lsblk`, or write a file with OUT=.")
    listing = run("lsblk", "--json", "--tree", "--bytes", "--output", _COLUMNS, path.resolve())
    return accept(json.loads(listing)["blockdevices"][0])


def accept(listing: Mapping[str, Any]) -> Disk:
    """`listing` is lsblk's, for one device. Refuses all that is not a whole, idle, removable disk."""
    path, parts = listing["path"], list(_with_descendants(listing))
    places = [place for part in parts for place in part["mountpoints"] if place]
    if listing["type"] not in ("disk", "loop"):
        raise DeployError(f"{path} is a partition or a volume; name the whole card, as in /dev/sdb.")
    if SYSTEM_MOUNTS.intersection(places):
        raise DeployError(f"{path} holds this computer's own system; find the card with `lsblk`.")
    if places:
        raise DeployError(f"{path} is mounted at {places[0]}; if it is the card, unmount it first.")
    if any(part["type"] != "part" for part in parts[1:]):
        raise DeployError(f"{path} is part of an LVM, RAID or encrypted volume; find the card with `lsblk`.")
    is_removable = listing["rm"] or listing["hotplug"] or listing["tran"] in ("usb", "mmc")
    if not (is_removable or listing["type"] == "loop" or path.startswith("/dev/mmcblk")):
        raise DeployError(f"{path} is built into this computer; find the card with `lsblk`.")
    if not listing["size"]:
        raise DeployError(f"{path} has no card in it; put one in.")
    if listing["ro"]:
        raise DeployError(f"{path} is write-protected; slide the card's lock switch up.")
    model = " ".join(f"{listing['vendor'] or ''} {listing['model'] or ''}".split()) or "no model name"
    return Disk(Path(path), model, listing["size"], (listing["serial"], listing["ptuuid"]))


def require_room(disk: Disk, size: int) -> None:
    if disk.size < size:
        raise DeployError(f"{disk} is too small for {size / 1e9:.1f} GB; use a card of 16 GB or more.")


def write(image: Path, disk: Disk) -> None:
    size = image.stat().st_size
    if examine(disk.path) != disk:  # preparing the image takes long enough for cards to be swapped
        raise DeployError(f"{disk.path} is no longer the disk that you confirmed; start again.")
    require_room(disk, size)
    try:
        # O_EXCL: the kernel refuses a disk in use, and lets nobody mount this one meanwhile.
        with os.fdopen(os.open(disk.path, os.O_RDWR | os.O_EXCL), "r+b") as card, image.open("rb") as source:
            # The partition table goes last, so a card that is pulled out early does not half boot.
            card.write(bytes(CHUNK))
            with byte_progress("Writing", size) as progress:
                for count, offset in enumerate([*range(CHUNK, size, CHUNK), 0]):
                    if offset == 0 or count % 16 == 0:
                        _settle(card)  # or the bar would show the speed of memory
                    source.seek(offset)
                    card.seek(offset)
                    progress.update(card.write(source.read(CHUNK)))
                _settle(card)
            _verify(source, card, size, disk)
    except OSError as error:
        if error.errno == errno.EBUSY:
            raise DeployError(f"{disk.path} is in use; unmount it and close what uses it.") from error
        raise DeployError(f"{disk.path} cannot be written ({error.strerror}); try another card.") from error


def _settle(card: IO[bytes]) -> None:
    card.flush()
    os.fsync(card.fileno())


def _verify(source: IO[bytes], card: IO[bytes], size: int, disk: Disk) -> None:
    os.posix_fadvise(card.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)  # read the card, not the cache
    with byte_progress("Verifying", size) as progress:
        for offset in range(0, size, CHUNK):
            expected = os.pread(source.fileno(), CHUNK, offset)
            if os.pread(card.fileno(), len(expected), offset) != expected:
                raise DeployError(f"{disk.path} did not keep what was written; use another card.")
            progress.update(len(expected))


def _with_descendants(listing: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    yield listing
    for child in listing.get("children", []):
        yield from _with_descendants(child)
