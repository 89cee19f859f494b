"""Who may do what."""

import secrets
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import HTTPException, Request


@dataclass(frozen=True, slots=True)
class Access:
    names: frozenset[str] = frozenset(["localhost"])  # of this server, besides its addresses
    key: str = ""

    @classmethod
    def at(cls, address: str, names: Iterable[str] = (), key: str = "") -> "Access":
        """A server that other machines can reach, directly or by a proxy, always has a key."""
        known = {"localhost", *(name.lower() for name in names)}
        if not ip_address(address).is_loopback:
            known.add(socket.gethostname().lower())
        elif known == {"localhost"}:
            return cls(key=key)
        return cls(frozenset(known), key or secrets.token_urlsafe(18))

    def answers_to(self, host: str) -> bool:
        """Any site can point its own name at this server, so only known names are answered."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or bool(ip_address(name))
        except ValueError:
            return False

    def check_key(self, key: str) -> None:
        if self.key and not secrets.compare_digest(key.encode(), self.key.encode()):
            message = "the API key is wrong" if key else "this needs the server's API key"
            raise HTTPException(403, message, {"WWW-Authenticate": "Bearer"})

    def check_owner(self, request: Request, key: str) -> None:
        """Admit a request to read or change the project. Browsers say which site sent it."""
        host = request.headers.get("host", "")
        own = request.headers.get("origin") in (None, f"http://{host}", f"https://{host}")
        if not own or request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise HTTPException(403, "a page from another site cannot use the project")
        self.check_key(key)
