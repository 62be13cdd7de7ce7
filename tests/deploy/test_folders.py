"""Where the keys and the cache are kept, and whose they are."""

import os
import pwd
from pathlib import Path

import pytest

from harf.commands.cli import main
from harf_deploy import folders
from tests.support import ROOT

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")


@pytest.fixture
def environment(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "environ", {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "home")})
    return os.environ


def test_a_checkout_keeps_them_where_the_first_release_did(environment):
    assert folders.kiosks_folder() == (ROOT / "kiosks").resolve()
    assert folders.cache_folder() == (ROOT / "build/flash").resolve()


def test_an_installed_harf_finds_the_same_keys_with_and_without_sudo(environment, monkeypatch, tmp_path):
    monkeypatch.setattr(folders, "CHECKOUT", None)
    assert folders.kiosks_folder() == tmp_path / "home/harf-kiosks"
    environment["SUDO_USER"] = "nobody"
    assert folders.kiosks_folder() == Path(pwd.getpwnam("nobody").pw_dir, "harf-kiosks").resolve()


@needs_root
def test_what_sudo_made_in_the_checkout_goes_to_whoever_typed_it(environment, monkeypatch, tmp_path):
    pytest.importorskip("pyinfra", reason="needs the deploy extra")
    made = [tmp_path / name for name in (".venv", "build", "kiosks")]
    for folder in made:
        folder.mkdir()
    monkeypatch.setattr(folders, "CHECKOUT", tmp_path)
    environment.update(SUDO_UID="1234", SUDO_GID="1234")
    assert main(["flash"]) == 1
    assert [folder.stat().st_uid for folder in made] == [1234] * 3


@needs_root
def test_sudo_leaves_no_folder_of_roots_in_the_users_home(environment, monkeypatch, tmp_path):
    monkeypatch.setattr(folders, "CHECKOUT", None)
    (tmp_path / "home").mkdir()
    environment.update(SUDO_UID="1234", SUDO_GID="1234")
    folders.give_back_folders()
    owners = {path.name: path.stat().st_uid for path in tmp_path.rglob("*")}
    assert owners == {"home": 0, ".cache": 1234, "harf-flash": 1234}
