import logging
import sys
import types

import psutil
import pytest

from harf.cameras import opencv
from harf.commands import doctor
from harf.commands.cli import main
from harf.hardware import board
from tests.cameras.fakes import Driver, Webcam
from tests.kiosk.rig import get, harf_run
from tests.support import until


@pytest.fixture
def examine(tmp_path, capsys, monkeypatch):
    """Runs the doctor on a cool machine with no camera and a real disk. Returns its faults by name."""
    monkeypatch.setattr(opencv, "STABLE_NAMES", tmp_path)
    monkeypatch.setattr(doctor, "INSTALLED_CHOICES", tmp_path / "choices.json")
    monkeypatch.setattr(board, "temperature_celsius", lambda: 50.0)
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [])

    def examine(*options, port=0):
        status = main(
            ["doctor", "--data-dir", str(tmp_path / "data"), "--port", str(port), *map(str, options)]
        )
        findings = [line.split(maxsplit=2) for line in capsys.readouterr().out.splitlines()]
        faults = {name: text for level, name, text in findings if level == "FAULT"}
        assert status == bool(faults)
        return faults

    yield examine
    logging.getLogger("harf").setLevel(logging.NOTSET)


def test_a_sound_machine_has_no_fault(examine):
    assert examine("--source", "demo") == {}


def test_each_fault_is_named_and_none_hides_the_next(examine, tmp_path, monkeypatch):
    monkeypatch.setattr(board, "throttling", lambda: board.Throttling((), ("undervoltage",)))
    monkeypatch.setattr(doctor, "LEAST_FREE_BYTES", 2**62)
    monkeypatch.setattr(doctor, "DISPLAYS", tmp_path)
    (tmp_path / "choices.json").write_text('{"screen": "yes", "source": "auto"}')
    (tmp_path / "bad.harf").write_text("not a bundle")
    faults = examine("--model", tmp_path / "bad.harf")
    causes = {
        "kiosk": "does not answer",
        "camera": "No camera",
        "model": "damaged",
        "display": "No screen",
        "storage": "MB are free",
        "heat": "power supply",
    }
    assert {name: cause in faults[name] for name, cause in causes.items()} == dict.fromkeys(faults, True)


@pytest.mark.parametrize(("device", "kind"), [("tmpfs", "tmpfs"), ("overlayroot", "overlay")])
def test_data_that_would_go_with_the_power_is_a_fault(examine, monkeypatch, device, kind):
    mount = types.SimpleNamespace(mountpoint="/", device=device, fstype=kind)
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [mount])
    assert "lost at power-off" in examine("--source", "demo")["storage"]


def test_a_library_that_cannot_be_imported_is_named(examine, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert examine()["libraries"].startswith("cv2 cannot be imported")


def test_a_running_kiosk_is_asked_about_the_camera_that_it_holds(examine, tmp_path):
    with harf_run(tmp_path / "data", "--source", "demo") as kiosk:
        until(lambda: get(kiosk.port, "/healthz")[1]["frames"])
        assert examine(port=kiosk.port) == {}


@pytest.mark.skipif(sys.platform != "linux", reason="imitates Linux's devices")
def test_the_doctor_says_what_a_camera_was_set_to_and_puts_it_back(examine, monkeypatch, tmp_path, capsys):
    driver = Driver(exposure_dynamic_framerate=(1, 1))
    monkeypatch.setattr("fcntl.ioctl", driver.ioctl)
    monkeypatch.setattr("cv2.VideoCapture", Webcam)
    (tmp_path / "usb-A-video-index0").write_text("10")
    main(["doctor", "--data-dir", str(tmp_path / "data"), "--port", "0"])
    assert "640x480; exposure: steady frame rate\n" in capsys.readouterr().out
    until(lambda: driver.values == {"exposure_dynamic_framerate": 1})
