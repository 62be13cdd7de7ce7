"""Headless Chromium, at the size of a classroom's screen."""

import shutil
from contextlib import contextmanager

import psutil
from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        try:
            yield browser.new_context(viewport={"width": 1920, "height": 1080})
        finally:
            browser.close()


def chromium_processes():
    return [child for child in psutil.Process().children(recursive=True) if "chrom" in child.name()]
