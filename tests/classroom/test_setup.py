"""Backups and settings."""

import json
import random

import numpy as np
import pytest

from harf.classroom.alphabet import Alphabet
from harf.classroom.settings import Settings
from harf.classroom.setup import Setup, TaughtSign, WordList, from_backup, to_backup
from harf.core.refusal import Refusal
from tests.kiosk.rig import bundle

SAMPLES = np.random.default_rng(0).random((2, 21, 3))
BACKUP = to_backup(
    Setup(lists=(WordList("درس", ("باب",)),), taught=(TaughtSign("a1", "٣", SAMPLES),), hidden=("ب",))
)
ODD_VALUES = [None, True, -1, 10**400, float("nan"), "", "\ud800", "x" * 999, [], [[]], [None], {}, {"a": 1}]


def mutated(value, chance):
    if chance.random() < 0.15 or not isinstance(value, dict | list) or not value:
        return chance.choice(ODD_VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = mutated(value[key], chance)
    return value


def test_a_backup_restores_to_the_same_backup():
    assert to_backup(from_backup(BACKUP)) == BACKUP


def test_a_backup_that_an_editor_saved_with_a_byte_order_mark_restores():
    assert to_backup(from_backup(b"\xef\xbb\xbf" + BACKUP)) == BACKUP


def test_a_first_format_backup_opens_even_without_later_settings():
    first = '{"harf_backup":1,"settings":{"hand":"left"},"lists":[],"active_list":"","taught":[],"hidden":[]}'
    assert from_backup(first.encode()).settings == Settings(hand="left")


def test_a_newer_backup_says_to_update():
    with pytest.raises(Refusal, match="newer"):
        from_backup(b'{"harf_backup": 2}')


def test_a_mangled_backup_is_refused_or_is_wholly_usable():
    chance, refused = random.Random(0), 0
    for _ in range(1500):
        if chance.random() < 0.7:
            content = json.dumps(mutated(json.loads(BACKUP), chance)).encode()
        else:
            place = chance.randrange(len(BACKUP))
            content = (
                BACKUP[:place]
                + chance.randbytes(chance.randrange(3))
                + BACKUP[place + chance.choice([1, 99]) :]
            )
        try:
            setup = from_backup(content)
        except Refusal as refusal:
            assert str(refusal).encode()
            refused += 1
        else:
            assert to_backup(from_backup(to_backup(setup))) == to_backup(setup)
            assert all(np.isfinite(pose).all() for pose in Alphabet(bundle(), setup).poses.values())
    assert 1000 < refused < 1500


@pytest.mark.parametrize(
    "changes",
    [
        {"hold_seconds": 0},
        {"hold_seconds": True},
        {"rotation": 45},
        {"speak": 1},
        {"pins": [5, 5, 6, 7]},
        {"colour": "red"},
    ],
)
def test_a_bad_setting_is_refused_by_name(changes):
    with pytest.raises(Refusal, match=next(iter(changes))):
        Settings().changed(changes)
