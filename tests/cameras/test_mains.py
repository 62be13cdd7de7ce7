import pytest

from harf.cameras.mains import mains_hertz


@pytest.mark.parametrize(
    ("zone", "wifi_country", "hertz"),
    [
        ("Asia/Amman", None, 50),
        ("Africa/Dar_es_Salaam", None, 50),
        ("Asia/Riyadh", None, 60),
        ("Asia/Riyadh", "JO", 60),
        ("Etc/UTC", "EG", 50),
        ("Etc/UTC", "00", None),
        ("Asia/Tokyo", None, None),
    ],
)
def test_the_mains_follows_the_time_zone_and_then_the_wifi_country(locate, zone, wifi_country, hertz):
    locate(zone, wifi_country)
    assert mains_hertz() == hertz


@pytest.mark.parametrize(("wifi_country", "hertz"), [("SA", 60), ("GB", 50), (None, None)])
def test_the_time_zone_that_a_pi_comes_with_is_not_believed(locate, wifi_country, hertz):
    locate("Europe/London", wifi_country)
    assert mains_hertz() == hertz


def test_kuwait_shares_riyadhs_clock_but_not_its_mains(locate, tmp_path):
    (tmp_path / "zoneinfo/Asia").mkdir(parents=True)
    (tmp_path / "zoneinfo/Asia/Riyadh").touch()
    (tmp_path / "zoneinfo/Asia/Kuwait").symlink_to("Riyadh")
    locate("Asia/Kuwait")
    assert mains_hertz() == 50


def test_a_machine_without_these_files_has_no_known_mains():
    assert mains_hertz() is None
