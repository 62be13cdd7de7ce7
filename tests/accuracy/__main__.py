"""The accuracy table. docs/accuracy.md gives the method.

make evaluate
make evaluate ARGS="left-out --alone"
"""

import argparse
import os
import sys
from pathlib import Path

from edge.bundle import DEFAULT_BUNDLE
from tests.accuracy import clip_rows, drawn_rows, table_rows
from tests.accuracy.bench import Bench

PARTS = {
    "left-out": table_rows.left_out,
    "tables": table_rows.tables,
    "dictionary": clip_rows.dictionary,
    "altered": clip_rows.altered,
    "others": clip_rows.others,
    "drawn": drawn_rows.drawn,
}


def main():
    parser = argparse.ArgumentParser(
        prog="make evaluate ARGS=",
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:<12}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all")
    parser.add_argument("--alone", action="store_true", help="leave the peer out")
    parser.add_argument("--model", type=Path, default=DEFAULT_BUNDLE)
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(PARTS)}")
    data = Path(os.environ.get("HARF_DATA", "../shared/data")).resolve()
    if not (data / "clips").is_dir():
        sys.exit(f"There is no data in {data}; set HARF_DATA to the data's folder.")
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    bench = Bench(data, arguments.model, alone=arguments.alone)
    print("| Measure | Harf | Peer | Target |\n|---|---|---|---|")
    for name in arguments.parts or PARTS:
        for row in PARTS[name](bench):
            verdict = "" if row.met is None else ", met" if row.met else ", **missed**"
            measure = row.measure.replace("  ", "- ", 1)
            print(f"| {measure} | {row.harf} | {row.peer} | {row.target}{verdict} |", flush=True)


if __name__ == "__main__":
    main()
