"""The steps that pyinfra has no operation for. Each runs with the board's answers as they come."""

import io
import threading
from collections.abc import Callable
from typing import Any

from pyinfra.api import Host, State, deploy
from pyinfra.operations import python

from harf_deploy import release
from harf_deploy.folders import PACKAGE
from harf_deploy.host import DeployError

UPLOADS = "/opt/harf/uploads"
_one_download_at_a_time = threading.Lock()


def add_step(name: str, function: Callable[..., None], *arguments: Any) -> None:
    """`function` gets the host and `arguments`. Its DeployError becomes the host's one-sentence failure."""

    def step(state: State, host: Host) -> bool:
        try:
            function(host, *arguments)
        except DeployError as error:
            host.data.error = str(error)
            return False
        return True

    python.call(name=name, function=step)


def switch_release(host: Host, machine: dict[str, Any], name: str, archive: io.BytesIO) -> None:
    """Runs after the packages, whose numpy decides which libraries the release gets."""
    numpy = _ask(host, "/usr/bin/python3 -I -c 'import numpy; print(numpy.__version__)'")
    with _one_download_at_a_time:
        libraries = release.libraries_archive(
            release.Platform(machine["architecture"], machine["python"], numpy)
        )
    unpacked = f"/opt/harf/releases/{name}.partial"
    _ask(host, f"umask 022 && rm -rf {unpacked} && mkdir -p {unpacked} {UPLOADS}")
    for source in (str(libraries), archive):
        _send(host, source, f"{UPLOADS}/part.tar.gz")
        _ask(host, f"umask 022 && tar -xzf {UPLOADS}/part.tar.gz -C {unpacked} --no-same-owner --touch")
    _ask(host, f"rm -r {UPLOADS}")
    switch = f"/usr/bin/python3 -I {unpacked}/bin/switch.py install {name}"
    if machine["is_running"]:
        _ask_to_the_end(host, switch)
    else:
        _ask(host, f"umask 022 && {switch} --not-running")


@deploy("Rollback")
def rollback() -> None:
    add_step("Go back one release", _go_back)


def _go_back(host: Host) -> None:
    """With the laptop's switch, since 0.1.0's has no rollback and could not come forward again."""
    switch = "/run/harf-switch.py"
    _send(host, str(PACKAGE / "on_device/switch.py"), switch)
    release_name = _ask_to_the_end(host, f"/usr/bin/python3 -I {switch} rollback")
    host.data.output = f"{host.name}: rolled back to release {release_name}"


@deploy("Bench")
def bench() -> None:
    add_step("Measure, with the kiosk paused", _measure)


def _measure(host: Host) -> None:
    host.data.output = _ask(
        host,
        "[ -e /usr/local/bin/harf ] || { echo 'Harf is not installed; flash it first.' >&2; exit 1; };"
        " . /opt/harf/current/options.env;"
        # systemd stops the kiosk for this unit and starts it again afterwards, whatever becomes of us.
        " systemd-run --quiet --wait --pipe --collect -p Conflicts=harf.service -p After=harf.service"
        " -p 'ExecStopPost=systemctl start --no-block harf.service'"
        ' /usr/local/bin/harf bench --json --backend "$HARF_BACKEND"',
    )


def _send(host: Host, source: str | io.BytesIO, destination: str) -> None:
    if not host.put_file(source, destination, _sudo=host.data._sudo):
        raise DeployError("A file could not be sent; free some space on the device.")


def _ask_to_the_end(host: Host, command: str) -> str:
    """As a unit of its own, the command runs to its end even if the connection drops."""
    log = "/run/harf-update.log"
    unit = f"systemd-run --quiet --wait --collect --unit harf-update -p StandardOutput=truncate:{log}"
    return _ask(host, f"{unit} {command} && cat {log} || {{ cat {log} >&2; exit 1; }}")


def _ask(host: Host, command: str) -> str:
    succeeded, output = host.run_shell_command(command, _sudo=host.data._sudo)
    if not succeeded:
        raise DeployError((output.stderr_lines or ["The connection was lost; try again."])[-1])
    return output.stdout
