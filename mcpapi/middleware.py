"""The first middleware: nothing runs for a foreign Host or Origin."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port

from mcpapi.transport.jsonrpc import http_refusal

Handler = Callable[[HttpRequest], HttpResponseBase]


def guard(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            host = request.get_host()  # ALLOWED_HOSTS acts only when this is called
        except DisallowedHost:
            return http_refusal(400, "This Host is not allowed. Connect to 127.0.0.1 or localhost.")
        origin = request.headers.get("Origin")
        if origin is not None and origin not in _allowed_origins(host):
            return http_refusal(
                403, "This Origin is not allowed. Add it to PROXMOX_DOC_ALLOWED_ORIGINS."
            )
        return get_response(request)

    return middleware


def is_admin_path(path: str) -> bool:
    return path == "/" or path.startswith(("/admin", "/static"))


def _allowed_origins(host: str) -> list[str]:
    """The port counts: another local port is another program."""
    _, port = split_domain_port(host)
    suffix = f":{port}" if port not in ("", "80") else ""
    own = [f"http://{name}{suffix}" for name in settings.LOOPBACK_HOSTS]
    return [*own, *settings.PROXMOX_DOC_ALLOWED_ORIGINS]
