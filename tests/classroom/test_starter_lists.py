"""A kiosk that is already in use gets the new starter lists."""

import shutil
from dataclasses import replace

from harf.classroom.setup import MAX_LISTS, Setup, WordList
from harf.classroom.starter_lists import starter_setup, with_new_starters
from harf.storage.store import DATABASE_NAME, Store
from tests.kiosk.rig import bundle
from tests.support import FIRST_RELEASE

STARTERS = starter_setup(bundle().vocabulary)


def names(setup):
    return [each.name for each in setup.lists]


def test_they_follow_her_own_lists_once_and_one_that_she_deletes_stays_deleted(tmp_path):
    shutil.copy(FIRST_RELEASE / DATABASE_NAME, tmp_path)
    hers, store = Store(tmp_path, Setup()).setup, Store(tmp_path, STARTERS)
    added = store.setup.lists[len(hers.lists) :]
    assert (store.setup.lists, store.setup.list_in_use) == ((*hers.lists, *added), hers.list_in_use)
    assert [each.words for each in added] == [each.words for each in STARTERS.lists]
    assert len({*names(store.setup)}) == len(store.setup.lists) and "الحيوانات (2)" in names(store.setup)
    store.change(lambda setup: replace(setup, lists=hers.lists))
    assert Store(tmp_path, STARTERS).setup.lists == hers.lists


def test_a_topic_that_she_deleted_from_the_first_release_is_not_brought_back():
    given = names(with_new_starters(Setup(lists=(WordList("المدرسة", ("قلم",)),)), STARTERS))
    assert {"المدرسة (2)", "البحر"} <= {*given} and not {"الحيوانات", "الطعام"} & {*given}


def test_a_kiosk_that_has_any_of_them_gets_no_more():
    assert with_new_starters(Setup(lists=STARTERS.lists[1:2]), STARTERS).lists == STARTERS.lists[1:2]


def test_they_never_take_a_kiosk_past_its_limit():
    hers = tuple(WordList(str(number), ("باب",)) for number in range(MAX_LISTS - 1))
    assert with_new_starters(Setup(lists=hers), STARTERS).lists == (*hers, STARTERS.lists[0])
