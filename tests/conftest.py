import pytest
from hypothesis import settings

from benchmarks import real_data
from tests.kiosk.rig import Rig, bundle

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real data."""
    if not real_data.FOLDER.is_dir():
        pytest.skip("the real data is absent; set HARF_DATA to its folder")
    return real_data.FOLDER


@pytest.fixture(scope="session")
def poses():
    return bundle().poses


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path) as running:
        yield running
