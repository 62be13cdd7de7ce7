import concurrent.futures
import sys
import types

import cv2
import pytest

from harf.cameras import mains, opencv
from tests.cameras.fakes import Picamera2, Webcam

ZONES = {
    "GB": "Europe/London",
    "JO": "Asia/Amman",
    "JP": "Asia/Tokyo",
    "KW": "Asia/Kuwait",
    "SA": "Asia/Riyadh",
    "TZ": "Africa/Dar_es_Salaam",
}


@pytest.fixture(autouse=True)
def no_real_cameras(monkeypatch, tmp_path):
    for name in ("STABLE_NAMES", "VIDEO_NODES"):
        (tmp_path / name).mkdir()
        monkeypatch.setattr(opencv, name, tmp_path / name)
    monkeypatch.setitem(sys.modules, "picamera2", None)


@pytest.fixture(autouse=True)
def locate(monkeypatch, tmp_path):
    """Gives the machine a time zone and a Wi-Fi country. Until then it has neither."""
    for name in ("LOCAL_TIME", "ZONE_TABLE", "KERNEL_LINE"):
        monkeypatch.setattr(mains, name, tmp_path / name)

    def locate(zone, wifi_country=None):
        mains.ZONE_TABLE.write_text("".join(f"{code}\t+00+000\t{name}\n" for code, name in ZONES.items()))
        mains.LOCAL_TIME.symlink_to(f"zoneinfo/{zone}")
        regdom = f" cfg80211.ieee80211_regdom={wifi_country}" if wifi_country else ""
        mains.KERNEL_LINE.write_text(f"console=tty1 rootwait{regdom}\n")

    return locate


@pytest.fixture
def picamera2(monkeypatch):
    module = types.SimpleNamespace(Picamera2=Picamera2, TimeoutError=concurrent.futures.TimeoutError)
    monkeypatch.setitem(sys.modules, "picamera2", module)
    monkeypatch.setattr(Picamera2, "is_open", False)


@pytest.fixture
def plug(monkeypatch, tmp_path):
    monkeypatch.setattr(cv2, "VideoCapture", Webcam)

    def plug(name, number, content):
        node, link = tmp_path / f"video{number}", opencv.STABLE_NAMES / f"usb-{name}-video-index0"
        node.write_text(content)
        link.unlink(missing_ok=True)
        link.symlink_to(node)
        return node

    return plug
