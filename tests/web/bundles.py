"""Bundles that a test can tell apart once they are installed."""

from dataclasses import replace

from harf.models.bundle import write_bundle
from tests.kiosk.rig import bundle


def renamed_bundle(folder, name):
    good = bundle()
    manifest = replace(good.manifest, vocabulary=replace(good.vocabulary, name=name))
    networks = {file: good.read(file) for file in good.checksums if file.endswith(".tflite")}
    write_bundle(folder / "new.harf", manifest, networks, good.poses)
    return (folder / "new.harf").read_bytes()


def bundle_name(teacher):
    return teacher.get("/api/teacher/device").json["bundle"]["name"]
