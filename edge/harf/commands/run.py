"""harf run: the kiosk."""

import argparse
import logging
import os
import signal
import sys
import threading
import webbrowser
from pathlib import Path

from harf.cameras.capture import Capture
from harf.cameras.sources import SOURCE_HELP
from harf.commands.options import add_model_and_backend
from harf.kiosk.address import DEFAULT_PORT
from harf.kiosk.folders import add_data_dir_option
from harf.kiosk.kiosk import Kiosk
from harf.kiosk.loop import Loop
from harf.kiosk.memory import share_heaps
from harf.kiosk.notify import notify
from harf.kiosk.sources import source_opener
from harf.models.bundle import DEFAULT_BUNDLE, open_bundle
from harf.web.server import Server

_FAULT_SECONDS = 20

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--source", default="auto", metavar="S", help=f"{SOURCE_HELP} (default: auto)")
    add_model_and_backend(parser)
    parser.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        metavar="N",
        help="0 takes a free one (default: %(default)s)",
    )
    add_data_dir_option(parser)
    parser.add_argument(
        "--threads",
        type=int,
        choices=range(1, 17),
        metavar="N",
        help="for TFLite (default: 1, or 2 for a slow network that they speed up)",
    )
    parser.add_argument("--open", action="store_true", help="open the page in this desktop's browser")
    parser.add_argument(
        "--installed",
        action="store_true",
        help="run unattended: never fall back to the demo, and let the teacher replace --model",
    )
    parser.add_argument(
        "--shutdown-file", type=Path, metavar="FILE", help="created when the teacher asks for a shutdown"
    )


def run(arguments: argparse.Namespace) -> None:
    share_heaps()
    bundle = open_bundle(arguments.model)
    capture = Capture(source_opener(arguments.source, bundle, require_camera=arguments.installed))
    replaceable = arguments.installed or arguments.model == DEFAULT_BUNDLE
    kiosk = Kiosk(bundle, arguments.data_dir, capture, replaceable=replaceable)
    server = Server(arguments.port, kiosk.access)
    fault_seconds = _FAULT_SECONDS if arguments.installed else 0
    loop = Loop(
        kiosk,
        backend=arguments.backend,
        threads=arguments.threads,
        port=server.port,
        fault_seconds=fault_seconds,
    )
    for ending in (signal.SIGTERM, signal.SIGINT):
        signal.signal(ending, lambda *_: loop.stopping.set())
    with capture:
        loop.start()
        try:
            from harf.web.app import create_app  # Flask loads while the loop loads the models

            app = create_app(kiosk, shutdown_file=arguments.shutdown_file)
            _announce(f"http://127.0.0.1:{server.port}/", open_browser=arguments.open)
            server.serve(app, loop.stopping)
        finally:
            notify("STOPPING=1")
            loop.finish()


def _announce(url: str, *, open_browser: bool) -> None:
    log.info("Harf is at %s (Ctrl+C stops it).", url)
    notify("READY=1")
    # With no desktop, `webbrowser` would start a text browser in this terminal.
    has_desktop = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if open_browser and has_desktop:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
