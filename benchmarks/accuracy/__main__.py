"""The accuracy table. docs/accuracy.md gives the method.

make evaluate
make evaluate ARGS="left-out --alone"
"""

import os

from benchmarks import real_data
from benchmarks.accuracy import clip_rows, drawn_rows, table_rows
from benchmarks.accuracy.bench import Bench
from benchmarks.rows import row_parser

PARTS = {
    "left-out": table_rows.left_out,
    "tables": table_rows.tables,
    "dictionary": clip_rows.dictionary,
    "altered": clip_rows.altered,
    "others": clip_rows.others,
    "drawn": drawn_rows.drawn,
}


def main():
    arguments = row_parser(
        "evaluate", __doc__, {name: part.__doc__ for name, part in PARTS.items()}
    ).parse_args()
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    bench = Bench(real_data.require(), arguments.model, alone=arguments.alone)
    print("| Measure | Harf | Peer | Target |\n|---|---|---|---|")
    for name in arguments.rows or PARTS:
        for row in PARTS[name](bench):
            verdict = "" if row.met is None else ", met" if row.met else ", **missed**"
            measure = row.measure.replace("  ", "- ", 1)
            print(f"| {measure} | {row.harf} | {row.peer} | {row.target}{verdict} |", flush=True)


if __name__ == "__main__":
    main()
