"""The stand-in's names and signatures, against NVIDIA's own Python bindings."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("onnxruntime", reason="the stand-in runs on onnxruntime")
uv = pytest.importorskip("uv", reason="needs the deploy extra")

HERE = Path(__file__).parent
# The bindings link to gigabytes of libraries for these few entry points. Reading signatures calls none.
ENTRY_POINTS = (
    *("createInferBuilder_INTERNAL", "createInferRefitter_INTERNAL", "createInferRuntime_INTERNAL"),
    *("createNvOnnxParser_INTERNAL", "createNvOnnxParserRefitter_INTERNAL", "getNvOnnxParserVersion"),
    *("getBuilderPluginRegistry", "getPluginRegistry", "initLibNvInferPlugins"),
)


@pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64")
    or sys.version_info >= (3, 13)
    or not shutil.which("cc"),
    reason="NVIDIA's 10.3 bindings need x86-64 Linux and Python 3.12 or older, and the test a C compiler",
)
@pytest.mark.parametrize("version", ["10.3.0", "11.4.0.106"])
def test_the_stand_in_offers_only_what_tensorrt_does(version, tmp_path):
    install = [uv.find_uv_bin(), "pip", "install", "--quiet", "--python", sys.executable, "--no-deps"]
    subprocess.run([*install, "--target", tmp_path, f"tensorrt-cu12-bindings=={version}"], check=True)
    source = "".join(f"void {name}(void) {{}}\n" for name in ENTRY_POINTS)
    for library in ("nvinfer", "nvinfer_plugin", "nvonnxparser"):
        output = tmp_path / f"lib{library}.so.{version.split('.')[0]}"
        subprocess.run(["cc", "-shared", "-x", "c", "-o", output, "-"], input=source, text=True, check=True)
    environment = {
        **os.environ,
        "LD_LIBRARY_PATH": str(tmp_path),
        "PYTHONPATH": os.pathsep.join([str(HERE / "stand_in"), str(tmp_path)]),
        "STAND_IN_TENSORRT": version,
    }
    output = subprocess.check_output([sys.executable, HERE / "compare_api.py"], env=environment, text=True)
    *differences, compared = output.splitlines()
    assert differences == [] and int(compared) > 30
