"""Packs the pictures that the word tables name into one file: make word-pictures"""

import argparse
import hashlib
import json
import tarfile
import zipfile
from pathlib import Path

from harf.alphabets.picture_words import PICTURES, picture_words
from harf.alphabets.vocabulary import load_vocabulary, shipped_vocabularies

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{body}</svg>'


def pack_pictures(package: Path, out: Path) -> None:
    """`package` is an Iconify icon set, as `npm pack` saves it."""
    with tarfile.open(package) as files:
        icon_set = json.load(files.extractfile("package/icons.json"))  # type: ignore[arg-type]
    names = {
        entry.picture for name in shipped_vocabularies() for entry in picture_words(load_vocabulary(name))
    }
    if unknown := names - icon_set["icons"].keys():
        raise SystemExit(f"{package} has no picture called {min(unknown)}; correct the table of words.")
    with zipfile.ZipFile(out, "w") as archive:
        for name in sorted(names):
            undated = zipfile.ZipInfo(f"{name}.svg")  # so that a rebuild changes nothing
            archive.writestr(
                undated, _SVG.format_map(icon_set | icon_set["icons"][name]), zipfile.ZIP_DEFLATED
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    parser.add_argument("--sha256", required=True, help="of the package")
    arguments = parser.parse_args()
    if hashlib.sha256(arguments.package.read_bytes()).hexdigest() != arguments.sha256:
        raise SystemExit(f"{arguments.package} is not the pinned package; fetch it again.")
    pack_pictures(arguments.package, PICTURES)


if __name__ == "__main__":
    main()
