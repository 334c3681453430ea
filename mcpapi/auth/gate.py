"""With AUTH set, every request needs it: behind a tunnel, all peers look local."""

import functools
import hmac
from collections.abc import Callable

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def protected(view: View) -> Callable[..., HttpResponse]:
    """The view's route gives `rest`, the path after /mcp/."""

    @functools.wraps(view)
    def guarded(request: HttpRequest, rest: str = "") -> HttpResponse:
        auth = settings.PROXMOX_DOC_AUTH
        expected = settings.PROXMOX_DOC_URL_SECRET if auth == "secret-url" else ""
        if not hmac.compare_digest(rest.removesuffix("/").encode(), expected.encode()):
            raise Http404
        if auth == "oauth":
            from mcpapi.auth.oauth import refusal_for  # PyJWT is loaded only when it is used

            if refusal := refusal_for(request):
                return refusal
        return view(request)

    return guarded
