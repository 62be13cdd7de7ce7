"""The update's steps on a plain folder, cut off at each of them in turn."""

import contextlib
import itertools
import os
import shutil
import subprocess
import sys
import types
from functools import partial

import pytest

from harf_deploy.on_device import switch
from harf_deploy.on_device.switch import Installation, UpdateError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs GNU cp")


class PowerCut(BaseException):
    pass


class Service:
    """The new release migrates the data, and then comes up or does not."""

    def __init__(self, installation, new_one_works):
        self._installation, self._new_one_works = installation, new_one_works
        self.running = "old"

    def stop(self):
        self.running = None

    def start(self):
        self.running = self._installation.current.resolve().name
        if self.running == "new":
            (self._installation.data / "database").write_text("new")
            (self._installation.data / "models/extra").touch()
        return self.running == "old" or self._new_one_works


@pytest.fixture(autouse=True)
def no_syncing(monkeypatch):
    monkeypatch.setattr(os, "sync", lambda: None)


def installed(root):
    installation = Installation(root)
    for folder in (
        installation.releases / "old",
        installation.releases / "new",
        installation.data / "models",
    ):
        folder.mkdir(parents=True)
    (installation.data / "database").write_text("old")
    installation.point_at("old")
    return installation


def state(installation):
    data = installation.data
    return (
        installation.current.resolve(strict=True).name,
        (data / "database").read_text(),
        (data / "models/extra").exists(),
    )


OLD, NEW = ("old", "old", False), ("new", "new", True)


def outcomes_of_cuts(folder, monkeypatch, set_up, switch_over):
    """Yields the installation after a cut at each step in turn and the next boot, and last with no cut."""
    for last_step in itertools.count():
        installation, steps = set_up(folder / str(last_step)), iter(range(last_step))

        def cutting(step, steps=steps):
            def cut_or_go(*arguments):
                if next(steps, None) is None:
                    raise PowerCut
                step(*arguments)

            return cut_or_go

        try:
            with monkeypatch.context() as patch, contextlib.suppress(UpdateError):
                for name in ("_rename", "_remove", "_copy"):
                    patch.setattr(switch, name, cutting(getattr(switch, name)))
                switch_over(installation)
        except PowerCut:
            installation.recover()
            yield installation
        else:
            assert last_step > 5
            yield installation
            return


def update(installation, new_one_works=True):
    installation.activate("new", Service(installation, new_one_works))
    return installation


def roll_back(installation):
    installation.roll_back(Service(installation, new_one_works=True))
    return installation


def updated(root):
    return update(installed(root))


@pytest.mark.parametrize("new_one_works", [True, False])
def test_a_cut_at_any_step_leaves_a_release_with_its_own_data(tmp_path, monkeypatch, new_one_works):
    cuts = outcomes_of_cuts(tmp_path, monkeypatch, installed, partial(update, new_one_works=new_one_works))
    outcomes = list(map(state, cuts))
    assert set(outcomes) == {OLD, outcomes[-1]} and outcomes[-1] == (NEW if new_one_works else OLD)


def test_a_cut_at_any_step_of_a_rollback_loses_neither_release_nor_its_data(tmp_path, monkeypatch):
    for installation in outcomes_of_cuts(tmp_path, monkeypatch, updated, roll_back):
        after_the_cut = state(installation)
        assert {after_the_cut, state(roll_back(installation))} == {OLD, NEW}
    assert after_the_cut == OLD


def test_a_rollback_keeps_the_present_password(tmp_path):
    installation = installed(tmp_path)
    (installation.data / "access.json").write_text("leaked")
    (update(installation).data / "access.json").write_text("changed")
    assert (roll_back(installation).data / "access.json").read_text() == "changed"


def test_a_second_rollback_brings_back_what_was_saved_after_the_update(tmp_path):
    installation = updated(tmp_path)
    (installation.data / "later").touch()
    assert not (roll_back(installation).data / "later").exists()
    assert (roll_back(installation).data / "later").exists()
    assert len(list(installation.data.rglob(switch.DATA_BEFORE))) == 1


def test_a_failed_update_leaves_the_way_back_open(tmp_path):
    installation = updated(tmp_path)
    (installation.releases / "newer").mkdir()
    with pytest.raises(UpdateError):
        installation.activate("newer", Service(installation, new_one_works=False))
    assert state(roll_back(installation)) == OLD


@pytest.mark.parametrize("leaves_a_link", [False, True])
def test_a_rollback_after_an_erase_brings_no_data_back(tmp_path, leaves_a_link):
    installation = updated(tmp_path)
    shutil.rmtree(installation.data / switch.DATA_BEFORE)
    if leaves_a_link:
        (installation.data / switch.DATA_BEFORE).symlink_to(installation.releases)
    assert [entry.name for entry in roll_back(installation).data.iterdir()] == [switch.DATA_BEFORE]
    assert installation.current.resolve().name == "old"


def test_a_board_that_was_never_updated_refuses_a_rollback(tmp_path):
    with pytest.raises(UpdateError, match="no earlier release"):
        roll_back(installed(tmp_path))


@pytest.mark.parametrize("copies_that_fit", [0, 1])
def test_a_full_card_leaves_the_old_release_running(tmp_path, monkeypatch, copies_that_fit):
    copy, copies = switch._copy_contents, itertools.count()

    def no_space(*folders):
        if next(copies) == copies_that_fit:
            raise subprocess.CalledProcessError(1, "cp")
        copy(*folders)

    installation = installed(tmp_path)
    service = Service(installation, new_one_works=True)
    monkeypatch.setattr(switch, "_copy_contents", no_space)
    with pytest.raises(UpdateError, match="free some space"):
        installation.activate("new", service)
    assert state(installation) == OLD and service.running == "old" and not installation.undo.exists()


@pytest.mark.parametrize("progresses", [True, False])
def test_only_a_build_that_progresses_is_waited_for(monkeypatch, progresses):
    clock = types.SimpleNamespace(now=0)

    def health():
        clock.now += 5
        return {"ok": clock.now > 600, "status": {"detail": clock.now if progresses else ""}}

    monkeypatch.setattr(
        switch, "time", types.SimpleNamespace(monotonic=lambda: clock.now, sleep=lambda _: None)
    )
    monkeypatch.setattr(switch, "_systemctl", lambda *_: "")
    monkeypatch.setattr(switch, "_health", health)
    assert switch.Service().start() == progresses
