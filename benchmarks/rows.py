"""The command line of a `make` target that measures some rows beside the peer."""

import argparse
from pathlib import Path

from harf.models.bundle import DEFAULT_BUNDLE


def row_parser(target, description, rows):
    """`rows` says what each row measures, by its name."""

    def known(name):
        if name not in rows:
            raise argparse.ArgumentTypeError(f"there is no row {name}; choose from {', '.join(rows)}")
        return name

    parser = argparse.ArgumentParser(
        prog=f"make {target} ARGS=",
        description=description,
        epilog="rows:\n" + "\n".join(f"  {name:<12}{about}" for name, about in rows.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("rows", nargs="*", type=known, metavar="ROW", help="default: all of the target's")
    parser.add_argument("--alone", action="store_true", help="leave the peer out")
    parser.add_argument("--model", type=Path, default=DEFAULT_BUNDLE)
    return parser
