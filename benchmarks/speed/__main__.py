"""Harf against MediaPipe Hands, and against its own targets. docs/speed.md gives the method.

make bench
make bench ARGS="moving room --quick"
make timings
"""

import compileall
import json
import os
from pathlib import Path

from benchmarks import ROOT, real_data
from benchmarks.figures import Settings
from benchmarks.rows import row_parser
from benchmarks.speed import command_rows, frame_rows, library_rows, page_rows, process_rows
from harf.core.machine import detect_board

BENCH = {
    "moving": frame_rows.moving,
    "dictionary": frame_rows.dictionary,
    "people": frame_rows.people,
    "people-30": frame_rows.people_30,
    "room": frame_rows.room,
    "entering": frame_rows.entering,
    "sizes": frame_rows.sizes,
    "kiosk": process_rows.kiosk,
    "browser": process_rows.browser,
    "startup": process_rows.startup,
    "read": process_rows.read,
}
TIMINGS = {
    "help": command_rows.helps,
    "device": command_rows.device,
    "library": library_rows.library,
    "new-kiosk": page_rows.new_kiosk,
    "full-kiosk": page_rows.full_kiosk,
    "crowd": page_rows.crowd,
    "host": command_rows.host,
}
ROWS = BENCH | TIMINGS


def main():
    parser = row_parser("bench", __doc__, {name: row.__doc__ for name, row in ROWS.items()})
    parser.add_argument("--timings", action="store_true", help="default to the rows from help on")
    parser.add_argument("--quick", action="store_true", help="a sample of the footage, for tuning")
    parser.add_argument("--out", type=Path, help="also write the figures to this JSON file")
    args = parser.parse_args()
    data = real_data.require()
    for folder in ("edge", "host_training", "convert"):
        compileall.compile_dir(ROOT / folder, quiet=1)  # as an install does, or start-up would include it
    settings = Settings(data, args.model.resolve(), args.quick, args.alone)
    machine = f"{detect_board().model}, {os.cpu_count()} cores"
    print(f"{machine}, load {os.getloadavg()[0]:.1f}{'; quick sample' if args.quick else ''}")
    results = {}
    for name in args.rows or (TIMINGS if args.timings else BENCH):
        print(f"\n{name}: {ROWS[name].__doc__}", flush=True)
        results[name] = []
        for figure in ROWS[name](settings):
            print(figure, flush=True)
            results[name].append({**figure._asdict(), "met": figure.met})
    verdicts = [figure["met"] for figures in results.values() for figure in figures]
    print(f"\nTargets: {verdicts.count(True)} met, {verdicts.count(False)} missed.")
    if args.out:
        args.out.write_text(json.dumps({"machine": machine, "quick": args.quick, "rows": results}, indent=1))


if __name__ == "__main__":
    main()
