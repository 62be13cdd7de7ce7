"""An emulated Cortex-A72, the Pi 4's processor, that boots an image with Debian's kernel."""

import json
import lzma
import queue
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any

from harf_deploy.host import DeployError, run

_MODULES = ("virtio_blk", "crc16", "crc32c_generic", "mbcache", "jbd2", "ext4")
_INIT = f"""#!/busybox sh
/busybox mount -t devtmpfs devtmpfs /dev
for module in {" ".join(_MODULES)}; do /busybox insmod /$module.ko; done
until /busybox mount -t ext4 -o ro /dev/vda2 /root; do /busybox sleep 0.1; done
exec /busybox switch_root /root /sbin/init
"""
_PATIENCE_SECONDS = 1800


def make_boot_files(folder: Path) -> None:
    """A kernel, and an initrd that does no more than mount the root."""
    with tempfile.TemporaryDirectory() as name:
        packages, initrd = Path(name, "packages"), Path(name, "initrd")
        run(
            *(
                "mmdebstrap",
                "--arch=arm64",
                "--variant=extract",
                "--include=linux-image-arm64,busybox-static",
            ),
            *("trixie", packages, "http://deb.debian.org/debian"),
        )
        for empty in ("dev", "root"):
            (initrd / empty).mkdir(parents=True)
        shutil.copy(packages / "usr/bin/busybox", initrd)
        for module in _MODULES:
            packed = next(packages.glob(f"usr/lib/modules/**/{module}.ko.xz"))
            (initrd / f"{module}.ko").write_bytes(lzma.decompress(packed.read_bytes()))
        (initrd / "init").write_text(_INIT)
        (initrd / "init").chmod(0o755)
        folder.mkdir(exist_ok=True)
        shutil.copy(next(packages.glob("boot/vmlinuz-*")), folder / "kernel")
        listing = "\n".join(path.name for path in initrd.iterdir())
        run("cpio", "--create", "--format=newc", "-O", folder / "initrd", cwd=initrd, input=listing)


class Machine:
    """Switched on by `with`. Leaving the block pulls the plug."""

    def __init__(self, image: Path, boot_files: Path, log: Path, *kernel_words: str) -> None:
        self._log = log
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._command = [
            *("qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a72", "-m", "2048", "-nic", "none"),
            # The guest's clock counts instructions, 2 ns each. On the real clock, emulation is too slow
            # to see the demo's letters, and trips the watchdog.
            *("-icount", "shift=1,sleep=off", "-nographic", "-no-reboot"),
            *("-kernel", str(boot_files / "kernel"), "-initrd", str(boot_files / "initrd")),
            *("-append", " ".join(["console=ttyAMA0", "loglevel=3", *kernel_words])),
            *("-drive", f"file={image},format=raw,if=virtio"),
        ]
        self.reports: list[dict[str, Any]] = []

    def __enter__(self) -> "Machine":
        self._process = subprocess.Popen(
            self._command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        self._reader = threading.Thread(target=self._read)
        self._reader.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        self._reader.join()

    def wait_for_line(self, text: str) -> None:
        try:
            while (line := self._lines.get(timeout=_PATIENCE_SECONDS)) is not None:
                if text in line:
                    return
        except queue.Empty:
            pass
        raise DeployError(f"The emulated board never said {text}; its console is in {self._log}.")

    def wait_for_report(self, event: str) -> dict[str, Any]:
        self.wait_for_line(f'"event": "{event}"')
        return next(report for report in reversed(self.reports) if report["event"] == event)

    def _read(self) -> None:
        assert self._process.stdout
        with self._log.open("a", buffering=1) as log:
            for line in self._process.stdout:
                log.write(line)
                report = line.partition("REHEARSAL ")[2]
                if report.endswith("}\n"):  # the power may go in the middle of a line
                    self.reports.append(json.loads(report))
                self._lines.put(line)
        self._lines.put(None)
