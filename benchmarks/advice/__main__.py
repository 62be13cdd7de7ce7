"""Advice about the picture, and the teacher's camera check, on real clips whose faults are edited in.

make advice-figures
make advice-figures ARGS="clean check --signers test"
"""

from functools import partial

from benchmarks import real_data
from benchmarks.advice import check, cost, shown
from benchmarks.advice.clips import STAGED
from benchmarks.rows import row_parser
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model

_PARTS = {
    "scenes": "faults, and good pictures that look like them",
    "clean": "clips as they are",
    "check": "the teacher's check, with the camera at each turn; few of these clips show an open hand",
    "hands": "the same, from the open hand that it asks for (always on training data)",
    "cost": "CPU time of the advice, and of the marks on the live picture",
}


def main() -> None:
    parser = row_parser("advice-figures", __doc__, _PARTS)
    parser.add_argument("--signers", choices=STAGED, default="tune")
    arguments = parser.parse_args()
    data, model = real_data.require(), load_model(open_bundle(arguments.model), open_runtime("tflite"))
    parts = {
        "scenes": partial(shown.print_scenes, signers=arguments.signers),
        "clean": partial(shown.print_unedited, signers=arguments.signers),
        "check": partial(check.print_clips, signers=arguments.signers),
        "hands": check.print_open_hands,
        "cost": cost.print_cost,
    }
    for name in arguments.rows or parts:
        parts[name](data, model)


if __name__ == "__main__":
    main()
