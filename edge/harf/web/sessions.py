"""Who is signed in, and how many guesses are left. Both live in memory, on a clock that cannot jump."""

import math
import secrets
import threading
import time
from collections.abc import Callable

from harf.core.refusal import Refusal
from harf.storage.access import Access

SESSION_SECONDS = 2 * 60 * 60
FREE_ATTEMPTS = 5
"""For one address, in any ATTEMPT_SECONDS."""
NETWORK_ATTEMPTS = 30
"""For all other machines together, so that changing address gains little."""
ATTEMPT_SECONDS = 5 * 60
_MOST_SESSIONS = 100


class SignInRefused(Refusal):
    status = 401


class TooManyAttempts(SignInRefused):
    status = 429


class Sessions:
    def __init__(self, access: Access, clock: Callable[[], float] = time.monotonic) -> None:
        self._access, self._clock = access, clock
        self._lock = threading.Lock()
        self._open: dict[str, tuple[str | None, float]] = {}
        self._failures: list[tuple[float, str, bool]] = []

    def sign_in(self, password: str, address: str, *, local: bool) -> str:
        with self._lock:  # one guess at a time, however many arrive at once
            self._access.reload()  # a script signs in as soon as `harf password` ends
            policy = self._access.policy
            if policy.password_hash is None:
                raise SignInRefused("no_password")
            self._check_attempts(address, local=local)
            if not policy.admits(password):
                self._failures.append((self._clock(), address, local))
                raise SignInRefused("wrong_password")
            self._failures = [failure for failure in self._failures if failure[1] != address]
        return self.open()

    def open(self) -> str:
        token = secrets.token_urlsafe(32)
        with self._lock:
            self._open[token] = (self._access.policy.password_hash, self._clock() + SESSION_SECONDS)
            if len(self._open) > _MOST_SESSIONS:
                del self._open[next(iter(self._open))]
        return token

    def sign_out(self, token: str) -> None:
        with self._lock:
            self._open.pop(token, None)

    def is_open(self, token: str) -> bool:
        """A new password ends every session that was opened with the old one."""
        password_hash, ends = self._open.get(token, (None, 0.0))
        return self._clock() < ends and password_hash == self._access.policy.password_hash

    def _check_attempts(self, address: str, *, local: bool) -> None:
        now = self._clock()
        self._failures = [failure for failure in self._failures if now - failure[0] < ATTEMPT_SECONDS]
        own = [at for at, origin, was_local in self._failures if origin == address or (local and was_local)]
        network = [at for at, _, was_local in self._failures if not local and not was_local]
        for failures, limit in ((own, FREE_ATTEMPTS), (network, NETWORK_ATTEMPTS)):
            if len(failures) >= limit:
                minutes = math.ceil((failures[0] + ATTEMPT_SECONDS - now) / 60)
                raise TooManyAttempts("too_many_attempts", minutes=minutes)
