"""Run by test_run.py inside a network namespace that has only loopback, still switched off."""

import json
import socket
import subprocess
import sys
import urllib.request
from pathlib import Path

from harf.storage.access import Access
from tests.kiosk.rig import PASSWORD, bundle, get, harf_run, password_hash
from tests.support import until


def packets_with_no_route():
    """The kernel counts every attempt to leave, from any library, name look-ups included."""
    names, values = (line.split() for line in Path("/proc/net/snmp").read_text().splitlines()[:2])
    six = Path("/proc/net/snmp6")
    counts = dict(line.split() for line in six.read_text().splitlines()) if six.exists() else {}
    return int(values[names.index("OutNoRoutes")]) + int(counts.get("Ip6OutNoRoutes", 0))


# With loopback off, not even this process's own listener has a route: the count must show that.
with socket.create_server(("", 0)) as own, socket.socket() as caller:
    assert caller.connect_ex(("127.0.0.1", own.getsockname()[1]))
before = packets_with_no_route()
assert before > 0
subprocess.run(["ip", "link", "set", "lo", "up"], check=True)

folder = Path(sys.argv[1])
Access(folder).set(password_hash=password_hash(), network=True)
browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(), urllib.request.ProxyHandler({}))
with harf_run(folder, "--source", "demo") as process:
    until(lambda: bundle().vocabulary.demo_word in get(process.port, "/api/state")[1]["text"], 60)
    for path, body in [
        ("/", None),
        ("/teacher", None),
        ("/api/action", json.dumps({"action": "read"})),
        ("/api/spelling", None),
        ("/api/teacher/session", json.dumps({"password": PASSWORD})),
        ("/api/teacher/lists?name=offline", "باب بيت"),
        ("/api/teacher/device", None),
        ("/api/teacher/backup", None),
    ]:
        assert browser.open(f"http://127.0.0.1:{process.port}{path}", body and body.encode()).read()
assert packets_with_no_route() == before
print("worked offline")
