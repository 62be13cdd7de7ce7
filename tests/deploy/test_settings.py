"""What `make flash` makes of what is typed, and what it picks for each kind of board."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

pytest.importorskip("pyinfra", reason="needs the deploy extra")

from harf.commands.cli import main
from harf_deploy import wifi
from harf_deploy.host import DeployError
from harf_deploy.install import wanted_packages, with_automatic_login
from harf_deploy.settings import chosen_targets
from tests.support import ROOT


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ([], "Say where"),
        (["DEVCE=/dev/example"], "DEVCE= does not apply"),
        (["HOST=kiosk.invalid", "WIFI=School"], "WIFI= does not apply"),
        (["HOST=kiosk.invalid", "BACKEND=cuda"], "cannot be 'cuda'"),
        (["HOST=kiosk.invalid", "MODEL=missing.harf"], "no file at missing.harf"),
        (["HOST=kiosk.invalid", f"MODEL={__file__}"], "not a Harf bundle"),
        (["HOST=kiosk.invalid", "SOURCE=picam"], "cannot be 'picam'"),
        (["HOST=user@"], "not an address"),
        (["/dev/example"], "'/dev/example' is not a setting"),
        (["ROLLBACK=yes"], "No board is named"),
        (["HOST=kiosk.invalid", "ROLLBACK=no"], "cannot be 'no'"),
        (["HOST=kiosk.invalid", "ROLLBACK=yes", "SOURCE=demo"], "SOURCE= does not apply"),
        (["HOST=kiosk.invalid", "FETCH=yes"], "HOST= does not apply"),
        (["OUT=card.img"], "needs Linux and root"),
    ],
)
def test_a_mistake_gets_one_sentence(settings, cause, capsys, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setenv("PATH", os.environ["PATH"])
    assert main(["flash", *settings]) == 1
    (sentence,) = capsys.readouterr().err.splitlines()
    assert cause in sentence


def test_each_board_that_cannot_be_reached_is_named(capfd, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", os.environ["PATH"])
    with socket.socket() as first, socket.socket() as second:  # bound, but not listening
        for closed in (first, second):
            closed.bind(("127.0.0.1", 0))
        addresses = [f"pi@127.0.0.1:{closed.getsockname()[1]}" for closed in (first, second)]
        assert main(["flash", f"HOST={' '.join(addresses)}"]) == 1
    lines = capfd.readouterr().err.splitlines()
    assert [line.partition(": It cannot be reached")[0] for line in lines] == [
        f"harf: {a}" for a in addresses
    ]


def test_an_inventory_as_notepad_saves_it(tmp_path):
    (tmp_path / "hosts.txt").write_bytes(
        b"\xef\xbb\xbfpi@one\r\n\r\n# upstairs\r\ntwo.local:2222 # room 4\r\n"
    )
    targets = chosen_targets({"HOST": "pi@one,three", "INVENTORY": str(tmp_path / "hosts.txt")})
    assert [target.name for target in targets] == ["pi@one", "three", "two.local:2222"]
    assert targets[2].connection == {"ssh_hostname": "two.local", "ssh_port": 2222}


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_passes_on_only_what_was_typed_and_exactly(tmp_path):
    (tmp_path / "python").write_text('#!/bin/sh\nshift 4; printf "%s\\n" "$@"\n')
    (tmp_path / "python").chmod(0o755)
    (tmp_path / "Makefile").write_text(f"BIN := .\ninclude {ROOT}/deploy/flash.mk\n")
    name = 'WIFI=Sam\'s $5 "مدرسة"; `x`'
    environment = {"PATH": os.environ["PATH"], "HOST": "laptop", "NAME": "laptop"}
    command = ["make", "--silent", "--assume-old=.venv/deploy", "flash", name]
    assert subprocess.check_output(command, cwd=tmp_path, env=environment, text=True) == f"{name}\n"


@pytest.mark.skipif(not Path("/usr/share/zoneinfo/zone.tab").exists(), reason="needs tzdata")
def test_the_country_comes_from_the_time_zone_or_is_asked_for():
    assert wifi.country_code(None, Path("/usr/share/zoneinfo/Asia/Amman")) == "JO"
    with pytest.raises(DeployError, match="COUNTRY="):
        wifi.country_code(None, Path("/usr/share/zoneinfo/Etc/UTC"))
    with pytest.raises(DeployError, match="GB"):
        wifi.country_code("UK")


@pytest.mark.skipif(not Path("/usr/share/zoneinfo/zone.tab").exists(), reason="needs tzdata")
def test_a_zone_that_links_to_a_neighbours_keeps_its_own_country(tmp_path):
    zones = tmp_path / "zoneinfo/Asia"
    zones.mkdir(parents=True)
    (zones / "Riyadh").touch()
    (zones / "Kuwait").symlink_to("Riyadh")
    (tmp_path / "localtime").symlink_to(zones / "Kuwait")
    assert wifi.country_code(None, tmp_path / "localtime") == "KW"


def test_each_board_gets_its_own_packages():
    pi = set(wanted_packages({"modules": [], "has_pi_archive": True, "is_jetson": False}, has_screen=True))
    jetson = set(
        wanted_packages({"modules": ["cv2"], "has_pi_archive": False, "is_jetson": True}, has_screen=True)
    )
    assert {"python3-picamera2", "python3-lgpio", "python3-opencv", "cage", "chromium"} <= pi - jetson
    assert "chromium-browser" in jetson


def test_a_jetsons_login_settings_keep_their_other_lines():
    before = "# GDM\n[daemon]\nWaylandEnable=false\nAutomaticLogin=nvidia\n\n[security]\n"
    after = with_automatic_login(before)
    assert "WaylandEnable=false\nAutomaticLogin=harf-display\nAutomaticLoginEnable=true\n" in after
    assert with_automatic_login("\n".join(after.splitlines())) == after
