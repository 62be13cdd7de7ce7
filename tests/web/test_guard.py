"""Who can reach what. Other machines are played by Flask's test client, so nothing leaves this one."""

import re

import pytest

from harf.core.errors import InputError
from harf.storage.access import Access, hash_password
from harf.web.server import Server
from harf.web.sessions import ATTEMPT_SECONDS, FREE_ATTEMPTS, SESSION_SECONDS, Sessions, TooManyAttempts
from tests.kiosk.rig import PASSWORD, Rig, get, password_hash
from tests.support import until

PHONE = "192.0.2.7"
SIGN_IN_PAGE = {"/teacher", "/api/teacher/session", "/static/x", "/locales.js"}


def every_route(app):
    for rule in app.url_map.iter_rules():
        path = re.sub("<.*?>", "x", rule.rule)
        yield from ((method, path) for method in rule.methods - {"HEAD", "OPTIONS"})


def statuses(client, routes, **options):
    return {client.open(path, method=method, **options).status_code for method, path in routes}


def test_another_machine_reaches_nothing_until_access_is_on(rig):
    assert statuses(rig.visitor(PHONE), every_route(rig.app)) == {403}


def test_with_access_on_another_machine_reaches_only_the_sign_in_page(rig):
    rig.kiosk.access.set(network=True)
    closed = [route for route in every_route(rig.app) if route[1] not in {*SIGN_IN_PAGE, "/"}]
    phone = rig.visitor(PHONE)
    assert statuses(phone, closed, headers={"X-Forwarded-For": "127.0.0.1"}) == {401}
    assert phone.get("/").location == "/teacher"
    assert phone.get("/teacher").status_code == 200
    assert rig.teacher(PHONE).get("/api/state").status_code == 200


def test_a_pupil_at_the_kiosk_reaches_nothing_of_the_teachers(rig):
    routes = [route for route in every_route(rig.app) if route[1].startswith("/api/teacher/")]
    assert statuses(rig.visitor(), [route for route in routes if route[1] not in SIGN_IN_PAGE]) == {401}


@pytest.mark.parametrize("ending", ["sign out", "access off", "new password"])
@pytest.mark.parametrize("path", ["/api/preview", "/api/patches"])
def test_a_phones_video_stops_when_its_right_to_it_ends(rig, path, ending):
    rig.kiosk.access.set(network=True)
    phone = rig.teacher(PHONE)
    with phone.get(path) as response:
        chunks = iter(response.response)
        assert any(b"\xff\xd8" in chunk for chunk in chunks)
        if ending == "sign out":
            phone.delete("/api/teacher/session")
        elif ending == "access off":
            rig.kiosk.access.set(network=False)
        else:
            rig.kiosk.access.set(password_hash=hash_password("another password"))
        rig.rest(0.2)
        assert list(chunks) == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://games.example"},
        {"Origin": "http://localhost:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "games.example"},
        {"Host": "localhost.games.example"},
    ],
)
def test_another_site_in_the_teachers_browser_can_read_and_change_nothing(rig, headers):
    routes = [route for route in every_route(rig.app) if route[1] not in ("/", "/teacher")]
    assert statuses(rig.teacher(), routes, headers=headers) == {403}


def test_pages_cannot_be_framed_and_scripts_cannot_read_the_cookie(rig):
    response = rig.visitor().post("/api/teacher/session", json={"password": PASSWORD})
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert "SameSite=Strict" in response.headers["Set-Cookie"]
    assert "frame-ancestors 'none'" in rig.visitor().get("/").headers["Content-Security-Policy"]


def test_with_no_password_set_nobody_can_sign_in_or_claim_one(tmp_path):
    with Rig(tmp_path, password=False) as rig:
        pupil = rig.visitor()
        assert pupil.post("/api/teacher/session", json={"password": ""}).status_code == 401
        assert (
            pupil.post("/api/teacher/password", json={"present": "", "new": "mine now!"}).status_code == 401
        )
    assert Access(tmp_path / "data").policy.password_hash is None


def test_changing_the_password_needs_the_present_one_and_signs_others_out(rig):
    teacher, other = rig.teacher(), rig.teacher()
    assert (
        teacher.post("/api/teacher/password", json={"present": "guess", "new": "new words"}).status_code
        == 401
    )
    assert (
        teacher.post("/api/teacher/password", json={"present": PASSWORD, "new": "new words"}).status_code
        == 200
    )
    assert teacher.get("/api/teacher/overview").status_code == 200
    assert other.get("/api/teacher/overview").status_code == 401


def test_attempts_are_limited_and_sessions_end(tmp_path):
    access, now = Access(tmp_path), [0.0]
    access.set(password_hash=password_hash())
    sessions = Sessions(access, clock=lambda: now[0])
    for _ in range(FREE_ATTEMPTS):
        with pytest.raises(ValueError, match="password is wrong"):
            sessions.sign_in("guess", PHONE, local=False)
    with pytest.raises(TooManyAttempts, match="wait 5 min"):
        sessions.sign_in(PASSWORD, PHONE, local=False)
    assert sessions.sign_in(PASSWORD, "127.0.0.1", local=True)  # a pupil's phone cannot lock the teacher out
    now[0] += ATTEMPT_SECONDS
    token = sessions.sign_in(PASSWORD, PHONE, local=False)
    assert sessions.is_open(token)
    now[0] += SESSION_SECONDS
    assert not sessions.is_open(token)


def test_the_server_listens_beyond_its_own_address_only_while_access_is_on(served):
    def answers_at_second_address():
        try:
            return get(served.port, "/healthz", host="127.0.0.2")[0] == 200
        except ConnectionError:
            return False

    assert not answers_at_second_address()
    Access(served.folder / "data").set(network=True)  # as `harf password` does, from outside
    until(answers_at_second_address)
    Access(served.folder / "data").set(network=False)
    until(lambda: not answers_at_second_address())
    assert get(served.port, "/healthz")[0] == 200
    with pytest.raises(InputError, match="in use"):
        Server(served.port, served.kiosk.access)
