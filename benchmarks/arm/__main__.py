"""ARM instructions counted under emulation; they are not times on a board. docs/arm.md gives the method.

make bench-arm
make bench-arm ARGS="networks --alone --cpu a72"
"""

import sys

from benchmarks import real_data
from benchmarks.arm import rows
from benchmarks.arm.cpus import CPUS
from benchmarks.arm.emulator import PROGRAMS, emulated
from benchmarks.arm.root import prepare_root
from benchmarks.rows import row_parser
from harf.core.errors import HarfError
from harf.models.bundle import open_bundle
from harf_deploy.host import require_programs

ROWS = {row.__name__: row for row in (rows.networks, rows.moving, rows.functions, rows.dictionary, rows.room)}


def main() -> None:
    parser = row_parser("bench-arm", __doc__, {name: row.__doc__ for name, row in ROWS.items()})
    parser.add_argument("--cpu", choices=CPUS, help="default: both")
    args = parser.parse_args()
    names = args.rows or list(ROWS)
    if names != ["networks"]:
        real_data.require()
    bundle = open_bundle(args.model.resolve())
    require_programs(PROGRAMS)
    root = prepare_root()
    print(f"Emulation: counts of ARM instructions, not times on a board. {root.versions}.")
    for key in [args.cpu] if args.cpu else CPUS:
        cpu = CPUS[key]
        with emulated(cpu, root) as guest:
            counted, length = guest.ask("loop")
            print(f"\n{cpu.model} ({cpu.board}): a loop of {length:,} instructions counts as {counted:,}")
            for name in names:
                print(f"\n{name}, emulated {key}: {ROWS[name].__doc__}", flush=True)
                for figure in ROWS[name](rows.Trial(guest, key, bundle, args.alone)):
                    print(figure, flush=True)


if __name__ == "__main__":
    try:
        main()
    except HarfError as error:
        sys.exit(str(error))
