"""Refusals, on made-up listings. test_card.py writes to loop devices of its own."""

import pytest

from harf_deploy import disks
from harf_deploy.host import DeployError


def listing(path="/dev/example", kind="disk", mounted=None, **changes):
    card = {"size": 32 * 10**9, "ro": False, "rm": True, "hotplug": True, "tran": "usb", "serial": "1"}
    names = {"vendor": "Generic ", "model": "SD  Reader", "ptuuid": None}
    return {"path": path, "type": kind, "mountpoints": [mounted], **card, **names, **changes}


def test_an_idle_card_is_shown_with_its_model_and_size():
    card = listing(children=[listing("/dev/example1", "part")])
    assert str(disks.accept(card)) == "/dev/example (Generic SD Reader, 32.0 GB)"


@pytest.mark.parametrize(
    ("disk", "cause"),
    [
        (listing(children=[listing(kind="part", mounted="/")]), "own system"),
        (
            listing(children=[listing(kind="part", children=[listing(kind="crypt", mounted="/")])]),
            "own system",
        ),
        (listing(children=[listing(kind="part", mounted="[SWAP]")]), "own system"),
        (listing(children=[listing(kind="part", mounted="/media/bootfs")]), "mounted at /media/bootfs"),
        (listing(mounted="/mnt"), "mounted at /mnt"),
        (listing(children=[listing(kind="part", children=[listing(kind="lvm")])]), "LVM"),
        (listing(kind="part"), "is a partition"),
        (listing(rm=False, hotplug=False, tran="nvme"), "built into this computer"),
        (listing(size=0), "no card"),
        (listing(ro=True), "write-protected"),
    ],
)
def test_anything_else_is_refused(disk, cause):
    with pytest.raises(DeployError, match=cause):
        disks.accept(disk)
