"""Who may ask for what. Every request passes through here, so a new route is closed until it is listed."""

import ipaddress
import socket
from collections.abc import Callable
from urllib.parse import urlsplit

from flask import Response, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from harf.storage.access import Access
from harf.web.sessions import Sessions

COOKIE = "harf_teacher"
_PAGES = ("pupil.page", "teacher_page")
_BEFORE_SIGNING_IN = (
    "static",
    "locales",
    "teacher_page",
    "signing_in.session",
    "signing_in.sign_in",
    "signing_in.sign_out",
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, access: Access, sessions: Sessions) -> None:
        self._access, self._sessions = access, sessions
        name = socket.gethostname().lower()
        self._names = {"localhost", name, f"{name.partition('.')[0]}.local"}

    def check(self) -> AnyResponse | None:
        if not self._is_own_name(request.host) or _is_from_another_site():
            abort(403)
        if not is_local() and not self._access.policy.network:
            abort(403)
        if request.endpoint in _BEFORE_SIGNING_IN or self._sessions.is_open(token()):
            return None
        if is_local() and request.blueprint in ("pupil", None):
            return None
        return redirect("/teacher") if request.endpoint in _PAGES else abort(401)

    def standing(self) -> Callable[[], bool]:
        """Whether the present request may still be served, for streams that outlive a sign-out."""
        local, held = is_local(), token()
        return lambda: local or (self._access.policy.network and self._sessions.is_open(held))

    def _is_own_name(self, host: str) -> bool:
        """Another site can point its own name at this machine, but cannot take over an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False


def is_local() -> bool:
    return ipaddress.ip_address(request.remote_addr or "0.0.0.0").is_loopback


def token() -> str:
    return request.cookies.get(COOKIE, "")


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _is_from_another_site() -> bool:
    """Browsers name the origin of every request that can change something. A link to a page is harmless."""
    own = request.host_url.rstrip("/")
    if request.headers.get("Origin", own) != own:
        return True
    site = request.headers.get("Sec-Fetch-Site", "none")
    return site not in ("none", "same-origin") and request.endpoint not in _PAGES
