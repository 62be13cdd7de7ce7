"""python -m harf_training.numerals ../shared/data"""

import argparse
from pathlib import Path

import numpy as np

from harf.alphabets.numerals import POSES_FILE
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.hands.networks import load_hand_networks
from harf.recognition.signs.numerals import WEIGHTS_FILE
from harf_training.numerals.examples import read_examples
from harf_training.numerals.fitting import fit_layers
from harf_training.numerals.poses import drawable_poses


def main() -> None:
    parser = argparse.ArgumentParser(description="Rewrites the shipped weights and poses of the numbers.")
    parser.add_argument("data", type=Path, help="the folder that holds numerals.zip")
    examples = read_examples(
        parser.parse_args().data, load_hand_networks(open_bundle(), open_runtime("tflite"))
    )
    np.save(POSES_FILE, drawable_poses(examples.numerals))
    np.savez(WEIGHTS_FILE, *(layer.astype(np.float16) for layer in fit_layers(examples)))
    print(f"Wrote {WEIGHTS_FILE} and {POSES_FILE}.")


if __name__ == "__main__":
    main()
