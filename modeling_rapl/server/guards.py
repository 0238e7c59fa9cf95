"""Host, Origin and token checks, which keep other web sites and other machines away from the user's documents."""

import ipaddress
import re
import secrets
from dataclasses import dataclass
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from modeling_rapl.document import InputError

# Static files without user data. A browser loads them before its script can send the token.
_PUBLIC_PATH = re.compile(r"/|/docs|/openapi\.json|/assets/.*")
_HOST_HEADER = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d+)?")
_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True)
class AccessPolicy:
    """The address that a server binds to, and the token that its clients must send.

    Raises:
        InputError: If `host` is not a loopback address and `token` is None, or `token` cannot be sent in a header.
    """

    host: str = "127.0.0.1"
    token: str | None = None

    def __post_init__(self) -> None:
        if self.token is None and not is_loopback(self.host):
            raise InputError(
                f"--host {self.host} is reachable from other machines, so it requires a token. "
                "Add --token, or set the environment variable RAPL_TOKEN."
            )
        if self.token is not None and not re.fullmatch(r"[!-~]+", self.token):
            raise InputError("--token must be one or more printable ASCII characters, without spaces.")


def is_loopback(host: str) -> bool:
    """Return whether `host` is "localhost" or a loopback IP address. Other names are not resolved."""
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class GuardMiddleware:
    """Rejects the requests that `policy` does not allow, and adds security headers to every response."""

    def __init__(self, app: ASGIApp, policy: AccessPolicy) -> None:
        self.app = app
        self.policy = policy

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        handler = self._create_rejection(scope) or self.app
        await handler(scope, receive, send_with_headers)

    def _create_rejection(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        is_public = scope["method"] in ("GET", "HEAD") and _PUBLIC_PATH.fullmatch(scope["path"]) is not None
        if not self._is_host_allowed(host):
            detail = "The Host header must be localhost or a loopback address. To allow other names, set --host."
            return JSONResponse({"detail": detail}, HTTPStatus.FORBIDDEN)
        # Browsers omit Origin from some cross-site GET requests, and identify those in Sec-Fetch-Site.
        is_other_origin = headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}")
        is_other_site = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if is_other_origin or (is_other_site and not is_public):
            detail = "The Origin of the request is another web site. Cross-origin requests are not allowed."
            return JSONResponse({"detail": detail}, HTTPStatus.FORBIDDEN)
        if not (is_public or self._is_authorized(headers.get("authorization", ""))):
            detail = "The token is missing or incorrect. Send the header `Authorization: Bearer TOKEN`."
            return JSONResponse({"detail": detail}, HTTPStatus.UNAUTHORIZED, {"WWW-Authenticate": "Bearer"})
        return None

    def _is_host_allowed(self, host: str) -> bool:
        """Block DNS rebinding. The DNS names of a non-loopback server are unknown, so there the token does that."""
        match = _HOST_HEADER.fullmatch(host)
        return match is not None and (not is_loopback(self.policy.host) or is_loopback(match["ipv6"] or match["name"]))

    def _is_authorized(self, authorization: str) -> bool:
        if self.policy.token is None:
            return True
        scheme, _, token = authorization.partition(" ")
        return scheme.lower() == "bearer" and secrets.compare_digest(token.encode(), self.policy.token.encode())
