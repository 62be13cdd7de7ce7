"""The teacher's password and the network switch.

They have a file of their own, so that no backup carries them and no damaged database loses them.
"""

import hashlib
import hmac
import json
import logging
import os
import re
import secrets
import tempfile
import unicodedata
from pathlib import Path
from typing import NamedTuple

from harf.core.refusal import Refusal

MIN_PASSWORD_LENGTH = 8
_FILE_VERSION = 1
_HASH = re.compile(r"scrypt:([0-9a-f]{32}):([0-9a-f]{64})")

log = logging.getLogger(__name__)


def hash_password(password: str) -> str:
    if len(password) < MIN_PASSWORD_LENGTH:
        raise Refusal("short_password", least=MIN_PASSWORD_LENGTH)
    salt = secrets.token_hex(16)
    return f"scrypt:{salt}:{_digest(password, salt)}"


def _digest(password: str, salt: str) -> str:
    # An Arabic phone keyboard types ١٢٣ where the installer's laptop typed 123.
    same = "".join(str(unicodedata.decimal(c, c)) for c in unicodedata.normalize("NFKC", password))
    content = same.encode(errors="replace")
    return hashlib.scrypt(content, salt=bytes.fromhex(salt), n=2**14, r=8, p=5, dklen=32).hex()


class Policy(NamedTuple):
    password_hash: str | None = None
    network: bool = False

    def admits(self, password: str) -> bool:
        stored = _HASH.fullmatch(self.password_hash or "")
        return stored is not None and hmac.compare_digest(_digest(password, stored[1]), stored[2])


class Access:
    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / "access.json"
        self.policy = Policy()
        self._unreadable = False
        self.reload()

    def reload(self) -> None:
        """`harf password` may have changed the file. One that cannot be read locks everyone out."""
        try:
            fields = json.loads(self._path.read_bytes())
            known = bool(_HASH.fullmatch(fields["password_hash"]))
            self.policy = Policy(fields["password_hash"], fields["network"] is True) if known else Policy()
        except FileNotFoundError:
            self.policy = Policy()
        except (OSError, ValueError, LookupError, TypeError) as error:
            self.policy = Policy()
            if not self._unreadable:
                log.warning("%s cannot be read (%s); run `harf password` again.", self._path, error)
            self._unreadable = True

    def set(self, *, password_hash: str | None = None, network: bool | None = None) -> None:
        """Changes what is given and keeps the rest."""
        self.reload()
        policy = Policy(
            self.policy.password_hash if password_hash is None else password_hash,
            self.policy.network if network is None else network,
        )
        if policy.password_hash is None:
            raise Refusal("password_first")
        if not _HASH.fullmatch(policy.password_hash):
            raise Refusal("not_a_hash")
        self._write(json.dumps({"version": _FILE_VERSION, **policy._asdict()}))
        self.policy = policy

    def _write(self, content: str) -> None:
        folder = self._path.parent
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, partial = tempfile.mkstemp(dir=folder, prefix=".access-")
        try:
            with os.fdopen(descriptor, "w") as file:
                if os.geteuid() == 0:  # under sudo, the service's user must still be able to read it
                    os.fchown(descriptor, folder.stat().st_uid, folder.stat().st_gid)
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            Path(partial).replace(self._path)
        finally:
            Path(partial).unlink(missing_ok=True)
