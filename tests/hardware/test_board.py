import pytest

from harf.core.machine import detect_board
from harf.hardware import board


def machine(root, files):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return root


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"proc/device-tree/model": "Raspberry Pi 5 Model B\0"}, ("pi", "Raspberry Pi 5 Model B")),
        ({"proc/device-tree/model": "Orin Nano\0", "etc/nv_tegra_release": "# R36"}, ("jetson", "Orin Nano")),
        ({"proc/cpuinfo": "processor\t: 0\nmodel name\t: Some CPU\n"}, ("other", "Some CPU")),
    ],
)
def test_boards_are_told_apart(tmp_path, files, expected):
    assert detect_board(machine(tmp_path, files)) == expected


def test_the_hottest_sensor_counts_and_a_silent_one_does_not(tmp_path):
    assert board.temperature_celsius(tmp_path) is None
    zones = {
        f"sys/class/thermal/thermal_zone{n}/temp": text for n, text in enumerate(["48300\n", "", "61500\n"])
    }
    assert board.temperature_celsius(machine(tmp_path, zones)) == 61.5


def test_throttling_now_is_told_from_throttling_earlier(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert board.throttling() is None
    machine(tmp_path, {"vcgencmd": "#!/bin/sh\necho throttled=0x50004\n"})
    (tmp_path / "vcgencmd").chmod(0o755)
    assert board.throttling() == (("throttled",), ("undervoltage", "throttled"))
