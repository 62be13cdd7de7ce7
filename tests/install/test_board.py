"""The real deploy: through a chroot into an image, and then over SSH into that image once it has booted."""

import json

import pytest

from harf.models.bundle import DEFAULT_BUNDLE, open_bundle
from tests.install.board import NAME, NEEDS, TWIN_ADDRESS, running_board, twin_of, until
from tests.install.laptops import RUINS_THE_DATA, RUN, Installed, build

pytestmark = NEEDS

CAPTURE = "edge/harf/cameras/capture.py"
HANGS_ON_REQUEST = """
import os, time
_take = Capture.take
def _take_or_hang(*arguments, **options):
    if os.path.exists("/run/harf/hang"):
        time.sleep(1e6)
    return _take(*arguments, **options)
Capture.take = _take_or_hang
"""

MAKE_A_JETSON = r"""
systemctl stop harf
userdel harf
rm -r /opt/harf /var/lib/harf /var/cache/harf /usr/local/bin/harf
find /etc/systemd/system -name 'harf*' -delete
systemctl daemon-reload
touch /etc/nv_tegra_release
mkdir /etc/gdm3
printf '[daemon]\nWaylandEnable=false\n' > /etc/gdm3/custom.conf
printf '%s\n' 'Package: chromium-browser' 'Status: install ok installed' 'Version: 1' 'Architecture: all' \
    'Maintainer: none' 'Description: none' '' >> /var/lib/dpkg/status
echo harf-admin:a-sudo-password | chpasswd
echo 'harf-admin ALL=(ALL) ALL' > /etc/sudoers.d/harf-admin
"""


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    with running_board(tmp_path_factory.mktemp("board")) as running:
        yield running


def test_a_flashed_image_boots_offline_and_reads_the_demo(board):
    board.wait_until_it_reads(open_bundle().vocabulary.demo_word)
    assert board.shell("cat /etc/hostname") == NAME


def test_running_it_again_changes_nothing(board):
    before = board.release(), board.service("MainPID")
    board.shell("touch /run/before")
    again = board.flash()
    assert (again.stdout, again.stderr) == ("127.0.0.1: nothing to change\n", "")
    assert (board.release(), board.service("MainPID")) == before
    assert board.shell("find /opt /etc /usr/local -newer /run/before") == ""


def test_the_service_is_unprivileged_and_can_write_only_its_own_folders(board):
    process = board.service("MainPID")
    status = board.shell(f"cat /proc/{process}/status")
    assert "CapEff:\t0000000000000000" in status and "NoNewPrivs:\t1" in status and "Seccomp:\t2" in status
    inside = f"nsenter --target {process} --mount"
    folders = "/etc /opt/harf /var/lib /var/lib/harf /run/harf"
    writable = board.shell(f"for f in {folders}; do {inside} test -w $f && echo $f; done")
    assert writable.split() == ["/var/lib/harf", "/run/harf"]
    assert board.shell(f"readlink /proc/{process}/cwd") == "/run/harf"  # lgpio makes its pipe there


def test_systemd_and_network_manager_accept_our_files(board):
    units = "/opt/harf/current/systemd/harf*.service /opt/harf/current/systemd/harf*.path"
    complaints = board.shell(f"systemd-analyze verify {units} 2>&1 | grep -v /usr/bin/cage", check=False)
    assert complaints == ""
    board.shell("udevadm verify /etc/udev/rules.d/90-harf.rules")
    assert (
        board.shell("LC_ALL=C.UTF-8 nmcli -g 802-11-wireless.ssid connection show harf") == "مدرسة الأمل; 2"
    )


def test_the_doctor_finds_no_fault(board):
    assert "ok    kiosk" in board.shell("harf doctor")


def test_bench_comes_back_and_the_kiosk_resumes(board):
    result = board.flash(task="bench")
    assert result.returncode == 0, result.stderr
    saved = (board.laptop.folder / "build/bench/127.0.0.1.json").read_text()
    assert json.loads(saved) == json.loads(result.stdout)
    board.wait_until_healthy()


def test_an_update_keeps_the_data_the_model_and_the_choices(board, tmp_path):
    board.save_list("before-update")
    model = tmp_path / "ours.harf"
    model.write_bytes(b"a zip may start with anything" + DEFAULT_BUNDLE.read_bytes())
    assert board.flash(f"MODEL={model}").returncode == 0
    old = board.release()
    result = board.flash(laptop=board.laptop.changed(tmp_path / "new", CAPTURE, "# newer\n"))
    assert result.returncode == 0, result.stderr
    assert (
        board.release() != old
        and board.shell("tail -n1 /opt/harf/current/lib/harf/cameras/capture.py") == "# newer"
    )
    assert "before-update" in board.lists()
    assert board.get("/healthz")["demo"]
    assert board.shell("head -c 5 /opt/harf/current/lib/harf/models/default.harf") == "a zip"
    assert len(board.shell("ls /opt/harf/releases").split()) == 2  # this one and the one before


def test_two_boards_are_updated_by_one_command(board, tmp_path_factory):
    checkout = board.laptop.changed(tmp_path_factory.mktemp("both"), CAPTURE, "# for both\n")
    with twin_of(board, tmp_path_factory.mktemp("twin")) as twin:
        old = board.release()
        result = board.flash(f"HOST=127.0.0.1 {TWIN_ADDRESS}", laptop=checkout)
        assert result.returncode == 0, result.stderr
        assert board.release() == twin.release() != old
        assert board.get("/healthz")["ok"] and twin.get("/healthz")["ok"]


def test_a_failed_update_is_rolled_back_with_the_database(board, tmp_path):
    board.save_list("before-failure")
    old = board.release()
    broken = board.laptop.changed(tmp_path, RUN, RUINS_THE_DATA.format(seconds=0))
    result = board.flash(laptop=broken)
    assert result.returncode != 0
    sentence, _from_make = result.stderr.splitlines()
    assert "the old one is running again" in sentence
    assert board.release() == old and "before-failure" in board.lists()
    assert "litter" not in board.shell("ls /var/lib/harf")


def test_a_release_that_cannot_be_imported_never_stops_the_kiosk(board, tmp_path):
    before = board.release(), board.service("MainPID")
    broken = "raise ValueError('numpy.dtype size changed')\n"
    result = board.flash(laptop=board.laptop.changed(tmp_path, CAPTURE, broken))
    assert result.returncode != 0 and "numpy.dtype size changed" in result.stderr
    assert (board.release(), board.service("MainPID")) == before


def test_an_update_that_is_cut_off_is_undone_at_the_next_boot(board, tmp_path):
    board.save_list("before-the-cut")
    old = board.release()
    slow = board.laptop.changed(tmp_path, RUN, RUINS_THE_DATA.format(seconds=600))
    board.cut_power_during_flash(lambda: "litter" in board.shell("ls /var/lib/harf"), laptop=slow)
    assert board.release() == old and "before-the-cut" in board.lists()


def test_the_watchdog_restarts_a_hung_loop_but_not_a_wait_for_the_camera(board, tmp_path):
    settings = "/run/systemd/system/harf.service.d"
    board.shell(f"mkdir -p {settings}; printf '[Service]\\nWatchdogSec=5\\n' > {settings}/quick.conf")
    checkout = board.laptop.changed(tmp_path, CAPTURE, HANGS_ON_REQUEST)
    assert board.flash("SOURCE=auto", laptop=checkout).returncode == 0
    board.shell("sleep 4")  # with the update's own wait, longer than the watchdog's
    assert "No camera" in board.get("/healthz")["camera"] and board.service("NRestarts") == "0"

    assert board.flash("SOURCE=demo", laptop=checkout).returncode == 0
    board.shell("touch /run/harf/hang")
    until(lambda: board.service("NRestarts") == "1")
    board.wait_until_healthy()
    assert "Failed with result 'watchdog'" in board.shell("journalctl -u harf")


def test_a_wheel_installs_over_ssh_on_a_jetson_whose_sudo_asks_for_a_password(board, tmp_path):
    """Last, because it turns the board into something else: a bare JetPack that lacks TensorRT."""
    board.shell(MAKE_A_JETSON)
    wheel = Installed(tmp_path, f"{build('wheel', tmp_path)}[deploy]")
    result = board.flash(laptop=wheel, typed="a-sudo-password\n")
    assert result.returncode == 0 and "has no TensorRT" in result.stderr, result.stderr
    health = board.get("/healthz")
    assert health["backend"] == "tflite" and "TensorRT" in health["backend_notice"]
    assert "TensorRT and pycuda cannot be imported" in board.shell("journalctl -u harf-engines")
    assert "AutomaticLogin=harf-display" in board.shell("cat /etc/gdm3/custom.conf")
    assert "harf-desktop" in board.shell(
        "runuser -u harf-display cat ~harf-display/.config/autostart/harf.desktop"
    )
    # The checkout would put the very same files there.
    assert board.flash(typed="a-sudo-password\n").stdout == "127.0.0.1: nothing to change\n"
