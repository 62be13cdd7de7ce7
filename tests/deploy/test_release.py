"""The libraries that each kind of board gets, and the check that they load there."""

import re
import tarfile
from importlib.metadata import packages_distributions

import pytest

pytest.importorskip("uv", reason="needs the deploy extra")

from harf.commands.cli import main
from harf_deploy import release
from harf_deploy.host import DeployError
from harf_deploy.on_device.switch import Installation, UpdateError
from tests.support import ROOT

LIBRARIES = [re.match(r"[\w-]+", line)[0] for line in release._project()["dependencies"]]
SYSTEMS_OWN = {"numpy", "opencv-python-headless"}
NATIVE_MODULES = {"pillow": "PIL", "pillow-heif": "_pillow_heif", "pydantic": "pydantic_core"}


@pytest.mark.parametrize("board", release.BOARDS)
def test_a_board_gets_every_library_but_keeps_its_opencv_and_never_gets_numpy_2(tmp_path, board):
    lines = release.resolve_libraries(release.BOARDS[board], tmp_path).read_text().splitlines()
    pins = dict(line.split("==") for line in lines if re.fullmatch(r"\S+==\S+", line))
    assert set(LIBRARIES) - SYSTEMS_OWN <= set(pins)
    shipped = {name: pins[name] for name in SYSTEMS_OWN & set(pins)}
    assert shipped == ({"numpy": "1.26.4"} if board == "JetPack 6" else {})
    is_as_tested = f"ai-edge-litert=={pins['ai-edge-litert']}" in (ROOT / "constraints.txt").read_text()
    assert is_as_tested or (board, pins["ai-edge-litert"]) == ("JetPack 6", "2.4.1")  # its newest build


def test_libraries_fetched_ahead_are_arms_and_need_no_internet_later(tmp_path, monkeypatch):
    jetson, pi = release.BOARDS["JetPack 6"], release.BOARDS["Raspberry Pi OS Trixie"]
    monkeypatch.setenv("HARF_FLASH_CACHE", str(tmp_path))
    monkeypatch.setattr(release, "BOARDS", {"JetPack 6": jetson})
    assert main(["flash", "FETCH=yes"]) == 0
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "empty"))
    with tarfile.open(release.libraries_archive(jetson)) as archive:
        names = archive.getnames()
    for module in ("av", *NATIVE_MODULES.values()):
        assert any(name.startswith(f"lib/{module}") and name.endswith(".so") for name in names)
    assert not any("x86_64" in name for name in names)
    with pytest.raises(DeployError, match="FETCH=yes"):
        release.libraries_archive(pi)


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_that_cannot_load_stops_the_update_though_harf_imports_it_late(tmp_path, library):
    module = NATIVE_MODULES.get(library) or next(
        module
        for module, owners in packages_distributions().items()
        if library in (owner.lower().replace("_", "-") for owner in owners) and module.isidentifier()
    )
    installation = Installation(tmp_path)
    (libraries := installation.releases / "new.partial/lib").mkdir(parents=True)
    (libraries / f"{module}.py").write_text("raise ImportError('built for another processor')")
    with pytest.raises(UpdateError, match="built for another processor"):
        installation.prepare("new")
