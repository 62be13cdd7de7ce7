import json
import random

import numpy as np
import pytest

from harf.classroom.alphabet import Alphabet
from harf.classroom.lessons.pupil import Pupil
from harf.classroom.lessons.register import Records
from harf.classroom.results import Miss
from harf.classroom.settings import Settings
from harf.classroom.setup import Setup, TaughtSign, WordList
from harf.core.refusal import Refusal
from harf.storage.backups import from_backup, to_backup
from tests.kiosk.rig import bundle

SAMPLES = np.random.default_rng(0).random((2, 21, 3))
_PUPIL = (
    Pupil().answered("ب", Miss("ت"), was_shown=False).with_star("letters-1").at("letters-1").past_sign("ا")
)
RECORDS = Records(pupils={"cat": _PUPIL, "lion": Pupil()}).counted("ب", Miss("ت"))
BACKUP = to_backup(
    Setup(lists=(WordList("درس", ("باب",)),), taught=(TaughtSign("a1", "٣", SAMPLES),), hidden=("ب",)),
    RECORDS,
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
    assert to_backup(*from_backup(BACKUP)[:2]) == BACKUP


def test_a_backup_that_an_editor_saved_with_a_byte_order_mark_restores():
    assert to_backup(*from_backup(b"\xef\xbb\xbf" + BACKUP)[:2]) == BACKUP


def test_a_first_format_backup_opens_even_without_later_settings():
    first = '{"harf_backup":1,"settings":{"hand":"left"},"lists":[],"active_list":"","taught":[],"hidden":[]}'
    assert from_backup(first.encode())[0].settings == Settings(hand="left")


def test_a_newer_backup_says_to_update():
    with pytest.raises(Refusal, match="newer"):
        from_backup(b'{"harf_backup": 3}')


def test_a_mangled_backup_is_refused_or_is_wholly_usable():
    chance, refused, told = random.Random(0), 0, 0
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
            setup, records, notices = from_backup(content)
        except Refusal as refusal:
            assert str(refusal).encode()
            refused += 1
        else:
            again, records_again, none = from_backup(to_backup(setup, records))
            assert (to_backup(again), records_again, none) == (to_backup(setup), records, [])
            assert json.dumps([notice.wording for notice in notices], ensure_ascii=False).encode()
            told += bool(notices)
            assert all(np.isfinite(pose).all() for pose in Alphabet(bundle(), setup).poses.values())
    assert refused > 500 and told > 300


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"harf_backup": true}', b'{"harf_backup": 1}', b"[" * 10**5]
)
def test_what_is_no_whole_backup_is_refused(content):
    with pytest.raises(Refusal, match="damaged"):
        from_backup(content)


@pytest.mark.parametrize(
    ("part", "value", "limit"),
    [
        ("lists", [{"name": "a", "words": []}] * 51, "50 word lists"),
        ("lists", [{"name": "a", "words": ["باب"] * 1001}], "1000 words"),
        ("taught", [None] * 101, "100 taught signs"),
        ("progress", {"results": {}, "pupils": dict.fromkeys(map(str, range(121)))}, "120 pupils"),
    ],
)
def test_a_backup_past_a_limit_is_refused(part, value, limit):
    with pytest.raises(Refusal, match=limit):
        from_backup(json.dumps(json.loads(BACKUP) | {part: value}).encode())
