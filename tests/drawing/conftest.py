import pytest

from edge.bundle import open_bundle


@pytest.fixture(scope="package")
def poses():
    return open_bundle().poses
