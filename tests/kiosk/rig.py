"""Kiosks for tests: one in this process whose camera the test plays, and `harf run` as users start it."""

import http.client
import json
import os
import queue
import re
import subprocess
import threading
from contextlib import closing, contextmanager
from functools import cache

from harf.alphabets.numerals import numeral_poses
from harf.cameras.camera import CameraFault
from harf.cameras.capture import Capture
from harf.core.frame import Frame
from harf.drawing.animation import Animation
from harf.drawing.picture import WALL, Placement, draw_hand
from harf.kiosk.kiosk import Kiosk
from harf.kiosk.loop import Loop
from harf.media.recordings import read_video
from harf.media.writing import write_video
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from harf.storage.access import hash_password
from harf.web.app import create_app
from harf.web.server import Server
from tests.support import ROOT, harf_command, until

FPS = 10
SIZE = (480, 360)
LIT_WALL = (160, 120, 90)
PASSWORD = "chalk and slate"

bundle = cache(open_bundle)
model = cache(lambda: load_model(bundle(), open_runtime("tflite")))
password_hash = cache(lambda: hash_password(PASSWORD))


def picture(sign, size=SIZE, wall=WALL, **placement):
    """`sign` may also be a pose, or None for an empty room."""
    pose = bundle().poses[sign or "ب"] if isinstance(sign, str | None) else sign
    return draw_hand(
        pose, size, background=wall, placement=Placement(y=9) if sign is None else Placement(**placement)
    )


class PuppetCamera:
    """Gives only the frames that it is handed, so the kiosk's time stands still in between."""

    name, kind = "The test camera", "video"

    def __init__(self):
        self.frames = queue.SimpleQueue()
        self.unplugged = False

    def open(self):
        if self.unplugged:
            raise CameraFault("missing", "No camera was found.")
        return self

    def read(self):
        frame = self.frames.get()
        if frame is None:
            raise CameraFault("missing", "No camera was found.")
        return frame

    def unplug(self):
        self.unplugged = True
        self.frames.put(None)

    def close(self):
        pass


class Rig:
    """The real loop, recogniser and server around a puppet camera."""

    def __init__(self, folder, *, password=True, serve=False, **options):
        self.folder, self.time = folder, 0.0
        self.camera = PuppetCamera()
        self.capture = Capture(self.camera.open, retry_seconds=0.02, abandon_seconds=1e6)
        self.kiosk = Kiosk(bundle(), folder / "data", self.capture, **options)
        if password:
            self.kiosk.access.set(password_hash=password_hash())
        self.app = create_app(self.kiosk, shutdown_file=folder / "shutdown-request")
        self.server = Server(0, self.kiosk.access) if serve else None
        self.port = self.server.port if serve else 0
        self.url = f"http://127.0.0.1:{self.port}"
        self.loop = Loop(self.kiosk, backend="tflite", port=self.port)

    def __enter__(self):
        self.capture.__enter__()
        self.loop.start()
        if self.server:
            self._serving = threading.Thread(target=self.server.serve, args=(self.app, self.loop.stopping))
            self._serving.start()
        until(lambda: self.kiosk.runtime or self.loop.stopping.is_set())
        if self.loop.stopping.is_set():
            self.__exit__()  # raises what stopped it
        return self

    def __exit__(self, *_):
        self.camera.unplug()
        self.capture.close()
        self.loop.finish()
        if self.server:
            self._serving.join()

    @property
    def state(self):
        return self.kiosk.screen.states.newest

    def count(self, sign, miss=None):
        self.kiosk.store.register.change(lambda records: records.counted(sign, miss))

    def feed(self, pictures, fps=FPS):
        for pixels in pictures:
            self.time += 1 / fps
            done = self.kiosk.frames
            self.camera.frames.put(Frame(pixels, self.time))
            until(lambda done=done: self.kiosk.frames > done)

    def show(self, sign, seconds=1.0, **placement):
        self.feed([picture(sign, **placement)] * round(seconds * FPS))

    @contextmanager
    def showing(self, pixels):
        """The camera runs by itself meanwhile."""
        done = threading.Event()
        pictures = (pixels for _ in iter(lambda: done.wait(0.01), True))
        camera = threading.Thread(target=self.feed, args=(pictures,))
        camera.start()
        try:
            yield
        finally:
            done.set()
            camera.join()

    def rest(self, seconds=1.5, fps=FPS):
        self.feed([picture(None)] * round(seconds * fps), fps)

    def answer(self):
        """Makes the sign that a sitting asks for, and waits for the next question."""
        sign = self.state["view"]["sign"]
        self.rest(1, fps=4)
        self.show(numeral_poses().get(sign, sign), 1.2)
        while self.state["screen"] == "sitting" and self.state["view"]["sign"] is None:
            self.rest(0.5, fps=2)

    def play(self, *signs, lower=True):
        """Spells through a real video file."""
        animation = Animation([signs], bundle().poses)
        path = self.folder / "signs.mp4"
        write_video(path, animation.frames(FPS, SIZE), FPS, SIZE)
        end = animation.duration if lower else animation.holds[-1].end
        self.feed(frame.pixels for frame in read_video(path) if frame.time <= end)

    def teacher(self, address="127.0.0.1"):
        client = self.visitor(address)
        assert client.post("/api/teacher/session", json={"password": PASSWORD}).status_code == 200
        return client

    def visitor(self, address="127.0.0.1"):
        client = self.app.test_client()
        client.environ_base["REMOTE_ADDR"] = address
        return client


def get(port, path, host="127.0.0.1"):
    with closing(http.client.HTTPConnection(host, port, timeout=10)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, json.loads(response.read())


@contextmanager
def harf_run(data_dir, *options, environment=None):
    """Yields the process, with its `port`."""
    command = harf_command("run", "--port", 0, "--data-dir", data_dir, *options)
    variables = {**os.environ, **(environment or {})}
    with subprocess.Popen(command, cwd=ROOT, env=variables, stderr=subprocess.PIPE, text=True) as process:
        try:
            process.port = next(
                int(found[1]) for line in process.stderr if (found := re.search(r"1:(\d+)/", line))
            )
            yield process
        finally:
            process.kill()
