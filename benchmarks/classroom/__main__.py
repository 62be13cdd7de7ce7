"""Real clips in classroom scenes. docs/accuracy.md gives the method.

make classroom
make classroom ARGS="classmates idle --alone"
make classroom ARGS="--signers dictionary --seed 1"
"""

from collections.abc import Iterable
from functools import partial

from benchmarks import real_data
from benchmarks.accuracy.bench import Bench
from benchmarks.classroom.rows import Rows
from benchmarks.classroom.scenes import PARTS
from benchmarks.classroom.studio import TEST, TUNE, Studio
from benchmarks.rows import row_parser

_SIGNING = ("Scene", "Right", "Wrong", "Silent", "Share right", "Accepted in a drill", "Peer")
_TABLES = {
    "clean": (Rows.clean, _SIGNING),
    **{name: (partial(Rows.part, name=name), _SIGNING) for name in PARTS},
    "turns": (
        Rows.turns,
        ("Scene", "Right", "Wrong", "Silent", "Share right", "Second followed in 1 s", "Median"),
    ),
    "idle": (Rows.idle, ("No pupil signs", "Time", "Letters", "Choices", "Misses", "Taught", "Idle resets")),
}
_ABOUT = {
    "clean": "each clip alone, with noise and compression",
    **{name: "; ".join(scenes) for name, scenes in PARTS.items()},
    "turns": "two pupils, one after the other",
    "idle": "ten minutes in which no pupil signs",
}


def _print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = row_parser("classroom", __doc__, _ABOUT)
    parser.add_argument("--signers", nargs="+", choices=TUNE + TEST, default=TUNE)
    parser.add_argument(
        "--seed", type=int, default=0, help="picks the pictures, classmates, places and noise"
    )
    arguments = parser.parse_args()
    bench = Bench(real_data.require(), arguments.model, alone=arguments.alone)
    rows = Rows(bench, Studio(bench.data, bench.model, arguments.seed), arguments.signers)
    last = None
    for name in arguments.rows or _TABLES:
        measure, heading = _TABLES[name]
        if heading != last:
            print()
            _print_row(last := heading)
            _print_row(["---"] * len(heading))
        for row in measure(rows):
            _print_row(row)


if __name__ == "__main__":
    main()
