"""Runs inside the emulated board, which has no network, and reports on its serial port.

    guest.py PASSWORD [WORD]

With WORD it first waits for the kiosk to read that word. Then it stores word lists until the power goes.
"""

import json
import sqlite3
import subprocess
import sys
import time
import urllib.request
import uuid
from contextlib import closing
from typing import Any

_opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())


def call(path: str, body: bytes | None = None, content_type: str = "application/json") -> Any:
    request = urllib.request.Request(f"http://127.0.0.1:8080{path}", body, {"Content-Type": content_type})
    with _opener.open(request, timeout=60) as response:
        return json.load(response)


def wait_for(path: str) -> Any:
    while True:
        try:
            return call(path)
        except OSError:
            time.sleep(0.5)


def report(event: str, **facts: Any) -> None:
    print("REHEARSAL", json.dumps({"event": event, **facts}), flush=True)


def main(password: str, word: str | None = None) -> None:
    health = wait_for("/healthz")
    call("/api/teacher/session", json.dumps({"password": password}).encode())
    with closing(sqlite3.connect("file:/var/lib/harf/harf.sqlite3?mode=ro", uri=True)) as database:
        (integrity,) = database.execute("PRAGMA integrity_check").fetchone()
    failed = subprocess.check_output(["systemctl", "--failed", "--plain", "--no-legend"], text=True)
    lists = {entry["name"]: entry["words"] for entry in call("/api/teacher/overview")["lists"]}
    report("up", health=health, integrity=integrity, lists=lists, failed_units=failed.splitlines())
    if word:
        while word not in (text := call("/api/state")["text"]).split():
            time.sleep(0.5)
        report("read", text=text)
    while True:
        name, words = uuid.uuid4().hex[:8], ["باب", "قمر"]
        call(f"/api/teacher/lists?name={name}", "\n".join(words).encode(), "text/plain")
        report("stored", name=name, words=words)


if __name__ == "__main__":
    main(*sys.argv[1:])
