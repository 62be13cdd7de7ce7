"""The process in which pyinfra runs: `python -m harf_deploy.worker JOB RESULTS`, started by provision.py."""

from gevent import monkey

monkey.patch_all()

# ruff: noqa: E402
import json
import logging
import re
import sys
from pathlib import Path
from typing import Any

import gevent
from pyinfra.api import Config, Host, Inventory, State
from pyinfra.api.deploy import add_deploy
from pyinfra.api.exceptions import PyinfraError
from pyinfra.api.operations import run_host_op
from pyinfra.api.state import StateStage
from pyinfra.context import ctx_config, ctx_host, ctx_state
from pyinfra.facts.server import Command
from tqdm import tqdm

from harf_deploy.host import DeployError
from harf_deploy.install import install
from harf_deploy.provision import Outcome, Software
from harf_deploy.steps import bench, rollback

_CHATTER = re.compile(r"is in beta|Failed to load host keys|executed \d+ commands")


def work(job: dict[str, Any], folder: Path) -> dict[str, Outcome]:
    targets = [(name, _pin_host_key(connection, folder)) for name, connection in job["targets"]]
    state = State(Inventory((targets, {})), Config(), check_for_changes=False)
    ctx_state.set(state)
    ctx_config.set(state.config)
    hosts = list(state.inventory)
    state.set_stage(StateStage.Connect)
    gevent.joinall([gevent.spawn(_connect, state, host) for host in hosts], raise_error=True)
    state.set_stage(StateStage.Prepare)
    for host in filter(_is_well, hosts):  # in turn, since each may ask for its sudo password
        _plan(state, host, job)
    state.set_stage(StateStage.Execute)
    runs = {host: gevent.spawn(_execute, state, host) for host in filter(_is_well, hosts)}
    gevent.joinall(list(runs.values()), raise_error=True)
    return {
        host.name: Outcome(
            runs[host].value if host in runs else [], host.data.get("error"), host.data.get("output")
        )
        for host in hosts
    }


def _pin_host_key(connection: dict[str, Any], folder: Path) -> dict[str, Any]:
    if "host_key" not in connection:
        return connection
    name, port = connection["ssh_hostname"], connection.get("ssh_port", 22)
    known_hosts = folder / f"known-{name}-{port}"
    known_hosts.write_text(f"{name},[{name}]:{port} {connection['host_key']}")
    return {**connection, "ssh_known_hosts_file": str(known_hosts), "ssh_strict_host_key_checking": "yes"}


def _is_well(host: Host) -> bool:
    return host.data.get("error") is None


def _connect(state: State, host: Host) -> None:
    try:
        host.connect(show_errors=False, raise_exceptions=True)
        state.activate_host(host)
    except PyinfraError as error:
        host.data.error = (
            f"It cannot be reached ({error}); check its address, and that it takes your SSH key."
        )


def _plan(state: State, host: Host, job: dict[str, Any]) -> None:
    try:
        with ctx_host.use(host):
            host.data._sudo = host.get_fact(Command, "id -u") != "0"
        if job["task"] == "install":
            add_deploy(state, install, Software(*job["software"]), host=host)
        else:
            add_deploy(state, {"rollback": rollback, "bench": bench}[job["task"]], host=host)
    except DeployError as error:
        host.data.error = str(error)
    except (PyinfraError, OSError):
        host.data.error = "It could not be examined; it needs Debian or Ubuntu, and a user who may use sudo."


def _execute(state: State, host: Host) -> list[str]:
    """The names of the steps that changed something."""
    changes = []
    steps = [step for step in state.get_op_order() if step in state.ops[host]]
    label = "Image" if host.name.startswith("@") else host.name
    with ctx_host.use(host), tqdm(steps, desc=label, unit="step", leave=False, disable=None) as progress:
        for step in progress:
            name = min(state.get_op_meta(step).names).split(" | ")[-1]
            progress.set_postfix_str(name)
            try:
                succeeded = run_host_op(state, host, step)
            except (PyinfraError, OSError):
                succeeded = False
            if not succeeded:
                if _is_well(host):
                    host.data.error = f"The step “{name}” failed; mend the cause shown above and try again."
                break
            if state.ops[host][step].operation_meta.did_change():
                changes.append(name)
    return changes


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    logging.getLogger("paramiko").setLevel(logging.CRITICAL)
    logging.getLogger("pyinfra").addFilter(lambda record: not _CHATTER.search(record.getMessage()))
    job_file, results_file = map(Path, sys.argv[1:])
    try:
        results_file.write_text(json.dumps(work(json.loads(job_file.read_text()), job_file.parent)))
    except KeyboardInterrupt:
        sys.exit(130)
