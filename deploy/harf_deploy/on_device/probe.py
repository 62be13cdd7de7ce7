"""Prints, as JSON, what the installation needs to know of this machine. Changes nothing."""

import hashlib
import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

CURRENT = Path("/opt/harf/current")


def probe() -> dict[str, object]:
    sys.path.append("/opt/harf/pycuda")
    model, choices = CURRENT / "model.harf", CURRENT / "choices.json"
    apt_sources = [path for path in Path("/etc/apt").rglob("*") if path.suffix in (".list", ".sources")]
    is_settled = CURRENT.exists() and not Path("/var/lib/harf-undo").exists()
    return {
        "python": "{}.{}".format(*sys.version_info),
        "architecture": subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
        "is_jetson": Path("/etc/nv_tegra_release").exists(),
        "has_pi_archive": any(b"archive.raspberrypi." in path.read_bytes() for path in apt_sources),
        "is_running": Path("/run/systemd/system").exists(),
        "modules": [name for name in ("cv2", "tensorrt", "pycuda") if find_spec(name)],
        "release": CURRENT.resolve().name if is_settled else None,
        "model_checksum": hashlib.sha256(model.read_bytes()).hexdigest() if model.exists() else None,
        "choices": json.loads(choices.read_text()) if choices.exists() else {},
    }


if __name__ == "__main__":
    print(json.dumps(probe()))
