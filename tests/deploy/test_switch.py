"""The update's steps on a plain folder, cut off at each of them in turn."""

import contextlib
import itertools
import os
import subprocess
import sys
import types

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


@pytest.mark.parametrize("new_one_works", [True, False])
def test_a_cut_at_any_step_leaves_a_release_with_its_own_data(tmp_path, monkeypatch, new_one_works):
    outcomes = []
    for last_step in itertools.count():
        installation, steps = installed(tmp_path / str(last_step)), iter(range(last_step))

        def cutting(step, steps=steps):
            def cut_or_go(*arguments):
                if next(steps, None) is None:
                    raise PowerCut
                step(*arguments)

            return cut_or_go

        with monkeypatch.context() as patch:
            for name in ("_rename", "_remove", "_copy_contents"):
                patch.setattr(switch, name, cutting(getattr(switch, name)))
            try:
                with contextlib.suppress(UpdateError):
                    installation.activate("new", Service(installation, new_one_works))
                break
            except PowerCut:
                pass
        installation.recover()
        outcomes.append(state(installation))
    assert len(outcomes) > 5 and all(
        outcome == OLD or (new_one_works and outcome == NEW) for outcome in outcomes
    )
    assert state(installation) == (NEW if new_one_works else OLD)


def test_a_full_card_leaves_the_old_release_running(tmp_path, monkeypatch):
    def no_space(*_):
        raise subprocess.CalledProcessError(1, "cp")

    installation = installed(tmp_path)
    service = Service(installation, new_one_works=True)
    monkeypatch.setattr(switch, "_copy_contents", no_space)
    with pytest.raises(UpdateError, match="free some space"):
        installation.activate("new", service)
    assert state(installation) == OLD and service.running == "old"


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
