"""Harf as its users start it: a command that ends, or a kiosk with viewers."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import termios
import threading
import time
from contextlib import closing, contextmanager, suppress
from itertools import pairwise
from typing import NamedTuple

import psutil

from benchmarks import ROOT

HARF = (sys.executable, "-m", "harf")
_PATIENCE_SECONDS = 60

# A child's peak memory starts from its parent's, so a small parent has to do the launching.
_LAUNCHER = """
import os, sys, time
start = time.monotonic()
child = os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ)
_, status, usage = os.wait4(child, 0)
seconds = time.monotonic() - start
with open(sys.argv[1], "w") as report:
    print(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, file=report)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Finished(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float
    output: str
    silence: float
    """The longest that the terminal showed nothing new, in seconds."""

    @property
    def usage(self):
        return f"{self.cpu_seconds:.1f} s of CPU, {self.peak_mb:.0f} MB"


def finish(*command, stdin="", statuses=(0,)):
    """Standard error is a terminal, so that progress is drawn as it is for a user."""
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    shown, times = [], [time.monotonic()]

    def watch():
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as stream:
            while chunk := stream.read(4096):
                shown.append(chunk)
                times.append(time.monotonic())

    watcher = threading.Thread(target=watch)
    watcher.start()
    with tempfile.NamedTemporaryFile("r") as report:
        launch = [sys.executable, "-S", "-c", _LAUNCHER, report.name, *map(str, command)]
        ended = subprocess.run(
            launch, cwd=ROOT, input=stdin, stdout=subprocess.PIPE, stderr=terminal, text=True
        )
        os.close(terminal)
        watcher.join()
        if ended.returncode not in statuses:
            said = b"".join(shown)[-2000:].decode(errors="replace")
            sys.exit(f"{' '.join(map(str, command[:6]))} has failed:\n{said}")
        silence = max(after - before for before, after in pairwise([*times, time.monotonic()]))
        return Finished(*map(float, report.read().split()), ended.stdout, silence)


def median_run(count, *command, **options):
    return sorted(finish(*command, **options) for _ in range(count))[count // 2]


class RunningKiosk:
    def __init__(self, process, started):
        self.process, self.started = psutil.Process(process.pid), started
        self.cookie = ""
        self.said = []
        for line in process.stderr:
            self.said.append(line)
            if address := re.search(r"http://127\.0\.0\.1:(\d+)", line):
                self.url, self.port = address[0], int(address[1])
                threading.Thread(target=self.said.extend, args=[process.stderr], daemon=True).start()
                return
        sys.exit(f"The kiosk did not start:\n{''.join(self.said)}")

    def ask(self, path, body=None, *, method=None, statuses=(200,)):
        """`body` is bytes, or else is sent as JSON."""
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=_PATIENCE_SECONDS)) as link:
            link.request(
                method or ("GET" if body is None else "POST"), path, content, {"Cookie": self.cookie}
            )
            response = link.getresponse()
            answer = response.read()
        if response.status not in statuses:
            sys.exit(f"{path} answered {response.status}: {answer[:200].decode(errors='replace')}")
        self.cookie = (response.getheader("Set-Cookie") or self.cookie).partition(";")[0]
        return answer

    def health(self):
        return json.loads(self.ask("/healthz", statuses=(200, 503)))

    def wait_for_first_result(self):
        """Seconds since the process was launched."""
        while not self.health()["frames"]:
            if time.monotonic() - self.started > _PATIENCE_SECONDS:
                sys.exit(f"The kiosk reads no frames: {self.health()}")
            time.sleep(0.02)
        return time.monotonic() - self.started


@contextmanager
def running_kiosk(*options, command=(*HARF, "run"), data_dir=None):
    with tempfile.TemporaryDirectory() as folder:
        started = time.monotonic()
        arguments = [*command, "--port", "0", "--data-dir", data_dir or folder, *options]
        process = subprocess.Popen(list(map(str, arguments)), cwd=ROOT, stderr=subprocess.PIPE, text=True)
        try:
            kiosk = RunningKiosk(process, started)
            try:
                yield kiosk
            except ConnectionError:
                time.sleep(1)  # for its last words
                sys.exit(f"The kiosk has stopped answering:\n{''.join(kiosk.said[-30:])}")
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)
            process.kill()
            process.wait()


class Viewer:
    """Holds the two streams that the page opens. A stalled one never reads them."""

    def __init__(self, kiosk, *, stalled=False):
        self.delays = []
        """For each preview, the seconds from when the kiosk took its frame until it had all arrived."""
        self._sockets, self._threads = [], []
        for path in ("/api/events", "/api/patches"):
            link = socket.create_connection(("127.0.0.1", kiosk.port))
            link.sendall(f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1:{kiosk.port}\r\n\r\n".encode())
            self._sockets.append(link)
            if not stalled:
                self._threads.append(threading.Thread(target=self._watch, args=[link], daemon=True))
                self._threads[-1].start()

    def close(self):
        for link in self._sockets:
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)
        for thread in self._threads:
            thread.join()
        for link in self._sockets:
            link.close()

    def _watch(self, link):
        with suppress(OSError), link.makefile("rb") as stream:
            for line in stream:
                # The stamp is a comment at the end of each picture; a blank picture has 0.
                if (stamp := re.fullmatch(rb"Captured: ([\d.]+)\s+", line)) and float(stamp[1]):
                    self.delays.append(time.monotonic() - float(stamp[1]))


def cpu_seconds(processes):
    """By process, leaving out any that has just ended."""
    used = {}
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            used[process] = sum(process.cpu_times()[:2])
    return used


def cpu_percent(find_processes, seconds):
    """Of one core."""
    before, start = cpu_seconds(find_processes()), time.monotonic()
    time.sleep(seconds)
    used = sum(total - before.get(process, 0) for process, total in cpu_seconds(find_processes()).items())
    return 100 * used / (time.monotonic() - start)
