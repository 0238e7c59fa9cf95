"""Binds a socket and runs an application on it."""

import socket
from urllib.parse import quote

import uvicorn
from fastapi import FastAPI

from modeling_rapl.document import InputError

from .guards import AccessPolicy

_WILDCARD_HOSTS = ("", "0.0.0.0", "::")
_SHUTDOWN_TIMEOUT_SECONDS = 10


def create_listener(host: str, port: int) -> socket.socket:
    """Bind a listening socket, so that clients can connect before the application starts.

    Args:
        host: An IP address or a host name.
        port: A TCP port, or 0 for any free port.

    Returns:
        The socket, which the caller closes.

    Raises:
        InputError: If the address cannot be bound.
    """
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}. Set another --host or --port.") from None
    # Accepted sockets inherit this option. Without it, Nagle's algorithm delays each response by about 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def format_url(listener: socket.socket) -> str:
    """Return the URL of `listener` on this machine, without a trailing slash."""
    host, port = listener.getsockname()[:2]
    if host in _WILDCARD_HOSTS:
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def format_page_url(listener: socket.socket, policy: AccessPolicy) -> str:
    """Return the URL for a browser. The token is in the fragment, which browsers never send in a request."""
    return f"{format_url(listener)}/" + (f"#token={quote(policy.token, safe='')}" if policy.token else "")


def create_server(app: FastAPI) -> uvicorn.Server:
    """Return a server for `app` that logs only warnings. Start it with `run(sockets=[listener])`."""
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=_SHUTDOWN_TIMEOUT_SECONDS)
    return uvicorn.Server(config)
