"""`make bench HOST=`: python -m harf_deploy.bench SETTING=VALUE ..."""

import logging
import sys
from pathlib import Path

from harf.core.errors import HarfError, sentence
from harf_deploy.folders import give_back_folders
from harf_deploy.provision import provision, report
from harf_deploy.settings import SSH_SETTINGS, Settings, check_settings, chosen_targets, parse_settings

log = logging.getLogger(__name__)


def bench(settings: Settings) -> int:
    check_settings(settings, SSH_SETTINGS)
    outcomes = provision("bench", chosen_targets(settings))
    for name, outcome in outcomes.items():
        if outcome.output:
            path = Path("build", "bench", f"{name}.json")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(outcome.output + "\n", encoding="utf-8")
            log.info("Saved %s", path)
    return report(outcomes)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        sys.exit(bench(parse_settings(sys.argv[1:])))
    except (HarfError, OSError) as error:
        sys.exit(f"harf: {sentence(error)}")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        give_back_folders()
