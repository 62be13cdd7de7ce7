"""Makes an unpacked release the current one, and goes back, data included, if it does not come up.

    switch.py install NAME [--not-running]    NAME.partial, in the releases folder, holds the files
    switch.py rollback                        goes back to the release and data before the last switch
    switch.py recover                         at boot, undoes an update that was cut off

An update is open while the undo folder exists. That folder appears and goes by one rename, and
undoing can be repeated, so a power cut at any moment leaves the old release or the proven new one.
At boot it is undone by the switch.py of whichever release is current, so the folder's form is fixed.
"""

import argparse
import compileall
import http.client
import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

PORT = 8080
HEALTH_SECONDS = 60
LONGEST_START_SECONDS = 3600
STEADY_SECONDS = 3
"""A release that answers once and then falls over has not come up."""

DATA_BEFORE = "before-update"
"""In the data folder, so that the teacher's erase can reach it: the data as the previous release left it."""

# Harf loads several libraries only on first use, and pillow_heif hides a failure to load until then.
IMPORT_CHECK = """
import importlib.util, ai_edge_litert.interpreter, av, cv2, flask, numpy, psutil, segno, tqdm, waitress
import docx, openpyxl, PIL.Image, pillow_heif, pydantic
PIL.Image.init(), pillow_heif.libheif_version(), pydantic.TypeAdapter(int)
import harf.commands.run, harf.web.app, harf.models.tflite
if importlib.util.find_spec("picamera2"):
    import picamera2
"""


class UpdateError(Exception):
    pass


class Service:
    def stop(self) -> None:
        _systemctl("stop", "harf.service", "harf-engines.service")

    def start(self) -> bool:
        """Whether it came up. An engine build gets more time for as long as it reports progress."""
        _systemctl("daemon-reload")
        if _systemctl("start", "harf.service") is None:
            return False
        process, started = _main_process(), time.monotonic()
        status, progress_at, unwell_at = None, started, started
        while _main_process() == process:
            health, now = _health(), time.monotonic()
            if health.get("status", status) != status:
                status, progress_at = health["status"], now
            if not health.get("ok"):
                unwell_at = now
            elif now - unwell_at >= STEADY_SECONDS:
                _systemctl("try-restart", "--no-block", "harf-display.service")
                return True
            if unwell_at - progress_at > HEALTH_SECONDS or now - started > LONGEST_START_SECONDS:
                break
            time.sleep(0.25)
        return False


class Installation:
    def __init__(self, root: Path = Path("/")) -> None:
        self.releases = root / "opt/harf/releases"
        self.current = root / "opt/harf/current"
        self.data = root / "var/lib/harf"
        self.undo = root / "var/lib/harf-undo"
        self._scratch = root / "var/lib/harf-scratch"

    def prepare(self, name: str) -> None:
        """Finishes and checks the unpacked files while the old release still runs."""
        unpacked, release = self.releases / f"{name}.partial", self.releases / name
        model, kept_model = unpacked / "model.harf", self.current / "model.harf"
        if not model.exists() and kept_model.exists() and (unpacked / "keep-model").exists():
            shutil.copyfile(kept_model, model)
        if model.exists():
            shutil.copyfile(model, unpacked / "lib/harf/models/default.harf")
        # The service cannot write bytecode. Importing writes it for the libraries that are used.
        compileall.compile_dir(unpacked / "lib/harf", quiet=2)
        check = subprocess.run(
            [sys.executable, "-s", "-c", IMPORT_CHECK], cwd=unpacked / "lib", capture_output=True, text=True
        )
        if check.returncode:
            shutil.rmtree(unpacked)
            cause = (check.stderr.strip().splitlines() or [f"status {check.returncode}"])[-1]
            raise UpdateError(f"The new release cannot be imported here ({cause}), so nothing was changed.")
        _remove(release)
        _rename(unpacked, release)

    def activate(self, name: str, service: Service, *, with_its_data: bool = False) -> None:
        previous = self.current.resolve().name if self.current.exists() else None
        service.stop()
        if previous:
            try:
                self._open_update(previous)
                if with_its_data:
                    self._restore_data_before()
                self._keep_for_rollback(previous, name)
            except (OSError, subprocess.CalledProcessError) as error:
                _remove(self._scratch)
                self.recover()
                service.start()
                raise UpdateError(
                    "The data cannot be copied, so nothing was changed; free some space."
                ) from error
        self.point_at(name)
        if service.start():
            self._close_update()
            self.remove_old_releases()
            return
        if not previous:
            raise UpdateError(
                "The kiosk did not come up; run `sudo harf doctor` and `journalctl -u harf` on it."
            )
        service.stop()
        self.recover()
        outcome = "is running again" if service.start() else "was restored but does not come up either"
        self.remove_old_releases()
        tried, kept = ("earlier", "present") if with_its_data else ("new", "old")
        raise UpdateError(
            f"The {tried} release did not come up, and the {kept} one {outcome}; "
            "`journalctl -u harf` has the cause."
        )

    def roll_back(self, service: Service) -> str:
        """A switch like any other, so a second one comes forward again. Returns the release's name."""
        name = self.previous_release()
        if not name:
            raise UpdateError("It holds no earlier release; flash it from the version of Harf that you want.")
        self.activate(name, service, with_its_data=True)
        return name

    def previous_release(self) -> str | None:
        link = self.current / "previous"
        return link.resolve().name if link.exists() else None

    def recover(self) -> None:
        if not self.undo.exists():
            return
        self._replace_data(self.undo / "data")
        self.point_at((self.undo / "release").read_text())
        self._close_update()

    def point_at(self, name: str) -> None:
        link = self.current.with_name("next")
        link.unlink(missing_ok=True)
        link.symlink_to(Path(self.releases.name, name))
        _rename(link, self.current)

    def remove_old_releases(self) -> None:
        kept = (self.current.resolve().name, self.previous_release())
        for release in self.releases.iterdir():
            if release.name not in kept:
                _remove(release)

    def _open_update(self, previous: str) -> None:
        _remove(self._scratch)
        self._scratch.mkdir(mode=0o700)
        (self._scratch / "release").write_text(previous)
        _copy_contents(self.data, self._scratch / "data")
        _rename(self._scratch, self.undo)

    def _keep_for_rollback(self, previous: str, name: str) -> None:
        """A release may migrate the data to a form that the previous one cannot read."""
        before, link = self.data / DATA_BEFORE, self.releases / name / "previous"
        _remove(before)
        _copy_contents(self.undo / "data", before)
        _remove(before / DATA_BEFORE)
        _remove(link)
        link.symlink_to(Path("..", previous))

    def _restore_data_before(self) -> None:
        """The present password and network switch stay: the teacher may have had cause to change them."""
        present = self.undo / "data"
        self._replace_data(present / DATA_BEFORE)
        _remove(self.data / "access.json")
        if (present / "access.json").exists():
            _copy(present / "access.json", self.data)

    def _replace_data(self, source: Path) -> None:
        for entry in list(self.data.iterdir()):
            _remove(entry)
        if source.is_dir() and not source.is_symlink():  # the service may have erased it, or left a link
            _copy_contents(source, self.data)

    def _close_update(self) -> None:
        if self.undo.exists():
            _rename(self.undo, self._scratch)
        _remove(self._scratch)


def _rename(source: Path, target: Path) -> None:
    """All that came before is on the card before the rename, and the rename before all that follows."""
    os.sync()
    source.replace(target)
    os.sync()


def _copy_contents(source: Path, target: Path) -> None:
    _copy(f"{source}/.", target)


def _copy(source: str | Path, target: Path) -> None:
    subprocess.run(["cp", "--archive", source, target], check=True)  # shutil would lose the owners


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _systemctl(*words: str) -> str | None:
    """Its output, or None if it failed."""
    result = subprocess.run(["systemctl", *words], capture_output=True, text=True)
    return None if result.returncode else result.stdout


def _main_process() -> str | None:
    return _systemctl("show", "--property=MainPID", "harf.service")


def _health() -> dict:
    """The body of /healthz, whatever its status code."""
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", PORT, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            return json.load(connection.getresponse())
    except (OSError, ValueError, http.client.HTTPException):
        return {}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("action", choices=("install", "rollback", "recover"))
    parser.add_argument("name", nargs="?")
    parser.add_argument("--not-running", action="store_true", help="the system is an image, in a chroot")
    arguments = parser.parse_args()
    installation, service = Installation(), Service()
    if arguments.action == "recover":
        installation.recover()
        _systemctl("daemon-reload")
        return
    try:
        if installation.undo.exists():
            service.stop()
            installation.recover()
            service.start()
        if arguments.action == "rollback":
            print(installation.roll_back(service))
            return
        installation.prepare(arguments.name)
        if arguments.not_running:
            installation.point_at(arguments.name)
            installation.remove_old_releases()
        else:
            installation.activate(arguments.name, service)
    except UpdateError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
