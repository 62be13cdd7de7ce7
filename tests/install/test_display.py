"""The installed kiosk's own browser script, inside cage with no monitor."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
import pytest

from harf.drawing.picture import Look
from tests.kiosk.rig import harf_run
from tests.support import ROOT, until

PROGRAMS = ("cage", "grim", "chromium", "curl")
pytestmark = [
    pytest.mark.system,
    pytest.mark.skipif(
        sys.platform != "linux" or not all(map(shutil.which, PROGRAMS)), reason=f"needs {', '.join(PROGRAMS)}"
    ),
]


def test_chromium_in_cage_shows_the_kiosk_despite_a_stale_profile(tmp_path):
    # Neither cage nor Chromium runs as root, and pytest's folders are closed to other users.
    user = {"user": "nobody", "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as name, harf_run(tmp_path, "--source", "demo") as kiosk:
        home = Path(name)
        (profile := home / "snap.chromium/harf").mkdir(parents=True)
        (profile / "SingletonLock").symlink_to("another-name-1234")
        browser = shutil.copy(ROOT / "deploy/harf_deploy/on_device/harf-browser", home)
        if user:
            subprocess.run(["chown", "-R", "nobody", home], check=True)
        environment = {
            "PATH": "/usr/bin:/bin",
            "HOME": name,
            "XDG_RUNTIME_DIR": name,
            "HARF_PORT": str(kiosk.port),
            "WLR_BACKENDS": "headless",
            "WLR_RENDERER": "pixman",
            "WLR_LIBINPUT_NO_DEVICES": "1",
        }

        def page_fills_the_screen():
            assert cage.poll() is None
            grab = subprocess.run(
                ["grim", "-t", "ppm", "-"],
                env={**environment, "WAYLAND_DISPLAY": "wayland-0"},
                capture_output=True,
            )
            if grab.returncode:
                return False
            screen = cv2.imdecode(np.frombuffer(grab.stdout, np.uint8), cv2.IMREAD_COLOR)
            cv2.imwrite(str(tmp_path / "cage.png"), screen)
            skin = np.abs(screen.astype(int) - Look().skin).max(axis=2) < 30
            unpainted = screen.max(axis=2) == 0
            return skin.mean() > 0.005 and unpainted.mean() < 0.01

        # With no monitor, cage 0.1 gives grim only the parts that changed, so have all of each frame change.
        command = ["cage", "--", browser, "--ozone-platform=wayland", "--ui-disable-partial-swap"]
        with subprocess.Popen(command, cwd=home, env=environment, start_new_session=True, **user) as cage:
            try:
                until(page_fills_the_screen, seconds=40)
            finally:
                os.killpg(cage.pid, signal.SIGKILL)


@pytest.mark.parametrize("stays_connected", [True, False])
def test_only_a_browser_that_has_lost_the_page_is_ended(tmp_path, stays_connected):
    fetch = (
        'curl --silent --max-time 5 "http://127.0.0.1:$HARF_PORT/api/events"'
        if stays_connected
        else "sleep 5"
    )
    (tmp_path / "chromium").write_text(f"#!/bin/sh\nexec {fetch} > /dev/null 2>&1\n")
    (tmp_path / "chromium").chmod(0o755)
    with harf_run(tmp_path, "--source", "demo") as kiosk:
        settings = {
            "HARF_PORT": str(kiosk.port),
            "HARF_BROWSER_PATIENCE": "2",
            "XDG_RUNTIME_DIR": str(tmp_path),
        }
        result = subprocess.run(
            [ROOT / "deploy/harf_deploy/on_device/harf-browser"],
            env={"PATH": f"{tmp_path}:/usr/bin:/bin", **settings},
            capture_output=True,
            text=True,
            timeout=60,
        )
    assert ("has lost the kiosk's page" in result.stderr) != stays_connected
