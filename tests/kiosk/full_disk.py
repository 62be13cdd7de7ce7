"""Run by test_store.py on a small private disk, which this fills."""

import sys
from contextlib import suppress
from pathlib import Path

from harf.models.bundle import DEFAULT_BUNDLE
from tests.kiosk.rig import Rig
from tests.support import until

folder = Path(sys.argv[1])
with Rig(folder) as rig:
    teacher = rig.teacher()
    assert teacher.post("/api/teacher/lists?name=before", data="باب").status_code == 200
    with suppress(OSError):
        (folder / "filler").write_bytes(bytes(2**20))
    for path, content in (("lists?name=after", "بيت"), ("bundle", DEFAULT_BUNDLE.read_bytes())):
        response = teacher.post(f"/api/teacher/{path}", data=content)
        assert response.status_code == 507
        assert "disk is full" in response.json["error"]
    rig.kiosk.act("word")
    rig.show("ب")
    assert rig.state["view"]["letters"][0]["mark"] == "right"
    until(lambda: rig.state["warnings"] == ["storage"])
with Rig(folder, password=False) as rig:
    assert rig.kiosk.store.setup.list_in_use.name == "before"
    (folder / "filler").unlink()
    assert rig.teacher().post("/api/teacher/lists?name=after", data="بيت").status_code == 200
print("went on reading")
