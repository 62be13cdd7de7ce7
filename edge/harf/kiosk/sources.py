"""`--source` as the kiosk reads it, with the drawn hand for a demo."""

from functools import partial

from harf.cameras.sources import Opener, camera_opener
from harf.drawing.demo import DemoCamera
from harf.models.bundle import Bundle


def source_opener(source: str, bundle: Bundle, *, require_camera: bool = False) -> Opener:
    return camera_opener(source, demo=partial(DemoCamera, bundle), require_camera=require_camera)
