"""python -m benchmarks.papers DATA_FOLDER [--only RUN...]

Finished steps are kept in the runs' folder, and an interrupted one resumes.
"""

import argparse
from pathlib import Path

from benchmarks.papers.systems import SYSTEMS
from benchmarks.papers.table import rewrite_table
from harf.commands.cli import COMMANDS, configure_libraries
from harf.commands.cli import main as harf
from harf.models.bundle import open_bundle
from harf_training.runs.folders import DESCRIPTION, read_description
from harf_training.runs.training import train

RUNS = {f"{system.name}-{split}": (system, split) for system in SYSTEMS for split in system.splits}


def _complete(name: str, data: Path, runs: Path) -> None:
    system, split = RUNS[name]
    folder, bundle = runs / name, runs / name / "model.harf"
    if not (folder / DESCRIPTION).is_file():
        print(f"{name}: {train([system.data.open(data)], system.plan(split), folder)}", flush=True)
    if split == "random":
        if not bundle.is_file():
            _run("convert", folder, "--out", bundle)
        # Always afresh: the figure also depends on the tracker and the segmenter.
        _run("evaluate", data / "clips" / "dictionary", "--model", bundle, "--report", folder / "dictionary")


def stale_runs(runs: Path) -> list[Path]:
    """Finished runs whose figures do not belong in one table with new ones."""
    finished = (runs / name for name in RUNS if (runs / name / DESCRIPTION).is_file())
    current = open_bundle().hand_network.id
    return [folder for folder in finished if read_description(folder).hand_network.id != current]


def _run(*words: object) -> None:
    if status := harf([str(word) for word in words]):
        raise SystemExit(status)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=Path, default=Path("build/papers"))
    parser.add_argument("--only", nargs="*", default=list(RUNS), metavar="RUN", help=", ".join(RUNS))
    arguments = parser.parse_args()
    if unknown := set(arguments.only) - RUNS.keys():
        parser.error(f"there is no run named {min(unknown)}; --help lists them")
    if not (arguments.data / "arsl2018.zip").is_file():
        parser.exit(1, f"{arguments.data} has no arsl2018.zip; set HARF_DATA to the folder of real data.\n")
    if stale := stale_runs(arguments.runs):
        parser.exit(1, f"{stale[0]} was trained with another hand network; delete it to train it again.\n")
    configure_libraries(COMMANDS["train"])
    for name in arguments.only:
        _complete(name, arguments.data, arguments.runs)
    print(rewrite_table(Path("docs/papers.md"), arguments.runs))


if __name__ == "__main__":
    main()
