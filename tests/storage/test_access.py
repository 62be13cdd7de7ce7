import io
import stat

import pytest

from harf.commands.cli import main
from harf.storage.access import Access, Policy, hash_password


def password_command(monkeypatch, folder, *options, typed=""):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    return main(["password", "--data-dir", str(folder), *options])


def test_the_command_stores_only_a_private_hash_and_resets_it(tmp_path, monkeypatch):
    assert password_command(monkeypatch, tmp_path, "--stdin", "--network", "on", typed="first words\n") == 0
    assert password_command(monkeypatch, tmp_path, "--stdin", typed="second words\r\n") == 0
    policy = Access(tmp_path).policy
    assert (policy.admits("second words"), policy.admits("first words"), policy.network) == (
        True,
        False,
        True,
    )
    assert "words" not in (tmp_path / "access.json").read_text()
    assert stat.S_IMODE((tmp_path / "access.json").stat().st_mode) == 0o600
    assert password_command(monkeypatch, tmp_path, "--network", "off") == 0
    assert Access(tmp_path).policy == policy._replace(network=False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--stdin"], "too short"),
        (["--hash", "plain"], "not a Harf password hash"),
        (["--network", "on"], "no terminal"),
    ],
)
def test_the_command_refuses_with_the_cause(tmp_path, monkeypatch, capsys, options, cause):
    assert password_command(monkeypatch, tmp_path, *options, typed="short\n") == 1
    assert cause in capsys.readouterr().err
    assert Access(tmp_path).policy == Policy()


def test_digits_from_an_arabic_keyboard_match():
    assert Policy(hash_password("school 2027")).admits("school ٢٠٢٧")


@pytest.mark.parametrize(
    "content",
    ["", "[]", '{"password_hash": null, "network": true}', '{"password_hash": "", "network": true}'],
)
def test_a_damaged_file_closes_the_network(tmp_path, content):
    (tmp_path / "access.json").write_text(content)
    assert Access(tmp_path).policy == Policy(None, False)
