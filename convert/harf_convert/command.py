"""harf convert DIR --out MODEL.harf"""

import argparse
from pathlib import Path

from harf_convert.bundling import convert_folder

_FORMATS: dict[float, str] = {8: "int8", 16: "FP16", 32: "float32"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="what `harf train --out` wrote")
    parser.add_argument("--out", type=Path, required=True, metavar="MODEL.harf")
    parser.add_argument(
        "--precision",
        choices=("auto", "int8", "float"),
        default="auto",
        help="int8 TFLite and FP16 ONNX, or float32; the default takes float32 where accuracy needs it",
    )


def run(arguments: argparse.Namespace) -> None:
    manifest = convert_folder(arguments.folder, arguments.out, precision=arguments.precision)
    for name in ("classifier.tflite", "classifier.onnx"):
        parity = manifest.parity[name]
        print(f"{name}: {_FORMATS[parity['bits']]}, with {parity['agreement']:.2%} of best guesses unchanged")
    for data, accuracy in manifest.accuracy.items():
        print(f"{accuracy:.2%} right on {data}")
    print(f"Wrote {arguments.out} ({arguments.out.stat().st_size / 1e6:.1f} MB).")
