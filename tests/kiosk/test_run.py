"""`harf run` as a process."""

import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.kiosk.rig import get, harf_run
from tests.support import ROOT, harf_command, until


def test_a_busy_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = harf_command("run", "--source", "demo", "--port", port, "--data-dir", tmp_path)
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert result.stderr == f"harf: Port {port} is in use by another program; choose another with --port.\n"


@pytest.mark.parametrize("option", ["--source", "--model"])
def test_a_file_of_the_wrong_kind_gets_one_sentence(tmp_path, option):
    (tmp_path / "notes.mp4").write_text("not what it claims")
    command = harf_command("run", option, tmp_path / "notes.mp4", "--port", 0, "--data-dir", tmp_path)
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "notes.mp4" in result.stderr


def test_systemd_is_fed_and_health_is_good_while_the_camera_is_missing(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(tmp_path / "notify"))
        manager.settimeout(30)
        options = ("--installed", "--source", "/dev/v4l/by-id/no-such-camera")
        with harf_run(tmp_path, *options, environment={"NOTIFY_SOCKET": str(tmp_path / "notify")}) as process:
            heard = [manager.recv(200) for _ in range(3)]
            status, health = get(process.port, "/healthz")
            _, state = get(process.port, "/api/state")
    assert sorted(heard) == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
    assert status == 200
    assert "no-such-camera" in health["camera"]
    assert (state["fault"]["kind"], state["demo"]) == ("missing", False)


def test_sigterm_ends_everything_within_two_seconds_despite_open_streams(tmp_path):
    with harf_run(tmp_path, "--source", "demo") as process:
        until(lambda: get(process.port, "/healthz")[1]["frames"])
        with closing(socket.create_connection(("127.0.0.1", process.port))) as viewer:
            viewer.sendall(b"GET /api/preview HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert b"200 OK" in viewer.recv(100)
            asked = time.monotonic()
            process.send_signal(signal.SIGTERM)
            assert process.wait(10) == 0
            assert time.monotonic() - asked < 2
        assert "Traceback" not in process.stderr.read()


def test_open_shows_the_page_in_the_desktops_browser(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    desktop = {"DISPLAY": ":99", "BROWSER": str(browser)}
    with harf_run(tmp_path, "--source", "demo", "--open", environment=desktop) as process:
        opened = until(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text())
    assert opened == f"http://127.0.0.1:{process.port}/\n"


def test_with_only_loopback_the_kiosk_works_and_tries_no_outside_connection(tmp_path):
    isolated = ["unshare", "--map-root-user", "--net"]
    if not shutil.which("unshare") or not shutil.which("ip") or subprocess.call([*isolated, "true"]):
        pytest.skip("a network namespace needs unshare, ip and permission")
    command = [*isolated, sys.executable, "-m", "tests.kiosk.offline", tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    assert result.stdout == "worked offline\n"
