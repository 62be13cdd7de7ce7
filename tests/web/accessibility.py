"""axe-core, from the axe-playwright-python package."""

from axe_playwright_python.sync_playwright import Axe


def serious_faults(page):
    """Of the page as it is now: each rule that is broken, with the elements that break it."""
    violations = Axe().run(page).response["violations"]
    return {
        violation["id"]: [node["target"] for node in violation["nodes"]]
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    }
